//! What each document held at the last load, so that a preview parses only what a save changed.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Document, Labels, Outcome};

#[derive(Default)]
pub struct Memo {
    /// They bear on how every document is read.
    labels: Labels,
    by_location: HashMap<PathBuf, Outcome>,
}

impl Memo {
    /// The same as [`super::all`].
    pub fn read_all(&mut self, documents: &[Arc<Document>], labels: &Labels) -> Vec<Outcome> {
        let mut known = std::mem::take(&mut self.by_location);
        if self.labels != *labels {
            self.labels = labels.clone();
            known.clear();
        }
        let earlier: Vec<_> = documents
            .iter()
            .map(|document| known.remove(&document.location))
            .collect();
        let results = documents
            .par_iter()
            .zip(earlier)
            .map(|(document, earlier)| {
                let current = earlier.filter(|outcome| is_unchanged(&outcome.document, document));
                let outcome = current.unwrap_or_else(|| super::one(document, labels));
                (outcome.clone(), (document.location.clone(), outcome))
            });
        let all;
        (all, self.by_location) = results.unzip();
        all
    }
}

fn is_unchanged(before: &Document, now: &Document) -> bool {
    before.standing == now.standing
        && before.channel == now.channel
        && before.path == now.path
        && before.file.text == now.file.text
}
