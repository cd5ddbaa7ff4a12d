//! What a published site says of all its releases at once: enough for a route, but no changes.

use serde::Deserialize;
use serde_json::{Map, Value};
use url::Url;

use super::client::{Answer, Client, onward};
use crate::diagnostic::Diagnostic;
use crate::model::strip_channel;
use crate::routes::{Route, Routes};

/// The newest `schema_version` that is understood.
const SCHEMA_VERSION: u64 = 1;
/// The release fields that an outline has, and a route depends on.
const FACTS: [&str; 9] = [
    "id",
    "skip",
    "on_upgrade_path",
    "branch",
    "date",
    "prerelease",
    "requires",
    "stop_condition",
    "component_versions",
];

pub struct Outline {
    /// The folder that the site is served from.
    pub home: Url,
    pub title: Option<String>,
    pub repository: Option<String>,
    /// The default one first.
    pub channels: Vec<Channel>,
    /// `None` if it tells neither these nor the releases' `component_versions`.
    pub components: Option<Vec<String>>,
    /// Whether it is one channel's list, and the site may have others.
    pub is_partial: bool,
}

#[derive(Deserialize)]
pub struct Channel {
    #[serde(rename = "channel")]
    pub name: String,
    /// Oldest first, and then the upcoming entries.
    pub releases: Vec<Entry>,
    pub branched_from: Option<String>,
    pub stop_at: Option<String>,
    #[serde(default)]
    pub has_upgrade_notes: bool,
    pub upgrade_notes: Option<String>,
}

#[derive(Default, Deserialize)]
pub struct Entry {
    pub id: String,
    pub json_url: Option<String>,
    pub llm_txt_url: Option<String>,
    pub upgrade_instructions_url: Option<String>,
    pub needs_attention: Option<usize>,
    pub possibly_breaking: Option<usize>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Deserialize)]
struct IndexJson {
    schema_version: u64,
    title: String,
    repository: Option<String>,
    upcoming: Vec<Entry>,
}

#[derive(Deserialize)]
struct UpgradeJson {
    channels: Vec<Channel>,
    components: Option<Vec<String>>,
}

pub fn is_index(value: &Value) -> bool {
    value["schema_version"].is_u64() && value["channels"].is_array() && value["title"].is_string()
}

pub fn is_list(value: &Value) -> bool {
    value["channel"].is_string() && value["releases"].is_array()
}

/// A file in the folder of an address.
pub fn joined(folder: &Url, path: &str) -> Result<Url, Diagnostic> {
    onward(folder, &format!("./{}", path.trim_start_matches('/')))
}

impl Outline {
    pub fn of_index(client: &Client, answer: &Answer) -> Result<Self, Diagnostic> {
        let index: IndexJson = answer.parsed()?;
        if index.schema_version > SCHEMA_VERSION {
            let message = format!("{} was written by a later milepost", answer.file.name);
            return Err(Diagnostic::error(message).hint("update milepost"));
        }
        let upgrade = client.get(&joined(&answer.url, &Route::UpgradeJson.path())?)?;
        let UpgradeJson {
            mut channels,
            components,
        } = upgrade.parsed()?;
        for mut entry in index.upcoming {
            entry.json_url = None;
            let owners = channels.iter().enumerate();
            let owners = owners.filter(|(_, it)| strip_channel(&entry.id, &it.name).is_some());
            let owner = owners.max_by_key(|(_, it)| it.name.len());
            let at = owner.map_or(0, |(at, _)| at);
            if let Some(channel) = channels.get_mut(at) {
                channel.releases.push(entry);
            }
        }
        Ok(Self {
            home: joined(&answer.url, "")?,
            // That is what a site without a title calls itself.
            title: Some(index.title).filter(|title| title != "Changelog"),
            repository: index.repository,
            channels,
            components,
            is_partial: false,
        })
    }

    pub fn of_list(answer: &Answer) -> Result<Self, Diagnostic> {
        Ok(Self {
            home: joined(&answer.url, "")?,
            title: None,
            repository: None,
            channels: vec![answer.parsed()?],
            components: None,
            is_partial: true,
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.channels.iter().flat_map(|channel| &channel.releases)
    }

    /// Where the site has something. A `link` that it gives for it wins.
    pub fn address(&self, link: Option<&String>, route: Route<'_>) -> Result<Url, Diagnostic> {
        match link {
            Some(link) => onward(&self.home, link),
            None => joined(&self.home, &Routes::new("", None).url(route)),
        }
    }
}

impl Entry {
    /// The release as a document, without anything that is read on the way.
    pub fn facts(&self) -> Map<String, Value> {
        let mut facts = self.rest.clone();
        facts.retain(|key, _| FACTS.contains(&key.as_str()));
        facts.insert("id".to_owned(), self.id.as_str().into());
        facts
    }
}
