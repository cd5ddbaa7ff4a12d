//! Plain words as Markdown that shows them as they were typed.

use regex::Captures;

use crate::markup::plain;
use crate::text::pattern;

/// Addresses, `code` and a shouted **WARNING** mean the same in plain text, and stay. So do
/// brackets that make no link, since `[security]` is a tag.
pub fn words(text: &str) -> String {
    let token = pattern!(concat!(
        r"(?<kept><https?://[^ <>]+>|https?://[^ <>`*]+|``[^`]+``|`[^`']+`",
        r"|(?:^| )\*\*?[A-Z][A-Za-z :!-]+\*\*?(?:$|[ :])|[A-Za-z0-9](?:_+[A-Za-z0-9]+)+)",
        r"|[\\`*_<~]|\]\(|&#?[A-Za-z0-9]+;",
    ));
    let escape = |found: &Captures| match &found[0] {
        kept if found.name("kept").is_some() => kept.to_owned(),
        "](" => r"]\(".to_owned(),
        mark => format!(r"\{mark}"),
    };
    let escaped = token.replace_all(text, escape);
    // A change's id is made from its Markdown, so a mark that does no harm is left alone.
    let is_needed = escaped != text && plain(&escaped) != plain(text);
    if is_needed { &escaped } else { text }.to_owned()
}

/// As [`words`], at the start of a line, where more has a meaning.
pub fn paragraph(text: &str) -> String {
    let mut escaped = words(text);
    let opening = pattern!(concat!(
        r"^(?:(>)|(#)#*(?: |$)|([-+])(?:[ -]|$)|[0-9]+([.)])(?: |$)",
        r"|(\[)(?:[ xX]\]|[^\]]*\]:))",
    ));
    let mark = opening
        .captures(&escaped)
        .and_then(|found| found.iter().skip(1).flatten().next())
        .map(|mark| mark.start());
    if let Some(at) = mark {
        escaped.insert(at, '\\');
    }
    escaped
}
