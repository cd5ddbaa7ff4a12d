//! The data of the planner page: a small index, and the releases in chunks, so that a browser
//! fetches only the range that it plans. `static/assets/plan.js` describes both shapes.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use tera::Value;
use xxhash_rust::xxh3::xxh3_128;

use super::html;
use super::json::compact;
use super::pages::{self, Pages, Setting};
use super::prose::Prose;
use super::text::plan;
use crate::diagnostic::Diagnostic;
use crate::index::Component;
use crate::model::{ChangeIndex, ChangeType, Changelog, Notation, ReleaseIndex, name_key};
use crate::routes::Route;
use crate::upgrade::repeat_key;

const CHUNK: usize = 32;
const HEADING_LEVEL: usize = Setting::Plan.heading_level();

pub fn chunk_count(changelog: &Changelog) -> usize {
    changelog.releases.len().div_ceil(CHUNK)
}

#[derive(Serialize)]
struct Listed<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "is_false")]
    skip: bool,
    #[serde(skip_serializing_if = "is_false")]
    prerelease: bool,
    #[serde(skip_serializing_if = "is_false")]
    stop: bool,
    #[serde(skip_serializing_if = "is_false")]
    rolling: bool,
    #[serde(skip_serializing_if = "is_false")]
    notes: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    requires: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<&'a str>,
    /// Only the component versions that differ from the channel's release before.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    versions: Vec<(&'a str, &'a str)>,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

#[derive(Serialize)]
struct Stretch<'a> {
    name: &'a str,
    start: usize,
    end: usize,
    parent: Option<usize>,
    notation: Notation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Index<'a> {
    chunk_size: usize,
    title: &'a str,
    channels: Vec<Stretch<'a>>,
    releases: Vec<Listed<'a>>,
    /// Each key, with one spelling of it.
    components: Vec<(&'a str, &'a str)>,
}

pub fn index(changelog: &Changelog, components: &[Component]) -> String {
    let mut shipped = HashMap::new();
    let releases = changelog.releases.iter().map(|release| {
        let stated = release
            .component_versions
            .iter()
            .map(|(name, version)| (name.as_str(), version.as_str()));
        Listed {
            id: &release.id,
            skip: release.skip,
            prerelease: release.prerelease,
            stop: release.on_upgrade_path,
            rolling: release.is_rolling(),
            notes: release.has_own_upgrade_notes(),
            condition: release.stop_condition.as_deref(),
            requires: release.required(),
            branch: release.branch_name(),
            versions: stated
                .filter(|&(name, version)| {
                    shipped.insert((release.channel, name), version) != Some(version)
                })
                .collect(),
        }
    });
    let channels = changelog.channels.iter().map(|channel| Stretch {
        name: &channel.name,
        start: channel.releases.start,
        end: channel.releases.end,
        parent: channel.parent.map(|parent| parent.0),
        notation: channel.notation,
    });
    let names: BTreeMap<&str, &str> = components
        .iter()
        .map(|component| (component.key.1.as_str(), component.name.as_str()))
        .collect();
    compact(&Index {
        chunk_size: CHUNK,
        title: &changelog.title,
        channels: channels.collect(),
        releases: releases.collect(),
        components: names.into_iter().collect(),
    })
}

#[derive(Serialize)]
struct Details<'a> {
    url: String,
    covered: String,
    total: usize,
    untyped: usize,
    changes: Vec<Task<'a>>,
    cautions: Vec<Caution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Notes<'a>>,
    /// The notes on moving onto the release's channel.
    #[serde(skip_serializing_if = "Option::is_none")]
    entering: Option<Notes<'a>>,
}

/// A change that needs attention.
#[derive(Serialize)]
struct Task<'a> {
    id: &'a str,
    components: Vec<Cow<'a, str>>,
    /// The same for each repeat of one announcement.
    repeat: Option<String>,
    html: Value,
    markdown: String,
}

#[derive(Serialize)]
struct Caution {
    title: String,
    html: Value,
    markdown: String,
}

#[derive(Serialize)]
struct Notes<'a> {
    owner: &'a str,
    /// The URL of their page, if a guide has a part in them.
    #[serde(skip_serializing_if = "Option::is_none")]
    guide: Option<String>,
    html: String,
    markdown: String,
}

impl<'a> Notes<'a> {
    fn new(prose: Prose<'_>, owner: &'a str, text: &str, document: &html::Document) -> Self {
        Self {
            owner,
            guide: None,
            html: html::with_headings_at(&document.html, HEADING_LEVEL).into_owned(),
            markdown: plan::instructions(prose, owner, text),
        }
    }
}

pub fn chunk(pages: Pages<'_>, number: usize) -> Result<String, Diagnostic> {
    let start = number * CHUNK;
    let end = pages.changelog.releases.len().min(start + CHUNK);
    let releases = ReleaseIndex::all_in(start..end).map(|index| details(pages, index));
    Ok(compact(&releases.collect::<Result<Vec<_>, _>>()?))
}

fn details(pages: Pages<'_>, index: ReleaseIndex) -> Result<Details<'_>, Diagnostic> {
    let Pages {
        changelog, routes, ..
    } = pages;
    let (release, prose) = (&changelog[index], Prose(routes));
    let (mut changes, mut untyped) = (Vec::new(), 0);
    for (place, change) in changelog.changes_of(index) {
        if change.needs_attention() {
            changes.push(task(pages, place)?);
        } else if change.kind == ChangeType::Other {
            untyped += 1;
        }
    }
    let cautions = release.cautions().map(|note| Caution {
        title: plan::caution_title(release, note),
        html: prose.block(&note.body, HEADING_LEVEL),
        markdown: plan::caution(prose, release, note),
    });
    let notes = release.has_upgrade_notes().then(|| {
        let document = pages.html.upgrade_notes(index);
        let has_guide = release.upgrade_notes.iter().any(|note| !note.is_own());
        Notes {
            guide: has_guide.then(|| routes.url(Route::UpgradeNotes(&release.id))),
            ..Notes::new(prose, &release.id, &release.upgrade_text(), document)
        }
    });
    let channel = changelog.channel_of(release);
    let guide = channel
        .upgrade
        .as_ref()
        .filter(|_| is_entrance(changelog, index));
    let entering = guide.map(|page| {
        Notes::new(
            prose,
            &channel.name,
            &page.body,
            &prose.document(&page.body),
        )
    });
    Ok(Details {
        url: routes.url(Route::Release(&release.id)),
        covered: plan::covered(routes, release),
        total: release.changes.len(),
        untyped,
        changes,
        cautions: cautions.collect(),
        notes,
        entering,
    })
}

fn task(pages: Pages<'_>, index: ChangeIndex) -> Result<Task<'_>, Diagnostic> {
    let (release, change) = (&pages.changelog[index.release], &pages.changelog[index]);
    let components = change
        .impacts
        .iter()
        .map(|impact| name_key(&impact.component));
    Ok(Task {
        id: &change.id,
        components: components.collect(),
        repeat: repeat_key(change).map(|key| format!("{:x}", xxh3_128(key.as_bytes()))),
        html: pages::change_items(pages, [index], Setting::Plan)?,
        markdown: plan::task(Prose(pages.routes), release, change),
    })
}

/// Whether a plan can enter a channel at this release: at its start, or back from a fork.
fn is_entrance(changelog: &Changelog, index: ReleaseIndex) -> bool {
    changelog.channels.iter().any(|channel| {
        channel.releases.start == index.0
            || channel.parent.is_some_and(|parent| parent.0 + 1 == index.0)
    })
}
