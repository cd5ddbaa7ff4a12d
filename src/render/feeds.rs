//! Atom and JSON Feed.

use atom_syndication::{Content, Entry, Feed, FixedDateTime, Link, Person};
use serde_json::json;

use super::{Site, pretty, views};
use crate::diagnostic::Diagnostic;
use crate::markup::{Edit, edited, plain};
use crate::model::{ChannelIndex, Release, ReleaseIndex};
use crate::routes::Route;
use crate::text::{pattern, printable};

const NEWEST: usize = 50;

struct Item<'a> {
    release: &'a Release,
    id: String,
    url: String,
    title: String,
    timestamp: String,
    html: String,
}

/// What both formats say about the site or a channel.
struct Source<'a> {
    channel: Option<&'a str>,
    title: String,
    home: Route<'a>,
    items: Vec<Item<'a>>,
}

fn source(site: &Site, channel: Option<ChannelIndex>) -> Result<Source<'_>, Diagnostic> {
    let (changelog, routes) = (&site.changelog, &site.routes);
    let members = site.by_date.iter().filter(|dated| channel.is_none_or(|own| changelog[dated.release].channel == own));
    let items = members.take(NEWEST).map(|dated| {
        let release = &changelog[dated.release];
        let html = site.shared[dated.release.0].feed_entry.get_or_init(|| content(site, dated.release).into());
        Ok(Item {
            release,
            id: routes.permanent_id(Route::Release(&release.id)),
            url: routes.absolute(Route::Release(&release.id)),
            title: printable(&views::full_name(release)).into_owned(),
            timestamp: format!("{}T00:00:00Z", dated.date),
            html: html.as_ref().clone()?,
        })
    });
    let channel = channel.map(|index| &changelog[index]);
    let title = channel.map_or(changelog.heading(), |channel| format!("{}: {}", changelog.heading(), channel.title));
    Ok(Source {
        channel: channel.map(|channel| channel.name.as_str()),
        title: printable(&title).into_owned(),
        home: channel.map_or(Route::Home, |channel| Route::ChannelPage(&channel.name, 0)),
        items: items.collect::<Result<_, _>>()?,
    })
}

/// A release's HTML, with absolute links.
fn content(site: &Site, release: ReleaseIndex) -> Result<String, Diagnostic> {
    let html = views::feed_entry(site, release)?;
    // Text never holds a bare `<`, so this matches only tags.
    let tags = pattern!(r#"<(?:a|img) (?:[^>]* )?(?:href|src)="/[^/]"#).find_iter(&html);
    let origin = site.routes.origin();
    let edits: Vec<Edit> = tags
        .filter_map(|tag| Some(tag.start() + tag.as_str().rfind("\"/")? + 1))
        .map(|at| Edit { range: at..at, text: origin.to_owned() })
        .collect();
    Ok(printable(&edited(&html, 0..html.len(), &edits)).into_owned())
}

pub fn atom(site: &Site, channel: Option<ChannelIndex>) -> Result<String, Diagnostic> {
    let (routes, source) = (&site.routes, source(site, channel)?);
    let time = |item: &Item| FixedDateTime::parse_from_rfc3339(&item.timestamp).unwrap_or_default();
    let link = |rel: &str, href: String| Link { rel: rel.to_owned(), href, ..Link::default() };
    let feed = Feed {
        id: routes.permanent_id(Route::Atom(source.channel)),
        updated: source.items.first().map(time).unwrap_or_default(),
        authors: vec![Person { name: printable(&site.changelog.heading()).into_owned(), ..Person::default() }],
        links: vec![
            link("self", routes.absolute(Route::Atom(source.channel))),
            link("alternate", routes.absolute(source.home)),
        ],
        title: source.title.into(),
        entries: Vec::from_iter(source.items.into_iter().map(|item| Entry {
            updated: time(&item),
            id: item.id,
            title: item.title.into(),
            links: vec![link("alternate", item.url)],
            content: Some(Content { value: Some(item.html), content_type: Some("html".into()), ..Content::default() }),
            ..Entry::default()
        })),
        ..Feed::default()
    };
    Ok(feed.to_string())
}

pub fn json_feed(site: &Site, channel: Option<ChannelIndex>) -> Result<String, Diagnostic> {
    let source = source(site, channel)?;
    let items = source.items.iter().map(|item| {
        let mut value = json!({ "id": item.id, "url": item.url, "title": item.title, "content_html": item.html, "date_published": item.timestamp });
        if !item.release.summary.is_empty() {
            value["summary"] = plain(&item.release.summary).into();
        }
        value
    });
    Ok(pretty(&json!({
        "version": "https://jsonfeed.org/version/1.1",
        "title": source.title,
        "home_page_url": site.routes.absolute(source.home),
        "feed_url": site.routes.absolute(Route::JsonFeed(source.channel)),
        "items": items.collect::<Vec<_>>(),
    })))
}
