//! "I run X and want Y: what must I do?", as a pure function of the changelog.
//!
//! `static/assets/plan.js` follows the same rules, and a browser test holds the two together.

mod contents;
mod outcome;
mod range;
mod route;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;

use self::range::Range;

use crate::model::{Change, Changelog, Line, Note, Release};

pub use self::contents::repeat_key;
pub use self::outcome::{Failure, Reason, Requirement, Warning};

/// What the operator asks, in their own words. Each option has a default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    pub from: &'a str,
    /// `None` means the newest usable release of FROM's channel.
    pub to: Option<&'a str>,
    /// The components in use. Empty means all.
    pub components: &'a [String],
}

#[derive(Debug)]
pub struct Plan<'a> {
    pub from: &'a str,
    pub to: &'a Release,
    pub warnings: Vec<Warning<'a>>,
    pub steps: Vec<Step<'a>>,
    pub version_changes: Vec<VersionChange<'a>>,
}

/// One release to install, with all that must be read on the way to it.
#[derive(Debug, Default)]
pub struct Step<'a> {
    pub id: &'a str,
    pub reason: Reason<'a>,
    /// Who must stop here. Empty means everyone.
    pub conditions: Vec<&'a str>,
    pub releases: Vec<&'a Release>,
    /// Upgrade notes, each with the release or channel that it belongs to.
    pub instructions: Vec<(&'a str, std::borrow::Cow<'a, str>)>,
    /// Prose that warns.
    pub cautions: Vec<(&'a Release, &'a Note)>,
    pub changes: Vec<(&'a Release, &'a Change)>,
    pub other_changes: usize,
    /// How many of the other changes have no type, so that nothing says that they are harmless.
    pub untyped_changes: usize,
    /// How many of them need attention, but name only components that the reader does not use.
    pub filtered_changes: usize,
}

#[derive(Debug, PartialEq)]
pub struct VersionChange<'a> {
    pub name: &'a str,
    pub from: Option<&'a str>,
    pub to: Option<&'a str>,
}

pub fn plan<'a>(changelog: &'a Changelog, request: &Request<'a>) -> Result<Plan<'a>, Failure<'a>> {
    let filter = contents::Filter::new(changelog, request.components)?;
    let range = Range::between(changelog, request)?;
    let stops = route::stops(changelog, &range)?;
    let steps = contents::fill(changelog, &range, stops, &filter);
    let version_changes = if steps.is_empty() {
        Vec::new()
    } else {
        version_changes(changelog, &range)
    };
    Ok(Plan {
        from: range.from_name,
        to: &changelog[range.to],
        warnings: range.warnings,
        steps,
        version_changes,
    })
}

/// A component keeps its last stated version along a line of descent.
fn version_changes<'a>(changelog: &'a Changelog, range: &Range) -> Vec<VersionChange<'a>> {
    let shipped = |line: &Line| -> IndexMap<&'a str, &'a str> {
        let stated = line
            .releases()
            .flat_map(|index| &changelog[index].component_versions);
        stated
            .map(|(name, version)| (name.as_str(), version.as_str()))
            .collect()
    };
    let (before, after) = (
        shipped(&changelog.line_to(&range.from)),
        shipped(&range.line),
    );
    let names = after
        .keys()
        .chain(before.keys().filter(|name| !after.contains_key(*name)));
    let all = names.map(|&name| VersionChange {
        name,
        from: before.get(name).copied(),
        to: after.get(name).copied(),
    });
    all.filter(|change| change.from != change.to).collect()
}
