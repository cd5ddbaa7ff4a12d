//! Where a plan stops, and why.

use std::collections::BTreeMap;

use super::range::Range;
use crate::diagnostic::Diagnostic;
use crate::model::{Changelog, Position, Release, Version};

/// A point on TO's line: after so many of its releases, and perhaps at a version that the site lacks.
pub type Point = (usize, Option<Version>);

pub struct Stop {
    pub id: String,
    pub reason: String,
    /// Who must stop here. Empty means everyone.
    pub conditions: Vec<String>,
}

pub fn stops(changelog: &Changelog, range: &Range) -> Result<BTreeMap<Point, Stop>, Diagnostic> {
    let line: Vec<&Release> = range.releases.iter().map(|&index| &changelog[index]).collect();
    let mut stops = marked(&line, range.shared);
    let point = |position: &Position| Some((range.line.count_up_to(position)?, position.between.clone()));
    // The last point that everyone has reached, and the last that some have.
    let mut certain = point(&range.from).unwrap_or((range.shared, None));
    let mut optional: Option<Point> = None;
    let mut newest_usable = None;
    for (at, release) in line.iter().enumerate().skip(range.shared) {
        let minimum =
            release.required().and_then(|name| Some((name, point(&changelog.locate(name, release.channel)?)?)));
        if let Some((name, minimum)) = minimum.filter(|(_, minimum)| *minimum > certain) {
            let mut reason = format!("{} requires {name} or newer", release.id);
            let candidates = [optional.take(), newest_usable.map(|count| (count, None))];
            let (id, stop) = match candidates.into_iter().flatten().find(|candidate| *candidate >= minimum) {
                Some(stop) => (line[stop.0 - 1].id.as_str(), stop),
                None if minimum.1.is_some() => {
                    reason.push_str(", and this changelog has no notes for it");
                    (name, minimum)
                }
                None => {
                    let problem = Diagnostic::error(format!(
                        "there is no plan: {reason}, but no usable release before it is that new"
                    ));
                    return Err(problem.hint("each one is a prerelease or is marked to be skipped"));
                }
            };
            stops.insert(stop.clone(), Stop { id: id.to_owned(), reason, conditions: Vec::new() });
            certain = stop;
        }
        match stops.get(&(at + 1, None)) {
            Some(stop) if stop.conditions.is_empty() => (certain, optional) = ((at + 1, None), None),
            Some(_) => optional = Some((at + 1, None)),
            None => {}
        }
        newest_usable = release.is_usable().then_some(at + 1).or(newest_usable);
    }
    Ok(stops)
}

/// The stops that releases ask for, each moved on to the next usable release, and TO.
fn marked(line: &[&Release], shared: usize) -> BTreeMap<Point, Stop> {
    let mut stops = BTreeMap::new();
    // Stops that still need a usable release, each with its condition.
    let mut waiting: Vec<(&Release, Option<&String>)> = Vec::new();
    for (at, &release) in line.iter().enumerate().skip(shared) {
        let Some(next) = line.get(at + 1) else {
            stops.insert(
                (at + 1, None),
                Stop { id: release.id.clone(), reason: "target".into(), conditions: Vec::new() },
            );
            break;
        };
        if release.on_upgrade_path {
            let leaves_by_its_branch = release.branch.is_some() && next.channel != release.channel;
            waiting.push((release, release.stop_condition.as_ref().filter(|_| !leaves_by_its_branch)));
        }
        let cause = waiting
            .iter()
            .rfind(|(_, condition)| condition.is_none())
            .or(waiting.last())
            .filter(|_| release.is_usable());
        if let Some(&(cause, _)) = cause {
            let conditions: Option<Vec<String>> = waiting.drain(..).map(|(_, condition)| condition.cloned()).collect();
            let stop =
                Stop { id: release.id.clone(), reason: reason(cause), conditions: conditions.unwrap_or_default() };
            stops.insert((at + 1, None), stop);
        }
    }
    stops
}

fn reason(cause: &Release) -> String {
    let id = &cause.id;
    match cause.branch_name() {
        _ if cause.skip => format!("{id} is a stop, but must be skipped"),
        _ if cause.prerelease => format!("{id} is a stop, but is a prerelease"),
        _ if cause.has_upgrade_notes() => format!("{id} has upgrade notes"),
        Some(branch) => format!("{branch} is forked from {id}"),
        None => format!("{id} is a stop"),
    }
}
