//! Text that is valid YAML, but loses words because they are read as a tag, anchor or comment.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use serde_saphyr::granit_parser::{ScalarStyle, Scanner, StrInput, TokenType};

use super::shifted;
use crate::diagnostic::{Diagnostic, Report};
use crate::source::Origin;
use crate::text::pattern;

/// For the start of each unquoted text that follows a word such as `!important`, that word's start.
pub type FirstWords = HashMap<usize, usize>;

type Token<'a> = (Range<usize>, TokenType<'a>);

/// Finds the words to put back, and reports those whose meaning is in doubt.
pub fn find(source: &Origin, report: &mut Report) -> FirstWords {
    let mut first_words = FirstWords::new();
    let suspect = pattern!(r"(?m)(?:^ *|[:,?-][ \t]+|[\[{,])[!&]|[:-] +#[^\s#]");
    if !suspect.is_match(&source.file.text[source.span.clone()]) {
        return first_words;
    }
    let text = &source.file.text;
    let tokens = tokens(source);
    let aliases: HashSet<&str> = tokens.iter().filter_map(alias).collect();
    for pair in tokens.windows(2) {
        let [(span, token), (next_span, next)] = pair else {
            continue;
        };
        let gap = text.get(span.end..next_span.start).unwrap_or("\n");
        let is_plain = matches!(
            next,
            TokenType::Scalar {
                style: ScalarStyle::Plain { .. },
                ..
            }
        );
        let is_beside = !gap.contains('\n');
        let word = text.get(span.clone()).unwrap_or_default();
        let mut warn = |role: &str| {
            let message = format!("YAML reads `{word}` as {role}, so it is left out of the text");
            let problem = Diagnostic::warning(message).at(source.file.at(span.clone()));
            report.push(problem.hint("put the text in quotes"));
        };
        match token {
            TokenType::Tag { .. } if is_standard_tag(word) => {}
            TokenType::Tag { .. } if is_plain && is_beside => {
                first_words.insert(next_span.start, span.start);
            }
            TokenType::Tag { .. } => warn("a tag"),
            TokenType::Anchor { name, .. } if !aliases.contains(&**name) => {
                // An anchor on a number, a date or a whole block cannot be a sentence's first word.
                let rest = text.get(next_span.start..).unwrap_or_default();
                let is_number = rest.starts_with(|c: char| c.is_ascii_digit())
                    && !text[next_span.clone()].contains(' ');
                let is_alone = matches!(next, TokenType::Key { .. } | TokenType::BlockEnd { .. });
                let is_tagged = rest.starts_with('!') && !rest.starts_with("!!");
                if (is_plain && !is_number) || is_alone || is_tagged {
                    warn("an anchor");
                }
            }
            _ => {}
        }
    }
    report.extend(whole_values(source, &tokens));
    first_words
}

/// Reports a comment such as `#12 is fixed` that stands in the place of a value.
fn whole_values(source: &Origin, tokens: &[Token<'_>]) -> Report {
    let is_scalar = |(_, token): &&Token<'_>| matches!(token, TokenType::Scalar { .. });
    let scalars: Vec<_> = tokens
        .iter()
        .filter(is_scalar)
        .map(|(span, _)| span)
        .collect();
    let is_text = |at: usize| {
        let next = scalars.get(scalars.partition_point(|span| span.end <= at));
        next.is_some_and(|span| span.contains(&at))
    };
    let text = &source.file.text[source.span.clone()];
    let lines = pattern!(r"(?m)^( *)(?:- +|\w+: +)+(#)([^\s#]).*").captures_iter(text);
    let lost = lines.filter_map(|line| {
        let at = source.span.start + line.get(2)?.start();
        // The value may stand on the lines below a real comment.
        let below = text[line.get_match().end()..].trim_start_matches('\n');
        let rest = below.strip_prefix(&line[1]).unwrap_or_default();
        let is_item = line[0].trim_start().starts_with('-');
        let has_value = rest.starts_with(' ') || (!is_item && rest.starts_with('-'));
        let is_number = line[3].starts_with(|c: char| c.is_ascii_digit());
        (!is_text(at) && (is_number || !has_value)).then(|| comment(source, at))
    });
    lost.collect()
}

/// Reports a comment that seems to be the rest of the unquoted text before it.
pub fn cut_short(source: &Origin, span: Range<usize>) -> Option<Diagnostic> {
    let written = source.file.text.get(span.clone())?;
    let rest = source.file.text.get(span.end..)?;
    let may_follow = rest.starts_with([' ', '\t']) || rest.starts_with("\n ");
    if !may_follow || written.ends_with(['"', '\'', '\n']) {
        return None;
    }
    // After a single word, or after two spaces, `# ` is how comments are written.
    let is_cut = pattern!(r"^(?:\n? +#[0-9]|[ \t]#[^\s#])").is_match(rest)
        || (written.contains(' ') && rest.starts_with(" #"));
    is_cut.then(|| comment(source, span.end))
}

/// At the first `#` from an offset on.
fn comment(source: &Origin, from: usize) -> Diagnostic {
    let at = from + source.file.text[from..].find('#').unwrap_or_default();
    Diagnostic::warning("YAML reads the rest of this line, from `#`, as a comment")
        .at(source.file.at(at..at + 1))
        .hint("put the text in quotes, or a real comment on a line of its own")
}

fn tokens(source: &Origin) -> Vec<Token<'_>> {
    let scanner = Scanner::new(StrInput::new(&source.file.text[source.span.clone()]));
    let placed = scanner.map_while(Result::ok).filter_map(|token| {
        let (span, token) = token.into_parts();
        Some((shifted(span.byte_range()?, source.span.start), token))
    });
    // Comments are tokens too, and the only ones that start with `#`.
    let is_comment = |span: &Range<usize>| {
        let written = source.file.text.get(span.clone()).unwrap_or_default();
        written.starts_with('#')
    };
    placed.filter(|(span, _)| !is_comment(span)).collect()
}

fn alias<'a>((_, token): &'a Token<'_>) -> Option<&'a str> {
    match token {
        TokenType::Alias { name, .. } => Some(name),
        _ => None,
    }
}

fn is_standard_tag(word: &str) -> bool {
    let names = "str int float bool null map seq set omap pairs binary timestamp merge";
    let name = word.strip_prefix("!!").unwrap_or_default();
    word.starts_with("!<") || names.split(' ').any(|known| known == name)
}
