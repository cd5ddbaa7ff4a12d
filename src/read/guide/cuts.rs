//! Chooses the headings that a guide is cut at.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::heading::{Reading, of_file_name, of_heading};
use super::{Request, Target};
use crate::markup::{self, plain};
use crate::model::Page;
use crate::text::pattern;

pub struct Cuts {
    pub title: Option<Heading>,
    /// What the text above the first cut is about, in a guide that is named for one upgrade.
    pub whole: Option<Target>,
    pub cuts: Vec<(Heading, Target)>,
}

#[derive(Clone)]
pub struct Heading {
    pub range: Range<usize>,
    pub words: String,
    level: usize,
    reading: Option<Reading>,
}

impl Cuts {
    pub fn of(request: &Request, page: &Page) -> Self {
        let (own_names, text) = (&request.own_names, &page.body);
        let mut headings = headings(text, own_names);
        let title = take_title(&mut headings, |first| first.level == 1);
        let in_heading = title.as_ref().and_then(|title| title.reading.clone());
        let titled = of_heading(&page.title, own_names).or(in_heading);
        let has_title = titled.is_some();
        let file_name = request.document.path.rsplit('/').next().unwrap_or_default();
        let whole = titled.or_else(|| of_file_name(file_name, own_names));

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
        let whole = whole.filter(|reading| !is_about_another(reading, text, own_names));
        let whole = whole.map(|reading| reading.target);
        let encloses_all = has_title || title.is_some();
        let cuts = with_returns(&headings, &cuts, whole.as_ref().filter(|_| encloses_all));
        let title = match title {
            None if whole.is_some() && cuts.is_empty() => {
                take_title(&mut headings, |first| first.range.start == 0)
            }
            title => title,
        };
        Self { title, whole, cuts }
    }
}

/// An unknown name may be what the product goes by, unless the guide calls the product otherwise.
fn is_about_another(reading: &Reading, text: &str, own_names: &[String]) -> bool {
    let is_named = |name: &String| {
        let text = plain(text).to_lowercase();
        text.split(' ').any(|word| word == name)
    };
    let is_unlike = |other: &String| own_names.iter().all(|name| !name.contains(other));
    reading.other_product.as_ref().is_some_and(is_unlike) && own_names.iter().any(is_named)
}

/// "This page helps you migrate from v1 to v2."
fn in_opening(text: &str, own_names: &[String]) -> Option<Reading> {
    const OPENING: usize = 1000;
    let words = plain(&text[..text.floor_char_boundary(OPENING)]);
    let stated =
        pattern!(r"(?i)\b(?:migrat|upgrad)[a-z ]* from (?:\S+ ){1,2}to (?:\pL+ )?v?[0-9][0-9.x]*");
    of_heading(stated.find(&words)?.as_str(), own_names)
}

/// Those that stand in no list or quote.
fn headings(text: &str, own_names: &[String]) -> Vec<Heading> {
    let mut found = Vec::new();
    let mut depth = 0usize;
    for (event, range) in markup::parse(text).into_offset_iter() {
        if let (0, Event::Start(Tag::Heading { level, .. })) = (depth, &event) {
            let words = plain(&text[range.clone()]);
            found.push(Heading {
                level: *level as usize,
                reading: of_heading(&words, own_names),
                range,
                words,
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

/// A first heading which all the others stand under.
fn take_title(headings: &mut Vec<Heading>, may_be: fn(&Heading) -> bool) -> Option<Heading> {
    let (first, others) = headings.split_first()?;
    let is_title = may_be(first) && others.iter().all(|other| other.level > first.level);
    is_title.then(|| headings.remove(0))
}

/// The index of each heading that starts an upgrade of its own.
fn cuts(headings: &[Heading]) -> Vec<(usize, &Reading)> {
    let mut cuts = Vec::new();
    let mut open: Option<(usize, &Target)> = None;
    for (at, heading) in headings.iter().enumerate() {
        let Some(reading) = &heading.reading else {
            continue;
        };
        match open.filter(|(level, _)| *level < heading.level) {
            Some((_, outer)) if !is_later_in_series(&reading.target, outer) => continue,
            Some(_) => {}
            None => open = Some((heading.level, &reading.target)),
        }
        cuts.push((at, reading));
    }
    cuts
}

/// Adds a cut where an upgrade's text goes on after another that it encloses. Any other heading
/// stays in the piece above it, so no text is lost.
fn with_returns(
    headings: &[Heading],
    cuts: &[(usize, &Reading)],
    titled: Option<&Target>,
) -> Vec<(Heading, Target)> {
    let mut all = Vec::new();
    let mut cuts = cuts.iter().peekable();
    let mut open = Vec::from_iter(titled.map(|target| (0, target)));
    for (at, heading) in headings.iter().enumerate() {
        let enclosing = open.partition_point(|(level, _)| *level < heading.level);
        if let Some((_, reading)) = cuts.next_if(|(cut, _)| *cut == at) {
            open.truncate(enclosing);
            open.push((heading.level, &reading.target));
        } else if 0 < enclosing && enclosing < open.len() {
            open.truncate(enclosing);
        } else {
            continue;
        }
        all.extend(
            open.last()
                .map(|(_, it)| (heading.clone(), Target::clone(it))),
        );
    }
    all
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
