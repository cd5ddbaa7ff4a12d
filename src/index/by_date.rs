//! The releases of every channel in one order, for what cuts across channels.

use std::cmp::Reverse;

use jiff::civil::Date;

use crate::model::{Changelog, ReleaseIndex};

/// For a channel without any date. The clock's would make two builds differ.
const NO_DATE: Date = Date::constant(1970, 1, 1);

/// The index of a release, with its date or one borrowed from a neighbour.
pub struct Dated {
    pub release: ReleaseIndex,
    pub date: Date,
}

pub fn newest_first(changelog: &Changelog) -> Vec<Dated> {
    let mut all = Vec::with_capacity(changelog.releases.len());
    for channel in &changelog.channels {
        let mut date = changelog
            .releases_of(channel)
            .iter()
            .find_map(|release| release.date)
            .unwrap_or(NO_DATE);
        for release in channel.indices() {
            date = changelog[release].date.unwrap_or(date);
            all.push(Dated { release, date });
        }
    }
    all.sort_by_key(|dated| {
        (
            Reverse(dated.date),
            changelog[dated.release].channel,
            Reverse(dated.release),
        )
    });
    all
}
