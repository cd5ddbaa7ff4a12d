//! An upgrade plan as a Markdown checklist.
//!
//! The planner page gets the checklist's pieces from here, and `static/assets/checklist.js` joins
//! them as [`markdown`] does.

use super::{finished, link, paragraph, write_change};
use crate::markup::{escape, list_item};
use crate::model::{Change, Note, Release};
use crate::render::prose::Prose;
use crate::render::wording;
use crate::routes::{Route, Routes};
use crate::text::counted;
use crate::upgrade::{Plan, Step};

/// With `link_releases` off, releases are only named, which reads better on a terminal.
pub fn markdown(plan: &Plan<'_>, routes: &Routes, link_releases: bool) -> String {
    let prose = Prose(routes);
    let from = escape(plan.from);
    let mut out = String::new();
    paragraph(
        &mut out,
        &format!("# Upgrade from {from} to {}", escape(&plan.to.id)),
    );
    for &warning in &plan.warnings {
        let words = wording::warning(warning);
        paragraph(&mut out, &format!("> **Warning:** {}", escape(&words)));
    }
    let route = plan
        .steps
        .iter()
        .fold(format!("Route: {from}"), |route, step| {
            route + " → " + &escape(step.id)
        });
    paragraph(
        &mut out,
        if plan.steps.is_empty() {
            "There is nothing to do."
        } else {
            &route
        },
    );

    for (number, step) in (1..).zip(&plan.steps) {
        let id = escape(step.id);
        paragraph(&mut out, &format!("## Step {number}: {id}"));
        paragraph(
            &mut out,
            &format!("Why: {}.", escape(&wording::reason(step.reason))),
        );
        if let Some(condition) = wording::condition(step) {
            let lead = format!("**Stop here only if {}.**", escape(&condition));
            paragraph(
                &mut out,
                &(lead + " If you pass it by, still follow its notes."),
            );
        }
        let covered = step.releases.iter().map(|release| match link_releases {
            true => covered(routes, release),
            false => escape(&release.id).into_owned() + caveat(release),
        });
        if !step.releases.is_empty() {
            paragraph(
                &mut out,
                &format!("Covers: {}", covered.collect::<Vec<_>>().join(", ")),
            );
        }
        step.instructions
            .iter()
            .for_each(|(owner, text)| paragraph(&mut out, &instructions(prose, owner, text)));
        step.cautions
            .iter()
            .for_each(|(release, note)| paragraph(&mut out, &caution(prose, release, note)));
        paragraph(&mut out, "### Checklist");
        for (owner, _) in &step.instructions {
            list_item(
                &mut out,
                "- [ ] ",
                &format!("Follow the upgrade notes for {}", escape(owner)),
            );
        }
        step.changes
            .iter()
            .for_each(|(release, change)| out.push_str(&task(prose, release, change)));
        list_item(&mut out, "- [ ] ", &format!("Install {id}"));
        paragraph(&mut out, &left_out(step));
    }

    if !plan.version_changes.is_empty() {
        paragraph(&mut out, "## Component versions");
    }
    for change in &plan.version_changes {
        let [from, to] = [change.from, change.to].map(|version| version.unwrap_or("not stated"));
        list_item(
            &mut out,
            "- ",
            &escape(&format!("{}: {from} → {to}", change.name)),
        );
    }
    finished(out)
}

fn left_out(step: &Step<'_>) -> String {
    let Step {
        other_changes,
        filtered_changes: hidden,
        untyped_changes: untyped,
        ..
    } = *step;
    let mut out = String::new();
    if other_changes > 0 {
        out += &format!("Not shown: {}.", counted(other_changes, "other change"));
    }
    if hidden > 0 {
        out += &format!(" The choice of components hides {hidden} that would need attention.");
    }
    if untyped > 0 {
        out += &format!(" The notes give no type for {untyped} of them, so read those.");
    }
    out
}

pub fn covered(routes: &Routes, release: &Release) -> String {
    link(routes, &release.id, Route::Release(&release.id)) + caveat(release)
}

fn caveat(release: &Release) -> &'static str {
    match release {
        Release { skip: true, .. } => " (skip)",
        Release {
            prerelease: true, ..
        } => " (prerelease)",
        _ => "",
    }
}

pub fn instructions(prose: Prose<'_>, owner: &str, text: &str) -> String {
    format!(
        "### Upgrade notes for {}\n\n{}",
        escape(owner),
        prose.markdown(text, 3)
    )
    .trim_end()
    .to_owned()
}

pub fn caution(prose: Prose<'_>, release: &Release, note: &Note) -> String {
    format!(
        "### {}\n\n{}",
        escape(&caution_title(release, note)),
        prose.markdown(&note.body, 3)
    )
    .trim_end()
    .to_owned()
}

pub fn caution_title(release: &Release, note: &Note) -> String {
    let colon = if note.title.is_empty() { "" } else { ": " };
    format!("From the notes of {}{colon}{}", release.id, note.title)
}

pub fn task(prose: Prose<'_>, release: &Release, change: &Change) -> String {
    let topic = change
        .topic()
        .map_or(String::new(), |topic| format!(", {}", escape(topic)));
    let mut out = String::new();
    write_change(
        &mut out,
        prose,
        change,
        "- [ ] ",
        &format!(
            "**{}** ({}{topic}): ",
            change.kind.label(),
            escape(&release.id)
        ),
    );
    out
}
