//! A release on its way into the model, before its channel and links are settled.

use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Report};
use crate::inputs::Document;
use crate::model::{Page, Part, Release, id_key};
use crate::read::naming::{Identity, is_upcoming_name};
use crate::source::Origin;
use crate::text::append_block;

pub type Contents<'a> = ContentsOf<&'a Document>;
pub type Entry<'a> = EntryOf<&'a Document>;

/// What one document holds. To be kept for a later load, it has `()` for its document.
pub struct ContentsOf<D> {
    /// In the order of the file.
    pub entries: Vec<EntryOf<D>>,
    /// The text above the first release, or all of a file that has none.
    pub prose: Option<Page>,
    /// The product that its title or headings name.
    pub product: Option<String>,
}

pub struct EntryOf<D> {
    pub release: Release,
    pub document: D,
    pub channel: String,
    /// Where its id was written.
    pub named_at: Origin,
    /// What `on_upgrade_path` says, if it is given.
    pub stop: Option<bool>,
    /// What `prerelease` says, if it is given.
    pub prerelease: Option<bool>,
    /// The location that `upgrade_instructions` names, and where it does.
    pub instructions: Option<(PathBuf, Origin)>,
}

impl<D> Default for ContentsOf<D> {
    fn default() -> Self {
        Self { entries: Vec::new(), prose: None, product: None }
    }
}

impl<D> ContentsOf<D> {
    pub fn with_document<Other: Copy>(&self, document: Other) -> ContentsOf<Other> {
        let entries = self.entries.iter().map(|entry| EntryOf {
            release: entry.release.clone(),
            document,
            channel: entry.channel.clone(),
            named_at: entry.named_at.clone(),
            stop: entry.stop,
            prerelease: entry.prerelease,
            instructions: entry.instructions.clone(),
        });
        ContentsOf { entries: entries.collect(), prose: self.prose.clone(), product: self.product.clone() }
    }
}

impl<'a> Entry<'a> {
    pub fn new(document: &'a Document, identity: Identity, origin: Origin) -> Self {
        let named_at = origin.clone();
        let release = Release { id: identity.id, origin, ..Release::default() };
        Self {
            release,
            document,
            channel: identity.channel,
            named_at,
            stop: None,
            prerelease: None,
            instructions: None,
        }
    }

    pub fn is_upcoming(&self) -> bool {
        let id = self.release.id.as_str();
        is_upcoming_name(id.strip_prefix(&self.channel).and_then(|rest| rest.strip_prefix('.')).unwrap_or(id))
    }

    /// Takes in a second entry of the same id, losing none of its text.
    fn absorb(&mut self, other: Self) {
        let (release, other_release) = (&mut self.release, other.release);
        let (changes, notes, groups) = (release.changes.len(), release.notes.len(), release.groups.len());
        let moved = |indices: Vec<usize>| indices.into_iter().map(|index| index + changes).collect();
        if !release.outline.is_empty() {
            release.outline.push(Part::Heading { depth: 0, text: String::new(), kind: None });
        }
        release.outline.extend(other_release.outline.into_iter().map(|part| match part {
            Part::Changes(indices) => Part::Changes(moved(indices)),
            Part::Group { group, changes } => Part::Group { group: group + groups, changes: moved(changes) },
            Part::Note(index) => Part::Note(index + notes),
            part => part,
        }));
        release.changes.extend(other_release.changes);
        release.notes.extend(other_release.notes);
        release.groups.extend(other_release.groups);
        release.component_versions.extend(other_release.component_versions);
        if let Some(highlights) = other_release.highlights {
            release.highlights.get_or_insert_default().extend(highlights);
        }
        append_block(&mut release.summary, &other_release.summary);
        append_block(&mut release.upgrade_notes, &other_release.upgrade_notes);
        release.date = release.date.or(other_release.date);
        release.skip |= other_release.skip;
        release.requires = release.requires.take().or(other_release.requires);
        release.branch = release.branch.take().or(other_release.branch);
        release.stop_condition = release.stop_condition.take().or(other_release.stop_condition);
        self.stop = self.stop.max(other.stop);
        self.instructions = self.instructions.take().or(other.instructions);
    }
}

/// The entries of one file, with each repeated id merged under its first spelling and date.
pub fn merge_repeats<'a>(entries: Vec<Entry<'a>>, report: &mut Report) -> Vec<Entry<'a>> {
    if entries.len() < 2 {
        return entries;
    }
    let mut merged: indexmap::IndexMap<String, Entry> = indexmap::IndexMap::new();
    for entry in entries {
        let key = id_key(&entry.release.id);
        let Some(first) = merged.get_mut(&key) else {
            merged.insert(key, entry);
            continue;
        };
        let message = format!("`{}` stands twice in this file, so the two are merged", first.release.id);
        let hint = format!("the first is on line {}; correct one id, or join them", first.named_at.line());
        report.push(Diagnostic::warning(message).at(entry.named_at.clone()).hint(hint));
        first.absorb(entry);
    }
    merged.into_values().collect()
}
