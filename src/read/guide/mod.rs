//! An upgrade guide, cut into the pieces that are each about one upgrade.

mod cuts;
mod footnotes;
mod heading;
mod landmarks;
mod target;
mod words;

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Tag, TagEnd};

use self::cuts::{Cuts, Heading};
use self::footnotes::Footnotes;
pub use self::landmarks::{Landmark, landmarks};
pub use self::target::Target;
use super::{Document, Labels, read_prose};
use crate::diagnostic::{Diagnostic, Report};
use crate::markup::{self, escape, nest_under, plain};
use crate::model::Page;
use crate::text::append_block;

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

pub fn read(request: &Request, labels: &Labels) -> Outcome {
    let mut report = Report::new();
    let document = Arc::new(Document {
        format: request
            .document
            .format
            .of_guide(&request.document.file.text),
        ..Document::clone(&request.document)
    });
    let page = read_prose(&document, labels, &mut report);
    Outcome {
        request: request.clone(),
        guide: page.and_then(|page| cut(request, &page)).map(Arc::new),
        report,
    }
}

fn cut(request: &Request, page: &Page) -> Result<Guide, Diagnostic> {
    let Cuts { title, whole, cuts } = Cuts::of(request, page);
    let cutter = Cutter::new(&page.body, &request.document.file.text);
    let starts = cuts.iter().map(|(heading, _)| heading.range.start);
    let ends: Vec<usize> = starts.chain([page.body.len()]).collect();
    let title = title.filter(|title| title.range.end <= ends[0]);

    let mut guide = Guide {
        document: request.document.clone(),
        introduction: String::new(),
        introduction_landmarks: Vec::new(),
        pieces: Vec::new(),
    };
    match (whole, title) {
        (Some(target), Some(title)) => {
            guide
                .pieces
                .extend(cutter.piece(target, &title, 0..ends[0]))
        }
        (Some(target), None) => guide
            .pieces
            .extend(cutter.untitled(target, &page.title, ends[0])),
        (None, title) => {
            let heading = title.map_or(0..0, |title| title.range);
            guide.introduction = cutter.around(&heading, 0..ends[0]).unwrap_or_default();
            guide.introduction_landmarks = cutter.landmarks_in(heading.end..ends[0]);
        }
    }
    for ((heading, target), end) in cuts.into_iter().zip(&ends[1..]) {
        let range = heading.range.start..*end;
        guide.pieces.extend(cutter.piece(target, &heading, range));
    }
    if cutter.footnotes.allowance.is_exceeded() {
        let problem = Diagnostic::error("footnotes make this guide many times its own size");
        let hint = "each version's piece gets a copy of those that it uses; shorten them";
        return Err(problem.at(page.origin.clone()).hint(hint));
    }
    Ok(guide)
}

struct Cutter<'a> {
    text: &'a str,
    footnotes: Footnotes<'a>,
    landmarks: Vec<Landmark>,
}

impl<'a> Cutter<'a> {
    fn new(text: &'a str, source: &str) -> Self {
        Self {
            text,
            footnotes: Footnotes::of(text),
            landmarks: landmarks::with_custom_ids(landmarks(text), source),
        }
    }

    /// All its other headings come to stand under its own, whatever level they were written at.
    fn piece(&self, target: Target, heading: &Heading, range: Range<usize>) -> Option<Piece> {
        let body = self.around(&heading.range, range.clone())?;
        let line = nest_under(&self.text[heading.range.clone()], 1);
        Some(Piece {
            target,
            title: heading.words.clone(),
            text: format!("{}\n\n{}", line.trim_end(), nest_under(&body, 2)),
            landmarks: self.landmarks_in(range),
        })
    }

    /// It gets a heading too, which sets it off from the release's other notes.
    fn untitled(&self, target: Target, title: &str, end: usize) -> Option<Piece> {
        let body = self.around(&(0..0), 0..end)?;
        let shown = if title.is_empty() {
            "Upgrade guide"
        } else {
            title
        };
        let mut landmarks = vec![Landmark::titled(shown)];
        landmarks.extend(self.landmarks_in(0..end));
        Some(Piece {
            target,
            title: title.to_owned(),
            text: format!("## {}\n\n{}", escape(shown), nest_under(&body, 2)),
            landmarks,
        })
    }

    /// A stretch without the heading in it. `None` if that leaves nothing to read.
    fn around(&self, heading: &Range<usize>, range: Range<usize>) -> Option<String> {
        let mut body = self.footnotes.cut(range.start..heading.start);
        let below = self.footnotes.cut(heading.end..range.end);
        append_block(&mut body, below.trim_start_matches('\n'));
        has_more_than_headings(&body).then_some(body)
    }

    fn landmarks_in(&self, range: Range<usize>) -> Vec<Landmark> {
        let [first, end] = [range.start, range.end]
            .map(|offset| self.landmarks.partition_point(|it| it.start < offset));
        self.landmarks[first..end].to_vec()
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
