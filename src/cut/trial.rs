//! Reads the edited site back, and refuses unless the one release is all that differs.

use std::sync::Arc;

use jiff::civil::Date;

use super::Cut;
use super::choice::Target;
use crate::diagnostic::Diagnostic;
use crate::inputs::Inputs;
use crate::markup::plain;
use crate::model::{ChangeType, Changelog, Release};
use crate::read::Document;
use crate::read::rules::says_nothing;
use crate::source::SourceFile;
use crate::text::pattern;

/// Makes the inputs what they will be on disk.
pub fn apply(cut: &Cut, inputs: &mut Inputs) {
    for slot in &mut inputs.documents {
        let mut document = Document::clone(slot);
        if document.location == cut.document.location {
            document.file = SourceFile::new(&document.file.name, cut.text());
        }
        if let Some(moved) = &cut.moved
            && let Some(location) = moved.location_of(&document.location)
        {
            document.location = location;
            document.path = document.path.replacen(&moved.from_path, &moved.to_path, 1);
            document.channel.clone_from(&moved.channel);
        }
        *slot = Arc::new(document);
    }
}

pub fn refusal(cut: &Cut, reason: &str) -> Diagnostic {
    Diagnostic::error(format!("this release cannot be made safely: {reason}"))
        .in_file(&cut.document.file.name)
        .hint("nothing was changed; give the entry its id and date by hand")
}

/// Returns the new release's id.
pub fn compare(
    before: &Changelog,
    after: &Changelog,
    target: &Target<'_>,
    day: Option<Date>,
    cut: &Cut,
) -> Result<String, Diagnostic> {
    let refuse = |reason: &str| Err(refusal(cut, reason));
    let mut added = after
        .releases
        .iter()
        .filter(|it| before.find(&it.id).is_none());
    let (Some(new), None) = (added.next(), added.next()) else {
        return refuse("the edit would not add exactly one release");
    };
    let channel = after.channel_of(new);
    let is_meant = new.version == channel.notation.parse(target.name);
    if !is_meant || channel.name != target.channel_name {
        return refuse(&format!("it would be read as `{}`", new.id));
    }
    if is_empty(new) {
        let problem = Diagnostic::error("the upcoming entry is empty");
        let problem = problem.in_file(&cut.document.file.name);
        return Err(problem.hint("write down what changed, then release it"));
    }
    if new.draft {
        let problem = Diagnostic::error("the upcoming entry is a draft, which is not published");
        let problem = problem.in_file(&cut.document.file.name);
        return Err(problem.hint("take `draft` out of its fields"));
    }
    if day.is_some() && new.date != day {
        return refuse("its date would not be read back");
    }
    for old in &before.releases {
        let now = after.find(&old.id).map(|it| &after[it]);
        if now.map(outline) != Some(outline(old)) {
            return refuse(&format!("`{}` would change too", old.id));
        }
    }
    if changes(before.upcoming.iter()) != changes(after.upcoming.iter().chain([new])) {
        return refuse("its changes would be read differently");
    }
    let conditions = |it: &Release| (it.requires.is_some(), it.stop_condition.is_some());
    let mut entries = before.upcoming.iter();
    let old = entries.find(|it| it.origin.file.name == cut.document.file.name);
    if old.is_some_and(|old| conditions(old) > conditions(new)) {
        return refuse("the entry's `requires` or `stop_condition` would stay behind");
    }
    Ok(new.id.clone())
}

/// A template's headings, with "None" under each, are empty too.
fn is_empty(release: &Release) -> bool {
    let is_filler = |line: &str| line.trim().is_empty() || is_placeholder(line);
    let mut notes = release.notes.iter().flat_map(|note| note.body.lines());
    release.changes.iter().all(|it| is_placeholder(&it.summary))
        && release.summary.is_empty()
        && release.highlights().is_empty()
        && release.component_versions.is_empty()
        && !release.has_own_upgrade_notes()
        && notes.all(is_filler)
}

fn is_placeholder(text: &str) -> bool {
    let words = plain(text);
    let invites = pattern!(
        r"(?ix) ^ (?: nothing\ yet [.!] .{0,20}
          | (?: add\  )? your\ (?: contribution | change | entry ) s? \ here \.?
          | tbd | todo | \.\.\.
          | \[ (?: short\  )? description [^\]]* \]
        ) $"
    );
    says_nothing(text) || invites.is_match(&words)
}

fn outline(release: &Release) -> (Option<Date>, bool, usize, usize) {
    let (changes, notes) = (release.changes.len(), release.notes.len());
    (release.date, release.skip, changes, notes)
}

/// As plain words, since a link within the entry follows it to its new page.
fn changes<'a>(entries: impl Iterator<Item = &'a Release>) -> Vec<(ChangeType, String)> {
    let changes = entries.flat_map(|entry| &entry.changes);
    let mut changes: Vec<_> = changes.map(|it| (it.kind, plain(&it.summary))).collect();
    changes.sort();
    changes
}

#[test]
fn placeholders_are_no_changes() {
    for text in [
        "_Nothing yet! Come back soon._",
        "Your contribution here.",
        r"\[Description of the change\]",
        "TBD",
    ] {
        assert!(is_placeholder(text), "{text}");
    }
    assert!(!is_placeholder("Nothing yet fired is lost on a restart"));
}
