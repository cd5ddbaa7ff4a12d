//! A short cut for the commonest line in release notes: words, `code` and [links](https://a.test).
//! Setting up the parser costs more than reading such a line: without this, a build of such
//! notes runs about 7% more instructions. A property test holds the two together.

use pulldown_cmark_escape::escape_html_body_text;

use crate::markup::shows_as_typed;
use crate::text::{has_byte, split_at_byte};

/// `None` unless the parser is sure to give the same.
pub fn inline(text: &str) -> Option<String> {
    if !text.starts_with(char::is_alphabetic) || text.ends_with(char::is_whitespace) {
        return None;
    }
    let mut html = String::with_capacity(text.len() + 64);
    let mut rest = text;
    loop {
        let (before, marked) =
            rest.split_at(memchr::memchr2(b'`', b'[', rest.as_bytes()).unwrap_or(rest.len()));
        words(&mut html, before)?;
        rest = match marked.split_at_checked(1) {
            None => return Some(html),
            Some(("`", rest)) => code(&mut html, rest)?,
            Some((_, rest)) if !before.ends_with('!') => link(&mut html, rest)?,
            Some(_) => return None,
        };
    }
}

fn words(html: &mut String, text: &str) -> Option<()> {
    shows_as_typed(text).then(|| escape_html_body_text(html, text).ok())?
}

/// Each takes the text after the opening mark, and returns what follows the closing one.
fn code<'a>(html: &mut String, text: &'a str) -> Option<&'a str> {
    let (code, rest) = split_at_byte(text, b'`')?;
    if code.is_empty()
        || code.starts_with(' ')
        || has_byte(code, |byte| byte < b' ')
        || rest.starts_with('`')
    {
        return None;
    }
    html.push_str("<code>");
    escape_html_body_text(&mut *html, code).ok()?;
    html.push_str("</code>");
    Some(rest)
}

fn link<'a>(html: &mut String, text: &'a str) -> Option<&'a str> {
    let (label, rest) = split_at_byte(text, b']')?;
    let (url, rest) = split_at_byte(rest.strip_prefix('(')?, b')')?;
    if label.starts_with('^') || !url.starts_with("https://") || has_byte(url, may_need_escape) {
        return None;
    }
    html.extend(["<a href=\"", url, "\">"]);
    words(html, label)?;
    html.push_str("</a>");
    Some(rest)
}

fn may_need_escape(byte: u8) -> bool {
    let is_letter = (byte | 0x20).wrapping_sub(b'a') < 26;
    // `-`, `.`, `/`, the digits and `:` are neighbours.
    let is_kept = is_letter | (b'-'..=b':').contains(&byte);
    let marks = b"_#?=%".iter();
    !marks.fold(is_kept, |is_kept, &mark| is_kept | (byte == mark))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::testing::seeded;

    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        " word", " word", " é", "`a<b`", "`", " ", "[#1](https://a.test/b_c?d=%20#e)",
        "[", "]", "(", ")", "](https://a.test)", "www.a.test",
        "!", "^", "\"", "'", ">", "|", "-", "\t", "\r", "\n", "\\", "*", "_", "&", ":", "\u{a0}",
        "`\u{85}\u{7f}`", "[a](https://a.test/@[`{)",
    ];

    #[test]
    fn an_ordinary_change_takes_the_short_cut() {
        assert!(super::inline("Mend `a_b` ([#1](https://a.test/1))").is_some());
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn it_agrees_with_the_parser(
            pieces in prop::collection::vec(prop::sample::select(PIECES), 0..6),
        ) {
            let text = "A".to_owned() + &pieces.concat();
            if let Some(html) = super::inline(&text) {
                prop_assert_eq!(format!("<p>{html}</p>\n"), super::super::document(&text).html);
            }
        }
    }
}
