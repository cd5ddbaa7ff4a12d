//! What series mean for a route: patches that came out after TO, and a stop in each series.

use std::collections::{HashMap, HashSet};

use super::Warning;
use super::range::Range;
use crate::model::{Changelog, Level, Release, ReleaseIndex, Series};

/// Whether it is a patch of an older series that came out after TO, which therefore lacks it.
///
/// A release that opens a series never is, so a wrong date cannot take it out of a plan.
fn came_after(changelog: &Changelog, release: &Release, to: &Release) -> bool {
    let series = |release| changelog.series_of(release, Level::Minor);
    let is_older = series(release)
        .zip(series(to))
        .is_some_and(|(own, to)| own < to);
    let is_later = release.date.zip(to.date).is_some_and(|(own, to)| own > to);
    release.channel == to.channel && release.is_patch() && is_older && is_later
}

/// For each release on TO's line, whether it came after TO, as all the rest of its series did.
pub fn late(changelog: &Changelog, line: &[ReleaseIndex], to: &Release) -> Vec<bool> {
    let mut timely_series = HashSet::new();
    let newest_first = line.iter().rev().map(|&index| {
        let release = &changelog[index];
        let series = changelog.series_of(release, Level::Minor);
        let came_after = came_after(changelog, release, to);
        if !came_after && release.date.is_some() {
            timely_series.insert(series);
        }
        came_after && !timely_series.contains(&series)
    });
    let mut late: Vec<bool> = newest_first.collect();
    late.reverse();
    late
}

/// The warning for a FROM that has fixes that TO lacks.
pub fn lost_fixes<'a>(
    changelog: &'a Changelog,
    from: &'a Release,
    to: &'a Release,
) -> Option<Warning<'a>> {
    if !came_after(changelog, from, to) {
        return None;
    }
    let series = |release| changelog.series_of(release, Level::Minor);
    let mut releases = changelog.releases_of(changelog.channel_of(to)).iter();
    let better =
        releases.find(|it| series(it) == series(to) && it.is_usable() && it.date >= from.date);
    Some(Warning::FromIsLate { from, to, better })
}

/// The newest usable release of each series between FROM's and TO's, by its place on TO's line.
/// One that came after TO is taken only where there is no other.
pub fn ends(
    changelog: &Changelog,
    range: &Range<'_>,
    asked: Option<Level>,
) -> impl Iterator<Item = (usize, Series)> {
    let from = &range.from;
    let from_version = from
        .between
        .as_ref()
        .or_else(|| changelog[from.release()?].version.as_ref());
    let mut ends: HashMap<Series, usize> = HashMap::new();
    for (at, &index) in range.releases.iter().enumerate().skip(range.shared) {
        let release = &changelog[index];
        let Some(level) = asked.or(changelog.channel_of(release).stop_at) else {
            continue;
        };
        let first = from_version.and_then(|it| changelog.series_in(from.channel, it, level));
        let last = changelog.series_of(&changelog[range.to], level);
        let series = changelog.series_of(release, level);
        if let Some(own) =
            series.filter(|_| series != first && series != last && release.is_usable())
        {
            let end = ends.entry(own).or_insert(at);
            if !range.late[at] || range.late[*end] {
                *end = at;
            }
        }
    }
    ends.into_iter().map(|(series, at)| (at, series))
}
