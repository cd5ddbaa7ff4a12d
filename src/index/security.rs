//! Security changes, and the CVE and GHSA ids that releases name.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::by_date::Dated;
use crate::model::{ChangeIndex, Changelog, ReleaseIndex};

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
                if !change.is_security() {
                    continue;
                }
                security.changes.push(index.change(position));
                for id in change.advisories() {
                    security.mention(id, index, Some(position));
                }
            }
            for id in release.advisories_in_prose() {
                security.mention(id, index, None);
            }
        }
        security.advisories.sort_by_cached_key(|id, _| {
            let numbers: Vec<u64> = id.split('-').filter_map(|part| part.parse().ok()).collect();
            (!id.starts_with("CVE"), Reverse(numbers), id.clone())
        });
        security
    }

    fn mention(&mut self, id: String, release: ReleaseIndex, change: Option<usize>) {
        let mentions = self.advisories.entry(id).or_default();
        if mentions.last().is_none_or(|(last, _)| *last != release) {
            mentions.push((release, change));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.advisories.is_empty()
    }
}
