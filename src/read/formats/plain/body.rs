//! Writes the bullets, paragraphs and samples of one section, nested as they are indented.

use super::inline;
use super::line::Line;
use crate::limits::NESTING;
use crate::read::markdown::lines::Lines;
use crate::text::pattern;

/// Each level is a list and an item, and the last one holds text.
const DEEPEST: usize = NESTING / 4;
/// Nobody wraps text narrower, so a line that ends short of this was ended on purpose.
const NARROWEST_PAGE: usize = 60;

/// What a paragraph outside any bullet is.
#[derive(Clone, Copy, PartialEq)]
pub enum Paragraphs {
    Prose,
    Changes,
}

/// An open bullet, or a paragraph that is written as one.
struct Item<'a> {
    indent: usize,
    mark: &'a str,
    /// Where its words begin.
    text_indent: usize,
    /// What its further lines start with in Markdown.
    margin: String,
}

impl Item<'_> {
    /// Whether a line that starts a block is part of it.
    fn holds(&self, line: &Line) -> bool {
        let Some((mark, _)) = line.bullet() else {
            return line.indent > self.indent || self.is_outline();
        };
        if self.is_outline() {
            return line.outline_level().is_none_or(|it| it > self.mark.len());
        }
        if self.mark.is_empty() && !line.has_ticket() {
            return line.indent >= self.indent && line.outline_level().is_none();
        }
        // The same mark, one column off, is a slip.
        line.indent > self.indent + usize::from(mark == self.mark || is_number(mark))
    }

    fn is_outline(&self) -> bool {
        self.indent == 0 && self.mark.starts_with("**")
    }
}

struct Writer<'a> {
    out: &'a mut Lines,
    paragraphs: Paragraphs,
    /// With neither bullets nor gaps, only the ends of lines part the changes.
    is_line_by_line: bool,
    open: Vec<Item<'a>>,
    /// Where the words of the last paragraph outside any item began.
    prose_indent: Option<usize>,
}

pub fn write(lines: &[Line], paragraphs: Paragraphs, out: &mut Lines) {
    let runs = lines.split(|line| !line.has_words());
    let is_one_run = runs.filter(|run| !run.is_empty()).count() == 1;
    let mut writer = Writer {
        out,
        paragraphs,
        is_line_by_line: paragraphs == Paragraphs::Changes && is_one_run,
        open: Vec::new(),
        prose_indent: None,
    };
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        at += match line.has_words() {
            true => writer.block(&lines[at..]),
            false => 1,
        };
    }
}

impl<'a> Writer<'a> {
    /// Writes the block that `lines` start with, and tells how many it took.
    fn block(&mut self, lines: &'a [Line]) -> usize {
        let first = &lines[0];
        self.close_items(first);
        if let Some(length) = fenced(lines) {
            write_code(&lines[1..length - 1], &self.margin(), self.out);
            return length;
        }
        let text_indent = self.open.last().map(|item| item.text_indent);
        let around = text_indent.or(self.prose_indent);
        let is_set_in = around.is_some_and(|around| first.indent >= around + 2);
        if is_set_in && first.bullet().is_none() && is_code(first) {
            let is_inside = |line: &&Line| line.has_words() && line.indent >= first.indent;
            let length = lines.iter().take_while(is_inside).count();
            write_code(&lines[..length], &self.margin(), self.out);
            return length;
        }

        let (mark, words) = first.bullet().unwrap_or(("", &first.text));
        let text_indent = first.indent + first.text.len() - words.len();
        let pairs = lines.windows(2);
        let more = pairs.take_while(|pair| self.continues(first, text_indent, &pair[0], &pair[1]));
        let length = 1 + more.count();
        let mut text = words.to_owned();
        for line in &lines[1..length] {
            text.extend([" ", &line.text]);
        }

        let mut lead = self.margin();
        let is_change = self.open.is_empty() && self.paragraphs == Paragraphs::Changes;
        if !mark.is_empty() || is_change {
            self.open.truncate(DEEPEST);
            lead = self.margin();
            lead.extend([if is_number(mark) { mark } else { "-" }, " "]);
            self.open.push(Item {
                indent: first.indent,
                mark,
                text_indent,
                margin: " ".repeat(lead.len()),
            });
        } else if self.open.is_empty() {
            self.prose_indent = Some(first.indent);
        }
        if !text.is_empty() {
            self.out.push(first.number, "");
            let line = lead + &inline::paragraph(text.trim_start());
            self.out.push(first.number, &line);
        }
        length
    }

