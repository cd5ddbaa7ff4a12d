//! Prose that is no release: introductions, channel documents and plain pages.

use std::collections::HashMap;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Report};
use crate::inputs::{Document, Format, changelog_rank};
use crate::model::{Changelog, ChannelIndex, Page};
use crate::read::entry::Entry;
use crate::read::naming::Folder;
use crate::routes::Route;
use crate::text::append_block;

pub struct Prose<'a> {
    pub document: &'a Document,
    pub page: Page,
    purpose: Purpose,
}

/// With the index and name of a channel.
enum Purpose {
    Introduction(Option<(ChannelIndex, String)>),
    Summary(ChannelIndex, String),
    Upgrade(ChannelIndex, String),
    Page,
}

impl<'a> Prose<'a> {
    /// `introduces` says that it stands above releases.
    pub fn new(document: &'a Document, page: Page, introduces: bool) -> Self {
        Self { document, page, purpose: if introduces { Purpose::Introduction(None) } else { Purpose::Page } }
    }

    /// The page that shows it.
    pub fn route(&self) -> Route<'_> {
        match &self.purpose {
            Purpose::Introduction(None) => Route::Home,
            Purpose::Introduction(Some((_, channel))) => Route::ChannelPage(channel, 0),
            Purpose::Summary(_, channel) => Route::ChannelSummary(channel),
            Purpose::Upgrade(_, channel) => Route::UpgradeNotes(channel),
            Purpose::Page => Route::Page(&self.page.path),
        }
    }
}

fn stem(document: &Document) -> String {
    document.path.rsplit('/').next().unwrap_or_default().to_lowercase()
}

pub fn describes_a_channel(document: &Document) -> bool {
    document.format.is_markdown() && matches!(stem(document).as_str(), "summary" | "upgrade")
}

/// Finds the purpose of each piece of prose, now that the channels are known.
pub fn sort<'a>(
    all: Vec<Prose<'a>>,
    changelog: &Changelog,
    entries: &[Entry<'_>],
    report: &mut Report,
) -> Vec<Prose<'a>> {
    let channels: HashMap<&str, ChannelIndex> =
        changelog.indexed_channels().map(|(index, channel)| (channel.name.as_str(), index)).collect();
    let mut taken = HashMap::new();
    let mut sorted = Vec::new();
    for mut prose in all {
        let document = prose.document;
        let folder = Folder::of(document);
        let channel = channels.get(folder.channel()).map(|&index| (index, folder.channel().to_owned()));
        let stem = stem(document);
        let problem = |message: &str, hint: &str| Diagnostic::warning(message).in_file(&document.file.name).hint(hint);
        match (&prose.purpose, stem.as_str(), channel) {
            (Purpose::Introduction(_), _, channel) | (_, "index", channel @ Some(_)) => {
                prose.purpose = Purpose::Introduction(channel.filter(|_| folder.0.is_some()));
            }
            _ if prose.page.path.is_empty() => prose.purpose = Purpose::Introduction(None),
            _ if document.format == Format::Pasted => {
                let hint = "start it with a line such as \"Release 1.2.0\", or add it to `ignore` in site.toml";
                report.push(problem("no line of this text names a release, so it is left out", hint));
                continue;
            }
            (_, "summary" | "upgrade", Some((index, name))) => {
                if let Some(first) = taken.insert((index, stem.clone()), document) {
                    let message = format!("the channel `{name}` already has {}", first.file.name);
                    report.push(Diagnostic::error(message).in_file(&document.file.name).hint("keep one of the two"));
                }
                prose.purpose =
                    if stem == "summary" { Purpose::Summary(index, name) } else { Purpose::Upgrade(index, name) };
            }
            (_, "upgrade", None) if entries.iter().any(|entry| folder_of(entry.document) == folder_of(document)) => {
                let hint = "name it in the release's `upgrade_instructions`";
                report.push(problem(
                    "no release names this file, so it is a plain page and no upgrade plan shows it",
                    hint,
                ));
            }
            _ if changelog_rank(&stem).is_some() && !entries.is_empty() => {
                report.push(problem(
                    "no release was found in this file, so it is a plain page",
                    "write a release's heading as `## 1.2.0`",
                ));
            }
            _ => {}
        }
        sorted.push(prose);
    }
    sorted
}

fn folder_of(document: &Document) -> Option<&Path> {
    document.location.parent()
}

pub fn place(all: Vec<Prose<'_>>, changelog: &mut Changelog) {
    for Prose { mut page, purpose, .. } in all {
        match purpose {
            Purpose::Introduction(None) => append_block(&mut changelog.intro, &page.body),
            Purpose::Introduction(Some((channel, _))) => append_block(&mut changelog[channel].intro, &page.body),
            Purpose::Summary(channel, _) => changelog[channel].summary = Some(page),
            Purpose::Upgrade(channel, _) => changelog[channel].upgrade = Some(page),
            Purpose::Page => {
                if page.title.is_empty() {
                    page.title = page.path.rsplit('/').next().unwrap_or_default().to_owned();
                }
                changelog.pages.push(page);
            }
        }
    }
}
