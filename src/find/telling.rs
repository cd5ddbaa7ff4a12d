//! What reading a candidate showed, as far as choosing among them needs it.

use std::collections::HashMap;

use jiff::civil::Date;

use super::{Place, Skip};
use crate::diagnostic::{Diagnostic, Severity};
use crate::markup::plain;
use crate::model::{Scheme, Version, version_of};
use crate::read::{Draft, Outcome};
use crate::text::pattern;

/// Its releases, each with its date.
pub type Releases = HashMap<Version, Option<Date>>;

/// One file's account of some releases.
pub struct Telling<'a> {
    /// Of the candidate.
    pub index: usize,
    pub place: &'a Place,
    pub releases: Releases,
    pub has_upcoming: bool,
    /// Whether any release has notes of its own, and not only a link to them.
    pub has_text: bool,
    pub product: Option<String>,
}

impl<'a> Telling<'a> {
    pub fn of(index: usize, place: &'a Place, outcome: &Outcome) -> Result<Self, Skip> {
        let Some(contents) = &outcome.contents else {
            let is_error = |it: &&Diagnostic| it.severity == Severity::Error;
            let cause = outcome.report.iter().find(is_error).cloned();
            return Err(cause.map_or(Skip::NoRelease, |it| Skip::Unreadable(it.into())));
        };
        let is_json = !outcome.document.format.is_markup();
        if is_json && !pattern!(r#""tag_?[nN]ame""#).is_match(&outcome.document.file.text) {
            return Err(Skip::NoRelease);
        }
        let (upcoming, released): (Vec<&Draft>, Vec<&Draft>) = contents
            .drafts
            .iter()
            .partition(|it| it.identity.is_upcoming());
        let versions = released.iter().filter_map(|draft| {
            let version = version_of(&draft.identity.id, &draft.identity.channel)?;
            Some((version, draft.facts.date))
        });
        let telling = Self {
            index,
            place,
            releases: versions.collect(),
            has_upcoming: !upcoming.is_empty(),
            has_text: contents.drafts.iter().any(has_text),
            product: contents.product.clone(),
        };
        // A page called "main" or "unreleased" is upcoming by its name alone.
        let may_wait = place.is_front || place.is_part;
        if telling.releases.is_empty() && !(telling.has_upcoming && may_wait) {
            return Err(Skip::NoRelease);
        }
        Ok(telling)
    }

    /// The scheme of most of its releases.
    pub fn scheme(&self) -> Option<Scheme> {
        scheme_of(&self.releases)
    }
}

pub fn scheme_of(releases: &Releases) -> Option<Scheme> {
    let dated = releases.keys().filter(|it| it.scheme == Scheme::Dated);
    match dated.count() * 2 {
        _ if releases.is_empty() => None,
        twice if twice > releases.len() => Some(Scheme::Dated),
        _ => Some(Scheme::Numbered),
    }
}

fn has_text(draft: &Draft) -> bool {
    let body = &draft.body;
    let changes = body.changes.iter().map(|change| &change.summary);
    let notes = body.notes.iter().map(|note| &note.body);
    let mut texts = changes.chain(notes).chain(body.highlights.iter().flatten());
    !body.upgrade_notes.is_empty() || texts.any(|text| !only_points_elsewhere(text))
}

/// "See [the website](…) for details."
fn only_points_elsewhere(text: &str) -> bool {
    const LONGEST: usize = 12;
    let link = pattern!(r"\[[^\]]*\]\([^)]*\)|https?://\S+");
    let rest = plain(&link.replace_all(text, ""));
    let points = pattern!(r"(?i)\b(?:see|read|refer|moved|available|visit)\b").is_match(&rest);
    let is_short = rest.split(' ').count() <= LONGEST;
    link.is_match(text) && (!rest.contains(char::is_alphabetic) || (points && is_short))
}
