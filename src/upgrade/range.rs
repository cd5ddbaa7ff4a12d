//! Which releases lie between FROM and TO.

use crate::diagnostic::Diagnostic;
use crate::model::{Changelog, ChannelIndex, Line, Position, ReleaseIndex};
use crate::text::suggestion;

pub struct Range {
    pub from: Position,
    pub from_name: String,
    pub to: ReleaseIndex,
    /// TO's line of descent.
    pub line: Line,
    /// The releases on that line, oldest first.
    pub releases: Vec<ReleaseIndex>,
    /// How many of them FROM already has. The rest are the range.
    pub shared: usize,
    pub warnings: Vec<String>,
}

impl Range {
    pub fn between(changelog: &Changelog, from_name: &str, to_name: Option<&str>) -> Result<Self, Diagnostic> {
        let (from, named_to) = ends(changelog, from_name, to_name)?;
        let from_name = from.release().map_or(from_name.trim(), |index| &changelog[index].id).to_owned();
        let channel = &changelog[from.channel];
        let to = named_to.or_else(|| changelog.latest(channel)).ok_or_else(|| {
            Diagnostic::error(format!("the channel `{}` has no usable release", channel.name))
                .hint("name the release to upgrade to")
        })?;
        let target = &changelog[to];
        let line = changelog.line_to(&changelog.position_of(to));
        let releases: Vec<ReleaseIndex> = line.releases().collect();

        let mut warnings = Vec::new();
        if from.between.is_some() {
            warnings.push(format!("{from_name} is not in this changelog, so it is placed by its version."));
        }
        let shared = match shared_count(&changelog.line_to(&from), &line) {
            Shared::Nothing => {
                let message = format!("{from_name} and {} are in unrelated channels", target.id);
                return Err(
                    Diagnostic::error(message).hint("`branch` or `branched_from` says where a channel was forked")
                );
            }
            Shared::Releases(count) if count < releases.len() || from.release() == Some(to) => count,
            _ if named_to.is_none() => {
                warnings.push(format!("{from_name} is newer than {}, the newest usable release.", target.id));
                releases.len()
            }
            _ => {
                let message = format!("going from {from_name} to {} is a downgrade", target.id);
                return Err(
                    Diagnostic::error(message).hint("name the release that you run first, and a later one second")
                );
            }
        };
        if shared < releases.len() && target.skip {
            warnings.push(format!("{} is marked as a release to skip.", target.id));
        } else if shared < releases.len() && target.prerelease {
            warnings.push(format!("{} is a prerelease.", target.id));
        }
        Ok(Self { from, from_name, to, line, releases, shared, warnings })
    }
}

fn ends(changelog: &Changelog, from: &str, to: Option<&str>) -> Result<(Position, Option<ReleaseIndex>), Diagnostic> {
    let unknown = |name: &str, why: &str| {
        let ids = changelog.releases.iter().map(|release| release.id.as_str());
        let qualified =
            ids.clone().find(|id| id.strip_suffix(name).is_some_and(|channel| channel.ends_with(['.', '@'])));
        let hint = qualified.map(|id| format!("did you mean `{id}`?")).or_else(|| suggestion(name, ids));
        Diagnostic::error(format!("`{name}` is {why}")).hint(hint.unwrap_or_else(|| "name a release by its id".into()))
    };
    let channel_of = |name: &str| Some(changelog[changelog.find(name)?].channel);
    let near = channel_of(from).or_else(|| Some(changelog.split_channel(from)?.0));
    let near =
        near.unwrap_or_else(|| changelog.channel_for_bare(to.and_then(channel_of).unwrap_or(ChannelIndex::DEFAULT)));
    let start = changelog
        .locate(from, near)
        .ok_or_else(|| unknown(from, "neither a release nor a version that can be placed among them"))?;
    let Some(to) = to else { return Ok((start, None)) };
    let end = changelog.find(to).or_else(|| changelog.locate(to, start.channel)?.release());
    Ok((start, Some(end.ok_or_else(|| unknown(to, "not a release in this changelog"))?)))
}

enum Shared {
    Nothing,
    Releases(usize),
    /// FROM's line goes further in the last channel that the two share.
    Overtaken,
}

fn shared_count(from: &Line, to: &Line) -> Shared {
    let common = from.0.iter().zip(&to.0).take_while(|((ours, _), (theirs, _))| ours == theirs);
    match common.clone().last() {
        None => Shared::Nothing,
        Some(((_, ours), (_, theirs))) if ours.end > theirs.end => Shared::Overtaken,
        Some(_) => Shared::Releases(common.map(|((_, ours), _)| ours.len()).sum()),
    }
}
