//! What the first line or two of a block say about its kind.

use crate::read::formats::indented::Line;
use crate::text::pattern;

pub struct Title<'a> {
    pub line: Line<'a>,
    /// Its mark, and whether that stands above it too.
    pub style: (char, bool),
    pub length: usize,
}

pub fn title<'a>(lines: &[Line<'a>]) -> Option<Title<'a>> {
    let (first, second) = (*lines.first()?, *lines.get(1)?);
    if let Some(mark) = adornment(first.text) {
        let is_closed = adornment(lines.get(2)?.text) == Some(mark);
        let has_words = !second.is_blank() && adornment(second.text).is_none();
        return (is_closed && has_words).then_some(Title {
            line: second,
            style: (mark, true),
            length: 3,
        });
    }
    let mark = adornment(second.text)?;
    // An underline that is too short is a common slip.
    let is_long_enough = second.text.len() >= first.text.chars().count().min(3);
    let is_other_block =
        first.is_blank() || is_explicit(first.text) || bullet(first.text).is_some();
    (is_long_enough && first.indent == second.indent && !is_other_block).then_some(Title {
        line: first,
        style: (mark, false),
        length: 2,
    })
}

/// The mark that a whole line repeats.
pub fn adornment(text: &str) -> Option<char> {
    let mark = text.chars().next().filter(char::is_ascii_punctuation)?;
    let is_other = text.len() == 1 || ["::", "..", "..."].contains(&text);
    (!is_other && text.chars().all(|c| c == mark)).then_some(mark)
}

/// Whether a line opens a directive, a target, a footnote or a comment.
pub fn is_explicit(text: &str) -> bool {
    text == ".." || text.starts_with(".. ") || text.starts_with("..\t") || is_short_target(text)
}

fn is_short_target(text: &str) -> bool {
    text.starts_with("__ ")
}

/// The length of the bullet that a line starts with.
pub fn bullet(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(['-', '*', '+', '•', '‣', '⁃'])?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| text.len() - rest.len())
}

/// The length of the enumerator that the lines start with, and its number.
pub fn enumerator(lines: &[Line]) -> Option<(usize, usize)> {
    let form = pattern!(r"^\(?([0-9]{1,3}|#|[a-zA-Z]|[ivx]{2,4})[.)]\s");
    let first = lines.first()?;
    let found = form.captures(first.text)?;
    // "A. Smith wrote" goes on at the margin, which no item does.
    let runs_on = lines.get(1).is_some_and(|next| {
        !next.is_blank() && next.indent == first.indent && !form.is_match(next.text)
    });
    (!runs_on).then(|| (found[0].len(), found[1].parse().unwrap_or(1)))
}

/// A field's name, and the length of its marker.
pub fn field(text: &str) -> Option<(&str, usize)> {
    let found = pattern!(r"^:([^:`\s][^:`]*):(?:\s|$)").captures(text)?;
    Some((found.get(1)?.as_str(), found[0].len()))
}

/// A directive's name, and the length of its marker.
pub fn directive(text: &str) -> Option<(&str, usize)> {
    let found = pattern!(r"^\.\.\s+(\w+(?:[-.:+]\w+)*) ?::(?:\s|$)").captures(text)?;
    Some((found.get(1)?.as_str(), found[0].len()))
}

/// Splits `text <target>`. Both are trimmed, and the text may be empty.
pub fn titled(content: &str) -> Option<(&str, &str)> {
    let (text, target) = content.strip_suffix('>')?.rsplit_once('<')?;
    let is_apart = text.is_empty() || text.ends_with(char::is_whitespace);
    is_apart.then(|| (text.trim(), target.trim()))
}
