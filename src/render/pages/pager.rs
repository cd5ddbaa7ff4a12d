//! The way from one page of a channel's list to the others.

use serde::Serialize;

use super::Pages;
use super::list::page_count;
use crate::model::Channel;
use crate::routes::Route;

/// How far the pages lie that one page leads to, besides the first and the last. Leading to all
/// would grow with the square of their number.
const STRIDES: [usize; 6] = [1, 2, 5, 10, 100, 1000];

#[derive(Serialize)]
pub struct Pager<'a> {
    number: usize,
    count: usize,
    newer: Option<String>,
    older: Option<String>,
    pages: Vec<PageView<'a>>,
}

#[derive(Serialize)]
struct PageView<'a> {
    number: usize,
    url: String,
    /// The id of its newest release.
    starts_at: &'a str,
}

/// `own` counts from 0.
pub fn pager<'a>(pages: Pages<'a>, channel: &'a Channel, own: usize) -> Pager<'a> {
    let count = page_count(pages, channel);
    let url = |number: usize| pages.routes.url(Route::ChannelPage(&channel.name, number));
    let around = STRIDES.map(|stride| [own.saturating_sub(stride), own + stride]);
    let mut numbers = [around.as_flattened(), &[0, own, count.saturating_sub(1)]].concat();
    numbers.sort_unstable();
    numbers.dedup();
    let views = numbers.into_iter().filter_map(|number| {
        let mut newest_first = pages.changelog.releases_of(channel).iter().rev();
        Some(PageView {
            number: number + 1,
            url: url(number),
            starts_at: &newest_first
                .nth(number.checked_mul(pages.config.page_size())?)?
                .id,
        })
    });
    Pager {
        number: own + 1,
        count,
        newer: own.checked_sub(1).map(url),
        older: (own + 1 < count).then(|| url(own + 1)),
        pages: views.collect(),
    }
}
