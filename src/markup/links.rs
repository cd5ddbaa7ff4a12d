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

/// Whether the text holds something like `<javascript:a>`, which Markdown reads as a link.
pub fn has_script_link(text: &str) -> bool {
    text.contains('<') && pattern!("(?i-u)<(?:javascript|vbscript|data):").is_match(text)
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
        // The first letters of the tags that have addresses, and of the schemes that run code.
        [b'<', letter, ..] => b"adijstv".contains(&letter.to_ascii_lowercase()),
        rest => rest.starts_with(b"]:"),
    };
    if !memchr::memchr2_iter(b']', b'<', text.as_bytes()).any(may_need_it) {
        return text.into();
    }
    let mut links = LinkEdits::default();
    for (event, range) in parse(text).into_offset_iter() {
        if let Event::Start(Tag::Link {
            link_type: LinkType::Autolink,
            ..
        }) = event
            && has_script_link(&text[range.clone()])
        {
            let (range, text) = (range.start..range.start, "\\".to_owned());
            links.edits.push(Edit { range, text });
        }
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
                self.open.push(
                    url.map(|url| (link_ending(&url, title), *link_type == LinkType::Collapsed)),
                );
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
        let html = &text[range.clone()];
        for place in addresses_in(html) {
            let Some(url) = target(&html[place.clone()]) else {
                continue;
            };
            let url = url.replace('"', "%22");
            let place = range.start + place.start..range.start + place.end;
            let (before, after) = (&text[..place.start], &text[place.end..]);
            let (range, text) = if before.ends_with('\'') && after.starts_with('\'') {
                (place.start - 1..place.end + 1, format!("\"{url}\""))
            } else if before.trim_end().ends_with('=') {
                (place, format!("\"{url}\""))
            } else {
                (place, url)
            };
            self.edits.push(Edit { range, text });
        }
    }
}

/// Where the addresses of links, images and films stand in HTML, without their quotes.
pub fn addresses_in(html: &str) -> impl Iterator<Item = Range<usize>> {
    let tags = pattern!(r#"(?i)<(?:a|img|source|track|video|audio)\s(?:"[^"]*"|[^<>])*"#);
    // Without groups, which cost several times the search.
    let attribute = pattern!(r#"[A-Za-z-]+\s?=\s?(?:"[^"]*"|'[^']*'|[^\s"'<>]+)"#);
    let mut places = Vec::new();
    for tag in tags.find_iter(html) {
        for found in attribute.find_iter(tag.as_str()) {
            let (name, written) = found.as_str().split_once('=').unwrap_or_default();
            let written = written.trim_start();
            let quote = usize::from(written.starts_with(['"', '\'']));
            let value = &written[quote..written.len() - quote];
            let start = tag.start() + found.end() - quote - value.len();
            match &*name.trim_end().to_ascii_lowercase() {
                "href" | "src" | "poster" => places.push(start..start + value.len()),
                "srcset" => {
                    // Addresses, each perhaps with a size such as `2x`.
                    let source = pattern!(r"([^\s,](?:\S*[^\s,])?)(?:\s[^,]*)?");
                    let urls = source.captures_iter(value).filter_map(|it| it.get(1));
                    places.extend(urls.map(|url| start + url.start()..start + url.end()));
                }
                _ => {}
            }
        }
    }
    places.into_iter()
}

/// The part of an inline link that follows its text.
pub fn link_ending(url: &str, title: &str) -> String {
    let url = url
        .replace(' ', "%20")
        .replace('<', "%3C")
        .replace('|', "%7C")
        .replace('\\', "%5C");
    let depth = url.bytes().try_fold(0usize, |depth, byte| match byte {
        b'(' => Some(depth + 1),
        b')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    let url = if depth == Some(0) {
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
