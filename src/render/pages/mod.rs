//! What templates see. Every field here is documented in `docs/theming.md`, and is kept for good.

mod browse;
mod change;
mod components;
mod document;
mod frame;
mod history;
mod list;
mod release;
mod upgrade;

use serde::Serialize;

pub use self::change::{Setting, items as change_items};
pub use self::frame::site;
pub use self::release::{feed_entry, full_name};
use super::Site;
use crate::diagnostic::Diagnostic;
use crate::model::{ChannelIndex, ReleaseIndex};
use crate::routes::Route;

/// Numbers are indices of plain pages or components.
#[derive(Clone, Copy)]
pub enum Page {
    Home,
    /// With the number of the page, from zero.
    Channel(ChannelIndex, usize),
    ChannelRedirect(ChannelIndex),
    ChannelSummary(ChannelIndex),
    ChannelUpgrade(ChannelIndex),
    Release(ReleaseIndex),
    UpgradeNotes(ReleaseIndex),
    Plain(usize),
    Upgrade,
    Search,
    Components,
    Component(usize),
    Deadlines,
    Security,
    NotFound,
}

pub fn pages(site: &Site) -> Vec<Page> {
    let changelog = &site.changelog;
    let mut pages = vec![Page::Home, Page::Upgrade, Page::Search, Page::NotFound];
    pages.extend(site.has_components_page().then_some(Page::Components));
    pages.extend((!site.deadlines.is_empty()).then_some(Page::Deadlines));
    pages.extend((!site.security.is_empty()).then_some(Page::Security));
    pages.extend((0..site.components.len()).map(Page::Component));
    pages.extend((0..changelog.pages.len()).map(Page::Plain));
    for (index, channel) in changelog.indexed_channels() {
        pages.push(Page::ChannelRedirect(index));
        pages.extend((0..list::page_count(site, channel)).map(|number| Page::Channel(index, number)));
        pages.extend(channel.summary.is_some().then_some(Page::ChannelSummary(index)));
        pages.extend(channel.upgrade.is_some().then_some(Page::ChannelUpgrade(index)));
    }
    for (index, release) in changelog.indexed_entries() {
        pages.push(Page::Release(index));
        pages.extend(release.has_upgrade_notes().then_some(Page::UpgradeNotes(index)));
    }
    pages
}

impl Page {
    pub fn route(self, site: &Site) -> Route<'_> {
        let changelog = &site.changelog;
        let channel = |index: ChannelIndex| changelog[index].name.as_str();
        match self {
            Self::Home => Route::Home,
            Self::Channel(index, number) => Route::ChannelPage(channel(index), number),
            Self::ChannelRedirect(index) => Route::Channel(channel(index)),
            Self::ChannelSummary(index) => Route::ChannelSummary(channel(index)),
            Self::ChannelUpgrade(index) => Route::UpgradeNotes(channel(index)),
            Self::Release(entry) => Route::Release(&changelog[entry].id),
            Self::UpgradeNotes(entry) => Route::UpgradeNotes(&changelog[entry].id),
            Self::Plain(index) => Route::Page(&changelog.pages[index].path),
            Self::Upgrade => Route::Upgrade,
            Self::Search => Route::Search,
            Self::Components => Route::Components,
            Self::Component(index) => Route::Component(&site.components[index].kind, &site.components[index].name),
            Self::Deadlines => Route::Deadlines,
            Self::Security => Route::Security,
            Self::NotFound => Route::NotFound,
        }
    }

    pub fn template(self) -> &'static str {
        match self {
            Self::Home => "home.html",
            Self::Channel(..) => "channel.html",
            Self::ChannelRedirect(_) => "redirect.html",
            Self::ChannelSummary(_) | Self::ChannelUpgrade(_) | Self::UpgradeNotes(_) | Self::Plain(_) => {
                "document.html"
            }
            Self::Release(_) => "release.html",
            Self::Upgrade => "upgrade.html",
            Self::Search => "search.html",
            Self::Components => "components.html",
            Self::Component(_) => "component.html",
            Self::Deadlines => "deadlines.html",
            Self::Security => "security.html",
            Self::NotFound => "404.html",
        }
    }
}

pub fn render(site: &Site, page: Page) -> Result<String, Diagnostic> {
    #[derive(Serialize)]
    struct Variables<T> {
        page: frame::PageView,
        #[serde(flatten)]
        own: T,
    }
    fn show(site: &Site, page: Page, own: impl Serialize) -> Result<String, Diagnostic> {
        site.theme.render(page.template(), &Variables { page: frame::page(site, page), own })
    }
    match page {
        Page::Home => show(site, page, list::list(site, ChannelIndex::DEFAULT, 0, true)),
        Page::Channel(channel, number) => show(site, page, list::list(site, channel, number, false)),
        Page::ChannelRedirect(channel) => show(site, page, list::redirect(site, channel)),
        Page::ChannelSummary(_) | Page::ChannelUpgrade(_) | Page::UpgradeNotes(_) | Page::Plain(_) => {
            show(site, page, document::document(site, page))
        }
        Page::Release(entry) => show(site, page, release::release(site, entry)?),
        Page::Upgrade => show(site, page, upgrade::upgrade(site)),
        Page::Search => show(site, page, browse::search(site)),
        Page::Components => show(site, page, components::components(site)),
        Page::Component(index) => show(site, page, components::component(site, &site.components[index])?),
        Page::Deadlines => show(site, page, browse::deadlines(site)?),
        Page::Security => show(site, page, browse::security(site)?),
        Page::NotFound => show(site, page, ()),
    }
}

#[derive(Serialize)]
struct Link<'a> {
    title: &'a str,
    url: String,
}

impl<'a> Link<'a> {
    fn new(site: &Site, title: &'a str, route: Route<'_>) -> Self {
        Self { title, url: site.routes.url(route) }
    }

    fn to_release(site: &Site, release: &'a crate::model::Release) -> Self {
        Self::new(site, &release.id, Route::Release(&release.id))
    }
}

#[derive(Serialize)]
struct DateView {
    iso: String,
    text: String,
}

impl From<jiff::civil::Date> for DateView {
    fn from(day: jiff::civil::Date) -> Self {
        Self { iso: day.to_string(), text: day.strftime("%b %-d, %Y").to_string() }
    }
}
