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
        let title = take_title(&mut headings);
        let in_heading = title.as_ref().and_then(|title| title.reading.clone());
        let titled = of_heading(&page.title, own_names).or(in_heading);
        let has_title = titled.is_some();
        let file_name = request.document.path.rsplit('/').next().unwrap_or_default();
        let whole = titled.or_else(|| of_file_name(file_name, own_names));

        let mut cuts = cuts(headings);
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
        let cuts = cuts.into_iter().map(|(heading, it)| (heading, it.target));
        Self {
            title,
            whole: whole.map(|reading| reading.target),
            cuts: cuts.collect(),
        }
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

/// A first heading of the top level, which all the others stand under.
fn take_title(headings: &mut Vec<Heading>) -> Option<Heading> {
    let (first, others) = headings.split_first()?;
    let is_title = first.level == 1 && others.iter().all(|other| other.level > 1);
    is_title.then(|| headings.remove(0))
}

/// Where each piece starts. Any other heading stays in the piece above it, so no text is lost.
fn cuts(headings: Vec<Heading>) -> Vec<(Heading, Reading)> {
    let mut cuts: Vec<(Heading, Reading)> = Vec::new();
    let mut open: Option<(usize, Target)> = None;
    for mut heading in headings {
        let Some(reading) = heading.reading.take() else {
            continue;
        };
        let target = &reading.target;
        match open.as_ref().filter(|(level, _)| *level < heading.level) {
            Some((_, outer)) => {
                let has_left = cuts.last().is_some_and(|(_, last)| last.target != *outer);
                let returns = has_left && target == outer;
                if !returns && !is_later_in_series(target, outer) {
                    continue;
                }
            }
            None => open = Some((heading.level, target.clone())),
        }
        cuts.push((heading, reading));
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
