//! `sitemap.xml`, which becomes an index of parts above the protocol's limit.

use super::Site;
use super::html::escaped;
use super::views::{self, Page};
use crate::routes::Route;

const MOST_URLS: usize = 50_000;

fn listed(pages: &[Page]) -> impl Iterator<Item = &Page> {
    pages.iter().filter(|page| !matches!(page, Page::NotFound | Page::ChannelRedirect(_)))
}

/// Zero if one file holds it all.
pub fn part_count(pages: &[Page]) -> usize {
    let count = listed(pages).count();
    if count > MOST_URLS { count.div_ceil(MOST_URLS) } else { 0 }
}

pub fn render(site: &Site, part: Option<usize>) -> String {
    let pages = views::pages(site);
    let (root, element, routes): (_, _, Vec<Route>) = match (part, part_count(&pages)) {
        (None, parts @ 1..) => ("sitemapindex", "sitemap", (0..parts).map(Route::SitemapPart).collect()),
        _ => (
            "urlset",
            "url",
            listed(&pages).skip(part.unwrap_or(0) * MOST_URLS).take(MOST_URLS).map(|page| page.route(site)).collect(),
        ),
    };
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{root} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n"
    );
    xml.extend(
        routes
            .into_iter()
            .map(|route| format!("<{element}><loc>{}</loc></{element}>\n", escaped(&site.routes.absolute(route)))),
    );
    xml + &format!("</{root}>\n")
}
