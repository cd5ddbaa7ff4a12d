//! Rules about English as runs of words. Unlike patterns, they cost next to nothing to set up.

use std::ops::Range;

use ahash::AHashMap;

use super::words::Word;

/// A pattern has one part for each word of a sentence, between spaces:
///
/// | part | matches |
/// | --- | --- |
/// | `drop\|remov*` | "drop", or a word that starts with "remov" |
/// | `the\|a?` | one of these, or nothing |
/// | `BE` | a form of "to be" |
/// | `CODE`, `NUMBER`, `ARROW` | code, a number or version, and `->` or the like |
/// | `..` | up to four words |
/// | `^`, `$` | the start and the end of a clause |
#[cfg_attr(
    not(test),
    expect(dead_code, reason = "reasons and examples explain, and tests run them")
)]
pub struct Phrase {
    pub reason: &'static str,
    pub pattern: &'static str,
    pub example: &'static str,
}

const LONGEST_GAP: usize = 4;
const FORMS_OF_BE: [&str; 7] = ["is", "are", "was", "were", "be", "been", "being"];

enum Part {
    Start,
    End,
    Gap,
    Word {
        choices: Vec<&'static str>,
        is_optional: bool,
    },
}

/// Tables that are ready to search with. `T` tells which one a row came from.
pub struct Phrases<T> {
    rows: Vec<(T, Vec<Part>)>,
    /// The rows that a word may open, by its [`key`], each with that first word.
    by_opening: AHashMap<u32, Vec<(&'static str, usize)>>,
}

impl<T: Copy> Phrases<T> {
    pub fn new(tables: &[(T, &[Phrase])]) -> Self {
        let mut rows = Vec::new();
        let mut by_opening: AHashMap<u32, Vec<_>> = AHashMap::new();
        for &(tag, table) in tables {
            for phrase in table {
                let parts: Vec<Part> = phrase.pattern.split(' ').map(Part::of).collect();
                for &choice in parts.iter().find_map(Part::choices).unwrap_or_default() {
                    let opened = by_opening.entry(key(choice)).or_default();
                    opened.push((choice, rows.len()));
                }
                rows.push((tag, parts));
            }
        }
        Self { rows, by_opening }
    }

    /// The words of each match, in the order in which they start.
    pub fn find(&self, sentence: &[Word<'_>]) -> Vec<(T, Range<usize>)> {
        let mut found = Vec::new();
        for (start, word) in sentence.iter().enumerate() {
            let Some(opened) = self.by_opening.get(&key(word.text)) else {
                continue;
            };
            for (_, row) in opened.iter().filter(|(first, _)| fits(first, word.text)) {
                let (tag, parts) = &self.rows[*row];
                found.extend(end_of(parts, sentence, start).map(|end| (*tag, start..end)));
            }
        }
        found
    }
}

impl Part {
    fn of(text: &'static str) -> Self {
        match text {
            "^" => Self::Start,
            "$" => Self::End,
            ".." => Self::Gap,
            _ => {
                let mut choices: Vec<&str> = text.trim_end_matches('?').split('|').collect();
                if choices.contains(&"BE") {
                    choices.extend(FORMS_OF_BE);
                }
                let is_optional = text.ends_with('?');
                Self::Word {
                    choices,
                    is_optional,
                }
            }
        }
    }

    fn choices(&self) -> Option<&[&'static str]> {
        match self {
            Self::Word { choices, .. } => Some(choices),
            _ => None,
        }
    }
}

/// A word's first three letters, which it shares with every stem that it fits.
fn key(word: &str) -> u32 {
    let letters = word.bytes().take(3);
    letters.fold(0, |key, letter| key << 8 | u32::from(letter))
}

fn fits(choice: &str, word: &str) -> bool {
    match choice.strip_suffix('*') {
        Some(stem) => word.starts_with(stem),
        None => word == choice,
    }
}

/// Where the parts end, if they match from the word `at` on.
fn end_of(parts: &[Part], sentence: &[Word<'_>], at: usize) -> Option<usize> {
    let Some((part, rest)) = parts.split_first() else {
        return Some(at);
    };
    let word = sentence.get(at);
    let go_on = |from: usize| end_of(rest, sentence, from);
    match part {
        Part::Start => word?.opens_clause.then(|| go_on(at))?,
        Part::End => word.is_none_or(|it| it.opens_clause).then(|| go_on(at))?,
        Part::Gap => (at..=sentence.len().min(at + LONGEST_GAP)).find_map(go_on),
        Part::Word {
            choices,
            is_optional,
        } => {
            let is_there = word.is_some_and(|word| choices.iter().any(|it| fits(it, word.text)));
            let with_it = is_there.then(|| go_on(at + 1)).flatten();
            with_it.or_else(|| is_optional.then(|| go_on(at))?)
        }
    }
}
