//! The releases that are stops, for finding the nearest ones to any release.

use crate::model::{Changelog, ReleaseIndex};

/// In ascending order.
pub struct Stops(Vec<ReleaseIndex>);

impl Stops {
    pub fn gather(changelog: &Changelog) -> Self {
        let stops = changelog
            .indexed_releases()
            .filter(|(_, release)| release.on_upgrade_path);
        Self(stops.map(|(index, _)| index).collect())
    }

    /// The stops before and after a release, in its channel. An upcoming entry has neither.
    pub fn around(
        &self,
        changelog: &Changelog,
        release: ReleaseIndex,
    ) -> (Option<ReleaseIndex>, Option<ReleaseIndex>) {
        let own = &changelog[release];
        let is_near =
            |stop: &ReleaseIndex| !own.upcoming && changelog[*stop].channel == own.channel;
        let earlier = &self.0[..self.0.partition_point(|&stop| stop < release)];
        let later = &self.0[self.0.partition_point(|&stop| stop <= release)..];
        (
            earlier.last().copied().filter(is_near),
            later.first().copied().filter(is_near),
        )
    }
}
