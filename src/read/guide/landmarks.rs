//! The headings of a guide, with every name that a link may call them by.

use std::collections::HashMap;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::markup::{self, Anchors, anchor, plain};
use crate::text::pattern;

#[derive(Clone)]
pub struct Landmark {
    pub start: usize,
    /// What its words alone make of its id.
    pub anchor: String,
    /// Its id in the whole text, then the anchors that the author set at it or in its section.
    pub names: Vec<String>,
}

impl Landmark {
    /// For a heading that the text does not have.
    pub fn titled(words: &str) -> Self {
        Self {
            start: 0,
            anchor: anchor(words),
            names: vec![anchor(words)],
        }
    }
}

/// Adds the `{#id}` of each heading, which only the file's own text still has.
pub fn with_custom_ids(mut landmarks: Vec<Landmark>, source: &str) -> Vec<Landmark> {
    let mut ids: HashMap<String, Vec<String>> = HashMap::new();
    for found in pattern!(r"(?m)^(#+ .*?) \\?\{ ?#([^{}\s]+) ?\} *$").captures_iter(source) {
        let of_words = ids.entry(anchor(&plain(&found[1]))).or_default();
        of_words.push(found[2].to_lowercase());
    }
    for landmark in landmarks.iter_mut().rev() {
        let id = ids.get_mut(&landmark.anchor).and_then(Vec::pop);
        landmark.names.extend(id);
    }
    landmarks
}

pub fn landmarks(text: &str) -> Vec<Landmark> {
    let mut found: Vec<Landmark> = Vec::new();
    let mut ids = Anchors::default();
    // The words of the open heading.
    let mut words: Option<String> = None;
    // Anchors that no text has followed yet, so that they may be the next heading's.
    let mut waiting = Vec::new();
    for (event, range) in markup::parse(text).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { .. }) => words = Some(String::new()),
            Event::End(TagEnd::Heading(_)) => {
                let anchor = anchor(&words.take().unwrap_or_default());
                let mut names = vec![ids.unique(&anchor)];
                names.append(&mut waiting);
                found.push(Landmark {
                    start: range.start,
                    anchor,
                    names,
                });
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                let named = pattern!(r#"(?i)\s(?:id|name)\s?=\s?["']?([^\s"'<>]+)"#);
                waiting.extend(named.captures_iter(&html).map(|it| it[1].to_lowercase()));
            }
            Event::Text(shown) | Event::Code(shown) => match (&mut words, found.last_mut()) {
                (Some(words), _) => words.push_str(&shown),
                (None, Some(above)) => above.names.append(&mut waiting),
                (None, None) => waiting.clear(),
            },
            _ => {}
        }
    }
    found
}
