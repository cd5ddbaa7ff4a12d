//! Keeps each footnote with the pieces that use it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use crate::limits::Allowance;
use crate::markup::{self, Edit};
use crate::text::append_block;

pub struct Footnotes<'a> {
    text: &'a str,
    /// In the order of the text.
    uses: Vec<(usize, String)>,
    definitions: HashMap<String, Range<usize>>,
    /// They take each definition that is used out of its place.
    removals: Vec<Edit>,
    pub allowance: Allowance,
}

impl<'a> Footnotes<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut uses, mut definitions) = (Vec::new(), HashMap::new());
        for (event, range) in markup::parse(text).into_offset_iter() {
            match event {
                Event::FootnoteReference(label) => uses.push((range.start, label.to_lowercase())),
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    definitions.entry(label.to_lowercase()).or_insert(range);
                }
                _ => {}
            }
        }
        let used: HashSet<&String> = uses.iter().map(|(_, label)| label).collect();
        definitions.retain(|label, _| used.contains(label));
        let removals = definitions.values().map(|range| Edit {
            range: range.clone(),
            text: String::new(),
        });
        let mut removals: Vec<Edit> = removals.collect();
        removals.sort_by_key(|edit| edit.range.start);
        Self {
            text,
            uses,
            definitions,
            removals,
            allowance: Allowance::for_text(text),
        }
    }

    /// A stretch of the text, followed by its own footnotes and no others.
    pub fn cut(&self, range: Range<usize>) -> String {
        let stretch = markup::edited(self.text, range.clone(), &self.removals);
        let mut piece = stretch.trim_end().to_owned();
        let first = self.uses.partition_point(|(at, _)| *at < range.start);
        let inside = self.uses[first..].iter().take_while(|it| it.0 < range.end);
        let mut seen = HashSet::new();
        for (_, label) in inside.filter(|(_, label)| seen.insert(label)) {
            if let Some(definition) = self.definitions.get(label)
                && self.allowance.covers(definition.len(), 1)
            {
                append_block(&mut piece, self.text[definition.clone()].trim());
            }
        }
        piece
    }
}
