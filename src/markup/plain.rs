//! Between Markdown and the words that a reader sees.

use std::borrow::Cow;

use pulldown_cmark::{Event, TagEnd};

use super::{parse, with_whole_urls};
use crate::text::{has_any, has_byte, pattern, squeeze, squeezed};

/// Whether the text is one line that Markdown would show exactly as it stands.
pub fn is_literal(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && shows_as_typed(text)
}

/// As [`is_literal`], for text in the middle of a line.
pub fn shows_as_typed(text: &str) -> bool {
    let is_markup = |byte: u8| {
        b"*_`[<&\\~:"
            .iter()
            .fold(byte < b' ', |found, &mark| found | (byte == mark))
    };
    !has_byte(text, is_markup) && !has_bare_host(text)
}

/// Whether the text may hold an address that starts with `www.`.
pub fn has_bare_host(text: &str) -> bool {
    let mut dots = memchr::memchr_iter(b'.', text.as_bytes());
    has_any(text, b".") && dots.any(|dot| text.as_bytes()[..dot].ends_with(b"www"))
}

/// The words of a Markdown text, on one line.
pub fn plain(text: &str) -> String {
    words(text, true)
}

/// As [`plain`], without code spans.
pub fn plain_prose(text: &str) -> String {
    words(text, false)
}

fn words(text: &str, with_code: bool) -> String {
    if is_literal(text) {
        return squeeze(text);
    }
    let mut words = String::with_capacity(text.len());
    for event in parse(&with_whole_urls(text)) {
        match event {
            Event::Text(text) => words.push_str(&text),
            Event::Code(code) if with_code => words.push_str(&code),
            Event::Html(html) | Event::InlineHtml(html) => {
                // Other tags are shown as typed, as in `Vec<String>`.
                let markup = pattern!(concat!(
                    r"(?s)<!--.*?(?:-->|$)|</?(?:a|b|i|u|p|br|em|strong|small|sup|sub|kbd|code",
                    r"|span|div|img|details|summary|h[1-6])(?:[\s/][^<>]*)?>",
                    r"|</?picture>|<(?:source|video|audio)\s[^<>]*=[^<>]*>|</(?:video|audio)>",
                ));
                words.push_str(&markup.replace_all(&html, ""));
            }
            Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
            ) => {}
            Event::End(_)
            | Event::SoftBreak
            | Event::HardBreak
            | Event::Start(pulldown_cmark::Tag::List(_)) => words.push(' '),
            _ => {}
        }
    }
    squeeze(&with_emoji(&words))
}

/// The text with codes such as `:tada:` replaced.
pub fn with_emoji(text: &str) -> Cow<'_, str> {
    if !has_any(text, b":") {
        return text.into();
    }
    let mut edits = Vec::new();
    for code in pattern!(":[a-z0-9_+-]+:").find_iter(text) {
        // Not in `std::link::x` or `12:100:5`.
        let joined = |c: char| c.is_ascii_alphanumeric();
        let (before, after) = (&text[..code.start()], &text[code.end()..]);
        let in_path = before
            .strip_suffix(':')
            .is_some_and(|rest| rest.ends_with(joined))
            && after.starts_with(':');
        let in_word = before.ends_with(joined) && after.starts_with(joined);
        if let Some(emoji) = emojis::get_by_shortcode(code.as_str().trim_matches(':'))
            .filter(|_| !in_path && !in_word)
        {
            edits.push(super::Edit {
                range: code.range(),
                text: emoji.as_str().to_owned(),
            });
        }
    }
    super::edited(text, 0..text.len(), &edits)
}

/// One line of Markdown that shows `words` as they are.
pub fn escape(words: &str) -> Cow<'_, str> {
    const MARKS: &[u8; 6] = b"\\[]<*`";
    let words = squeezed(words);
    if !has_any(&words, MARKS) {
        return words;
    }
    let mut escaped = String::with_capacity(words.len());
    for c in words.chars() {
        if u8::try_from(c).is_ok_and(|byte| MARKS.contains(&byte)) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped.into()
}
