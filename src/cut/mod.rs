//! Turns the upcoming entry into a release. Nothing here touches a file: the result is a list of
//! edits, which has been tried on a copy of the site in memory.

mod choice;
mod day_style;
mod document;
mod heading;
mod history;
mod links;
mod owners;
mod saved;
mod trial;

use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;

use self::choice::Target;
pub use self::saved::saved_with;
use crate::diagnostic::{Diagnostic, Report, has_errors};
use crate::inputs::Inputs;
use crate::markup::Edit;
use crate::model::{Changelog, Release, Scheme};
use crate::pipeline::{self, Audience, Memo};
use crate::read::{self, Document, Draft, Labels};

pub struct Request<'a> {
    pub id: &'a str,
    pub date: Option<Date>,
    pub today: Date,
}

/// What makes the release.
pub struct Cut {
    /// As the site will spell it.
    pub id: String,
    /// A release with a higher version, which suggests a slip.
    pub overtaken_by: Option<String>,
    pub document: Arc<Document>,
    /// In order, and apart from each other.
    pub edits: Vec<Edit>,
    pub moved: Option<Move>,
}

/// A release's own file, or the folder that holds it, gets the release's name.
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
    /// The same two as [`Document::path`] has them.
    from_path: String,
    to_path: String,
    channel: Option<String>,
}

impl Cut {
    /// The document's text afterwards.
    pub fn text(&self) -> String {
        saved::with_edits(&self.document.file.text, &self.edits)
    }

    /// The document's place afterwards.
    pub fn location(&self) -> PathBuf {
        let own = &self.document.location;
        let moved = self.moved.as_ref().and_then(|it| it.location_of(own));
        moved.unwrap_or_else(|| own.clone())
    }
}

pub fn prepare(mut inputs: Inputs, request: &Request<'_>) -> Result<Cut, Report> {
    let before = load(&inputs)?;
    let target = Target::of(&before, request.id).map_err(|it| vec![it])?;
    let names_its_day = target.version.scheme == Scheme::Dated;
    let day = request.date.or((!names_its_day).then_some(request.today));
    let mut cut = edit(&inputs, &before, &target, day).map_err(|it| vec![it])?;

    trial::apply(&cut, &mut inputs);
    let after = load(&inputs).map_err(|mut report| {
        report.push(trial::refusal(&cut, "the site would have the errors above"));
        report
    })?;
    cut.id = trial::compare(&before, &after, &target, day, &cut).map_err(|it| vec![it])?;
    Ok(cut)
}

/// With drafts, whose ids are taken too.
fn load(inputs: &Inputs) -> Result<Changelog, Report> {
    let (routes, mut report) = (inputs.config.routes(), Report::new());
    let audience = Audience::Author(&mut Memo::default());
    let changelog = pipeline::load(inputs, &routes, audience, &mut report);
    if has_errors(&report) {
        return Err(report);
    }
    Ok(changelog)
}

fn edit(
    inputs: &Inputs,
    changelog: &Changelog,
    target: &Target<'_>,
    day: Option<Date>,
) -> Result<Cut, Diagnostic> {
    let labels = Labels::new(&inputs.config, &mut Report::new());
    let outcomes = read::all(&inputs.documents, &labels).into_iter();
    let contents = outcomes.filter_map(|outcome| outcome.contents);
    let drafts: Vec<Draft> = contents.flat_map(|it| it.drafts).collect();

    owners::check_fragments(&drafts, changelog, target)?;
    let entry = choice::entry(&drafts, target)?;
    owners::check_marks(&entry.document, &drafts)?;
    let (mut edits, moved) = if document::is_own(entry) {
        let moved = document::moved(entry, &drafts, inputs, target, day)?;
        (document::edits(entry, target, day)?, Some(moved))
    } else {
        (history::edits(entry, &drafts, target, day)?, None)
    };
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let latest = changelog.latest(&changelog[target.channel]);
    let latest = latest.map(|it| &changelog[it]);
    let is_higher = |it: &&Release| it.version.as_ref() > Some(&target.version);
    Ok(Cut {
        id: target.name.to_owned(),
        overtaken_by: latest.filter(is_higher).map(|it| it.id.clone()),
        document: entry.document.clone(),
        edits,
        moved,
    })
}

fn insertion(at: usize, text: String) -> Edit {
    Edit {
        range: at..at,
        text,
    }
}
