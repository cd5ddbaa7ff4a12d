//! A forge's list of releases, fetched whole or not at all.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;
use ureq::http::HeaderMap;

use super::Place;
use super::client::{Answer, Client, onward};
use super::refusal::{because, header};
use crate::data::Located;
use crate::diagnostic::Diagnostic;
use crate::find::{Role, Source};
use crate::inputs::Inputs;
use crate::limits::{DOCUMENT_MIB, RELEASES};
use crate::read::Document;
use crate::source::SourceFile;
use crate::text::{fingerprint, pattern};

/// Enough for the most releases that a site may have, on the smallest pages of any forge.
const PAGES: usize = RELEASES / 20;
/// Most of a list's bytes are these, and they hold no notes.
const BULK: [&str; 4] = ["assets", "author", "commit", "evidences"];

pub struct List {
    file: Arc<SourceFile>,
    repository: Option<String>,
}

impl List {
    pub fn fetch(
        client: &Client,
        first: Answer,
        mut repository: Option<String>,
    ) -> Result<Self, Diagnostic> {
        let name = first.file.name.clone();
        let mut text = String::new();
        // A release that is published meanwhile pushes another onto the next page too.
        let mut tags = HashSet::new();
        let mut page = first;
        for _ in 0..PAGES {
            let known = tags.len();
            for mut release in page.parsed::<Vec<Value>>()? {
                let tag = release.get("tag_name").or(release.get("tagName"));
                if !tags.insert(identity(tag, &release)) {
                    continue;
                }
                repository = repository.or_else(|| repository_of(&release));
                if let Some(fields) = release.as_object_mut() {
                    fields.retain(|key, _| !BULK.contains(&key.as_str()));
                }
                text += if text.is_empty() { "[\n" } else { ",\n" };
                text += &format!("{release:#}");
            }
            if tags.len() > RELEASES || text.len() as u64 > DOCUMENT_MIB << 20 {
                break;
            }
            let Some(next) = next_page(&page.headers) else {
                confirm_total(&page, tags.len())?;
                text += if text.is_empty() { "[]" } else { "\n]" };
                let file = SourceFile::new(name, text);
                return Ok(Self { file, repository });
            };
            if tags.len() == known {
                let cause = "this page has no new release, yet it links to another";
                return Err(because(&page.url, cause));
            }
            page = client.get(&onward(&page.url, next)?)?;
        }
        let cause = format!(
            "the list goes beyond the limit of {PAGES} pages, \
            100,000 releases or {DOCUMENT_MIB} MiB"
        );
        Err(because(&page.url, &cause))
    }

    pub fn add_to(&self, inputs: &mut Inputs, place: Place<'_>) {
        let channel = match place {
            Place::Content(channel) => channel.map(str::to_owned),
            Place::Source => None,
        };
        let config = &mut inputs.config;
        if config.repository.is_none() && channel.is_none() {
            config.repository = self.repository.clone().map(Located::unplaced);
        }
        inputs.sources.push(Source {
            path: self.repository.as_ref().unwrap_or(&self.file.name).clone(),
            role: Role::Releases,
            channel: channel.clone(),
        });
        // Relative links in a forge's notes start from the repository's root.
        let name = format!("{}.json", fingerprint(&self.file.name));
        let location = inputs.repository_root.join(name);
        let document = Document::fetched(self.file.clone(), location, channel);
        inputs.documents.extend(document.map(Arc::new));
    }
}

/// Drafts may share a tag, with each other and with the release that is published.
fn identity(tag: Option<&Value>, release: &Value) -> String {
    match tag {
        Some(tag) if release["draft"] != true => tag.to_string(),
        _ => release.to_string(),
    }
}

pub fn next_page(headers: &HeaderMap) -> Option<&str> {
    let link = pattern!(r#"(?i)<([^<>]*)>[^<>]*;\s*rel\s*=\s*(?:"(?:[^"]* )?next[ "]|next\b)"#);
    let mut values = headers.get_all("link").into_iter();
    values.find_map(|value| Some(link.captures(value.to_str().ok()?)?.get(1)?.as_str()))
}

/// GitLab and Gitea say how many there are, which shows a link that a proxy has dropped.
fn confirm_total(last: &Answer, count: usize) -> Result<(), Diagnostic> {
    let total = header(&last.headers, "x-total").or(header(&last.headers, "x-total-count"));
    match total.and_then(|total| total.parse::<usize>().ok()) {
        Some(total) if total > count => {
            let cause = format!("the list has {total} releases, but its pages hold {count}");
            Err(because(&last.url, &cause).hint("start from its first page, and try again"))
        }
        _ => Ok(()),
    }
}

fn repository_of(release: &Value) -> Option<String> {
    let page = release["html_url"].as_str();
    let page = page.or(release["_links"]["self"].as_str())?;
    let found = pattern!("^(https?://.+?)/(?:releases/tag|-/releases)/").captures(page)?;
    Some(found[1].to_owned())
}
