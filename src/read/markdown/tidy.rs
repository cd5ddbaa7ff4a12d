//! Mends slips that a reader forgives and the parser does not. Each would hide a release, a
//! section or a bullet without a word.

use std::borrow::Cow;

use super::lines::Lines;
use crate::markup::{Fences, plain};
use crate::read::rules::labels::Labels;
use crate::read::rules::title::Title;
use crate::text::pattern;

pub fn tidy(source: &Lines, labels: &Labels) -> Lines {
    let lines: Vec<(usize, &str)> = source.numbered().collect();
    let mut out = source.fresh();
    let mut fences = Fences::default();
    let mut after_heading = true;
    // How far a list that directly follows a heading is indented, where that would make it code.
    let mut excess = 0;
    for (at, &(number, line)) in lines.iter().enumerate() {
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        if !line.trim().is_empty() {
            let is_deep = line.starts_with("    ") || line.starts_with('\t');
            let opens_list = after_heading && is_deep && is_bullet(&line[indent..]) && fences.closing().is_none();
            excess = if opens_list { indent } else { excess.min(indent) };
        }
        let line = &line[excess.min(indent)..];
        if fences.is_code(line) {
            after_heading = false;
            out.push(number, line);
            continue;
        }
        let line = respelt(unindented_release(line));
        let previous = at.checked_sub(1).map_or("", |before| lines[before].1);
        let next = lines.get(at + 1).map_or("", |(_, next)| next);
        if !previous.trim().is_empty() && needs_gap_above(&line, previous, next, labels) {
            out.push(number, "");
        }
        if !line.trim().is_empty() {
            after_heading = line.starts_with('#') || is_underline(&line);
        }
        out.push(number, &line);
    }
    out
}

/// For a history without headings, where each release is a bullet with its changes under it.
pub fn bullets_as_headings(source: &Lines) -> Lines {
    let (mut out, mut fences) = (source.fresh(), Fences::default());
    for (number, line) in source.numbered() {
        let is_title = |words: &&str| Title::read(&plain(words)).is_some_and(|title| title.is_sure());
        let words = (!fences.is_code(line) && is_bullet(line)).then(|| line.get(1..)).flatten();
        match words.map(str::trim).filter(is_title) {
            Some(words) => out.push(number, &format!("## {words}")),
            None => out.push(number, line),
        }
    }
    out
}

fn is_bullet(line: &str) -> bool {
    let mut chars = line.chars();
    matches!(chars.next(), Some('-' | '*' | '+' | '•')) && chars.next().is_some_and(char::is_whitespace)
}

fn is_underline(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= 3 && (line.bytes().all(|byte| byte == b'=') || line.bytes().all(|byte| byte == b'-'))
}

/// Even slightly indented, a release's heading would be part of the bullet above it.
fn unindented_release(line: &str) -> &str {
    let words = line.trim_start_matches(' ');
    let is_release = || Title::read(&plain(words)).is_some_and(|title| title.is_sure() && title.has_full_version());
    if (1..4).contains(&(line.len() - words.len())) && words.starts_with('#') && is_release() { words } else { line }
}

/// Typographic bullets, no-break spaces after a mark, `##1.0`, `<h2>` and a heading's `{#id}`.
fn respelt(line: &str) -> Cow<'_, str> {
    let words = line.trim_start_matches([' ', '\t']);
    let mut chars = words.chars();
    let (first, second) = (chars.next().unwrap_or(' '), chars.next().unwrap_or(' '));
    match first {
        '#' if !words.trim_start_matches('#').starts_with(' ') => {
            pattern!(r"^(#{1,6})(?:\x{a0}|(\[?[vV]?[0-9]+[.-][0-9]))|^(#{2,6})([A-Za-z\[])").replace(line, "$1$3 $2$4")
        }
        '#' if line.trim_end().ends_with('}') => pattern!(r" +\\?\{#[^{}\s]+\} *$").replace(line, ""),
        '<' => match pattern!(r"^ {0,3}<[hH]([1-6])(?:\s[^<>]*)?>(.*)</[hH][1-6]>\s*$").captures(line) {
            Some(found) => format!("{} {}", "#".repeat(found[1].parse().unwrap_or(1)), &found[2]).into(),
            None => line.into(),
        },
        _ if !first.is_ascii() || second == '\u{a0}' => {
            let bullet = pattern!(r"^([ \t\x{a0}]*)(?:[•◦●▪‣⁃][ \t\x{a0}]*|[-*+–—−·][ \t\x{a0}]+)");
            bullet.replace(line, |found: &regex::Captures| found[1].replace('\u{a0}', " ") + "- ")
        }
        _ => line.into(),
    }
}

/// Whether the line would be swallowed by the list item, paragraph or HTML above it.
fn needs_gap_above(line: &str, previous: &str, next: &str, labels: &Labels) -> bool {
    if line.is_empty() || line.starts_with([' ', '\t', '>', '|']) || line.len() > 200 {
        return false;
    }
    if line.starts_with('#') || is_bullet(line) {
        let tag = previous.trim();
        return tag.starts_with('<') && tag.ends_with('>');
    }
    if is_underline(next) {
        let words = plain(line);
        return next.starts_with('=')
            || labels.read_pure(&words).is_some()
            || Title::read(&words).is_some_and(|title| title.is_sure());
    }
    let is_marked = line.trim_end().ends_with([':', '：']) || line.starts_with("**") || line.starts_with("__");
    let starts_like_label = !line.starts_with(char::is_lowercase) || is_bullet(next.trim_start());
    is_marked && starts_like_label && labels.read_pure(&plain(line)).is_some()
}
