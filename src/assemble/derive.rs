//! Fills in what follows from a release's other fields.

use jiff::civil::Date;

use super::outline;
use crate::diagnostic::{Diagnostic, Report};
use crate::markup::{Anchors, plain_prose};
use crate::model::{Change, ChangeType, Release};
use crate::read::entry::Entry;
use crate::read::markdown::says_nothing;
use crate::read::rules::dates;
use crate::read::rules::labels::Labels;
use crate::text::{fingerprint, pattern, squeezed};

/// Before links are resolved, so that a change's id does not depend on `base_url`.
pub fn complete(entry: &mut Entry<'_>, labels: &Labels) -> Report {
    let release = &mut entry.release;
    let (mut ids, mut report) = (Anchors::default(), Report::new());
    for change in release.changes.iter_mut().filter(|change| !change.id.is_empty()) {
        let id = ids.unique(&change.id);
        if id != change.id {
            let problem =
                Diagnostic::warning(format!("two changes have the id `{}`, so the second becomes `{id}`", change.id));
            report
                .push(problem.at(release.origin.narrowed_to(&change.id)).hint("give each change its own id, or none"));
            change.id = id;
        }
    }
    let mut last_section = (String::new(), false);
    for change in &mut release.changes {
        if change.id.is_empty() {
            change.id = ids.unique(&fingerprint(&squeezed(&change.summary)));
        }
        if change.section != last_section.0 {
            last_section =
                (change.section.clone(), !change.section.is_empty() && labels.read_pure(&change.section).is_none());
        }
        change.section_is_topic = last_section.1;
    }
    for note in &mut release.notes {
        let title_type = labels.read(&note.title).and_then(|reading| reading.kind());
        let under_attention = release.outline.is_empty() && title_type.is_some_and(ChangeType::needs_attention);
        let is_about_upgrading = pattern!(r"(?i-u)^(?:upgrad(?:e|ing)|migrat(?:ion|ing))\b").is_match(&note.title)
            && !says_nothing(&note.body);
        note.caution |= under_attention || is_about_upgrading || warns(&note.title) || warns(&note.body);
    }
    report
}

/// Whether prose sounds like something that an operator must read.
fn warns(text: &str) -> bool {
    let alarm = pattern!(concat!(
        r"(?i-u)\b(?:no|not|non|without|isn't)\b[- a-z]{0,12}breaking|(\[!(?:warning|caution|important)\]|:warning:",
        r"|(?m:^[->*_ ]*(?:(?u:⚠)|(?:warning|caution|attention|important)(?:[*_]*[:!]|[*_]+ |[*_]*$)|(?:!!! |::: ?)(?:warning|caution|danger)",
        r"|(?:upgrade|upgrading|migration)(?: notes?)?[*_]*:))|\bbreaking(?:[- ]change|[*_]*:)|\bis breaking\b|\bbackwards?[- ]incompatib",
        r"|\baction required|\bbefore (?:you )?upgrad|\bexercise caution|\bmust (?:first )?(?:upgrade|update|deploy|migrate)\b",
        r"|\b(?:upgrade|update) to [!-~]+ first|\bonly upgrade from|\bupgrading from |\bminimum upgrad)",
    ));
    !text.is_empty() && alarm.is_match(text) && alarm.captures_iter(text).any(|found| found.get(1).is_some())
}

/// Once the entry has its date and all its text.
pub fn finish(entry: Entry<'_>) -> (Release, Report) {
    let mut report = Report::new();
    let mut release = entry.release;
    if release.upcoming && release.name.is_empty() {
        release.name = "Upcoming".to_owned();
    } else if release.name.is_empty() {
        release.name = release.id.clone();
    }
    let implied = release.has_upgrade_notes() || release.branch.is_some() || release.stop_condition.is_some();
    release.on_upgrade_path = entry.stop.unwrap_or(implied && !release.upcoming);

    for change in &mut release.changes {
        change.effective = change.effective.or_else(|| deadline(change, release.date?));
    }
    outline::complete(&mut release, &mut report);
    (release, report)
}

/// The first full date after the release's own that an announcement, deprecation or removal names.
fn deadline(change: &Change, released: Date) -> Option<Date> {
    if !matches!(change.kind, ChangeType::Announcement | ChangeType::Deprecation | ChangeType::Removal) {
        return None;
    }
    [&change.summary, &change.description].into_iter().find_map(|text| {
        let words = plain_prose(text);
        let mut written =
            dates::find(&words).filter(|date| !date.may_be_version() && !words[..date.range.start].ends_with('/'));
        written.find_map(|date| date.day(None).filter(|day| *day > released))
    })
}
