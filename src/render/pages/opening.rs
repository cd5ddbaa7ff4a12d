//! What stands in a list for a release that has no summary.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use crate::markup::plain;
use crate::model::{Changelog, Part, Release};
use crate::text::sentences;

const LONGEST_OPENING: usize = 800;
/// A sentence in the opening of so many releases tells nothing of any.
const MANY: usize = 3;

/// In how many openings each sentence stands.
#[derive(Default)]
pub struct Openings(OnceLock<HashMap<String, usize>>);

impl Openings {
    /// The opening paragraph, without boilerplate at its ends and without a lead-in to what
    /// follows it.
    pub fn of<'a>(&self, changelog: &Changelog, release: &'a Release) -> &'a str {
        let paragraph = first_paragraph(release);
        let counts = self.0.get_or_init(|| count(changelog));
        let is_empty_talk = |sentence: &&&str| {
            let words = wording(sentence, release);
            words.ends_with([':', '：']) || counts.get(&words).is_some_and(|&it| it >= MANY)
        };
        let all = Vec::from_iter(sentences(paragraph));
        let head = all.iter().take_while(is_empty_talk);
        let tail = all.iter().rev().take_while(is_empty_talk);
        let start: usize = head.map(|it| it.len()).sum();
        let end = paragraph.len() - tail.map(|it| it.len()).sum::<usize>();
        let kept = paragraph.get(start..end).unwrap_or_default().trim_end();
        // A cut through a link or an emphasis would leave its marks showing.
        let is_whole = kept.len() == paragraph.len() || plain(paragraph).contains(&plain(kept));
        if is_whole { kept } else { "" }
    }
}

fn count(changelog: &Changelog) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for release in &changelog.releases {
        let own = sentences(first_paragraph(release)).map(|it| wording(it, release));
        for sentence in own.collect::<HashSet<_>>() {
            *counts.entry(sentence).or_default() += 1;
        }
    }
    counts
}

/// A sentence's words less its release's own number, which is all that differs in "1.2 is out."
fn wording(sentence: &str, release: &Release) -> String {
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let own = digits(&release.id);
    let text = plain(sentence);
    let is_own = |word: &str| !own.is_empty() && !word.ends_with(':') && digits(word) == own;
    Vec::from_iter(text.split(' ').filter(|word| !is_own(word))).join(" ")
}

/// The paragraph that the author opens with, unless it is no more than a link.
fn first_paragraph(release: &Release) -> &str {
    let first = release
        .outline
        .iter()
        .find(|part| !matches!(part, Part::Heading { .. }));
    let Some(Part::Note(index)) = first else {
        return "";
    };
    let paragraph = release.notes[*index]
        .body
        .split("\n\n")
        .next()
        .unwrap_or_default();
    let is_link =
        crate::text::pattern!(r"^(?:\*\*[^*]*\*\*:? )?(?:\[[^\]]*\]\([^)]*\)|https?://\S+)$")
            .is_match(paragraph);
    let is_prose = !paragraph.starts_with(['|', '<', '-', '!']) && !paragraph.starts_with("```");
    if is_prose && !is_link && paragraph.len() <= LONGEST_OPENING {
        paragraph
    } else {
        ""
    }
}
