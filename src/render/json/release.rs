//! The JSON files. Panfactum's fields come first, in its order and omitted in the same cases.

use indexmap::IndexMap;
use jiff::civil::Date;
use serde::Serialize;
use serde_json::json;

use super::{SCHEMA_VERSION, Site, pretty};
use crate::model::{Change, Channel, Release, ReleaseIndex, implies_prerelease};
use crate::routes::Route;

fn is_empty<T>(list: &[T]) -> bool {
    list.is_empty()
}

#[derive(Serialize)]
pub struct ChangeJson<'a> {
    /// Only in a plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<&'a str>,
    id: &'a str,
    r#type: &'static str,
    summary: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    description: &'a str,
    #[serde(skip_serializing_if = "is_empty")]
    action_items: &'a [String],
    #[serde(skip_serializing_if = "is_empty")]
    references: Vec<ReferenceJson<'a>>,
    #[serde(skip_serializing_if = "is_empty")]
    impacts: Vec<ImpactJson<'a>>,
    #[serde(skip_serializing_if = "str::is_empty")]
    section: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    effective: Option<Date>,
}

#[derive(Serialize)]
struct ReferenceJson<'a> {
    r#type: &'a str,
    summary: &'a str,
    link: &'a str,
}

#[derive(Serialize)]
struct ImpactJson<'a> {
    r#type: &'a str,
    component: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    summary: &'a str,
}

impl<'a> ChangeJson<'a> {
    pub fn of(change: &'a Change) -> Self {
        let references =
            change.references.iter().map(|it| ReferenceJson { r#type: &it.kind, summary: &it.summary, link: &it.link });
        let impacts = change.impacts.iter().map(|it| ImpactJson {
            r#type: &it.kind,
            component: &it.component,
            summary: &it.summary,
        });
        Self {
            release: None,
            id: &change.id,
            r#type: change.kind.key(),
            summary: &change.summary,
            description: &change.description,
            action_items: &change.action_items,
            references: references.collect(),
            impacts: impacts.collect(),
            section: &change.section,
            effective: change.effective,
        }
    }
}

/// The fields of ours that every description of a release has.
#[derive(Serialize)]
struct Facts<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prerelease: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    requires: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop_condition: Option<&'a str>,
}

impl<'a> Facts<'a> {
    fn of(release: &'a Release) -> Self {
        // `false` has something to say where the version suggests otherwise.
        let implied = implies_prerelease(&release.id, release.version.as_ref());
        let prerelease = (release.prerelease || implied).then_some(release.prerelease);
        Self {
            date: release.date,
            prerelease,
            requires: release.required(),
            stop_condition: release.stop_condition.as_deref(),
        }
    }
}

#[derive(Serialize)]
struct ReleaseJson<'a> {
    id: &'a str,
    name: &'a str,
    summary: &'a str,
    skip: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    highlights: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<ChangeJson<'a>>>,
    on_upgrade_path: bool,
    list_url: String,
    llm_txt_url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prev: Option<String>,
    #[serde(flatten)]
    facts: Facts<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    branched_from: Option<&'a str>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    component_versions: &'a IndexMap<String, String>,
    #[serde(skip_serializing_if = "is_empty")]
    groups: Vec<serde_json::Value>,
    #[serde(skip_serializing_if = "is_empty")]
    notes: Vec<serde_json::Value>,
    #[serde(skip_serializing_if = "str::is_empty")]
    upgrade_notes: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    extra: Option<&'a serde_json::Value>,
}

pub fn release(site: &Site, entry: ReleaseIndex) -> String {
    let (changelog, routes) = (&site.changelog, &site.routes);
    let release = &changelog[entry];
    let (prev, next) = changelog.neighbours(entry);
    let json_url = |release: &Release| routes.url(Route::Json(&release.id));
    pretty(&ReleaseJson {
        id: &release.id,
        name: &release.name,
        summary: &release.summary,
        skip: release.skip,
        branch: release.branch_name(),
        highlights: release.highlights.as_deref(),
        changes: (release.lists_changes || !release.changes.is_empty())
            .then(|| release.changes.iter().map(ChangeJson::of).collect()),
        on_upgrade_path: release.on_upgrade_path,
        list_url: routes.url(Route::Json(&changelog.channel_of(release).name)),
        llm_txt_url: routes.url(Route::Text(&release.id)),
        next: next.map(json_url),
        prev: prev.map(json_url),
        facts: Facts::of(release),
        branched_from: release.branched_from.as_ref().map(|mention| mention.name.as_str()),
        component_versions: &release.component_versions,
        groups: release
            .groups
            .iter()
            .map(|it| json!({ "type": it.kind.key(), "summary": it.summary, "changes": it.changes }))
            .collect(),
        notes: release.notes.iter().map(|note| json!({ "title": note.title, "body": note.body })).collect(),
        upgrade_notes: &release.upgrade_text(),
        extra: release.extra.as_ref(),
    })
}

