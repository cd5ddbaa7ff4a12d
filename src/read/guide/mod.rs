//! An upgrade guide, cut into the pieces that are each about one upgrade.

mod target;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Tag};

use self::target::Reading;
pub use self::target::Target;
use super::{Document, Labels, read_prose};
use crate::diagnostic::{Diagnostic, Report};
use crate::markup::{self, plain};
use crate::text::pattern;

pub struct Guide {
    /// The text above the first piece.
    pub introduction: String,
    pub pieces: Vec<Piece>,
}

pub struct Piece {
    pub target: Target,
    /// Markdown, from its heading on.
    pub text: String,
}

struct Heading {
    level: usize,
    range: Range<usize>,
    reading: Option<Reading>,
}

/// `own_names` are the product's names in lower case, which tell its versions from others'.
pub fn read(
    document: &Arc<Document>,
    own_names: &[String],
    labels: &Labels,
    report: &mut Report,
) -> Result<Guide, Diagnostic> {
    let page = read_prose(document, labels, report)?;
    let text = &page.body;
    let mut headings = headings(text, own_names);
    let in_heading = take_title(&mut headings).and_then(|title| title.reading);
    let titled = target::of_heading(&page.title, own_names).or(in_heading);
    let has_title = titled.is_some();
    let named = || target::of_file_name(&document.stem(), own_names);
    let whole = titled.map(|title| title.target).or_else(named);

    let mut cuts = cuts(&headings);
    let whole = whole.or_else(|| in_opening(text, own_names).filter(|_| cuts.is_empty()));
    if whole.is_some() {
        // In a guide to one upgrade, a lone version is an aside, and a bare one a comparison.
        cuts.retain(|(_, reading)| reading.is_explicit || !has_title);
        let targets: HashSet<_> = cuts.iter().map(|(_, reading)| &reading.target).collect();
        if targets.len() < 2 {
            cuts.clear();
        }
    }
    let ends = cuts
        .iter()
        .skip(1)
        .map(|(start, _)| *start)
        .chain([text.len()]);
    let pieces = cuts.iter().zip(ends).map(|((start, reading), end)| Piece {
        target: reading.target.clone(),
        text: text[*start..end].trim_end().to_owned(),
    });
    let mut pieces: Vec<Piece> = pieces.collect();
    let opening = cuts.first().map_or(text.len(), |(start, _)| *start);
    let mut introduction = text[..opening].trim_end().to_owned();
    if let Some(target) = whole {
        let text = std::mem::take(&mut introduction);
        pieces.insert(0, Piece { target, text });
    }
    pieces.retain(|piece| has_more_than_headings(&piece.text));
    Ok(Guide {
        introduction,
        pieces,
    })
}

/// "This page helps you migrate from v1 to v2."
fn in_opening(text: &str, own_names: &[String]) -> Option<Target> {
    const OPENING: usize = 1000;
    let words = plain(&text[..text.floor_char_boundary(OPENING)]);
    let stated =
        pattern!(r"(?i)\b(?:migrat|upgrad)[a-z ]* from (?:\S+ ){1,2}to (?:\pL+ )?v?[0-9][0-9.x]*");
    Some(target::of_heading(stated.find(&words)?.as_str(), own_names)?.target)
}

/// Those that stand in no list or quote.
fn headings(text: &str, own_names: &[String]) -> Vec<Heading> {
    let mut found = Vec::new();
    let mut depth = 0usize;
    for (event, range) in markup::parse(text).into_offset_iter() {
        if let (0, Event::Start(Tag::Heading { level, .. })) = (depth, &event) {
            found.push(Heading {
                level: *level as usize,
                reading: target::of_heading(&plain(&text[range.clone()]), own_names),
                range,
            });
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    found
}

/// A first heading of the top level, which all the others stand under.
fn take_title(headings: &mut Vec<Heading>) -> Option<Heading> {
    let (first, others) = headings.split_first()?;
    let is_title = first.level == 1 && others.iter().all(|other| other.level > 1);
    is_title.then(|| headings.remove(0))
}

/// Where each piece starts. Any other heading stays in the piece above it, so no text is lost.
fn cuts(headings: &[Heading]) -> Vec<(usize, &Reading)> {
    let mut cuts = Vec::new();
    let mut open: Option<(usize, &Target)> = None;
    for heading in headings {
        let Some(reading) = &heading.reading else {
            continue;
        };
        match open.filter(|(level, _)| *level < heading.level) {
            Some((_, outer)) if !is_later_in_series(&reading.target, outer) => continue,
            Some(_) => {}
            None => open = Some((heading.level, &reading.target)),
        }
        cuts.push((heading.range.start, reading));
    }
    cuts
}

/// "2.1" under "2.x" is an upgrade of its own. "Update to 1.9 first" under "2.0" is not.
fn is_later_in_series(inner: &Target, outer: &Target) -> bool {
    match (inner, outer) {
        (Target::At(inner), Target::At(outer)) => {
            inner > outer && inner.number(0) == outer.number(0)
        }
        _ => false,
    }
}

fn has_more_than_headings(text: &str) -> bool {
    let starts_text = |event| {
        matches!(
            event,
            Event::Start(Tag::Paragraph | Tag::Item | Tag::CodeBlock(_) | Tag::Table(_))
        )
    };
    markup::parse(text).any(starts_text)
}
