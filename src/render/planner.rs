//! The data of the planner page: a small index, and the releases in chunks, so that a browser
//! fetches only the range that it plans. `static/assets/plan.js` describes both shapes.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde_json::{Value, json};

use super::{Site, compact, html, plan, views};
use crate::diagnostic::Diagnostic;
use crate::model::{ChangeType, Changelog, Release, ReleaseIndex, name_key};
use crate::routes::Route;
use crate::upgrade::repeat_key;

const CHUNK: usize = 32;
const HEADING_LEVEL: usize = views::Setting::Plan.heading_level();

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

pub fn index(site: &Site) -> String {
    let changelog = &site.changelog;
    let mut shipped = HashMap::new();
    let releases = changelog.releases.iter().map(|release| {
        let stated = release.component_versions.iter().map(|(name, version)| (name.as_str(), version.as_str()));
        Listed {
            id: &release.id,
            skip: release.skip,
            prerelease: release.prerelease,
            stop: release.on_upgrade_path,
            notes: release.has_upgrade_notes(),
            condition: release.stop_condition.as_deref(),
            requires: release.required(),
            branch: release.branch_name(),
            versions: stated
                .filter(|&(name, version)| shipped.insert((release.channel, name), version) != Some(version))
                .collect(),
        }
    });
    let channels = changelog
        .channels
        .iter()
        .map(|it| json!({ "name": it.name, "start": it.releases.start, "end": it.releases.end, "parent": it.parent.map(|parent| parent.0) }));
    let components: BTreeMap<&str, &str> =
        site.components.iter().map(|it| (it.key.1.as_str(), it.name.as_str())).collect();
    compact(&json!({
        "chunkSize": CHUNK,
        "channels": channels.collect::<Vec<_>>(),
        "releases": releases.collect::<Vec<_>>(),
        "components": components.into_iter().collect::<Vec<_>>(),
    }))
}

pub fn chunk(site: &Site, number: usize) -> Result<String, Diagnostic> {
    let indices = number * CHUNK..site.changelog.releases.len().min((number + 1) * CHUNK);
    Ok(compact(&ReleaseIndex::all_in(indices).map(|index| details(site, index)).collect::<Result<Vec<_>, _>>()?))
}

fn details(site: &Site, index: ReleaseIndex) -> Result<Value, Diagnostic> {
    let (release, prose): (&Release, _) = (&site.changelog[index], site.prose());
    let notes = |owner: &str, text: &str, document: &html::Document| json!({ "owner": owner, "html": html::with_headings_at(&document.html, HEADING_LEVEL), "markdown": plan::instructions(prose, owner, text) });
    let mut changes = Vec::new();
    for (position, change) in release.changes.iter().enumerate().filter(|(_, change)| change.needs_attention()) {
        changes.push(json!({
            "id": change.id,
            "components": change.impacts.iter().map(|impact| name_key(&impact.component)).collect::<Vec<_>>(),
            "repeat": repeat_key(change).map(|key| format!("{:x}", xxhash_rust::xxh3::xxh3_128(key.as_bytes()))),
            "html": views::change_items(site, [index.change(position)], views::Setting::Plan)?.as_str(),
            "markdown": plan::task(prose, release, change),
        }));
    }
    let cautions = release.cautions().map(|note| {
        let (title, markdown) = (plan::caution_title(release, note), plan::caution(prose, release, note));
        json!({ "title": title, "html": prose.block(&note.body, HEADING_LEVEL).as_str(), "markdown": markdown })
    });
    let mut details = json!({
        "url": site.routes.url(Route::Release(&release.id)),
        "covered": plan::covered(&site.routes, release),
        "total": release.changes.len(),
        "untyped": release.changes.iter().filter(|change| change.kind == ChangeType::Other && !change.needs_attention()).count(),
        "changes": changes,
        "cautions": cautions.collect::<Vec<_>>(),
    });
    if release.has_upgrade_notes() {
        details["notes"] = notes(&release.id, &release.upgrade_text(), site.upgrade_notes(index));
    }
    let channel = site.changelog.channel_of(release);
    if let Some(page) = channel.upgrade.as_ref().filter(|_| is_entrance(&site.changelog, index)) {
        details["entering"] = notes(&channel.name, &page.body, &prose.document(&page.body));
    }
    Ok(details)
}

/// Whether a plan can enter a channel at this release: at its start, or back from a fork.
fn is_entrance(changelog: &Changelog, index: ReleaseIndex) -> bool {
    changelog.channels.iter().any(|channel| {
        channel.releases.start == index.0 || channel.parent.is_some_and(|parent| parent.0 + 1 == index.0)
    })
}
