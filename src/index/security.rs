//! Security changes, and the CVE and GHSA ids that releases name.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::by_date::Dated;
use crate::model::{ChangeIndex, ChangeType, Changelog, ReleaseIndex};
use crate::text::pattern;

#[derive(Default)]
pub struct Security {
    /// Newest first.
    pub changes: Vec<ChangeIndex>,
    /// Each id, with the releases that name it and the change that does, if it is one.
    pub advisories: IndexMap<String, Vec<(ReleaseIndex, Option<usize>)>>,
}

impl Security {
    pub fn gather(changelog: &Changelog, newest_first: &[Dated]) -> Self {
        let mut security = Self::default();
        for &Dated { release: index, .. } in newest_first {
            let release = &changelog[index];
            for (position, change) in release.changes.iter().enumerate() {
                security.changes.extend(
                    (change.kind == ChangeType::Security).then_some(index.change(position)),
                );
                let references = change
                    .references
                    .iter()
                    .flat_map(|reference| [&reference.summary, &reference.link]);
                change
                    .texts()
                    .chain(references)
                    .for_each(|text| security.scan(text, index, Some(position)));
            }
            release
                .prose()
                .chain(release.notes.iter().map(|note| &note.title))
                .for_each(|text| security.scan(text, index, None));
        }
        security.advisories.sort_by_cached_key(|id, _| {
            let numbers: Vec<u64> = id.split('-').filter_map(|part| part.parse().ok()).collect();
            (!id.starts_with("CVE"), Reverse(numbers), id.clone())
        });
        security
    }

    fn scan(&mut self, text: &str, release: ReleaseIndex, change: Option<usize>) {
        for found in pattern!("(?:CVE|cve)-[0-9]{4}-[0-9]{4,}|(?:GHSA|ghsa)(?:-[0-9a-zA-Z]{4}){3}")
            .find_iter(text)
        {
            let (registry, number) = found.as_str().split_at(4);
            let mentions = self
                .advisories
                .entry(registry.to_uppercase() + &number.to_lowercase())
                .or_default();
            if mentions.last().is_none_or(|(last, _)| *last != release) {
                mentions.push((release, change));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.advisories.is_empty()
    }
}
