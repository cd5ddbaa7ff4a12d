//! One release, or the upcoming entry.

use indexmap::IndexMap;
use jiff::civil::Date;

use super::{Change, ChangeType, ChannelIndex, Version};
use crate::source::Origin;

#[derive(Clone, Debug, Default)]
pub struct Release {
    pub id: String,
    pub name: String,
    /// An upcoming entry has the one it is listed with.
    pub channel: ChannelIndex,
    pub version: Option<Version>,
    pub date: Option<Date>,
    pub summary: String,
    /// `None` and empty differ in JSON, as they do in Panfactum's.
    pub highlights: Option<Vec<String>>,
    pub changes: Vec<Change>,
    /// Whether JSON has a `changes` field even when it is empty.
    pub lists_changes: bool,
    pub groups: Vec<Group>,
    pub notes: Vec<Note>,
    pub upgrade_notes: String,
    pub component_versions: IndexMap<String, String>,
    /// The order of the page. It shows each change and note once.
    pub outline: Vec<Part>,
    /// Where the release's heading links to: a comparison, or its page on a forge.
    pub link: Option<String>,

    pub skip: bool,
    pub prerelease: bool,
    pub draft: bool,
    pub upcoming: bool,
    pub on_upgrade_path: bool,
    pub stop_condition: Option<String>,
    pub requires: Option<Mention>,
    pub branch: Option<Mention>,
    pub branched_from: Option<Mention>,

    pub extra: Option<serde_json::Value>,
    /// All the text that it was read from.
    pub origin: Origin,
    /// The file that `upgrade_instructions` named.
    pub instructions_origin: Option<Origin>,
}

/// The name of a release or channel, as another release gives it.
#[derive(Clone, Debug)]
pub struct Mention {
    pub name: String,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub kind: ChangeType,
    pub summary: String,
    /// Ids of changes.
    pub changes: Vec<String>,
    pub origin: Origin,
}

/// Prose that is no change.
#[derive(Clone, Debug, Default)]
pub struct Note {
    pub title: String,
    pub body: String,
    /// It warns, or stands among changes that need attention, so plans carry it.
    pub caution: bool,
}

/// A piece of a release's page. Numbers are indices into the release's lists.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Depth 0 is a section of the release itself. Without text, it only ends the section before it.
    Heading {
        depth: usize,
        text: String,
        kind: Option<ChangeType>,
    },
    Changes(Vec<usize>),
    Group {
        group: usize,
        changes: Vec<usize>,
    },
    Note(usize),
    Highlights,
    UpgradeNotes,
    ComponentVersions,
    /// Opens a `<details>` with this summary.
    Fold(String),
    Unfold,
}

impl Release {
    /// Whether a plan may pass through it.
    pub fn is_usable(&self) -> bool {
        !self.skip && !self.prerelease
    }

    pub fn has_upgrade_notes(&self) -> bool {
        !self.upgrade_notes.is_empty()
    }

    pub fn highlights(&self) -> &[String] {
        self.highlights.as_deref().unwrap_or_default()
    }

    pub fn required(&self) -> Option<&str> {
        self.requires.as_ref().map(|mention| mention.name.as_str())
    }

    pub fn branch_name(&self) -> Option<&str> {
        self.branch.as_ref().map(|mention| mention.name.as_str())
    }

    pub fn cautions(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| note.caution)
    }

    /// How many changes it has of each type, in order of first appearance.
    pub fn change_counts(&self) -> Vec<(ChangeType, usize)> {
        let mut counts: Vec<(ChangeType, usize)> = Vec::new();
        for change in &self.changes {
            match counts.iter_mut().find(|(kind, _)| *kind == change.kind) {
                Some((_, count)) => *count += 1,
                None => counts.push((change.kind, 1)),
            }
        }
        counts
    }

    pub fn attention_count(&self) -> usize {
        self.changes.iter().filter(|change| change.needs_attention()).count()
    }

    /// The Markdown in it that is no change.
    pub fn prose(&self) -> impl Iterator<Item = &String> {
        [&self.summary, &self.upgrade_notes]
            .into_iter()
            .chain(self.highlights())
            .chain(self.notes.iter().map(|note| &note.body))
    }

    /// Every piece of Markdown in it.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.prose().chain(self.changes.iter().flat_map(Change::texts))
    }
}
