//! Which releases lie between FROM and TO.

use super::{Failure, Request, Warning};
use crate::model::{Changelog, ChannelIndex, Line, Position, ReleaseIndex};

pub struct Range<'a> {
    pub from: Position,
    pub from_name: &'a str,
    pub to: ReleaseIndex,
    /// TO's line of descent.
    pub line: Line,
    /// The releases on that line, oldest first.
    pub releases: Vec<ReleaseIndex>,
    /// How many of them FROM already has. The rest are the range.
    pub shared: usize,
    pub warnings: Vec<Warning<'a>>,
}

impl<'a> Range<'a> {
    pub fn between(changelog: &'a Changelog, request: &Request<'a>) -> Result<Self, Failure<'a>> {
        let from = start(changelog, request)?;
        let from_name = match from.release() {
            Some(release) => &changelog[release].id,
            None => request.from.trim(),
        };
        let to = end(changelog, request, from.channel)?;
        let target = &changelog[to];
        let mut ends = from.release().into_iter().chain([to]);
        if let Some(tag) = ends.find(|&end| changelog[end].is_rolling()) {
            return Err(Failure::RollingTag(&changelog[tag]));
        }
        let line = changelog.line_to(&changelog.position_of(to));
        let releases: Vec<ReleaseIndex> = line.releases().collect();

        let mut warnings = Vec::new();
        if from.between.is_some() {
            warnings.push(Warning::FromIsAbsent(from_name));
        }
        let is_there = from.release() == Some(to);
        let shared = match shared_count(&changelog.line_to(&from), &line) {
            Shared::Nothing => {
                return Err(Failure::UnrelatedChannels {
                    from: from_name,
                    to: target,
                });
            }
            Shared::Releases(count) if count < releases.len() || is_there => count,
            _ if request.to.is_none() => {
                warnings.push(Warning::FromIsNewer {
                    from: from_name,
                    latest: target,
                });
                releases.len()
            }
            _ => {
                return Err(Failure::Downgrade {
                    from: from_name,
                    to: target,
                });
            }
        };
        let moves = shared < releases.len();
        if moves && target.skip {
            warnings.push(Warning::TargetIsSkipped(target));
        } else if moves && target.prerelease {
            warnings.push(Warning::TargetIsPrerelease(target));
        }
        Ok(Self {
            from,
            from_name,
            to,
            line,
            releases,
            shared,
            warnings,
        })
    }
}

fn start<'a>(changelog: &Changelog, request: &Request<'a>) -> Result<Position, Failure<'a>> {
    let channel_of = |name: &str| match changelog.find(name) {
        Some(release) => Some(changelog[release].channel),
        None => Some(changelog.split_name(name)?.0),
    };
    let near = channel_of(request.from).unwrap_or_else(|| {
        let of_target = request.to.and_then(channel_of);
        changelog.channel_for_bare(of_target.unwrap_or(ChannelIndex::DEFAULT))
    });
    changelog
        .locate(request.from, near)
        .ok_or(Failure::UnknownFrom(request.from))
}

/// `near` is FROM's channel.
fn end<'a>(
    changelog: &'a Changelog,
    request: &Request<'a>,
    near: ChannelIndex,
) -> Result<ReleaseIndex, Failure<'a>> {
    let Some(name) = request.to else {
        let channel = &changelog[near];
        return changelog
            .latest(channel)
            .ok_or(Failure::NoUsableRelease(channel));
    };
    let by_version = || changelog.locate(name, near)?.release();
    changelog
        .find(name)
        .or_else(by_version)
        .ok_or(Failure::UnknownTo(name))
}

enum Shared {
    Nothing,
    Releases(usize),
    /// FROM's line goes further in the last channel that the two share.
    Overtaken,
}

fn shared_count(from: &Line, to: &Line) -> Shared {
    let common = from
        .0
        .iter()
        .zip(&to.0)
        .take_while(|((ours, _), (theirs, _))| ours == theirs);
    match common.clone().last() {
        None => Shared::Nothing,
        Some(((_, ours), (_, theirs))) if ours.end > theirs.end => Shared::Overtaken,
        Some(_) => Shared::Releases(common.map(|((_, ours), _)| ours.len()).sum()),
    }
}
