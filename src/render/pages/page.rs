//! The pages of a site, each with its address and its template.

use crate::index::Component;
use crate::model::{Changelog, ChannelIndex, ReleaseIndex};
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

impl Page {
    pub fn route<'a>(self, changelog: &'a Changelog, components: &'a [Component]) -> Route<'a> {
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
            Self::Component(index) => {
                Route::Component(&components[index].kind, &components[index].name)
            }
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
            Self::ChannelSummary(_)
            | Self::ChannelUpgrade(_)
            | Self::UpgradeNotes(_)
            | Self::Plain(_) => "document.html",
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
