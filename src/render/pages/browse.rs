//! The pages for search, deadlines and security.

use serde::Serialize;
use tera::Value;

use super::change::{self, Setting};
use super::{DateView, Link, history};
use crate::diagnostic::Diagnostic;
use crate::model::{ChangeType, ReleaseIndex};
use crate::render::Site;
use crate::routes::{Route, advisory};

pub fn search(site: &Site) -> impl Serialize {
    #[derive(Serialize)]
    struct Choice<'a> {
        value: &'a str,
        title: &'a str,
    }
    #[derive(Serialize)]
    struct SearchPage<'a> {
        data_url: String,
        types: Vec<Choice<'a>>,
        channels: Vec<Choice<'a>>,
        has_components: bool,
    }
    let changes = || site.changelog.releases.iter().flat_map(|release| &release.changes);
    let types = ChangeType::ALL.into_iter().filter(|&kind| changes().any(|change| change.kind == kind));
    SearchPage {
        data_url: site.routes.url(Route::SearchIndex),
        types: types.map(|kind| Choice { value: kind.key(), title: kind.heading() }).collect(),
        channels: site
            .changelog
            .channels
            .iter()
            .map(|channel| Choice { value: &channel.name, title: &channel.title })
            .collect(),
        has_components: !site.components.is_empty(),
    }
}

pub fn deadlines(site: &Site) -> Result<impl Serialize, Diagnostic> {
    #[derive(Serialize)]
    struct DeadlineView<'a> {
        date: DateView,
        change: Value,
        announced_in: Vec<Link<'a>>,
    }
    #[derive(Serialize)]
    struct DeadlinesPage<'a> {
        deadlines: Vec<DeadlineView<'a>>,
        calendar_url: String,
        json_url: String,
    }
    let deadlines = site.deadlines.iter().rev().map(|deadline| {
        let announced_in =
            deadline.mentions.iter().rev().map(|change| mention(site, change.release, Some(change.position))).collect();
        let change = change::items(site, [deadline.newest()], Setting::Timeline(None))?;
        Ok(DeadlineView { date: deadline.date.into(), change, announced_in })
    });
    Ok(DeadlinesPage {
        deadlines: deadlines.collect::<Result<_, _>>()?,
        calendar_url: site.routes.url(Route::DeadlinesCalendar),
        json_url: site.routes.url(Route::DeadlinesJson),
    })
}

pub fn security(site: &Site) -> Result<impl Serialize, Diagnostic> {
    #[derive(Serialize)]
    struct Advisory<'a> {
        id: &'a str,
        url: String,
        releases: Vec<Link<'a>>,
    }
    #[derive(Serialize)]
    struct SecurityPage<'a> {
        history: Value,
        advisories: Vec<Advisory<'a>>,
    }
    let advisories = site.security.advisories.iter().map(|(id, mentions)| Advisory {
        id,
        url: advisory(id),
        releases: mentions.iter().map(|&(index, position)| mention(site, index, position)).collect(),
    });
    let history = history::items(site, &site.security.changes, Setting::Timeline(Some(ChangeType::Security)))?;
    Ok(SecurityPage { history, advisories: advisories.collect() })
}

/// A link that names a release and leads to one of its changes.
fn mention(site: &Site, index: ReleaseIndex, position: Option<usize>) -> Link<'_> {
    let release = &site.changelog[index];
    match position {
        Some(position) => {
            Link { title: &release.id, url: site.routes.change(&release.id, &release.changes[position].id) }
        }
        None => Link::to_release(site, release),
    }
}
