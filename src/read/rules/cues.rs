//! Rules about English as tables, each row with an example that a test runs.
//!
//! Most texts match no row, so a row's pattern is compiled and run only for a text that has one of
//! the pieces that it needs.

use std::sync::OnceLock;

use regex_automata::MatchKind;
use regex_automata::meta::Regex;
use regex_automata::util::prefilter::Prefilter;
use regex_automata::util::syntax;

use crate::text::squeeze;

/// Patterns ignore letter case unless they say `(?-i)`, and their classes are ASCII.
pub struct Cue {
    pub reason: &'static str,
    /// Whatever the pattern matches has one of these in it, in lower case. An exception has none.
    pub needs: &'static [&'static str],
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
    exceptions: Vec<Row>,
    rows: Vec<Row>,
    /// Finds the longest word of what any row needs, in one quick pass.
    needed: Option<Prefilter>,
}

struct Row {
    cue: &'static Cue,
    regex: OnceLock<Regex>,
}

impl Cues {
    pub fn new(exceptions: &'static [Cue], tables: &[&'static [Cue]]) -> Self {
        let cues = || tables.iter().copied().flatten();
        let pieces = cues().flat_map(|cue| cue.needs);
        let words = pieces.filter_map(|piece| piece.split(' ').max_by_key(|word| word.len()));
        let mut needs: Vec<&str> = words.collect();
        needs.sort_unstable();
        needs.dedup();
        Self {
            exceptions: exceptions.iter().map(Row::new).collect(),
            rows: cues().map(Row::new).collect(),
            needed: Prefilter::new(MatchKind::LeftmostFirst, &needs),
        }
    }

    /// The first row that matches the text outside the exceptions, however it is spaced or wrapped.
    pub fn find(&self, text: &str) -> Option<&'static Cue> {
        if text.is_empty() {
            return None;
        }
        let lower = text.to_ascii_lowercase();
        if let Some(needed) = &self.needed {
            needed.find(lower.as_bytes(), (0..lower.len()).into())?;
        }
        self.find_as_typed(text, &lower).or_else(|| {
            let line = squeeze(&text.replace("\n>", "\n"));
            if line == text {
                return None;
            }
            self.find_as_typed(&line, &line.to_ascii_lowercase())
        })
    }

    fn find_as_typed(&self, text: &str, lower: &str) -> Option<&'static Cue> {
        let mut excepted = None;
        let mut rows = self.rows.iter().filter(|row| row.may_match(lower));
        let row = rows.find(|row| {
            let mut matches = row.regex().find_iter(text);
            matches.any(|it| !excepted.get_or_insert_with(|| self.excepted(text))[it.start()])
        })?;
        Some(row.cue)
    }

    /// For each byte of the text, whether an exception covers it.
    fn excepted(&self, text: &str) -> Vec<bool> {
        let mut excepted = vec![false; text.len()];
        for exception in &self.exceptions {
            for found in exception.regex().find_iter(text) {
                excepted[found.range()].fill(true);
            }
        }
        excepted
    }

    /// Each row must find its own example, and no row that of an exception.
    #[cfg(test)]
    pub fn check_examples(&self) {
        for Row { cue, .. } in &self.rows {
            let found = self.find(cue.example).map(|cue| cue.pattern);
            assert_eq!(found, Some(cue.pattern), "{}", cue.example);
        }
        for exception in &self.exceptions {
            let example = exception.cue.example;
            let is_needed = self.rows.iter().any(|row| row.regex().is_match(example));
            assert!(is_needed, "{example} needs no exception");
            assert!(exception.regex().is_match(example), "{example}");
            assert!(self.find(example).is_none(), "{example}");
        }
    }
}

impl Row {
    fn new(cue: &'static Cue) -> Self {
        let regex = OnceLock::new();
        Self { cue, regex }
    }

    fn may_match(&self, lower: &str) -> bool {
        self.cue.needs.iter().any(|piece| lower.contains(piece))
    }

    fn regex(&self) -> &Regex {
        self.regex.get_or_init(|| {
            let syntax = syntax::Config::new()
                .case_insensitive(true)
                .unicode(false)
                .utf8(false);
            // A row sees few texts, so what would speed up its search costs more than it saves.
            let config = Regex::config().auto_prefilter(false).onepass(false);
            Regex::builder()
                .syntax(syntax)
                .configure(config)
                .build(self.cue.pattern)
                .expect("a built-in pattern is valid")
        })
    }
}
