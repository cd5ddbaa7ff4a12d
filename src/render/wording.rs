//! The words for a plan's reasons, warnings and failures, in every format.
//!
//! `static/assets/wording.js` has the same for the planner page.

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostic;
use crate::model::Changelog;
use crate::text::suggestion;
use crate::upgrade::{Failure, Reason, Requirement, Step, Warning};

pub fn reason(reason: Reason<'_>) -> String {
    match reason {
        Reason::Target => "target".to_owned(),
        Reason::Stop(release) => format!("{} is a stop", release.id),
        Reason::StopIsSkipped(release) => format!("{} is a stop, but must be skipped", release.id),
        Reason::StopIsPrerelease(release) => {
            format!("{} is a stop, but is a prerelease", release.id)
        }
        Reason::UpgradeNotes(release) => format!("{} has upgrade notes", release.id),
        Reason::Fork { release, branch } => format!("{branch} is forked from {}", release.id),
        Reason::Required(needed) => requirement(needed),
        Reason::RequiredButAbsent(needed) => {
            requirement(needed) + ", and this changelog has no notes for it"
        }
    }
}

fn requirement(Requirement { release, minimum }: Requirement<'_>) -> String {
    format!("{} requires {minimum} or newer", release.id)
}

/// Who must stop at a step; `None` if everyone must.
pub fn condition(step: &Step<'_>) -> Option<String> {
    (!step.conditions.is_empty()).then(|| step.conditions.join(" or "))
}

pub fn warning(warning: Warning<'_>) -> String {
    match warning {
        Warning::FromIsAbsent(from) => {
            format!("{from} is not in this changelog, so it is placed by its version.")
        }
        Warning::FromIsNewer { from, latest } => {
            format!(
                "{from} is newer than {}, the newest usable release.",
                latest.id
            )
        }
        Warning::TargetIsSkipped(target) => {
            format!("{} is marked as a release to skip.", target.id)
        }
        Warning::TargetIsPrerelease(target) => format!("{} is a prerelease.", target.id),
    }
}

pub fn failure(changelog: &Changelog, failure: Failure<'_>) -> Diagnostic {
    Diagnostic::error(message(failure)).hint(hint(changelog, failure))
}

fn message(failure: Failure<'_>) -> String {
    match failure {
        Failure::UnknownFrom(name) => {
            format!("`{name}` is neither a release nor a version that can be placed among them")
        }
        Failure::UnknownTo(name) => format!("`{name}` is not a release in this changelog"),
        Failure::UnknownComponent(name) => format!("no change names the component `{name}`"),
        Failure::NoUsableRelease(channel) => {
            format!("the channel `{}` has no usable release", channel.name)
        }
        Failure::RollingTag(tag) => format!("the tag `{}` moves from build to build", tag.id),
        Failure::UnrelatedChannels { from, to } => {
            format!("{from} and {} are in unrelated channels", to.id)
        }
        Failure::Downgrade { from, to } => format!("going from {from} to {} is a downgrade", to.id),
        Failure::UnreachableMinimum(needed) => {
            let needed = requirement(needed);
            format!("there is no plan: {needed}, but no usable release before it is that new")
        }
    }
}

fn hint(changelog: &Changelog, failure: Failure<'_>) -> String {
    let or = |guess: Option<String>, otherwise: &str| guess.unwrap_or(otherwise.to_owned());
    match failure {
        Failure::UnknownFrom(name) | Failure::UnknownTo(name) => {
            or(similar_release(changelog, name), "name a release by its id")
        }
        Failure::UnknownComponent(name) => {
            let known: BTreeSet<&str> = changelog.component_names().collect();
            or(
                suggestion(name, known),
                "the site's components page lists them",
            )
        }
        Failure::NoUsableRelease(_) => "name the release to upgrade to".into(),
        Failure::RollingTag(_) => "name the version that it is nearest to".into(),
        Failure::UnrelatedChannels { .. } => {
            "`branch` or `branched_from` says where a channel was forked".into()
        }
        Failure::Downgrade { .. } => {
            "name the release that you run first, and a later one second".into()
        }
        Failure::UnreachableMinimum(_) => {
            "each one is a prerelease or is marked to be skipped".into()
        }
    }
}

fn similar_release(changelog: &Changelog, name: &str) -> Option<String> {
    let ids = changelog.releases.iter().map(|release| release.id.as_str());
    let adds_a_channel = |id: &&str| {
        let prefix = id.strip_suffix(name);
        prefix.is_some_and(|channel| channel.ends_with(['.', '@']))
    };
    match ids.clone().find(adds_a_channel) {
        Some(id) => Some(format!("did you mean `{id}`?")),
        None => suggestion(name, ids),
    }
}
