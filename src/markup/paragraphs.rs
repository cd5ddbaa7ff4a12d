//! The running text in a piece of Markdown, without its code blocks.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::parse;
use crate::text::has_any;

/// The source of each paragraph, heading and bullet, without the marks that open its block.
pub fn paragraphs(text: &str) -> Vec<&str> {
    if !has_any(text, b"\n") && !text.starts_with(['-', '>', '#']) {
        return vec![text];
    }
    let mut found = Vec::new();
    let mut open: Option<std::ops::Range<usize>> = None;
    let mut in_code = false;
    for (event, range) in parse(text).into_offset_iter() {
        let is_inline = match &event {
            Event::Start(tag) => is_inline(tag.to_end()),
            Event::End(tag) => is_inline(*tag),
            Event::TaskListMarker(_) | Event::Rule => false,
            _ => !in_code,
        };
        if is_inline {
            let run = open.get_or_insert(range.clone());
            run.end = run.end.max(range.end);
        } else {
            found.extend(open.take().map(|run| &text[run]));
            in_code = matches!(event, Event::Start(Tag::CodeBlock(_)) | Event::Text(_));
        }
    }
    found
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
    )
}

#[test]
fn code_blocks_are_left_out() {
    let text = "One *a*\nb\n\n```\ncode\n```\n- **Two**\n  > Three";
    assert_eq!(paragraphs(text), ["One *a*\nb", "**Two**", "Three"]);
}
