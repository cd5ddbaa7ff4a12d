//! Refuses a site that would show one text so often that it outgrows its sources.

use super::Documents;
use crate::diagnostic::{Diagnostic, Report};
use crate::inputs::Inputs;
use crate::limits::Allowance;
use crate::model::Change;
use crate::read::Draft;

/// What is refused is taken out of the drafts, so that no later stage makes the copies.
pub fn refuse_excess(
    drafts: &mut [Draft],
    inputs: &Inputs,
    documents: &Documents<'_>,
    report: &mut Report,
) {
    let sizes = inputs.documents.iter().map(|it| it.file.text.len());
    let bytes = sizes.sum::<usize>() + inputs.config.file.text.len();
    if let Some(problem) = of_notes_files(drafts, documents, &Allowance::for_site(bytes)) {
        report.push(problem);
        drafts
            .iter_mut()
            .for_each(|draft| draft.facts.notes_files.clear());
    }
    if let Some(problem) = of_histories(drafts, &Allowance::for_site(bytes)) {
        report.push(problem);
        let changes = drafts.iter_mut().flat_map(|draft| &mut draft.body.changes);
        changes.for_each(|change| change.impacts.clear());
    }
}

/// Each release shows the file that its `upgrade_instructions` names.
fn of_notes_files(
    drafts: &[Draft],
    documents: &Documents<'_>,
    allowance: &Allowance,
) -> Option<Diagnostic> {
    let named = drafts.iter().flat_map(|draft| &draft.facts.notes_files);
    let sized = named.filter_map(|file| {
        let document = documents.get(file.location.as_path())?;
        Some((document.file.text.len(), file))
    });
    let (_, file) = largest_if_excessive(sized, allowance)?;
    let message =
        "so many releases name this file that its copies make the notes many times their own size";
    let hint = "name it once, or make it a page and link to it";
    Some(
        Diagnostic::error(message)
            .at(file.named_at.clone())
            .hint(hint),
    )
}

/// Each component's history shows the changes that name it.
fn of_histories(drafts: &[Draft], allowance: &Allowance) -> Option<Diagnostic> {
    let sized = drafts.iter().flat_map(|draft| {
        let changes = draft.body.changes.iter();
        changes.map(move |change| (bytes_in_histories(change), (draft, change)))
    });
    let (_, (draft, change)) = largest_if_excessive(sized, allowance)?;
    let message = format!(
        "a change names {} components, and its copies in their histories make the notes many times their own size",
        change.impacts.len()
    );
    let hint = "split the change, or say what each component needs in its impact's `summary`";
    let place = draft.origin.narrowed_to(&change.summary);
    Some(Diagnostic::error(message).at(place).hint(hint))
}

fn bytes_in_histories(change: &Change) -> usize {
    let texts = [&change.id, &change.summary, &change.description].into_iter();
    let bytes: usize = texts.chain(&change.action_items).map(String::len).sum();
    // A change of one line is shown with all its scopes.
    let scopes = change.impacts.iter().filter(|it| it.is_bare_scope());
    let scopes: usize = scopes.map(|it| it.component.len()).sum();
    (bytes + scopes).saturating_mul(change.impacts.len())
}

/// The largest of some copies, each after its size, if the allowance does not cover them all.
fn largest_if_excessive<T>(
    copies: impl Iterator<Item = (usize, T)>,
    allowance: &Allowance,
) -> Option<(usize, T)> {
    let mut total = 0usize;
    let counted = copies.inspect(|(bytes, _)| total = total.saturating_add(*bytes));
    let largest = counted.max_by_key(|(bytes, _)| *bytes);
    largest.filter(|_| !allowance.covers(total, 1))
}
