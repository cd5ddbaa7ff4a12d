//! What each step carries. Every release in the range belongs to the first step at or after it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Step;
use super::range::Range;
use super::route::{Point, Stop};
use crate::diagnostic::Diagnostic;
use crate::model::{Change, ChangeType, Changelog, name_key};
use crate::text::{squeeze, suggestion};

/// The components that the reader uses, by [`name_key`]. Empty means all.
pub struct Filter(HashSet<String>);

impl Filter {
    pub fn new(changelog: &Changelog, names: &[String]) -> Result<Self, Diagnostic> {
        let impacts = changelog.releases.iter().flat_map(|release| &release.changes).flat_map(|change| &change.impacts);
        let known: BTreeSet<&str> =
            impacts.filter(|_| !names.is_empty()).map(|impact| impact.component.as_str()).collect();
        let keys: HashSet<_> = known.iter().map(|name| name_key(name)).collect();
        if let Some(name) = names.iter().find(|name| !keys.contains(&name_key(name))) {
            let hint = suggestion(name, known.iter().copied())
                .unwrap_or_else(|| "the site's components page lists them".into());
            return Err(Diagnostic::error(format!("no change names the component `{name}`")).hint(hint));
        }
        Ok(Self(names.iter().map(|name| name_key(name).into_owned()).collect()))
    }

    fn keeps(&self, change: &Change) -> bool {
        self.0.is_empty()
            || change.impacts.is_empty()
            || change.impacts.iter().any(|impact| self.0.contains(&*name_key(&impact.component)))
    }
}

/// What an announcement shares with each word-for-word repeat of it.
pub fn repeat_key(change: &Change) -> Option<String> {
    let words = change.texts().chain(change.impacts.iter().map(|impact| &impact.component));
    (change.kind == ChangeType::Announcement).then(|| words.map(|text| squeeze(text) + "\n").collect())
}

pub fn fill<'a>(
    changelog: &'a Changelog,
    range: &Range,
    stops: BTreeMap<Point, Stop>,
    filter: &Filter,
) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    let (mut start, mut channel) = (range.shared, range.from.channel);
    for ((end, _), stop) in stops {
        let stop_condition = (!stop.conditions.is_empty()).then(|| stop.conditions.join(" or "));
        let releases = range.releases[start..end].iter().map(|&index| &changelog[index]).collect();
        let mut step = Step { id: stop.id, reason: stop.reason, stop_condition, releases, ..Step::default() };
        for release in &step.releases {
            if std::mem::replace(&mut channel, release.channel) != release.channel {
                let entered = changelog.channel_of(release);
                step.instructions
                    .extend(entered.upgrade.iter().map(|page| (entered.name.as_str(), page.body.as_str().into())));
            }
        }
        for &release in &step.releases {
            step.instructions
                .extend(release.has_upgrade_notes().then(|| (release.id.as_str(), release.upgrade_text())));
            step.cautions.extend(release.cautions().map(|note| (release, note)));
        }
        steps.push(step);
        start = end;
    }

    // Newest first, so that a repeated announcement shows at its newest.
    let mut announced = HashSet::new();
    for step in steps.iter_mut().rev() {
        for &release in step.releases.iter().rev() {
            for change in release.changes.iter().rev() {
                if change.needs_attention()
                    && filter.keeps(change)
                    && repeat_key(change).is_none_or(|key| announced.insert(key))
                {
                    step.changes.push((release, change));
                } else {
                    step.other_changes += 1;
                    step.filtered_changes += usize::from(change.needs_attention() && !filter.keeps(change));
                    step.untyped_changes += usize::from(change.kind == ChangeType::Other && !change.needs_attention());
                }
            }
        }
        step.changes.reverse();
    }
    steps
}
