//! Source text, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A decoded file whose lines end in `\n`.
#[derive(Default)]
pub struct SourceFile {
    /// The path as the user would type it.
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: unix_newlines(text.into()),
            line_starts: OnceLock::new(),
        })
    }

    pub fn at(self: &Arc<Self>, span: Range<usize>) -> Origin {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.floor_char_boundary(span.end).max(start);
        Origin {
            file: self.clone(),
            span: start..end,
        }
    }

    /// The bytes of a line, counted from zero, without its line break.
    pub fn line_span(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts.get(line).copied().unwrap_or(self.text.len());
        start
            ..starts
                .get(line + 1)
                .map_or(self.text.len(), |next| next - 1)
    }

    /// The line, counted from zero, that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0)
                .chain(self.text.match_indices('\n').map(|(at, _)| at + 1))
                .collect()
        })
    }
}

pub fn unix_newlines(text: String) -> String {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// Where something was written.
#[derive(Clone, Default)]
pub struct Origin {
    pub file: Arc<SourceFile>,
    pub span: Range<usize>,
}

impl Origin {
    /// Counted from one.
    pub fn line(&self) -> usize {
        self.file.line_of(self.span.start) + 1
    }

    /// In characters, counted from one.
    pub fn column(&self) -> usize {
        let line = self.file.line_span(self.line() - 1);
        self.file.text[line.start..self.span.start].chars().count() + 1
    }

    /// The first place within this one that reads `words`, or else this one.
    pub fn narrowed_to(&self, words: &str) -> Self {
        // One text may have a problem on every line, so no search goes on for long.
        const SEARCHED: usize = 2 << 20;
        let text = &self.file.text.as_bytes()
            [self.span.start..self.span.end.min(self.span.start + SEARCHED)];
        match memchr::memmem::find(text, words.as_bytes()) {
            Some(at) => self
                .file
                .at(self.span.start + at..self.span.start + at + words.len()),
            None => self.clone(),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file.name, self.line())
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
