//! Why a change or a note needs attention, if it does.

use super::warnings;
use crate::model::{Attention, Change, ChangeType, Note};
use crate::read::Labels;
use crate::read::rules::says_nothing;

pub fn of_change(change: &Change, _: &Labels) -> Option<Attention> {
    if change.kind.needs_attention() {
        return Some(Attention::Type);
    }
    if !change.action_items.is_empty() {
        return Some(Attention::ActionItems);
    }
    ["> [!WARNING]", "> [!CAUTION]"]
        .iter()
        .any(|alert| change.description.contains(alert))
        .then_some(Attention::Words("it holds a warning"))
}

pub fn of_note(note: &Note, labels: &Labels) -> Option<Attention> {
    if says_nothing(&note.body) {
        return None;
    }
    let kind = note.kind.or_else(|| labels.read(&note.title)?.kind());
    if kind.is_some_and(ChangeType::needs_attention) {
        return Some(Attention::Type);
    }
    let cue = warnings::in_title(&note.title).or_else(|| warnings::in_prose(&note.body))?;
    Some(Attention::Words(cue.reason))
}
