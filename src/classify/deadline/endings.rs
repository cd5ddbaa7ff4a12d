//! The words that tell of a retirement, a removal or an end of support.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::Stage::{self, Deprecation, Removal, Retirement};
use crate::text::built_in;

/// A stage, a pattern of whole words, and its example.
const ENDINGS: &[(Stage, &str, &str)] = &[
    (
        Deprecation,
        "(?:is|are|be|being|will) deprecated?|deprecat(?:ion|es|ing)",
        "Clay will be deprecated",
    ),
    (
        Retirement,
        "retir(?:e[sd]?|ing|ement)|sunset(?:s|ted|ting)?|discontinu(?:e[sd]?|ing|ation)",
        "Clay retires",
    ),
    (
        Retirement,
        "end[- ]of[- ](?:life?d?|support|service|maintenance)|eol|end of",
        "Clay reaches its end of life",
    ),
    (
        Retirement,
        "ends|will (?:end|expire)|ending|ceases?\
        |(?:will stop|stops) (?:working|supporting|receiving)",
        "Support for clay ends",
    ),
    (
        Retirement,
        "(?:no longer|not|won['’]t) (?:be )?(?:support(?:s|ed)?|maintained)\
        |unsupported|out of support",
        "Clay won't be supported",
    ),
    (
        Retirement,
        "(?:will no longer|no longer be)|no longer (?:available|receives?|works?)",
        "You will no longer get clay",
    ),
    (
        Retirement,
        "(?:supported|maintained|available) (?:only )?(?:until|through)\
        |(?:loses?|drops?|dropping) support",
        "Clay is supported until then",
    ),
    (
        Removal,
        "(?:is|are|be|being|will|to|and) (?:[a-z]+ly )?\
        (?:removed?|deleted?|drop(?:ped)?|disabled?)|remov(?:al|es)|deletion",
        "Clay will be permanently removed",
    ),
    (
        Removal,
        "(?:switch|turn|shut)(?:e?s|ed)? ?(?:off|down)|decommission(?:s|ed|ing)?|go(?:es)? away",
        "The kiln is switched off",
    ),
];

/// A group for each row.
static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let rows = Vec::from_iter(ENDINGS.iter().map(|(_, it, _)| format!("({it})")));
    let source = format!(r"(?-u:\b)(?:{})(?-u:\b)", rows.join("|"));
    built_in(&source)
});

pub fn is_told_in(sentence: &str) -> bool {
    PATTERN.is_match(&sentence.to_ascii_lowercase())
}

/// `text` is in lower case.
pub fn find(text: &str) -> impl Iterator<Item = (Stage, Range<usize>)> {
    PATTERN.captures_iter(text).filter_map(|groups| {
        let mut rows = ENDINGS.iter().zip(groups.iter().skip(1));
        rows.find_map(|((stage, ..), words)| Some((*stage, words?.range())))
    })
}

#[test]
fn each_row_fits_its_example() {
    for (stage, pattern, example) in ENDINGS {
        assert!(Regex::new(pattern).unwrap().is_match(example), "{example}");
        let stages = Vec::from_iter(find(example).map(|(stage, _)| stage));
        assert_eq!(stages, [*stage], "{example}");
    }
}
