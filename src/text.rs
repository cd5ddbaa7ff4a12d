//! Operations on plain strings that several stages must do alike.

use std::borrow::Cow;

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new($source).expect("a built-in pattern is valid")
        });
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// Whether any byte passes a test. It never stops early, so the compiler tests many at once.
#[inline]
pub fn has_byte(text: &str, test: impl Fn(u8) -> bool) -> bool {
    text.as_bytes()
        .iter()
        .fold(0, |found, &byte| found | u8::from(test(byte)))
        != 0
}

/// A name as one part of a path. Hosts drop or misread other characters, and a leading `.` or `_`.
pub fn slug(name: &str) -> String {
    let kept = |at: usize, c: char| {
        c.is_alphanumeric() || matches!(c, '-' | '@') || (at > 0 && matches!(c, '.' | '_'))
    };
    let mut slug = String::with_capacity(name.len() + 24);
    if name.starts_with(char::is_alphanumeric)
        && !has_byte(name, |byte| !byte.is_ascii_alphanumeric() && byte != b'.')
    {
        return slug + name;
    }
    slug.extend(
        name.char_indices()
            .map(|(at, c)| if kept(at, c) { c } else { '-' }),
    );
    slug
}

/// `Upgrading-To-Kiln` for `UpgradingToKiln`.
pub fn split_camel_case(name: &str) -> Cow<'_, str> {
    pattern!("([a-z])([A-Z])").replace_all(name, "$1-$2")
}

/// The text on one line, with single spaces.
pub fn squeeze(text: &str) -> String {
    squeezed(text).into_owned()
}

/// As [`squeeze`], without a copy of a text that is so already.
pub fn squeezed(text: &str) -> Cow<'_, str> {
    let pairs = text
        .as_bytes()
        .iter()
        .zip(text.as_bytes().get(1..).unwrap_or_default());
    let has_wide_gap = pairs.fold(0, |found, (&one, &next)| {
        found | u8::from((one == b' ') & (next == b' '))
    }) != 0;
    if text.trim().len() == text.len()
        && !has_wide_gap
        && !has_byte(text, |byte| !matches!(byte, b' '..=b'~'))
    {
        return text.into();
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line.into()
}

/// The text cut to at most `characters`, at a space where there is one.
pub fn shorten(text: &str, characters: usize) -> Cow<'_, str> {
    let Some((end, _)) = text.char_indices().nth(characters) else {
        return text.into();
    };
    let end = text[..end]
        .rfind(' ')
        .filter(|&space| space > end / 2)
        .unwrap_or(end);
    format!("{}…", &text[..end]).into()
}

/// The text without what a terminal would obey or XML would refuse.
pub fn printable(text: &str) -> Cow<'_, str> {
    pattern!(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\x{fffe}\x{ffff}]").replace_all(text, "")
}

/// "1 release", "2 releases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Hex digits that stay the same across platforms and releases, because anchors are made of them.
pub fn fingerprint(text: &str) -> String {
    format!("{:08x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()) >> 32)
}

/// Adds a block of Markdown to a text, after a blank line.
pub fn append_block(text: &mut String, block: &str) {
    if !text.is_empty() && !block.is_empty() {
        text.push_str("\n\n");
    }
    text.push_str(block);
}

/// Up to three candidates that resemble `typed`, the closest first.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = shorten(typed, 100).to_lowercase();
    let mut scored: Vec<_> = candidates
        .into_iter()
        .map(|candidate| {
            (
                strsim::jaro_winkler(&typed, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|(score, _)| *score > 0.8)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored
        .into_iter()
        .take(3)
        .map(|(_, candidate)| candidate)
        .collect()
}

/// "did you mean `x`?", where a candidate resembles `typed`.
pub fn suggestion<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let near = nearest(typed, candidates);
    (!near.is_empty()).then(|| format!("did you mean `{}`?", near.join("` or `")))
}
