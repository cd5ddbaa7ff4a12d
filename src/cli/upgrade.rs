//! `milepost upgrade`.

use super::args::{self, PlanFormat};
use super::{Failed, console, terminal};
use crate::diagnostic::{Report, has_errors};
use crate::pipeline::{self, Audience};
use crate::text::{counted, printable};
use crate::{disk, render, upgrade};

pub fn run(arguments: &args::Upgrade) -> Result<(), Failed> {
    let mut report = Report::new();
    let (inputs, _) = disk::read(&arguments.source, &mut report);
    let loaded = inputs.map(|inputs| {
        let routes = inputs.config.routes();
        (pipeline::load(&inputs, &routes, Audience::Public, &mut report), routes)
    });
    // A plan from content that did not load whole could miss a step.
    let Some((changelog, routes)) = loaded.filter(|_| !has_errors(&report)) else {
        console::problems(&report);
        return Err(Failed);
    };
    if !report.is_empty() {
        console::remark(&format!("The notes gave {}; `milepost check` shows them.", counted(report.len(), "warning")));
    }
    let plan = upgrade::plan(&changelog, &arguments.from, arguments.to.as_deref(), &arguments.components)?;
    console::result(&match arguments.format {
        PlanFormat::Text => {
            terminal::styled(&render::plan::markdown(&plan, &routes, false), textwrap::termwidth().clamp(40, 100))
        }
        PlanFormat::Markdown => printable(&render::plan::markdown(&plan, &routes, true)).into_owned(),
        PlanFormat::Json => render::plan::json(&plan, &routes),
    })
}
