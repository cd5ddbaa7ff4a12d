//! `milepost upgrade`.

use super::args::{self, PlanFormat};
use super::{Failed, console, terminal};
use crate::diagnostic::{Report, has_errors};
use crate::model::Level;
use crate::pipeline::{self, Audience};
use crate::text::counted;
use crate::{disk, render, upgrade};

pub fn run(arguments: &args::Upgrade) -> Result<(), Failed> {
    let mut report = Report::new();
    let (inputs, _) = disk::read(&arguments.source, &mut report);
    let loaded = inputs.map(|inputs| {
        let routes = inputs.config.routes();
        (
            pipeline::load(&inputs, &routes, Audience::Public, &mut report),
            routes,
        )
    });
    // A plan from content that did not load whole could miss a step.
    let Some((changelog, routes)) = loaded.filter(|_| !has_errors(&report)) else {
        console::problems(&report);
        return Err(Failed);
    };
    if !report.is_empty() {
        console::remark(&format!(
            "The notes gave {}; `milepost check` shows them.",
            counted(report.len(), "warning")
        ));
    }
    let request = upgrade::Request {
        from: &arguments.from,
        to: arguments.to.as_deref(),
        components: &arguments.components,
        stop_at: arguments.stop_at.as_deref().and_then(Level::from_key),
        all: arguments.all,
    };
    let plan = upgrade::plan(&changelog, &request)
        .map_err(|failure| render::plan_failure(&changelog, failure))?;
    match arguments.format {
        PlanFormat::Text => console::styled_result(&terminal::styled(
            &render::plan_markdown(&plan, &routes, false),
            textwrap::termwidth().clamp(40, 100),
        )),
        PlanFormat::Markdown => console::result(&render::plan_markdown(&plan, &routes, true)),
        PlanFormat::Json => console::result(&render::plan_json(&plan, &routes)),
    }
}
