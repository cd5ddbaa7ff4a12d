//! What templates see. Every field here is documented in `docs/theming.md`, and is kept for good.

mod browse;
mod bumps;
mod change;
mod common;
mod components;
mod document;
mod frame;
mod history;
mod history_urls;
mod list;
mod opening;
mod packages;
mod page;
mod pager;
mod release;
mod template_errors;
mod theme;
mod upgrade;

use serde::Serialize;

pub use self::change::{Setting, items as change_items};
use self::common::{ContentsEntry, DateView, Link};
pub use self::frame::site;
use self::history_urls::HistoryUrls;
use self::opening::Openings;
pub use self::page::Page;
pub use self::release::{feed_entry, full_name};
pub use self::theme::Theme;
use super::per_release::PerRelease;
use super::prose::Prose;
use super::release_html::ReleaseHtml;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::index::{Component, Index};
use crate::model::{Changelog, ChannelIndex, ReleaseIndex};
use crate::routes::{Route, Routes};

/// The renderer of all that comes from a template.
#[derive(Clone, Copy)]
pub struct Pages<'a> {
    pub changelog: &'a Changelog,
    pub index: &'a Index,
    pub routes: &'a Routes,
    pub config: &'a Config,
    pub theme: &'a Theme,
    pub html: ReleaseHtml<'a>,
    pub cache: &'a Cache,
}

pub struct Cache {
    history_urls: HistoryUrls,
    /// Each link to a change starts with its release's.
    release_urls: PerRelease<String>,
    /// A release's heading in a history.
    headings: PerRelease<Result<String, Box<Diagnostic>>>,
    openings: Openings,
}

impl Cache {
    pub fn new(changelog: &Changelog, components: &[Component], routes: &Routes) -> Self {
        Self {
            history_urls: HistoryUrls::new(components, routes),
            release_urls: PerRelease::new(changelog),
            headings: PerRelease::new(changelog),
            openings: Openings::default(),
        }
    }
}

impl<'a> Pages<'a> {
    pub fn all(self) -> Vec<Page> {
        let changelog = self.changelog;
        let mut all = vec![Page::Home, Page::Upgrade, Page::Search, Page::NotFound];
        all.extend(self.has_components_page().then_some(Page::Components));
        all.extend((!self.index.deadlines.is_empty()).then_some(Page::Deadlines));
        all.extend((!self.index.security.is_empty()).then_some(Page::Security));
        all.extend((0..self.index.components.len()).map(Page::Component));
        all.extend((0..changelog.pages.len()).map(Page::Plain));
        for (index, channel) in changelog.indexed_channels() {
            all.push(Page::ChannelRedirect(index));
            all.extend(
                (0..list::page_count(self, channel)).map(|number| Page::Channel(index, number)),
            );
            all.extend(
                channel
                    .summary
                    .is_some()
                    .then_some(Page::ChannelSummary(index)),
            );
            all.extend(
                channel
                    .upgrade
                    .is_some()
                    .then_some(Page::ChannelUpgrade(index)),
            );
        }
        for (index, release) in changelog.indexed_entries() {
            all.push(Page::Release(index));
            all.extend(
                release
                    .has_upgrade_notes()
                    .then_some(Page::UpgradeNotes(index)),
            );
        }
        all
    }

    pub fn route(self, page: Page) -> Route<'a> {
        page.route(self.changelog, &self.index.components)
    }

    fn release_url(self, release: ReleaseIndex) -> &'a str {
        let url = || self.routes.url(Route::Release(&self.changelog[release].id));
        self.cache.release_urls.get_or_init(release, url)
    }

    fn prose(self) -> Prose<'a> {
        Prose(self.routes)
    }

    fn has_components_page(self) -> bool {
        let mut releases = self.changelog.releases.iter();
        !self.index.components.is_empty()
            || releases.any(|release| !release.component_versions.is_empty())
    }
}

pub fn render(pages: Pages<'_>, page: Page) -> Result<Vec<u8>, Diagnostic> {
    #[derive(Serialize)]
    struct Variables<T> {
        page: frame::PageView,
        #[serde(flatten)]
        own: T,
    }
    fn show(pages: Pages<'_>, page: Page, own: impl Serialize) -> Result<Vec<u8>, Diagnostic> {
        pages.theme.render_file(
            page.template(),
            &Variables {
                page: frame::page(pages, page),
                own,
            },
        )
    }
    match page {
        Page::Home => show(
            pages,
            page,
            list::list(pages, ChannelIndex::DEFAULT, 0, true),
        ),
        Page::Channel(channel, number) => {
            show(pages, page, list::list(pages, channel, number, false))
        }
        Page::ChannelRedirect(channel) => show(pages, page, list::redirect(pages, channel)),
        Page::ChannelSummary(_)
        | Page::ChannelUpgrade(_)
        | Page::UpgradeNotes(_)
        | Page::Plain(_) => show(pages, page, document::document(pages, page)),
        Page::Release(entry) => show(pages, page, release::release(pages, entry)?),
        Page::Upgrade => show(pages, page, upgrade::upgrade(pages)),
        Page::Search => show(pages, page, browse::search(pages)),
        Page::Components => show(pages, page, components::components(pages)),
        Page::Component(index) => show(
            pages,
            page,
            components::component(pages, &pages.index.components[index])?,
        ),
        Page::Deadlines => show(pages, page, browse::deadlines(pages)?),
        Page::Security => show(pages, page, browse::security(pages)?),
        Page::NotFound => show(pages, page, ()),
    }
}
