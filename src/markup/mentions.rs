//! Links what a forge links: `#12`, `owner/name#12`, `!12`, commit hashes and `@name`.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Edit, edited, lookalikes, parse};
use crate::text::{has_any, pattern};

#[derive(Clone, Copy)]
pub struct Mention<'a> {
    /// The `owner/name` of another repository.
    pub repository: Option<&'a str>,
    pub subject: Subject<'a>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Issue(&'a str),
    MergeRequest(&'a str),
    Commit(&'a str),
    User(&'a str),
}

/// A mention for which `url` gives no address stays text.
pub fn link_mentions(text: &str, url: impl Fn(Mention<'_>) -> Option<String>) -> Cow<'_, str> {
    if !has_any(text, b"#!@") && !has_hex_run(text) {
        return text.into();
    }
    // The character before it rules out `&#38;`, `page/#2`, `[#3](...)` and e-mail addresses.
    let candidate = pattern!(
        r"(?x) (?: ^ | [\s(,;*_] ) \\?\#[1-9][0-9]{0,6} (?-u:\b)
        | (?: ^ | [\s(,;*] )
        (?: ![1-9][0-9]{0,6}
          | \[?@[A-Za-z0-9] (?: [A-Za-z0-9_.-]* [A-Za-z0-9] )?
          | [A-Za-z0-9][A-Za-z0-9_.-]* (?: /[A-Za-z0-9_.-]+ )+
            (?: [\#!][1-9][0-9]{0,6} | @[0-9a-f]{7,40} )
          | [0-9a-f]{7,40}
        ) (?-u:\b)"
    );
    let links = candidate.find_iter(text).filter_map(|found| {
        let is_lead = |c: char| c.is_whitespace() || "(,;*_[".contains(c);
        let written = found.as_str().trim_start_matches(is_lead);
        let range = found.end() - written.len()..found.end();
        let label = written.trim_start_matches('\\');
        let address = url(mention(&text[..range.start], label, &text[range.end..])?)?;
        let text = format!("[{label}]({address})");
        Some(Edit { range, text })
    });
    let mut edits: Vec<Edit> = links.collect();
    if !edits.is_empty() {
        let prose = prose(text);
        edits.retain(|edit| {
            let around = prose.get(prose.partition_point(|range| range.end < edit.range.end));
            around.is_some_and(|range| range.start < edit.range.end)
        });
    }
    edited(text, 0..text.len(), &edits)
}

/// Whether seven hex digits stand in a row. Most bytes are never looked at.
fn has_hex_run(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let Some(window) = rest.first_chunk::<7>() {
        match window.iter().rposition(|byte| !byte.is_ascii_hexdigit()) {
            Some(other) => rest = &rest[other + 1..],
            None => return true,
        }
    }
    false
}

fn mention<'a>(before: &str, written: &'a str, after: &str) -> Option<Mention<'a>> {
    let mark = written.find(['#', '!', '@']);
    let (repository, name) = written.split_at(mark.unwrap_or(0));
    let repository = Some(repository).filter(|path| !path.is_empty());
    let is_own_issue = written.starts_with('#');
    if !is_own_issue && !is_whole_word(before, after) {
        return None;
    }
    if repository.is_some_and(lookalikes::is_file) {
        return None;
    }
    let subject = match name.split_at(1) {
        ("#", number) => Subject::Issue(number),
        ("!", number) => Subject::MergeRequest(number),
        ("@", hash) if repository.is_some() => {
            lookalikes::is_commit("", hash).then_some(Subject::Commit(hash))?
        }
        ("@", user) => lookalikes::is_person(before, after).then_some(Subject::User(user))?,
        _ => lookalikes::is_commit(before, name).then_some(Subject::Commit(name))?,
    };
    Some(Mention {
        repository,
        subject,
    })
}

/// Not a piece of an address, a path, a package's name or a call, nor the text of a link.
fn is_whole_word(before: &str, after: &str) -> bool {
    let before = before.trim_end_matches(['(', '[', '*', '_']);
    let goes_on = pattern!(r"^(?:[/@=(]|\]\(|[-.:][A-Za-z0-9])").is_match(after);
    !goes_on && (before.is_empty() || before.ends_with(char::is_whitespace))
}

/// The stretches of text that are in no link and no code.
fn prose(text: &str) -> Vec<Range<usize>> {
    let mut prose = Vec::new();
    let mut shielded = 0usize;
    for (event, range) in parse(text).into_offset_iter() {
        match event {
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_)) => shielded += 1,
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock) => {
                shielded = shielded.saturating_sub(1)
            }
            Event::InlineHtml(tag) if tag.starts_with("<a ") || &*tag == "<code>" => shielded += 1,
            Event::InlineHtml(tag) if matches!(&*tag, "</a>" | "</code>") => {
                shielded = shielded.saturating_sub(1)
            }
            Event::Text(_) if shielded == 0 => prose.push(range),
            _ => {}
        }
    }
    prose
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linked(text: &str) -> String {
        link_mentions(text, |_| Some("U".into())).into_owned()
    }

    #[test]
    fn each_kind_is_linked() {
        assert_eq!(
            linked("Ends #1, \\#2, !3 and a/b.js#4 (abc1234, a/b@1f2e3d4) by @ann and @bo-b."),
            "Ends [#1](U), [#2](U), [!3](U) and [a/b.js#4](U) ([abc1234](U), [a/b@1f2e3d4](U)) \
             by [@ann](U) and [@bo-b](U)."
        );
    }

    #[test]
    fn code_links_and_lookalikes_are_not() {
        for text in [
            "`by @ann abc1234 a/b#1` <code>by @ann</code>\n\n    by @ann",
            "[by @ann](x) [@ann](x) ![a abc1234 b](x)",
            "By ann@acme.test, by @ann@social.test",
            "From @acme/core, (@acme/core@1.0.0), by @cached(1)",
            "https://a.test/a/b#1 https://a.test/x_abc1234 https://a.test/(@ann)",
            "See docs/setup.md#2 and abc1234.js",
            "123e4567-e89b-12d3-a456-426614174000 #ff00aa80 0xabc1234",
        ] {
            assert_eq!(linked(text), text);
        }
    }
}
