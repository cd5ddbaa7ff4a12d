//! The one judge of what an operator must read. It sees only the model, so a warning counts the
//! same in every format, and it keeps its reason on whatever it picks.

mod attention;
mod deadline;
mod warnings;

use crate::assemble::Assembled;
use crate::diagnostic::Report;
use crate::model::{Changelog, Release};
use crate::read::Labels;

pub fn changelog(assembled: Assembled, labels: &Labels, report: &mut Report) -> Changelog {
    assembled.judged_by(|release| judge(release, labels), report)
}

fn judge(release: &mut Release, labels: &Labels) {
    for section in release.changes.chunk_by_mut(|a, b| a.section == b.section) {
        let title = &section[0].section;
        let is_topic = !title.is_empty() && labels.read_pure(title).is_none();
        for change in section {
            change.section_is_topic = is_topic;
            change.attention = attention::of_change(change, labels);
            change.effective = change
                .effective
                .or_else(|| deadline::of(change, release.date?));
        }
    }
    for note in &mut release.notes {
        note.attention = attention::of_note(note, labels);
    }
    release.warning_headlines = attention::headlines(release, labels);
}
