//! Places in a changelog. Each is a type of its own, so that one cannot be taken for another.
//!
//! `changelog[index]` gives what is there.

use std::ops::{Index, IndexMut, Range};

use super::{Change, Changelog, Channel, Release};

/// A place in [`Changelog::entries`]: a release or an upcoming entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReleaseIndex(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChannelIndex(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChangeIndex {
    pub release: ReleaseIndex,
    /// Among that release's changes.
    pub position: usize,
}

impl ReleaseIndex {
    pub fn all_in(places: Range<usize>) -> impl DoubleEndedIterator<Item = Self> + Clone {
        places.map(Self)
    }

    pub fn change(self, position: usize) -> ChangeIndex {
        ChangeIndex {
            release: self,
            position,
        }
    }
}

impl ChannelIndex {
    /// The channel of the home page.
    pub const DEFAULT: Self = Self(0);
}

impl Changelog {
    pub fn indexed_channels(&self) -> impl Iterator<Item = (ChannelIndex, &Channel)> {
        (0..).map(ChannelIndex).zip(&self.channels)
    }

    pub fn indexed_releases(&self) -> impl Iterator<Item = (ReleaseIndex, &Release)> {
        (0..).map(ReleaseIndex).zip(&self.releases)
    }

    pub fn indexed_entries(&self) -> impl Iterator<Item = (ReleaseIndex, &Release)> {
        (0..).map(ReleaseIndex).zip(self.entries())
    }

    pub fn upcoming_in(&self, channel: ChannelIndex) -> impl Iterator<Item = ReleaseIndex> {
        let places = self.releases.len()..self.releases.len() + self.upcoming.len();
        ReleaseIndex::all_in(places).filter(move |&entry| self[entry].channel == channel)
    }

    pub fn changes_of(
        &self,
        release: ReleaseIndex,
    ) -> impl Iterator<Item = (ChangeIndex, &Change)> {
        let indices = (0..).map(move |position| release.change(position));
        indices.zip(&self[release].changes)
    }
}

impl Index<ReleaseIndex> for Changelog {
    type Output = Release;

    fn index(&self, ReleaseIndex(at): ReleaseIndex) -> &Release {
        match self.releases.get(at) {
            Some(release) => release,
            None => &self.upcoming[at - self.releases.len()],
        }
    }
}

impl IndexMut<ReleaseIndex> for Changelog {
    fn index_mut(&mut self, ReleaseIndex(at): ReleaseIndex) -> &mut Release {
        match at.checked_sub(self.releases.len()) {
            Some(upcoming) => &mut self.upcoming[upcoming],
            None => &mut self.releases[at],
        }
    }
}

impl Index<ChannelIndex> for Changelog {
    type Output = Channel;

    fn index(&self, channel: ChannelIndex) -> &Channel {
        &self.channels[channel.0]
    }
}

impl IndexMut<ChannelIndex> for Changelog {
    fn index_mut(&mut self, channel: ChannelIndex) -> &mut Channel {
        &mut self.channels[channel.0]
    }
}

impl Index<ChangeIndex> for Changelog {
    type Output = Change;

    fn index(&self, change: ChangeIndex) -> &Change {
        &self[change.release].changes[change.position]
    }
}

impl IndexMut<ChangeIndex> for Changelog {
    fn index_mut(&mut self, change: ChangeIndex) -> &mut Change {
        &mut self[change.release].changes[change.position]
    }
}
