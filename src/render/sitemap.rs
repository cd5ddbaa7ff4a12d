//! `sitemap.xml`, which becomes an index of parts above the protocol's limit.

use super::html::escaped;
use super::pages::{Page, Pages};
use crate::routes::{Route, Routes};

const MOST_URLS: usize = 50_000;

fn listed(pages: &[Page]) -> impl Iterator<Item = &Page> {
    pages
        .iter()
        .filter(|page| !matches!(page, Page::NotFound | Page::ChannelRedirect(_)))
}

/// Zero if one file holds it all.
pub fn part_count(pages: &[Page]) -> usize {
    let count = listed(pages).count();
    if count > MOST_URLS {
        count.div_ceil(MOST_URLS)
    } else {
        0
    }
}

pub fn render(pages: Pages<'_>, part: Option<usize>) -> String {
    let all = pages.all();
    let parts = part_count(&all);
    if part.is_none() && parts > 0 {
        return xml(
            "sitemapindex",
            "sitemap",
            pages.routes,
            (0..parts).map(Route::SitemapPart),
        );
    }
    let own = listed(&all)
        .skip(part.unwrap_or(0) * MOST_URLS)
        .take(MOST_URLS);
    xml(
        "urlset",
        "url",
        pages.routes,
        own.map(|&page| pages.route(page)),
    )
}

fn xml<'a>(
    root: &str,
    element: &str,
    routes: &Routes,
    entries: impl Iterator<Item = Route<'a>>,
) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<{root} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    for route in entries {
        let url = escaped(&routes.absolute(route));
        xml += &format!("<{element}><loc>{url}</loc></{element}>\n");
    }
    xml + &format!("</{root}>\n")
}
