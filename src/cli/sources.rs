//! `milepost sources`.

use std::collections::HashSet;

use serde::Serialize;

use super::args::{self, SourcesFormat};
use super::{Failed, console, opening};
use crate::diagnostic::Report;
use crate::find::{Role, Skip, Source};
use crate::inputs::Inputs;
use crate::model::Channel;
use crate::read::{self, Labels};
use crate::text::printable;

#[derive(Serialize)]
struct Row<'a> {
    path: &'a str,
    role: &'static str,
    channel: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn run(arguments: &args::Sources) -> Result<(), Failed> {
    let mut report = Report::new();
    let (inputs, _) = opening::inputs(&arguments.source, &mut report);
    console::problems(&report);
    let mut inputs = inputs.ok_or(Failed)?;
    if !inputs.was_searched {
        mark_pages(&mut inputs);
    }
    let rows: Vec<Row> = inputs.sources.iter().map(row).collect();
    console::result(&match arguments.format {
        SourcesFormat::Json => format!("{:#}", serde_json::json!(rows)),
        SourcesFormat::Text if rows.is_empty() => "No file is named as release notes.".to_owned(),
        SourcesFormat::Text => printable(&table(&rows)).into_owned(),
    })?;
    console::verdict(&report, false)
}

/// Named content is taken as it is, so only reading it tells which files hold releases.
fn mark_pages(inputs: &mut Inputs) {
    let labels = Labels::new(&inputs.config, &mut Report::new());
    let mut pages = HashSet::new();
    for outcome in read::all(&inputs.documents, &labels) {
        if outcome.contents.is_some_and(|it| it.drafts.is_empty()) {
            pages.insert(crate::paths::relative(
                &outcome.document.location,
                &inputs.site_folder,
            ));
        }
    }
    for source in &mut inputs.sources {
        if matches!(source.role, Role::Releases) && pages.contains(&source.path) {
            source.role = Role::Skipped(Skip::Prose);
        }
    }
}

fn row(source: &Source) -> Row<'_> {
    let reason = source.role.skip().map(Skip::to_string);
    let channel = source.channel.as_deref().unwrap_or(Channel::UNNAMED);
    Row {
        path: &source.path,
        role: source.role.name(),
        channel: reason.is_none().then_some(channel),
        reason,
    }
}

fn table(rows: &[Row<'_>]) -> String {
    const WIDEST: usize = 50;
    let widths = rows.iter().map(|row| row.path.chars().count());
    let width = widths
        .filter(|width| *width <= WIDEST)
        .max()
        .unwrap_or(WIDEST);
    let mut sorted: Vec<&Row> = rows.iter().collect();
    sorted.sort_by_key(|row| row.reason.is_some());
    let lines = sorted.into_iter().map(|row| {
        let last = match (&row.reason, row.channel) {
            (Some(reason), _) => reason.clone(),
            (None, channel) => format!("channel {}", channel.unwrap_or_default()),
        };
        format!("{:8}  {:width$}  {last}\n", row.role, row.path)
    });
    lines.collect()
}
