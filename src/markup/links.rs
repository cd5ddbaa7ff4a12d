//! Changes where links and images point, and leaves code alone.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::{Edit, edited, parse};
use crate::text::pattern;

pub fn has_scheme(url: &str) -> bool {
    url.starts_with("//") || scheme(url).is_some()
}

/// Whether following the link runs no code.
pub fn is_safe_url(url: &str) -> bool {
    const SAFE: [&str; 9] = [
        "http", "https", "mailto", "tel", "ftp", "irc", "ircs", "xmpp", "matrix",
    ];
    url.starts_with("https://") || scheme(url).is_none_or(|scheme| SAFE.contains(&scheme.as_str()))
}

/// As a browser reads it, which ignores spaces and control characters.
fn scheme(url: &str) -> Option<String> {
    let (before, _) = url.split_once(':')?;
    let scheme: String = before
        .chars()
        .filter(|&c| c > ' ')
        .map(|c| c.to_ascii_lowercase())
        .collect();
    let valid = scheme
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    (valid && !scheme.is_empty()).then_some(scheme)
}

/// Gives `target` every address that is not plainly on the web, and puts its answers in their
/// place.
/// Reference links become inline ones.
pub fn rewrite_links(text: &str, mut target: impl FnMut(&str) -> Option<String>) -> Cow<'_, str> {
    let may_need_it = |at: usize| match &text.as_bytes()[at..] {
        [b']', b'(', rest @ ..] => !rest.starts_with(b"htt"),
        rest => matches!(
            rest,
            [b']', b':', ..] | [b'<', b'a' | b'A' | b'i' | b'I', ..]
        ),
    };
    if !memchr::memchr2_iter(b']', b'<', text.as_bytes()).any(may_need_it) {
        return text.into();
    }
    let mut links = LinkEdits::default();
    for (event, range) in parse(text).into_offset_iter() {
        links.see(text, &event, range, &mut target);
    }
    edited(text, 0..text.len(), &links.edits)
}

/// Collects the edits for [`rewrite_links`] from a stream of events.
#[derive(Default)]
pub struct LinkEdits {
    pub edits: Vec<Edit>,
    /// For each open link, its new ending and whether `[]` follows it.
    open: Vec<Option<(String, bool)>>,
    /// Where the text of the innermost open link has got to.
    reached: usize,
}

impl LinkEdits {
    pub fn see(
        &mut self,
        text: &str,
        event: &Event<'_>,
        range: Range<usize>,
        target: &mut impl FnMut(&str) -> Option<String>,
    ) {
        match event {
            Event::Start(
                Tag::Link {
                    link_type,
                    dest_url,
                    title,
                    ..
                }
                | Tag::Image {
                    link_type,
                    dest_url,
                    title,
                    ..
                },
            ) => {
                let url = match link_type {
                    LinkType::Autolink | LinkType::Email => None,
                    LinkType::Inline => target(dest_url),
                    _ => target(dest_url).or_else(|| Some(dest_url.to_string())),
                };
                self.open
                    .push(url.map(|url| (ending(&url, title), *link_type == LinkType::Collapsed)));
                self.reached = range.start;
                return;
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some((ending, collapsed)) = self.open.pop().flatten()
                    && let Some(bracket) = text
                        .get(self.reached..range.end)
                        .and_then(|tail| tail.find(']'))
                {
                    let end = range.end
                        + if collapsed && text[range.end..].starts_with("[]") {
                            2
                        } else {
                            0
                        };
                    self.edits.push(Edit {
                        range: self.reached + bracket..end,
                        text: ending,
                    });
                }
            }
            Event::Html(_) | Event::InlineHtml(_) => self.see_html(text, range.clone(), target),
            _ => {}
        }
        self.reached = range.end;
    }

    fn see_html(
        &mut self,
        text: &str,
        range: Range<usize>,
        target: &mut impl FnMut(&str) -> Option<String>,
    ) {
        let attribute = pattern!(
            r#"(?i)<(?:a|img)\s(?:[^<>]*?\s)?(?:href|src)\s?=\s?("[^"]*"|'[^']*'|[^\s"'<>]+)"#
        );
        for value in attribute
            .captures_iter(&text[range.clone()])
            .filter_map(|found| found.get(1))
        {
            if let Some(url) = target(value.as_str().trim_matches(['"', '\''])) {
                let range = range.start + value.start()..range.start + value.end();
                self.edits.push(Edit {
                    range,
                    text: format!("\"{}\"", url.replace('"', "%22")),
                });
            }
        }
    }
}

/// The part of an inline link that follows its text.
fn ending(url: &str, title: &str) -> String {
    let url = url
        .replace(' ', "%20")
        .replace('<', "%3C")
        .replace('|', "%7C")
        .replace('\\', "%5C");
    let balanced = url.matches('(').count() == url.matches(')').count();
    let url = if balanced {
        url
    } else {
        url.replace('(', "%28").replace(')', "%29")
    };
    if title.is_empty() || url.is_empty() {
        return format!("]({url})");
    }
    format!(
        "]({url} \"{}\")",
        title.replace('\\', "\\\\").replace('"', "\\\"")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(text: &str) -> String {
        rewrite_links(text, |url| (!has_scheme(url)).then(|| format!("/to/{url}"))).into_owned()
    }

    #[test]
    fn links_images_and_html_move_and_code_does_not() {
        assert_eq!(
            moved("[a `]`](x \"T\") `[b](y)`"),
            "[a `]`](/to/x \"T\") `[b](y)`"
        );
        assert_eq!(
            moved("[![a](i.png)](how.md)"),
            "[![a](/to/i.png)](/to/how.md)"
        );
        assert_eq!(
            moved("<img alt=x src='a b.png'>"),
            "<img alt=x src=\"/to/a b.png\">"
        );
        assert_eq!(moved("```\n[a](x)\n```"), "```\n[a](x)\n```");
    }

    #[test]
    fn reference_links_become_inline() {
        let text = moved("[a][r], [r][] and [r].\n\n[r]: https://x.test");
        assert!(
            text.starts_with("[a](https://x.test), [r](https://x.test) and [r](https://x.test)."),
            "{text}"
        );
    }

    #[test]
    fn disguised_scripts_are_unsafe() {
        for url in [
            "javascript:x",
            " JaVa\tScript:x",
            "data:text/html,x",
            "vbscript:x",
        ] {
            assert!(!is_safe_url(url), "{url}");
        }
        assert!(
            ["/a:b", "a/b:c", "#x", "mailto:a@b.test", "HTTP://x.test"]
                .into_iter()
                .all(is_safe_url)
        );
    }
}
