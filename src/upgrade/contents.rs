//! What each step carries. Every release in the range belongs to the first step at or after it.

use std::collections::{BTreeMap, HashSet};

use super::range::Range;
use super::route::{Point, Stop};
use super::{Failure, Step};

use crate::model::{Change, ChangeType, Changelog, name_key};
use crate::text::squeeze;

/// The components that the reader uses, by [`name_key`]. Empty means all.
pub struct Filter(HashSet<String>);

impl Filter {
    pub fn new<'a>(changelog: &Changelog, names: &'a [String]) -> Result<Self, Failure<'a>> {
        if names.is_empty() {
            return Ok(Self(HashSet::new()));
        }
        let known: HashSet<_> = changelog.component_names().map(name_key).collect();
        if let Some(name) = names.iter().find(|name| !known.contains(&name_key(name))) {
            return Err(Failure::UnknownComponent(name));
        }
        Ok(Self(
            names
                .iter()
                .map(|name| name_key(name).into_owned())
                .collect(),
        ))
    }

    fn keeps(&self, change: &Change) -> bool {
        self.0.is_empty()
            || change.impacts.is_empty()
            || change
                .impacts
                .iter()
                .any(|impact| self.0.contains(&*name_key(&impact.component)))
    }
}

/// What an announcement shares with each word-for-word repeat of it.
pub fn repeat_key(change: &Change) -> Option<String> {
    let words = change
        .texts()
        .chain(change.impacts.iter().map(|impact| &impact.component));
    (change.kind == ChangeType::Announcement)
        .then(|| words.map(|text| squeeze(text) + "\n").collect())
}

pub fn fill<'a>(
    changelog: &'a Changelog,
    range: &Range,
    stops: BTreeMap<Point, Stop<'a>>,
    filter: &Filter,
) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    let (mut start, mut channel) = (range.shared, range.from.channel);
    for ((end, _), stop) in stops {
        let releases = range.releases[start..end]
            .iter()
            .map(|&index| &changelog[index])
            .filter(|release| !release.is_rolling())
            .collect();
        let mut step = Step {
            id: stop.id,
            reason: stop.reason,
            conditions: stop.conditions,
            releases,
            ..Step::default()
        };
        for release in &step.releases {
            if std::mem::replace(&mut channel, release.channel) != release.channel {
                let entered = changelog.channel_of(release);
                step.instructions.extend(
                    entered
                        .upgrade
                        .iter()
                        .map(|page| (entered.name.as_str(), page.body.as_str().into())),
                );
            }
        }
        for &release in &step.releases {
            step.instructions.extend(
                release
                    .has_upgrade_notes()
                    .then(|| (release.id.as_str(), release.upgrade_text())),
            );
            step.cautions
                .extend(release.cautions().map(|note| (release, note)));
        }
        steps.push(step);
        start = end;
    }

    list_changes(&mut steps, filter);
    steps
}

/// Lists what needs attention in each step, and counts the rest.
fn list_changes(steps: &mut [Step<'_>], filter: &Filter) {
    // Newest first, so that a repeated announcement shows at its newest.
    let mut announced = HashSet::new();
    for step in steps.iter_mut().rev() {
        for &release in step.releases.iter().rev() {
            for change in release.changes.iter().rev() {
                if !change.needs_attention() {
                    step.untyped_changes += usize::from(change.kind == ChangeType::Other);
                } else if !filter.keeps(change) {
                    step.filtered_changes += 1;
                } else if repeat_key(change).is_none_or(|key| announced.insert(key)) {
                    step.changes.push((release, change));
                    continue;
                }
                step.other_changes += 1;
            }
        }
        step.changes.reverse();
    }
}
