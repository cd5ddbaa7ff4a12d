//! Why a change or a note needs attention, if it does.

use super::warnings;
use crate::model::{Attention, Change, Note, Release};
use crate::read::Labels;
use crate::read::rules::{breaking, says_nothing, tags};

pub fn of_change(change: &Change, labels: &Labels) -> Option<Attention> {
    if change.kind.needs_attention() {
        return Some(Attention::Type);
    }
    if !change.action_items.is_empty() {
        return Some(Attention::ActionItems);
    }
    of_item(&change.summary, labels).or_else(|| of_item(&change.description, labels))
}

pub fn of_note(note: &Note, labels: &Labels) -> Option<Attention> {
    if says_nothing(&note.body) {
        return None;
    }
    let kind = note.kind.unwrap_or_else(|| labels.type_of(&note.title));
    if kind.needs_attention() {
        return Some(Attention::Type);
    }
    let in_title = warnings::in_title(&note.title).map(|cue| Attention::Words(cue.reason));
    in_title.or_else(|| of_prose(&note.body, labels))
}

/// The summary and highlights that warn, as notes. In Markdown they would have been written so.
pub fn headlines(release: &Release, labels: &Labels) -> Vec<Note> {
    let summary = ("", &release.summary, of_prose(&release.summary, labels));
    let highlights = release
        .highlights()
        .iter()
        .map(|text| ("Highlights", text, of_item(text, labels)));
    let picked = [summary]
        .into_iter()
        .chain(highlights)
        .filter(|(.., attention)| attention.is_some());
    let notes = picked.map(|(title, body, attention)| Note {
        title: title.to_owned(),
        body: body.clone(),
        kind: None,
        attention,
    });
    notes.collect()
}

fn of_prose(text: &str, labels: &Labels) -> Option<Attention> {
    if text.is_empty() || says_nothing(text) {
        return None;
    }
    let reason = warnings::in_prose(text)
        .map(|cue| cue.reason)
        .or_else(|| mark(text, labels))?;
    Some(Attention::Words(reason))
}

/// For a change's own text, where only what is set apart as a warning counts.
fn of_item(text: &str, labels: &Labels) -> Option<Attention> {
    if text.is_empty() {
        return None;
    }
    let reason = mark(text, labels).or_else(|| Some(warnings::alert_in(text)?.reason))?;
    Some(Attention::Words(reason))
}

/// Why one of a text's paragraphs or bullets would have a grave type as a change of its own.
fn mark(text: &str, labels: &Labels) -> Option<&'static str> {
    crate::markup::paragraphs(text)
        .into_iter()
        .find_map(|paragraph| {
            let tagged = || tags::leading_type(paragraph, labels).filter(|kind| kind.is_grave());
            let reason = breaking::mark_in(paragraph).map(|cue| cue.reason);
            reason.or_else(|| tagged().map(|_| "it is tagged with a type that needs attention"))
        })
}
