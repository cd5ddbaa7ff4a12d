//! An upgrade guide, cut into the pieces that are each about one upgrade.

mod footnotes;
mod landmarks;
mod target;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Tag, TagEnd};

use self::footnotes::Footnotes;
pub use self::landmarks::{Landmark, landmarks};
use self::target::Reading;
pub use self::target::Target;
use super::{Document, Labels, read_prose};
use crate::diagnostic::{Diagnostic, Report};
use crate::markup::{self, anchor, escape, nest_under, plain};
use crate::text::pattern;

/// A guide that is not read yet.
#[derive(Clone)]
pub struct Request {
    pub document: Arc<Document>,
    /// The product's names in lower case, which tell its versions from others'.
    pub own_names: Vec<String>,
}

impl Request {
    pub fn new(document: &Arc<Document>, names: &[Option<&str>]) -> Self {
        Self {
            document: document.clone(),
            own_names: names.iter().flatten().map(|it| it.to_lowercase()).collect(),
        }
    }
}

/// What came of reading one.
#[derive(Clone)]
pub struct Outcome {
    pub request: Request,
    pub guide: Result<Arc<Guide>, Diagnostic>,
    pub report: Report,
}

pub struct Guide {
    pub document: Arc<Document>,
    /// The text above the first piece.
    pub introduction: String,
    pub introduction_landmarks: Vec<Landmark>,
    pub pieces: Vec<Piece>,
}

pub struct Piece {
    pub target: Target,
    /// The words of its heading.
    pub title: String,
    /// Markdown, from its heading on, which is of the second level.
    pub text: String,
    pub landmarks: Vec<Landmark>,
}

struct Heading {
    level: usize,
    start: usize,
    words: String,
    reading: Option<Reading>,
}

pub fn read(request: &Request, labels: &Labels) -> Outcome {
    let mut report = Report::new();
    let page = read_prose(&request.document, labels, &mut report);
    Outcome {
        request: request.clone(),
        guide: page.map(|page| Arc::new(cut(request, &page.title, &page.body))),
        report,
    }
}

fn cut(request: &Request, title: &str, text: &str) -> Guide {
    let Request {
        document,
        own_names,
    } = request;
    let mut headings = headings(text, own_names);
    let in_heading = take_title(&mut headings).and_then(|title| title.reading);
    let titled = target::of_heading(title, own_names).or(in_heading);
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

    let mut footnotes = Footnotes::of(text);
    let landmarks = landmarks(text);
    let mut stretch = |range: Range<usize>| {
        let [first, end] = [range.start, range.end]
            .map(|offset| landmarks.partition_point(|landmark| landmark.start < offset));
        (footnotes.cut(range), landmarks[first..end].to_vec())
    };
    let starts = cuts.iter().map(|(heading, _)| heading.start);
    let ends: Vec<usize> = starts.chain([text.len()]).collect();
    let mut opening = stretch(0..ends[0]);
    let mut pieces = Vec::new();
    if let Some(target) = whole {
        pieces.push(under_title(target, title, std::mem::take(&mut opening)));
    }
    for ((heading, reading), end) in cuts.iter().zip(&ends[1..]) {
        let (text, landmarks) = stretch(heading.start..*end);
        pieces.push(Piece {
            target: reading.target.clone(),
            title: heading.words.clone(),
            text: nest_under(&text, 1).into_owned(),
            landmarks,
        });
    }
    pieces.retain(|piece| has_more_than_headings(&piece.text));
    opening = Some(opening)
        .filter(|(text, _)| has_more_than_headings(text))
        .unwrap_or_default();
    Guide {
        document: document.clone(),
        introduction: opening.0,
        introduction_landmarks: opening.1,
        pieces,
    }
}

/// The piece that a guide's own title heads, which sets it off from a release's other notes.
fn under_title(target: Target, title: &str, body: (String, Vec<Landmark>)) -> Piece {
    let (text, mut landmarks) = body;
    let text = if title.is_empty() {
        nest_under(&text, 1).into_owned()
    } else {
        let (anchor, names) = (anchor(title), vec![anchor(title)]);
        let start = 0;
        landmarks.insert(
            0,
            Landmark {
                start,
                anchor,
                names,
            },
        );
        format!("## {}\n\n{}", escape(title), nest_under(&text, 2))
    };
    Piece {
        target,
        title: title.to_owned(),
        text,
        landmarks,
    }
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
            let words = plain(&text[range.clone()]);
            found.push(Heading {
                level: *level as usize,
                reading: target::of_heading(&words, own_names),
                start: range.start,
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
fn cuts(headings: &[Heading]) -> Vec<(&Heading, &Reading)> {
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

fn has_more_than_headings(text: &str) -> bool {
    let mut in_heading = false;
    markup::parse(text).any(|event| {
        match event {
            Event::Start(Tag::Heading { .. }) => in_heading = true,
            Event::End(TagEnd::Heading(_)) => in_heading = false,
            Event::Text(_) | Event::Code(_) | Event::Start(Tag::Image { .. }) => {
                return !in_heading;
            }
            Event::Html(html) => return html.contains("<img") || !plain(&html).is_empty(),
            _ => {}
        }
        false
    })
}
