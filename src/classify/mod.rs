//! The one judge of what an operator must read. It sees only the model, so a warning counts the
//! same in every format, and it keeps its reason on whatever it picks.

mod attention;
mod deadline;
mod gist;
mod guess;
mod majors;
mod repeats;
mod reverts;
mod statements;
mod warnings;

use rayon::prelude::*;

use self::attention::Judge;
use crate::assemble::Assembled;
use crate::config::Config;
use crate::diagnostic::Report;
use crate::model::{Change, ChangeType, Changelog, Guessing, Release};
use crate::read::Labels;

const UNMARKED_MAJOR: &str = "its release is a major one that marks nothing as breaking";

pub fn changelog(
    assembled: Assembled,
    config: &Config,
    labels: &Labels,
    report: &mut Report,
) -> Changelog {
    let infers = config.infer.unwrap_or(true);
    let judge = Judge { labels, infers };
    let verdicts = |changelog: &mut Changelog| {
        let product = changelog.title.clone();
        entries(changelog).for_each(|release| mark(release, judge, &product));
        let unmarked = majors::unmarked(changelog);
        entries(changelog)
            .zip(unmarked)
            .for_each(|(release, is_unmarked_major)| {
                for change in &mut release.changes {
                    guess(change, is_unmarked_major, infers);
                }
            });
        repeats::link(changelog);
        reverts::link(changelog, infers);
    };
    assembled.judged_by(verdicts, report)
}

fn entries(changelog: &mut Changelog) -> impl IndexedParallelIterator<Item = &mut Release> {
    let releases = changelog.releases.par_iter_mut();
    releases.chain(&mut changelog.upcoming)
}

fn mark(release: &mut Release, judge: Judge<'_>, product: &str) {
    for section in release.changes.chunk_by_mut(|a, b| a.section == b.section) {
        let title = &section[0].section;
        let is_topic = !title.is_empty() && judge.labels.read_pure(title).is_none();
        for change in section {
            change.section_is_topic = is_topic;
            let security = attention::security_of(change);
            change.tells_of_vulnerability = security.is_some();
            change.attention = judge.change(change).or(security);
            deadline::mark(change, release.date, product);
        }
    }
    for note in &mut release.notes {
        note.attention = judge.note(note);
    }
    release.warning_headlines = judge.headlines(release);
}

fn guess(change: &mut Change, is_in_unmarked_major: bool, infers: bool) {
    let is_settled = change.needs_attention() || change.possibly_breaking.is_some();
    if is_settled || change.guessing != Guessing::Allowed {
        return;
    }
    let reason = guess::of_change(change).or_else(|| {
        (is_in_unmarked_major && !guess::is_plain(change)).then(|| UNMARKED_MAJOR.to_owned())
    });
    if infers {
        change.possibly_breaking = reason;
    } else if reason.is_some() && change.kind == ChangeType::Other {
        // Published JSON must say so, or a site that is built from it would guess after all.
        change.guessing = Guessing::Refused;
    }
}
