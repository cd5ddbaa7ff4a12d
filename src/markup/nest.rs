//! Puts one Markdown text inside another without letting it break out.

use std::borrow::Cow;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Edit, Fences, edited, parse, without_open_html};
use crate::text::{has_any, pattern, split_at_byte, squeeze};

/// The text with its headings below `level` and no code fence or HTML left open.
pub fn nest_under(text: &str, level: usize) -> Cow<'_, str> {
    if text.starts_with(char::is_alphabetic) && !has_any(text, b"\n") {
        return text.into();
    }
    let mut nested = match without_open_html(text) {
        Cow::Borrowed(text) => demoted(text, level),
        Cow::Owned(text) => demoted(&text, level).into_owned().into(),
    };
    if text.contains("```") || text.contains("~~~") {
        let mut fences = Fences::default();
        for line in text.lines() {
            fences.is_code(line);
        }
        if let Some(closing) = fences.closing() {
            nested = format!("{}\n{closing}", nested.trim_end()).into();
        }
    }
    nested
}

fn demoted(text: &str, level: usize) -> Cow<'_, str> {
    let may_have_heading = text.starts_with('#')
        || (text.contains('\n') && pattern!(r"(?m)^ *(?:#|=+ *$|-+ *$)").is_match(text));
    if !may_have_heading {
        return text.into();
    }
    let mut headings = Vec::new();
    let mut quotes = 0;
    for (event, range) in parse(text).into_offset_iter() {
        match event {
            Event::Start(Tag::BlockQuote(_)) => quotes += 1,
            Event::End(TagEnd::BlockQuote(_)) => quotes -= 1,
            Event::Start(Tag::Heading { level, .. }) if quotes == 0 => {
                headings.push((level as usize, range))
            }
            _ => {}
        }
    }
    let top = headings
        .iter()
        .map(|(own, _)| *own)
        .min()
        .unwrap_or_default();
    let edits: Vec<Edit> = headings
        .into_iter()
        .map(|(own, range)| {
            let written = text[range.clone()].trim_end();
            let words = written
                .rsplit_once('\n')
                .map_or(written.trim_start_matches('#'), |(above, _underline)| above);
            let marks = "#".repeat((own - top + level + 1).min(6));
            Edit {
                range: range.start..range.start + written.len(),
                text: format!("{marks} {}", squeeze(words)),
            }
        })
        .collect();
    edited(text, 0..text.len(), &edits)
}

/// Appends each line of `text` after `prefix`.
pub fn indent(out: &mut String, prefix: &str, text: &str) {
    for line in text.trim_end().lines() {
        out.push_str(if line.is_empty() {
            prefix.trim_end()
        } else {
            prefix
        });
        out.push_str(line);
        out.push('\n');
    }
}

pub fn quote(out: &mut String, text: &str) {
    indent(out, "> ", text);
}

/// Appends a list item. `marker` is all that stands before its text, such as `"  - [ ] "`.
pub fn list_item(out: &mut String, marker: &str, text: &str) {
    let (first, rest) = split_at_byte(text, b'\n').unwrap_or((text, ""));
    out.extend([marker, first, "\n"]);
    if !rest.is_empty() {
        indent(
            out,
            &" ".repeat(marker.len() - marker.trim_start().len() + 2),
            rest,
        );
    }
}
