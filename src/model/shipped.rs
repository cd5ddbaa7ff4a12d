//! The names under which releases state the versions of their components.

use std::collections::HashMap;

use super::{Changelog, Release};

/// Names that differ only in letter case are one, and go by the first spelling.
pub struct Shipped<'a>(HashMap<String, &'a str>);

impl<'a> Shipped<'a> {
    pub fn of(changelog: &'a Changelog) -> Self {
        let mut spellings = HashMap::new();
        for release in changelog.entries() {
            for name in release.component_versions.keys() {
                spellings
                    .entry(name.to_lowercase())
                    .or_insert(name.as_str());
            }
        }
        Self(spellings)
    }

    /// Each name and version that one of the changelog's releases states.
    pub fn by(&self, release: &'a Release) -> impl Iterator<Item = (&'a str, &'a str)> {
        let stated = release.component_versions.iter();
        stated.map(|(name, version)| (self.0[&name.to_lowercase()], version.as_str()))
    }
}
