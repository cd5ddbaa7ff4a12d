//! Rules about English as tables, each row with an example that a test runs.

use regex_automata::meta::Regex;
use regex_automata::util::syntax;

/// Patterns ignore letter case unless they say `(?-i)`, and their classes are ASCII.
pub struct Cue {
    pub reason: &'static str,
    pub pattern: &'static str,
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "it explains the row, and tests run it")
    )]
    pub example: &'static str,
}

/// A table that is ready to search with.
pub struct Cues {
    /// Text that one of these matches is passed over: code, or a denial.
    exceptions: &'static [Cue],
    rows: Vec<&'static Cue>,
    /// The rows alone, which rules most texts out in one quick pass.
    any: Regex,
    /// The exceptions and then the rows.
    all: std::sync::OnceLock<Regex>,
}

impl Cues {
    pub fn new(exceptions: &'static [Cue], tables: &[&'static [Cue]]) -> Self {
        let rows: Vec<&Cue> = tables.iter().copied().flatten().collect();
        Self {
            exceptions,
            any: compile(rows.iter().copied()),
            rows,
            all: Default::default(),
        }
    }

    /// The row that matches first in the text.
    pub fn find(&self, text: &str) -> Option<&'static Cue> {
        if !self.any.is_match(text) {
            return None;
        }
        let all = self
            .all
            .get_or_init(|| compile(self.exceptions.iter().chain(self.rows.iter().copied())));
        all.find_iter(text).find_map(|found| {
            let row = found
                .pattern()
                .as_usize()
                .checked_sub(self.exceptions.len())?;
            Some(self.rows[row])
        })
    }

    /// Each row must find its own example, and no row that of an exception.
    #[cfg(test)]
    pub fn check_examples(&self) {
        for row in &self.rows {
            let found = self.find(row.example).map(|cue| cue.pattern);
            assert_eq!(found, Some(row.pattern), "{}", row.example);
        }
        for exception in self.exceptions {
            assert!(
                self.any.is_match(exception.example),
                "{} needs no exception",
                exception.example
            );
            assert!(
                self.find(exception.example).is_none(),
                "{}",
                exception.example
            );
        }
    }
}

fn compile<'a>(cues: impl Iterator<Item = &'a Cue>) -> Regex {
    let patterns: Vec<&str> = cues.map(|cue| cue.pattern).collect();
    let syntax = syntax::Config::new()
        .case_insensitive(true)
        .unicode(false)
        .utf8(false);
    Regex::builder()
        .syntax(syntax)
        .build_many(&patterns)
        .expect("a built-in pattern is valid")
}