    fn close_items(&mut self, line: &Line) {
        while self.open.pop_if(|item| !item.holds(line)).is_some() {}
    }

    fn margin(&self) -> String {
        let innermost = self.open.last();
        innermost.map_or(String::new(), |item| item.margin.clone())
    }

    /// Whether `line` goes on with the paragraph that `first` began.
    fn continues(&self, first: &Line, text_indent: usize, above: &Line, line: &Line) -> bool {
        if !line.has_words() || line.text.starts_with("```") {
            return false;
        }
        if first.has_ticket() && line.indent <= first.indent {
            // More tickets than fit on one line.
            return above.has_ticket() && above.text.ends_with(" ..");
        }
        if let Some((mark, _)) = line.bullet() {
            // A wrapped sentence may put "2." or "o" at the start of a line.
            let may_be_word =
                mark.starts_with(char::is_alphanumeric) || mark == "--" || line.has_ticket();
            let is_full = above.indent + above.text.len() >= NARROWEST_PAGE;
            let is_mid_sentence = is_full && above.text.ends_with(char::is_alphanumeric);
            return may_be_word && is_mid_sentence && line.indent == text_indent;
        }
        if line.indent < first.indent && first.bullet().is_some() {
            return false;
        }
        let is_announced = above.text.ends_with(':') || line.text.starts_with("$ ");
        if is_announced && line.indent >= text_indent.max(above.indent) + 2 && is_code(line) {
            return false;
        }
        let first_word = line.text.split(' ').next().unwrap_or_default();
        let would_have_fit = above.indent + above.text.len() + first_word.len() < NARROWEST_PAGE;
        let is_new_sentence = line.text.starts_with(char::is_uppercase)
            && (would_have_fit || above.indent > line.indent);
        let is_tagged = |line: &Line| pattern!(r"^[A-Za-z/-]+ *: ").is_match(&line.text);
        let starts_change = is_new_sentence || (is_tagged(first) && is_tagged(line));
        !(self.is_line_by_line && line.indent <= first.indent && starts_change)
    }
}

fn is_number(mark: &str) -> bool {
    mark.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether an indented line is a sample or a row of a table, and not a sentence.
fn is_code(line: &Line) -> bool {
    let sign = pattern!(r"^[$#%>] |[{};\\]$|[^ .]   +[^ ]| [=|] ");
    let is_word = |token: &&str| pattern!(r"^[(\x22']?\pL[\pL']*[)\x22'.,:;]*$").is_match(token);
    let tokens = line.text.split_whitespace();
    let (all, words) = (tokens.clone().count(), tokens.filter(is_word).count());
    !line.text.starts_with("http") && (sign.is_match(&line.text) || words * 3 <= all * 2)
}

/// How many lines a sample between two lines of backticks takes, with those.
fn fenced(lines: &[Line]) -> Option<usize> {
    let is_fence = |line: &Line| line.text.starts_with("```") && !line.text[3..].contains('`');
    let (first, rest) = lines.split_first()?;
    is_fence(first).then(|| rest.iter().position(is_fence).map(|at| at + 2))?
}

pub fn write_code(lines: &[Line], margin: &str, out: &mut Lines) {
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else {
        return;
    };
    let written = || lines.iter().filter(|line| !line.is_blank());
    let least = written().map(|line| line.indent).min().unwrap_or(0);
    let ticks = |line: &Line| line.text.matches('`').count();
    let fence = "`".repeat(written().map(ticks).max().unwrap_or(0).max(2) + 1);
    out.push(first.number, "");
    out.push(first.number, &format!("{margin}{fence}"));
    for line in lines {
        let indent = " ".repeat(line.indent.saturating_sub(least));
        out.push(line.number, &format!("{margin}{indent}{}", line.text));
    }
    out.push(last.number, &format!("{margin}{fence}"));
}
