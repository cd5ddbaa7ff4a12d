//! Cuts a release in a Markdown file that holds many.

use std::cmp::Reverse;

use jiff::civil::Date;

use super::choice::{Target, planned, title_of};
use super::heading::{self, Head};
use super::insertion;
use super::links::{Model, Step, bare};
use crate::diagnostic::Diagnostic;
use crate::markup::Edit;
use crate::model::version_of;
use crate::read::Draft;
use crate::text::pattern;

/// How many earlier releases are tried as a model for the new one.
const MODELS: usize = 10;

pub fn edits(
    entry: &Draft,
    drafts: &[Draft],
    target: &Target<'_>,
    day: Option<Date>,
) -> Result<Vec<Edit>, Diagnostic> {
    if !matches!(entry.document.format.extension(), "md" | "mdx") {
        let problem = Diagnostic::error("only a history in Markdown can be edited safely");
        let hint = format!("give this entry the version {} by hand", target.name);
        return Err(problem.at(entry.named_at.clone()).hint(hint));
    }
    let text = &entry.document.file.text;
    let earlier = earlier_releases(entry, drafts, target);
    let previous = earlier
        .first()
        .filter(|it| {
            version_of(&it.identity.id, target.channel_name) < Some(target.version.clone())
        })
        .and_then(|it| model_of(it));
    let step = Step {
        previous: previous.as_ref().map(|it| it.version.as_str()),
        name: target.name,
    };
    let head = Head::of(entry);
    let heading = heading::write(&head, &earlier, &step, day);
    let models: Vec<Model> = earlier.iter().filter_map(|it| model_of(it)).collect();
    let mut edits = step.definitions(text, head.title, &models, &heading);

    let plan = planned(entry);
    let end = match plan {
        Some(_) => head.end_with_status(),
        None => head.span.end,
    };
    let range = head.span.start..end;
    let kept = step.moved_on(&text[range.clone()]);
    let is_above = |it: &&Draft| it.origin.span.start < range.start;
    let runs_oldest_first = !earlier.is_empty() && earlier.iter().all(is_above);
    if plan.is_some_and(|it| it <= target.version) {
        edits.push(Edit {
            range,
            text: heading,
        });
    } else if runs_oldest_first {
        edits.push(insertion(end_of_notes(entry), format!("\n\n{kept}")));
        edits.push(Edit {
            range,
            text: heading,
        });
    } else {
        // Comments below the heading tell contributors what to write there.
        let comments = pattern!(r"^(?:\s*\n<!--(?s:.*?)-->.*)*").find(&text[end..]);
        let after = end + comments.map_or(0, |it| it.len());
        edits.push(Edit { range, text: kept });
        edits.push(insertion(after, format!("\n\n{heading}")));
    }
    Ok(edits)
}

fn model_of(release: &Draft) -> Option<Model<'_>> {
    Some(Model {
        heading: Head::of(release).title,
        version: bare(&title_of(release)?.name(release.facts.date)).to_owned(),
    })
}

/// The channel's releases in the entry's file: those before the target, newest first, then others.
fn earlier_releases<'d>(entry: &Draft, drafts: &'d [Draft], target: &Target<'_>) -> Vec<&'d Draft> {
    let mut releases: Vec<&Draft> = drafts
        .iter()
        .filter(|it| it.document.location == entry.document.location)
        .filter(|it| target.holds(it) && !it.identity.is_upcoming())
        .collect();
    // A file may reach back to the product that this one came from, with numbers of its own.
    let product = |it: &Draft| title_of(it).map(|title| title.product);
    let nearest = releases
        .iter()
        .min_by_key(|it| it.origin.span.start.abs_diff(entry.origin.span.start));
    let own = nearest.map(|it| product(it));
    releases.retain(|it| Some(product(it)) == own);
    releases.sort_by_cached_key(|it| {
        let version = version_of(&it.identity.id, target.channel_name);
        Reverse(version.filter(|it| it.scheme == target.version.scheme && *it < target.version))
    });
    releases.truncate(MODELS);
    releases
}

/// Before the link definitions that may close the file.
fn end_of_notes(entry: &Draft) -> usize {
    let span = &entry.origin.span;
    let text = &entry.origin.file.text[span.clone()];
    let closing = pattern!(r"(?:\n\[[^\]^]+\]:.*|\n[ \t]*)*\z").find(text);
    span.start + closing.map_or(text.len(), |it| it.start())
}
