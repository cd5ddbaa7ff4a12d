//! Turns `#123` into a link.

use std::borrow::Cow;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Edit, edited, parse};
use crate::text::{has_any, pattern};

/// `url` gives the address of an issue from its number.
pub fn link_issues(text: &str, url: impl Fn(&str) -> String) -> Cow<'_, str> {
    // The character before it rules out `owner/name#1`, `&#38;`, `page/#2` and `[#3](...)`.
    let mention = pattern!(r"(?:^|[\s(,;*_])(\\?#([1-9][0-9]{0,6}))(?-u:\b)");
    if !has_any(text, b"#") || !mention.is_match(text) {
        return text.into();
    }
    let mut prose = Vec::new();
    let mut shielded = 0usize;
    for (event, range) in parse(text).into_offset_iter() {
        match event {
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_)) => shielded += 1,
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock) => {
                shielded = shielded.saturating_sub(1)
            }
            Event::InlineHtml(tag) if tag.starts_with("<a ") || &*tag == "<code>" => shielded += 1,
            Event::InlineHtml(tag) if matches!(&*tag, "</a>" | "</code>") => {
                shielded = shielded.saturating_sub(1)
            }
            Event::Text(_) if shielded == 0 => prose.push(range),
            _ => {}
        }
    }
    let edits: Vec<Edit> = mention
        .captures_iter(text)
        .filter_map(|found| {
            let (whole, number) = (found.get(1)?, found.get(2)?);
            let around = prose.get(prose.partition_point(|range| range.end < number.end()))?;
            let text = format!("[#{}]({})", number.as_str(), url(number.as_str()));
            around.contains(&number.start()).then(|| Edit {
                range: whole.range(),
                text,
            })
        })
        .collect();
    edited(text, 0..text.len(), &edits)
}