#[derive(Serialize)]
struct ChannelJson<'a> {
    channel: &'a str,
    total_releases: usize,
    releases: Vec<ListedJson<'a>>,
}

#[derive(Serialize)]
struct ListedJson<'a> {
    id: &'a str,
    name: &'a str,
    url: String,
    json_url: String,
    llm_txt_url: String,
    summary: &'a str,
    skip: bool,
    on_upgrade_path: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    upgrade_instructions_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    highlights: Option<&'a [String]>,
    change_counts: IndexMap<&'static str, usize>,
    #[serde(flatten)]
    facts: Facts<'a>,
}

pub fn channel(site: &Site, channel: &Channel) -> String {
    let routes = &site.routes;
    let releases = site.changelog.releases_of(channel).iter().map(|release| ListedJson {
        id: &release.id,
        name: &release.name,
        url: routes.bare_url(Route::Release(&release.id)),
        json_url: routes.url(Route::Json(&release.id)),
        llm_txt_url: routes.url(Route::Text(&release.id)),
        summary: &release.summary,
        skip: release.skip,
        on_upgrade_path: release.on_upgrade_path,
        branch: release.branch_name(),
        upgrade_instructions_url: release
            .has_upgrade_notes()
            .then(|| routes.bare_url(Route::UpgradeNotes(&release.id))),
        highlights: release.highlights.as_deref(),
        change_counts: release.change_counts().into_iter().map(|(kind, count)| (kind.key(), count)).collect(),
        facts: Facts::of(release),
    });
    pretty(&ChannelJson {
        channel: &channel.name,
        total_releases: channel.releases.len(),
        releases: releases.collect(),
    })
}

pub fn index(site: &Site) -> String {
    let (changelog, routes) = (&site.changelog, &site.routes);
    let channels = changelog.channels.iter().map(|channel| {
        let latest = changelog.latest(channel).map(|index| &changelog[index].id);
        json!({ "channel": channel.name, "list_url": routes.url(Route::Json(&channel.name)), "latest": latest })
    });
    let upcoming = changelog
        .upcoming
        .iter()
        .map(|entry| json!({ "id": entry.id, "json_url": routes.url(Route::Json(&entry.id)) }));
    pretty(&json!({
        "schema_version": SCHEMA_VERSION,
        "title": if changelog.title.is_empty() { changelog.heading() } else { changelog.title.clone() },
        "channels": channels.collect::<Vec<_>>(),
        "upcoming": upcoming.collect::<Vec<_>>(),
    }))
}

#[derive(Serialize)]
struct UpgradeJson<'a> {
    schema_version: u32,
    channels: Vec<PathJson<'a>>,
}

#[derive(Serialize)]
struct PathJson<'a> {
    channel: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    branched_from: Option<&'a str>,
    has_upgrade_notes: bool,
    llm_txt_url: String,
    releases: Vec<MilestoneJson<'a>>,
}

#[derive(Serialize)]
struct MilestoneJson<'a> {
    id: &'a str,
    on_upgrade_path: bool,
    skip: bool,
    has_upgrade_notes: bool,
    needs_attention: usize,
    llm_txt_url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<&'a str>,
    #[serde(flatten)]
    facts: Facts<'a>,
}

pub fn upgrade(site: &Site) -> String {
    let (changelog, routes) = (&site.changelog, &site.routes);
    let channels = changelog.channels.iter().map(|channel| {
        let releases = changelog.releases_of(channel).iter().map(|release| MilestoneJson {
            id: &release.id,
            on_upgrade_path: release.on_upgrade_path,
            skip: release.skip,
            has_upgrade_notes: release.has_upgrade_notes(),
            needs_attention: release.attention_count(),
            llm_txt_url: routes.url(Route::Text(&release.id)),
            branch: release.branch_name(),
            facts: Facts::of(release),
        });
        PathJson {
            channel: &channel.name,
            branched_from: channel.parent.map(|parent| changelog[parent].id.as_str()),
            has_upgrade_notes: channel.upgrade.is_some(),
            llm_txt_url: routes.url(Route::Text(&channel.name)),
            releases: releases.collect(),
        }
    });
    pretty(&UpgradeJson { schema_version: SCHEMA_VERSION, channels: channels.collect() })
}
