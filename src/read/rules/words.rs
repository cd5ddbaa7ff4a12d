//! The lists of words that titles are read with. Entries are lower case, between spaces.

use std::ops::Range;

/// Words that say nothing beside a version.
pub const FILLER: &str = "release releases released version versions ver v notes note changelog \
    change log changes history news tag build date final stable latest announcing ann \
    版本 发布";

/// Words that make a heading a sentence about a version: "Downloads for v1.3.1".
pub const CONNECTIVES: &str = "since from to for of with on in at by and or until before after \
    than vs using is are was support supports supported compatibility download downloads \
    upgrade upgrading migrate migrating migration drop drops dropped add adds added \
    bump update updated require requires remove removed deprecated known step";

/// Words that tell the kind of a release, and not whose it is: "Hotfix 1.2.1".
pub const KINDS: &str = "rel hotfix patch bugfix bug fix security minor major maintenance \
    feature initial first public official new lts alpha beta rc preview pre prerelease r";

/// Whether a word says nothing in a title.
pub fn is_filler(word: &str) -> bool {
    words(word).all(|word| listed(FILLER, &word))
}

pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

pub fn listed(list: &str, word: &str) -> bool {
    list.contains(word) && list.split(' ').any(|entry| entry == word)
}

/// Overwrites with spaces, so that other places in the text hold.
pub fn blank(text: &mut String, range: Option<Range<usize>>) {
    if let Some(range) = range {
        text.replace_range(range.clone(), &" ".repeat(range.len()));
    }
}
