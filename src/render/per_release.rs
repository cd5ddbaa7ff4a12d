//! What a renderer keeps for each release, so that outputs share its work.

use std::sync::OnceLock;

use crate::model::{Changelog, ReleaseIndex};

/// A value for each release and upcoming entry, made by the first output that needs it.
pub struct PerRelease<T>(Vec<OnceLock<T>>);

impl<T> PerRelease<T> {
    pub fn new(changelog: &Changelog) -> Self {
        Self(changelog.entries().map(|_| OnceLock::new()).collect())
    }

    pub fn get_or_init(&self, release: ReleaseIndex, make: impl FnOnce() -> T) -> &T {
        self.0[release.0].get_or_init(make)
    }
}
