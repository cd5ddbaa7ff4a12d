//! The model into files. Each output renders on its own, so a build is a parallel map over the
//! outputs, and the preview renders only what is asked for.

mod by_date;
mod calendar;
mod deadlines;
mod feeds;
mod histories;
mod html;
mod json;
mod outputs;
pub mod plan;
mod planner;
mod prose;
mod search;
mod security;
mod sitemap;
mod text;
mod theme;
mod views;

use std::sync::OnceLock;

pub use self::html::escaped;
use self::outputs::Job;
pub use self::outputs::Output;
use self::prose::Prose;
use self::theme::Theme;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Report};
use crate::inputs::ThemeFiles;
use crate::model::{self, Changelog, Component, ReleaseIndex};
use crate::routes::Routes;

/// A changelog that is ready to render, with what several outputs derive from it.
pub struct Site {
    pub changelog: Changelog,
    pub routes: Routes,
    config: Config,
    theme: Theme,
    components: Vec<Component>,
    deadlines: Vec<deadlines::Deadline>,
    security: security::Security,
    search: search::Index,
    /// The releases of every channel, newest first.
    by_date: Vec<by_date::Dated>,
    /// Indices of the releases that are stops.
    stops: Vec<ReleaseIndex>,
    histories: histories::Histories,
    /// For each entry.
    shared: Vec<Shared>,
}

/// What several outputs show of one entry, made when the first one needs it.
#[derive(Default)]
struct Shared {
    text: OnceLock<String>,
    heading: OnceLock<Result<String, Box<Diagnostic>>>,
    upgrade_notes: OnceLock<html::Document>,
    summaries: OnceLock<Vec<String>>,
    feed_entry: OnceLock<Box<Result<String, Diagnostic>>>,
}

impl Site {
    pub fn new(
        changelog: Changelog,
        routes: Routes,
        config: Config,
        files: ThemeFiles,
        report: &mut Report,
    ) -> Option<Self> {
        let by_date = by_date::newest_first(&changelog);
        let newest_first = changelog.channels.iter().flat_map(|channel| channel.indices().rev());
        let ((theme, components), (deadlines, security)) = rayon::join(
            || (Theme::new(files, report), model::components(&changelog, newest_first)),
            || (deadlines::gather(&changelog, &by_date), security::Security::gather(&changelog, &by_date)),
        );
        let mut site = Self {
            theme: theme?,
            search: search::Index::new(&changelog, &by_date),
            stops: ReleaseIndex::all_in(0..changelog.releases.len())
                .filter(|&index| changelog[index].on_upgrade_path)
                .collect(),
            histories: histories::Histories::new(&components, &routes),
            shared: changelog.entries().map(|_| Shared::default()).collect(),
            changelog,
            routes,
            config,
            components,
            deadlines,
            security,
            by_date,
        };
        let shared = views::site(&site, report);
        site.theme.share(&shared);
        Some(site)
    }

    /// Everything that the site consists of. Two outputs on one path are reported.
    pub fn outputs(&self, report: &mut Report) -> Vec<Output> {
        outputs::list(self, report)
    }

    pub fn render(&self, output: &Output) -> Result<Vec<u8>, Diagnostic> {
        let text = match output.job {
            Job::File(ref bytes) => return Ok(bytes.to_vec()),
            Job::Page(page) => views::render(self, page)?,
            Job::ReleaseJson(entry) => json::release(self, entry),
            Job::ChannelJson(channel) => json::channel(self, &self.changelog[channel]),
            Job::IndexJson => json::index(self),
            Job::UpgradeJson => json::upgrade(self),
            Job::ReleaseText(entry) => text::release(self, entry),
            Job::ChannelText(channel) => text::channel(self, &self.changelog[channel]),
            Job::ComponentText(component) => text::component(self, &self.components[component]),
            Job::UpgradeText => text::upgrade(self),
            Job::Llms => text::llms(self),
            Job::LlmsFull => text::llms_full(self),
            Job::Atom(channel) => feeds::atom(self, channel)?,
            Job::JsonFeed(channel) => feeds::json_feed(self, channel)?,
            Job::DeadlinesJson => calendar::json(self),
            Job::DeadlinesCalendar => calendar::icalendar(self),
            Job::PlannerIndex => planner::index(self),
            Job::PlannerChunk(number) => planner::chunk(self, number)?,
            Job::SearchIndex => search::index(self),
            Job::SearchShard(number) => search::shard(self, number),
            Job::SearchTerms(number) => search::terms(self, number),
            Job::Sitemap(part) => sitemap::render(self, part),
        };
        Ok(text.into_bytes())
    }

    fn prose(&self) -> Prose<'_> {
        Prose(&self.routes)
    }

    fn upgrade_notes(&self, entry: ReleaseIndex) -> &html::Document {
        self.shared[entry.0].upgrade_notes.get_or_init(|| self.prose().document(&self.changelog[entry].upgrade_text()))
    }

    /// The summary of each of an entry's changes.
    fn summaries(&self, entry: ReleaseIndex) -> &[String] {
        let changes = self.changelog[entry].changes.iter();
        self.shared[entry.0]
            .summaries
            .get_or_init(|| changes.map(|change| self.prose().inline_html(&change.summary)).collect())
    }

    /// The stops before and after a release, in its channel.
    fn stops_around(&self, index: ReleaseIndex) -> (Option<ReleaseIndex>, Option<ReleaseIndex>) {
        let channel = self.changelog.releases.get(index.0).map(|release| release.channel);
        let in_channel = |stop: &ReleaseIndex| Some(self.changelog[*stop].channel) == channel;
        let before = self.stops[..self.stops.partition_point(|&stop| stop < index)].last();
        let after = self.stops.get(self.stops.partition_point(|&stop| stop <= index));
        (before.copied().filter(in_channel), after.copied().filter(in_channel))
    }

    fn has_components_page(&self) -> bool {
        !self.components.is_empty()
            || self.changelog.releases.iter().any(|release| !release.component_versions.is_empty())
    }
}

/// JSON as Panfactum publishes it: indented by two spaces, with no line break at the end.
fn pretty(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key is a string")
}

/// JSON that only the site's own scripts read.
fn compact(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// The `schema_version` of the JSON files that have one.
const SCHEMA_VERSION: u32 = 1;
