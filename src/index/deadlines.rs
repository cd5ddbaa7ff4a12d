//! The changes that take effect on a given day, with repeats of one announcement as one.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::by_date::Dated;
use crate::markup::plain;
use crate::model::{ChangeIndex, Changelog};
use crate::text::fingerprint;

/// How many deadlines of one day a change is compared with, which keeps the time linear.
const COMPARED: usize = 50;

pub struct Deadline {
    pub date: Date,
    /// Each time that it was announced, oldest first.
    pub mentions: Vec<ChangeIndex>,
    /// From the first announcement, so that a repeat does not make a new event in calendars.
    pub key: String,
    words: BTreeSet<String>,
}

impl Deadline {
    pub fn newest(&self) -> ChangeIndex {
        self.mentions[self.mentions.len() - 1]
    }

    /// A repeat is often edited a little. One that differs in a number is about something else.
    fn is_repeated_by(&self, words: &BTreeSet<String>) -> bool {
        let has_digit = |word: &String| word.contains(|c: char| c.is_ascii_digit());
        let replaces_number = self.words.difference(words).any(has_digit)
            && words.difference(&self.words).any(has_digit);
        let shared = self.words.intersection(words).count();
        let is_close = shared * 10 >= self.words.len().max(words.len()) * 8 && shared >= 15;
        self.words == *words || (is_close && !replaces_number)
    }
}

/// The earliest first.
pub fn gather(changelog: &Changelog, newest_first: &[Dated]) -> Vec<Deadline> {
    let mut by_day: BTreeMap<Date, Vec<Deadline>> = BTreeMap::new();
    for &Dated { release, .. } in newest_first.iter().rev() {
        for (index, change) in changelog.changes_of(release) {
            let Some(date) = change.effective else {
                continue;
            };
            let text = plain(&change.summary).to_lowercase();
            let words = text
                .split(' ')
                .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
            let words: BTreeSet<String> = words
                .chain(
                    change
                        .impacts
                        .iter()
                        .map(|impact| impact.component.as_str()),
                )
                .map(str::to_owned)
                .collect();
            let day = by_day.entry(date).or_default();
            let is_earlier = |deadline: &Deadline| deadline.newest().release != release;
            let mut recent = day.iter_mut().rev().take(COMPARED);
            match recent.find(|deadline| is_earlier(deadline) && deadline.is_repeated_by(&words)) {
                Some(deadline) => {
                    deadline.mentions.push(index);
                    deadline.words = words;
                }
                None => {
                    let key = fingerprint(&format!("{} {}", changelog[release].id, change.id));
                    day.push(Deadline {
                        date,
                        mentions: vec![index],
                        key,
                        words,
                    });
                }
            }
        }
    }
    by_day.into_values().flatten().collect()
}
