//! An upgrade plan as JSON and as a Markdown checklist.
//!
//! The planner page gets the checklist's pieces from here, and `static/assets/checklist.js` joins
//! them as [`markdown`] does.

use serde_json::{Value, json};

use super::json::ChangeJson;
use super::prose::Prose;
use super::text::{finished, link, paragraph, write_change};
use super::{SCHEMA_VERSION, pretty};
use crate::markup::{escape, list_item};
use crate::model::{Change, Note, Release};
use crate::routes::{Route, Routes};
use crate::text::counted;
use crate::upgrade::{Plan, Step};

pub fn json(plan: &Plan<'_>, routes: &Routes) -> String {
    let versions = plan.version_changes.iter().map(|it| json!({ "name": it.name, "from": it.from, "to": it.to }));
    pretty(&json!({
        "schema_version": SCHEMA_VERSION,
        "from": plan.from,
        "to": plan.to.id,
        "warnings": plan.warnings,
        "steps": plan.steps.iter().map(|step| step_json(step, routes)).collect::<Vec<_>>(),
        "version_changes": versions.collect::<Vec<_>>(),
    }))
}

fn step_json(step: &Step<'_>, routes: &Routes) -> Value {
    let releases = step.releases.iter().map(|it| json!({ "id": it.id, "summary": it.summary, "skip": it.skip, "llm_txt_url": routes.url(Route::Text(&it.id)) }));
    let changes = step.changes.iter().map(|(release, change)| {
        let mut whole = ChangeJson::of(change);
        whole.release = Some(&release.id);
        whole
    });
    let mut value = json!({
        "id": step.id,
        "reason": step.reason,
        "releases": releases.collect::<Vec<_>>(),
        "instructions": step.instructions.iter().map(|(owner, text)| json!({ "release": owner, "text": text })).collect::<Vec<_>>(),
        "changes": changes.collect::<Vec<_>>(),
        "other_changes": step.other_changes,
    });
    if let Some(condition) = &step.stop_condition {
        value["stop_condition"] = json!(condition);
    }
    if !step.cautions.is_empty() {
        let notes = step
            .cautions
            .iter()
            .map(|(release, note)| json!({ "release": release.id, "title": note.title, "body": note.body }));
        value["notes"] = notes.collect();
    }
    value
}

/// With `link_releases` off, releases are only named, which reads better on a terminal.
pub fn markdown(plan: &Plan<'_>, routes: &Routes, link_releases: bool) -> String {
    let prose = Prose(routes);
    let from = escape(&plan.from);
    let mut out = String::new();
    paragraph(&mut out, &format!("# Upgrade from {from} to {}", escape(&plan.to.id)));
    plan.warnings.iter().for_each(|warning| paragraph(&mut out, &format!("> **Warning:** {}", escape(warning))));
    let route = plan.steps.iter().fold(format!("Route: {from}"), |route, step| route + " → " + &escape(&step.id));
    paragraph(&mut out, if plan.steps.is_empty() { "There is nothing to do." } else { &route });

    for (number, step) in (1..).zip(&plan.steps) {
        let id = escape(&step.id);
        paragraph(&mut out, &format!("## Step {number}: {id}"));
        paragraph(&mut out, &format!("Why: {}.", escape(&step.reason)));
        if let Some(condition) = &step.stop_condition {
            paragraph(
                &mut out,
                &format!("**Stop here only if {}.** If you pass it by, still follow its notes.", escape(condition)),
            );
        }
        let covered = step.releases.iter().map(|release| match link_releases {
            true => covered(routes, release),
            false => escape(&release.id).into_owned() + caveat(release),
        });
        if !step.releases.is_empty() {
            paragraph(&mut out, &format!("Covers: {}", covered.collect::<Vec<_>>().join(", ")));
        }
        step.instructions.iter().for_each(|(owner, text)| paragraph(&mut out, &instructions(prose, owner, text)));
        step.cautions.iter().for_each(|(release, note)| paragraph(&mut out, &caution(prose, release, note)));
        paragraph(&mut out, "### Checklist");
        for (owner, _) in &step.instructions {
            list_item(&mut out, "- [ ] ", &format!("Follow the upgrade notes for {}", escape(owner)));
        }
        step.changes.iter().for_each(|(release, change)| out.push_str(&task(prose, release, change)));
        list_item(&mut out, "- [ ] ", &format!("Install {id}"));
        paragraph(&mut out, &left_out(step));
    }

    if !plan.version_changes.is_empty() {
        paragraph(&mut out, "## Component versions");
    }
    for change in &plan.version_changes {
        let [from, to] = [change.from, change.to].map(|version| version.unwrap_or("not stated"));
        list_item(&mut out, "- ", &escape(&format!("{}: {from} → {to}", change.name)));
    }
    finished(out)
}

fn left_out(step: &Step<'_>) -> String {
    let sentences = [
        (step.other_changes, format!("Not shown: {}.", counted(step.other_changes, "other change"))),
        (
            step.filtered_changes,
            format!(" The choice of components hides {} that would need attention.", step.filtered_changes),
        ),
        (step.untyped_changes, format!(" The notes give no type for {} of them, so read those.", step.untyped_changes)),
    ];
    sentences.into_iter().filter(|(count, _)| *count > 0).map(|(_, sentence)| sentence).collect()
}

pub(super) fn covered(routes: &Routes, release: &Release) -> String {
    link(routes, &release.id, Route::Release(&release.id)) + caveat(release)
}

fn caveat(release: &Release) -> &'static str {
    match release {
        Release { skip: true, .. } => " (skip)",
        Release { prerelease: true, .. } => " (prerelease)",
        _ => "",
    }
}

pub(super) fn instructions(prose: Prose<'_>, owner: &str, text: &str) -> String {
    format!("### Upgrade notes for {}\n\n{}", escape(owner), prose.markdown(text, 3)).trim_end().to_owned()
}

pub(super) fn caution(prose: Prose<'_>, release: &Release, note: &Note) -> String {
    format!("### {}\n\n{}", escape(&caution_title(release, note)), prose.markdown(&note.body, 3)).trim_end().to_owned()
}

pub(super) fn caution_title(release: &Release, note: &Note) -> String {
    let colon = if note.title.is_empty() { "" } else { ": " };
    format!("From the notes of {}{colon}{}", release.id, note.title)
}

pub(super) fn task(prose: Prose<'_>, release: &Release, change: &Change) -> String {
    let topic = change.topic().map_or(String::new(), |topic| format!(", {}", escape(topic)));
    let mut out = String::new();
    write_change(
        &mut out,
        prose,
        change,
        "- [ ] ",
        &format!("**{}** ({}{topic}): ", change.kind.label(), escape(&release.id)),
    );
    out
}
