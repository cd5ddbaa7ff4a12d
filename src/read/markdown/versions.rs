//! The lines under "Component versions".

use super::tree::Kind;
use crate::markup::plain;
use crate::text::pattern;

/// The names and versions in a paragraph or a two-column table; `None` unless every line is one.
pub fn read(kind: Kind, text: &str) -> Option<Vec<(String, String)>> {
    let header_lines = if kind == Kind::Table { 2 } else { 0 };
    let pair = pattern!(
        r"(?x) ^ ( [^:|]{1,60}? ) (?: \ ?[:|：]\ ? | \ [-–]\  ) ( [vV]?[0-9][^\ |]* ) $
        | ^ ( [^\ :|]+ (?: \ [^\ :|]+ )? ) \  ( [vV]?[0-9]+\.[^\ |]* ) $"
    );
    let pairs = text.lines().skip(header_lines).map(|line| {
        let line = plain(line.trim().trim_matches('|').trim_end_matches('\\'));
        let found = pair.captures(&line)?;
        let mut parts = found
            .iter()
            .skip(1)
            .flatten()
            .map(|part| part.as_str().to_owned());
        parts.next().zip(parts.next())
    });
    pairs
        .collect::<Option<Vec<_>>>()
        .filter(|pairs| !pairs.is_empty())
}
