//! A day that a change names, and what ends on it.

use std::collections::BTreeSet;

use jiff::civil::Date;

#[derive(Clone, Debug, Hash)]
pub struct Due {
    pub date: Date,
    /// The sentence that names the day, as plain text; or the summary, if none does.
    pub sentence: String,
    /// The change's first sentence, where the other does not say what it is about.
    pub opening: Option<String>,
    pub ending: Option<Ending>,
}

/// One thing may pass through each of these, on a day of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Deprecation,
    Retirement,
    Removal,
}

#[derive(Clone, Debug, Hash)]
pub struct Ending {
    pub stage: Stage,
    /// The telling words of its own clause, in lower case.
    pub words: BTreeSet<String>,
    /// Those, and what the clause leaves to the rest of its change. There is at least one.
    pub subject: BTreeSet<String>,
    /// Whether the clause may list several things.
    pub is_several: bool,
}

impl Ending {
    /// Whether it names all that the other is about, and perhaps more.
    pub fn covers(&self, other: &Self) -> bool {
        self.subject == other.subject || self.words.is_superset(&other.subject)
    }
}
