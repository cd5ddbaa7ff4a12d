//! Markdown into HTML that is safe to put on a page.

mod footnotes;
mod highlight;
mod raw;
mod simple;
mod snippets;
mod writer;

use std::borrow::Cow;

pub use self::footnotes::number_footnotes;
pub use self::writer::second_anchor;
use self::writer::{Heading, render, task_box};
use crate::markup::{self, Anchors};
use crate::text::{has_any, pattern, squeeze};

/// A long text, with what a list of contents needs.
#[derive(Default)]
pub struct Document {
    /// Its top headings are `<h2>`.
    pub html: String,
    pub headings: Vec<Heading>,
}

pub fn document(text: &str) -> Document {
    render(text, 2, Some(Anchors::default()))
}

/// Its top headings get the given level, and no ids.
pub fn block(text: &str, level: usize) -> String {
    simple::inline(text).map_or_else(
        || render(text, level, None).html,
        |html| ["<p>", &html, "</p>\n"].concat(),
    )
}

/// Without a `<p>` around it, if it is one paragraph.
pub fn inline(text: &str) -> String {
    if let Some(html) = simple::inline(text) {
        return html;
    }
    // A task's box is only recognised at the start of a list item.
    if let Some((mark, rest)) = text
        .split_at_checked(4)
        .filter(|(mark, _)| matches!(*mark, "[ ] " | "[x] " | "[X] "))
    {
        return task_box(mark != "[ ] ").to_owned() + &inline(rest);
    }
    let mut html = render(text, 4, None).html;
    if html.starts_with("<p>")
        && html.ends_with("</p>\n")
        && (!text.contains(['\n', '<']) || html.matches("</p>").count() == 1)
    {
        html.truncate(html.len() - "</p>\n".len());
        html.drain(.."<p>".len());
    }
    html
}

/// The text of a heading, where "1. Start" is no list.
pub fn phrase(text: &str) -> String {
    if markup::is_literal(text) {
        return escaped(text);
    }
    let html = block(&format!("# {}", text.lines().next().unwrap_or_default()), 2);
    html.trim_end()
        .trim_start_matches("<h2>")
        .trim_end_matches("</h2>")
        .to_owned()
}

/// The text of a link, in which only code spans are read.
pub fn link_text(text: &str) -> String {
    pattern!("`([^`]+)`")
        .replace_all(&escaped(text), "<code>$1</code>")
        .into_owned()
}

/// The words of HTML that was made here, on one line.
pub fn words_of(html: &str) -> String {
    let (mut words, mut text_from) = (String::with_capacity(html.len()), Some(0));
    for at in memchr::memchr2_iter(b'<', b'>', html.as_bytes()) {
        if html.as_bytes()[at] == b'<' {
            words.extend(text_from.take().map(|start| &html[start..at]));
        } else {
            text_from = text_from.or(Some(at + 1));
        }
    }
    words.extend(text_from.map(|start| &html[start..]));
    if has_any(&words, b"&") {
        let entities = [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&quot;", "\""),
            ("&#39;", "'"),
            ("&nbsp;", " "),
            ("&amp;", "&"),
        ];
        words = entities.iter().fold(words, |words, (entity, character)| {
            words.replace(entity, character)
        });
    }
    if has_any(&words, b"\n") {
        squeeze(&words)
    } else {
        words
    }
}

/// HTML from [`document`], for a place where its top headings have another level.
pub fn with_headings_at(html: &str, level: usize) -> Cow<'_, str> {
    pattern!("<(/?)h([2-6])").replace_all(html, |tag: &regex::Captures| {
        match (&tag[1], tag[2].parse().unwrap_or(2) + level - 2) {
            // HTML has six levels.
            ("", deeper @ 7..) => format!("<h6 aria-level=\"{deeper}\""),
            (slash, level) => format!("<{slash}h{}", level.min(6)),
        }
    })
}

pub fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    push_escaped(&mut html, text);
    html
}

pub fn push_escaped(html: &mut String, text: &str) {
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(html, text);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_tags_show_as_typed() {
        assert_eq!(
            inline("Takes Vec<String> and Box<B>"),
            "Takes Vec&lt;String&gt; and Box&lt;B&gt;"
        );
        assert_eq!(
            inline("The <table> element, <kbd>q</kbd>"),
            "The &lt;table&gt; element, <kbd>q</kbd>"
        );
        assert!(block("<script>alert(1)</script>", 2).contains("&lt;script&gt;alert(1)"));
    }

    #[test]
    fn nothing_runs() {
        for text in [
            "[a](javascript:alert(1))",
            "![a](JAVASCRIPT:alert(1))",
            "<a href=\"jav&#x61;script:alert(1)\">a</a>",
            "<img src=x onerror=alert(1)>",
            "<div onclick=\"alert(1)\" style=\"color:red\">\n\na",
            "<!-- a --><svg onload=alert(1)",
            "```\"><img src=x onerror=alert(1)>\na\n```",
        ] {
            let html = block(text, 2);
            assert!(!pattern!("<[^>]*(alert|style)").is_match(&html), "{html}");
        }
    }

    #[test]
    fn github_flavour() {
        insta::assert_snapshot!(
            document(concat!(
                "# Title\n\n### Title\n\n",
                "> [!WARNING]\n> See www.a.test, https://b.test/x. :tada: `:tada:`\n\n",
                "- [x] done[^n]\n\n| a |\n| - |\n| ~~b~~ |\n\n",
                "<details><summary>More</summary>\n\ntext\n\n</details>\n\n",
                "```yaml\nkey: \"value\" # why\n```\n\n[^n]: A note.\n",
            ))
            .html
        );
    }
}
