//! The Markdown of one paragraph, made of markup and of text that must stay text.

use std::ops::Range;

use crate::text::{pattern, squeeze};

/// Starts a link to a place under `repository`, or with `/` after it, to one on the same host.
/// Without a repository, only the link's text is left.
pub const IN_REPOSITORY: &str = "repository:";

#[derive(Default)]
pub struct Spans {
    written: String,
    /// The parts of `written` that are Markdown already, in order.
    markup: Vec<Range<usize>>,
}

impl Spans {
    pub fn text(&mut self, text: &str) {
        self.written.push_str(text);
    }

    pub fn markup(&mut self, markdown: &str) {
        let start = self.written.len();
        self.written.push_str(markdown);
        self.markup.push(start..self.written.len());
    }

    /// The Markdown, with a backslash only where text could be taken for markup.
    pub fn finish(self) -> String {
        let text = &self.written;
        let last_closing_underscore = text
            .rmatch_indices('_')
            .map(|(at, _)| at)
            .find(|at| !text[at + 1..].starts_with(|c: char| c.is_alphanumeric() || c == '_'));
        let has_two_tildes = text.find('~') != text.rfind('~');
        let mut markup = self.markup.iter().peekable();
        let mut out = String::with_capacity(text.len());
        // The character before a run of underscores, which decides for all of them.
        let mut before = ' ';
        for (at, c) in text.char_indices() {
            while markup.next_if(|range| range.end <= at).is_some() {}
            let is_text = markup.peek().is_none_or(|range| at < range.start);
            let rest = &text[at + c.len_utf8()..];
            let after = rest.chars().next().unwrap_or(' ');
            let stands_alone = before.is_whitespace() && after.is_whitespace();
            let could_be_markup = match c {
                '`' => true,
                '*' => !stands_alone,
                '~' => has_two_tildes && !stands_alone,
                '_' => {
                    !before.is_alphanumeric()
                        && !stands_alone
                        && last_closing_underscore.is_some_and(|last| at < last)
                }
                '\\' => after.is_ascii_punctuation() || after == '\n',
                '<' => after.is_ascii_alphabetic() || matches!(after, '/' | '!' | '?'),
                '&' => pattern!("^#?[0-9A-Za-z]{1,32};").is_match(rest),
                '(' => text[..at].ends_with(']'),
                '[' => after == '^',
                '!' => after == '[' && markup.peek().is_some_and(|next| next.start == at + 1),
                _ => false,
            };
            if is_text && could_be_markup {
                out.push('\\');
            }
            out.push(c);
            if c != '_' {
                before = c;
            }
        }
        out
    }
}

pub fn escaped(text: &str) -> String {
    let mut spans = Spans::default();
    spans.text(text);
    spans.finish()
}

pub fn bold(markdown: &str) -> String {
    if markdown.is_empty() || markdown.contains("**") {
        return markdown.to_owned();
    }
    format!("**{markdown}**")
}

pub fn code(text: &str) -> String {
    let text = text.replace('\n', " ");
    if text.trim().is_empty() {
        return text;
    }
    let ticks = "`".repeat(longest_backticks(&text) + 1);
    let touches = text.starts_with('`') || text.ends_with('`');
    let pad = if touches { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

pub fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// `label` is Markdown.
pub fn link(label: &str, url: &str) -> String {
    let mut label = squeeze(label);
    let is_lopsided = label.matches('[').count() != label.matches(']').count();
    if is_lopsided && !label.contains('`') {
        label = label.replace('[', "\\[").replace(']', "\\]");
    }
    let url = url.replace(' ', "%20").replace('<', "%3C");
    if url.matches('(').count() == url.matches(')').count() {
        format!("[{label}]({url})")
    } else {
        format!("[{label}]({})", url.replace('(', "%28").replace(')', "%29"))
    }
}

/// The address that `text` starts with, in angle brackets or bare. Markdown links it as it is.
pub fn address(text: &str) -> Option<&str> {
    let bracketed = pattern!(r"^<(?:https?://[^\s<>]+|[\w.+-]+@[\w.-]+)>");
    let bare = pattern!(r#"^https?://[^\s<>`"\[\]\\|]*[\w/=#]"#);
    let found = bracketed.find(text).or_else(|| bare.find(text))?;
    Some(found.as_str())
}

/// Looks for the ends of spans. An end that is missing is looked for once, which keeps a
/// paragraph of unclosed openers linear.
#[derive(Default)]
pub struct Closers {
    missing: Vec<&'static str>,
}

impl Closers {
    /// The first `mark` at or after `from` that `fits`. `from` must never go back.
    pub fn find(
        &mut self,
        text: &str,
        from: usize,
        mark: &'static str,
        fits: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        if self.missing.contains(&mark) {
            return None;
        }
        let found = (from..text.len())
            .find(|&at| text.as_bytes()[at..].starts_with(mark.as_bytes()) && fits(at));
        if found.is_none() {
            self.missing.push(mark);
        }
        found
    }
}

/// The character before a place. The edge of the text counts as a space.
pub fn before(text: &str, at: usize) -> char {
    text[..at].chars().next_back().unwrap_or(' ')
}

/// The character at a place. The edge of the text counts as a space.
pub fn after(text: &str, at: usize) -> char {
    text[at..].chars().next().unwrap_or(' ')
}
