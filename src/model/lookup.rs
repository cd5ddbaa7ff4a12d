//! Finding the release that a typed name means, or where it would stand.

use super::{Changelog, Channel, Version};
use crate::text::pattern;

/// What two spellings of one id share: letter case and a `v` before the version do not count.
pub fn id_key(id: &str) -> String {
    let lower = id.trim().to_lowercase();
    if !lower.contains('v') {
        return lower;
    }
    pattern!("(^|[.@])v([0-9])").replace(&lower, "$1$2").into_owned()
}

/// The id without its channel's name.
fn within<'a>(id: &'a str, channel: &str) -> Option<&'a str> {
    let prefix = id.get(..channel.len()).filter(|prefix| prefix.eq_ignore_ascii_case(channel))?;
    id[prefix.len()..].strip_prefix(['.', '@'])
}

/// The version in an id: `1.2.0` in `cli.1.2.0`, `core@1.2.0` or `release-1.2.0`.
pub fn version_of(id: &str, channel: &str) -> Option<Version> {
    let own = within(id, channel).unwrap_or(id);
    Version::parse(own).or_else(|| {
        let name = pattern!("^(?:.*@|[^0-9]+|.*?[a-zA-Z][-_/ ]+)").find(own)?;
        let glued = || Version::parse(&own[pattern!("[-_/ ][vV]?[0-9]").find(own)?.start() + 1..]);
        Version::parse(&own[name.end()..]).or_else(glued)
    })
}

/// A point in a channel: a release, or a version that the site does not have.
#[derive(Clone, Debug)]
pub struct Position {
    pub channel: usize,
    /// One past the index of the newest release at or before the point.
    pub end: usize,
    /// The version, if the point is not a release.
    pub between: Option<Version>,
}

impl Position {
    pub fn release(&self) -> Option<usize> {
        self.between.is_none().then(|| self.end - 1)
    }
}

impl Changelog {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.by_id.get(&id_key(id)).copied()
    }

    pub fn position_of(&self, release: usize) -> Position {
        Position { channel: self.releases[release].channel, end: release + 1, between: None }
    }

    /// Where a name stands. A bare version is looked for in the channel `near` first.
    pub fn locate(&self, name: &str, near: usize) -> Option<Position> {
        let name = name.trim();
        let exact = self.find(name);
        let prefix = &self.channels[near].name;
        let own = exact.filter(|&found| self.releases[found].channel == near);
        let qualified = || [".", "@"].iter().find_map(|joint| self.find(&format!("{prefix}{joint}{name}")));
        if let Some(found) = own.or_else(qualified).or(exact) {
            return Some(self.position_of(found));
        }
        let (channel, version) = self.split_channel(name).unwrap_or((near, name));
        self.place(Version::parse(version)?, channel)
    }

    /// The channel that a name starts with, and the rest of the name.
    pub fn split_channel<'a>(&self, name: &'a str) -> Option<(usize, &'a str)> {
        let candidates = self.channels.iter().enumerate();
        candidates
            .filter_map(|(at, channel)| Some((at, within(name, &channel.name)?)))
            .min_by_key(|(_, rest)| rest.len())
    }

    /// The channel that a bare version most likely belongs to.
    pub fn channel_for_bare(&self, fallback: usize) -> usize {
        self.channels.iter().position(|channel| channel.name == Channel::UNNAMED).unwrap_or(fallback)
    }

    /// In a channel of mixed schemes it goes as early as it can, so that a plan shows more.
    fn place(&self, version: Version, channel: usize) -> Option<Position> {
        let range = self.channels[channel].releases.clone();
        let mut first = range.start;
        if self.channels[channel].is_in_version_order {
            let older = self.releases[range.clone()].partition_point(|other| other.version.as_ref() < Some(&version));
            first += older.saturating_sub(1);
        }
        let comparable = (first..range.end).filter_map(|index| {
            Some((index, self.releases[index].version.as_ref().filter(|other| other.scheme == version.scheme)?))
        });
        comparable.clone().next()?;
        Some(match comparable.take_while(|(_, other)| **other <= version).last() {
            Some((index, other)) if *other == version => self.position_of(index),
            before => {
                Position { channel, end: before.map_or(range.start, |(index, _)| index + 1), between: Some(version) }
            }
        })
    }
}
