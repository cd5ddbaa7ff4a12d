//! GitHub reads a bare address to its end before it looks for emphasis, and the parser does not.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::{Edit, edited, parse};
use crate::text::{has_any, pattern};

/// The text with the marks escaped that would open emphasis inside an address, as in
/// `https://a.test/__init__.py`.
pub fn with_whole_urls(text: &str) -> Cow<'_, str> {
    if !has_any(text, b"_*~") {
        return text.into();
    }
    // Up to the last mark that could open something. One between two letters cannot.
    let marked = pattern!(concat!(
        r"(?:://|www\.)[!-~&&[^<>`()\[\]]]*",
        r"(?:[/.=?&#:+-]_|[*~])[_*~]*[0-9A-Za-z]"
    ));
    let urls: Vec<Range<usize>> = marked.find_iter(text).map(|url| url.range()).collect();
    if urls.is_empty() {
        return text.into();
    }
    let mut edits = Vec::new();
    for (event, range) in parse(text).into_offset_iter() {
        let width = match event {
            Event::Start(Tag::Emphasis) => 1,
            Event::Start(Tag::Strong) => 2,
            Event::Start(Tag::Strikethrough) => {
                1 + usize::from(text[range.start..].starts_with("~~"))
            }
            _ => continue,
        };
        let url = urls.get(urls.partition_point(|url| url.end <= range.start));
        if url.is_some_and(|url| url.contains(&range.start)) {
            let marks = (range.start..range.start + width).chain(range.end - width..range.end);
            edits.extend(marks.map(|at| Edit {
                range: at..at,
                text: "\\".to_owned(),
            }));
        }
    }
    edits.sort_by_key(|edit| edit.range.start);
    edited(text, 0..text.len(), &edits)
}
