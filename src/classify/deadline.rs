//! The day on which a change takes effect, where its words name one.

use jiff::civil::Date;

use crate::markup::plain_prose;
use crate::model::{Change, ChangeType};
use crate::read::rules::dates;

/// The first full date after the release's own that an announcement, deprecation or removal names.
pub fn of(change: &Change, released: Date) -> Option<Date> {
    let announces = matches!(
        change.kind,
        ChangeType::Announcement | ChangeType::Deprecation | ChangeType::Removal
    );
    if !announces {
        return None;
    }
    first_after(&change.summary, released).or_else(|| first_after(&change.description, released))
}

fn first_after(text: &str, released: Date) -> Option<Date> {
    let words = plain_prose(text);
    dates::find(&words)
        .filter(|date| !date.may_be_version() && !words[..date.range.start].ends_with('/'))
        .filter_map(|date| date.day(None))
        .find(|day| *day > released)
}
