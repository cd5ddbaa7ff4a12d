//! Dates on which nothing is due, told by the words around them.

use std::sync::LazyLock;

use regex::RegexSet;

use crate::read::rules::dates::Written;

/// How many bytes on each side of a date are looked at.
const AROUND: usize = 80;

/// A pattern and its example. `§` is the date if it is all digits, and `¤` if it is not.
type Row = (&'static str, &'static str);

/// The name of a version, or part of an address.
const NAMES: &[Row] = &[
    ("[/=][§¤]", "See kiln.test/news/2030-01-02"),
    (
        concat!(
            r"\b(?:versions?|revisions?|api|schema|edition):? ",
            "(?:[0-9-]+(?:preview)?,? (?:and |or )?)*§",
        ),
        "API versions 2029-01-01 and 2030-01-02 drop it",
    ),
    (
        r"\bversions (?:starting with|older than|newer than) §",
        "It is gone in versions starting with 2030-01-02",
    ),
    (
        r"\bthe (?:[a-z]+ )?§ (?:[a-z]+ ){0,2}(?:apis?|version|release)\b",
        "It goes with the 2030-01-02 Kiln API",
    ),
    (
        r"§ (?:preview |stable |ga )?api(?: version| with| and|[.,]|$)",
        "It will be removed on 2030-01-02 API.",
    ),
];

/// A day that no longer holds.
const FORMER: &[Row] = &[
    (
        concat!(
            r"\b(?:instead of|rather than|previously|originally|was)",
            "(?: (?:planned|scheduled|announced|set|due))?(?: for| on)?:? [§¤]",
        ),
        "It ends in June, instead of January 2, 2030",
    ),
    (
        concat!(
            r"\b(?:moved?|postponed?|extended|delayed|changed|pushed|brought)\b",
            r".* from [§¤],? (?:to|until)\b",
        ),
        "The end has moved from 2030-01-02 to June",
    ),
];

static NAME: LazyLock<RegexSet> = LazyLock::new(|| compile(NAMES));
static FORMER_DAY: LazyLock<RegexSet> = LazyLock::new(|| compile(FORMER));

fn compile(rows: &[Row]) -> RegexSet {
    let patterns = rows.iter().map(|(it, _)| it.replace(r"\b", r"(?-u:\b)"));
    RegexSet::new(patterns).expect("a built-in pattern is valid")
}

/// Whether it surely tells when, and not which, as it would in "the 2020-01-01 format".
pub fn is_day(sentence: &str, date: &Written) -> bool {
    let follows_article = sentence[..date.range.start].ends_with("the ");
    !follows_article && !is_name(sentence, date)
}

fn is_name(sentence: &str, date: &Written) -> bool {
    date.may_be_version() || NAME.is_match(&surroundings(sentence, date))
}

pub fn is_no_deadline(sentence: &str, date: &Written) -> bool {
    is_name(sentence, date) || FORMER_DAY.is_match(&surroundings(sentence, date))
}

fn surroundings(sentence: &str, date: &Written) -> String {
    let start = sentence.ceil_char_boundary(date.range.start.saturating_sub(AROUND));
    let end = sentence.floor_char_boundary(date.range.end + AROUND);
    let has_words = date.text.contains(char::is_alphabetic);
    let mark = if has_words { "¤" } else { "§" };
    let before = &sentence[start..date.range.start];
    let after = &sentence[date.range.end..end];
    [before, mark, after].concat().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::rules::dates;

    #[test]
    fn each_row_fits_its_example() {
        for (rows, patterns) in [(NAMES, &NAME), (FORMER, &FORMER_DAY)] {
            for (row, (_, example)) in rows.iter().enumerate() {
                let date = dates::find(example).last().unwrap();
                let found = patterns.matches(&surroundings(example, &date));
                assert!(found.matched(row), "{example}");
            }
        }
    }

    #[test]
    fn a_day_near_such_words_is_still_a_day() {
        for sentence in [
            "On 2030-01-02 the API is removed",
            "From 2030-01-02 API keys expire",
            "We retire this version on 2030-01-02",
            "The end has moved from June to 2030-01-02",
        ] {
            let date = dates::find(sentence).next().unwrap();
            assert!(!is_no_deadline(sentence, &date), "{sentence}");
        }
    }
}
