//! "I run X and want Y: what must I do?", as a pure function of the changelog.
//!
//! `static/assets/plan.js` follows the same rules, and a browser test holds the two together.

mod contents;
mod range;
mod route;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;

use self::range::Range;
use crate::diagnostic::Diagnostic;
use crate::model::{Change, Changelog, Line, Note, Release};

pub use self::contents::repeat_key;

#[derive(Debug)]
pub struct Plan<'a> {
    pub from: String,
    pub to: &'a Release,
    pub warnings: Vec<String>,
    pub steps: Vec<Step<'a>>,
    pub version_changes: Vec<VersionChange<'a>>,
}

/// One release to install, with all that must be read on the way to it.
#[derive(Debug, Default)]
pub struct Step<'a> {
    pub id: String,
    pub reason: String,
    /// Set if only some must stop here.
    pub stop_condition: Option<String>,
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

pub fn plan<'a>(
    changelog: &'a Changelog,
    from: &str,
    to: Option<&str>,
    components: &[String],
) -> Result<Plan<'a>, Diagnostic> {
    let filter = contents::Filter::new(changelog, components)?;
    let range = Range::between(changelog, from, to)?;
    let steps = contents::fill(changelog, &range, route::stops(changelog, &range)?, &filter);
    let version_changes = if steps.is_empty() { Vec::new() } else { version_changes(changelog, &range) };
    Ok(Plan { from: range.from_name, to: &changelog[range.to], warnings: range.warnings, steps, version_changes })
}

/// A component keeps its last stated version along a line of descent.
fn version_changes<'a>(changelog: &'a Changelog, range: &Range) -> Vec<VersionChange<'a>> {
    let shipped = |line: &Line| -> IndexMap<&'a str, &'a str> {
        let stated = line.releases().flat_map(|index| &changelog[index].component_versions);
        stated.map(|(name, version)| (name.as_str(), version.as_str())).collect()
    };
    let (before, after) = (shipped(&changelog.line_to(&range.from)), shipped(&range.line));
    let names = after.keys().chain(before.keys().filter(|name| !after.contains_key(*name)));
    let all = names.map(|&name| VersionChange { name, from: before.get(name).copied(), to: after.get(name).copied() });
    all.filter(|change| change.from != change.to).collect()
}
