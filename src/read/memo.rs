//! What each document held at the last load, so that a preview parses only those that a save changed.

use std::collections::HashMap;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::diagnostic::Report;
use crate::inputs::{Document, Inputs};
use crate::read::entry::{Contents, ContentsOf};

#[derive(Default)]
pub struct Memo {
    /// The text of `site.toml`, which bears on how every document is read.
    config: String,
    by_location: HashMap<PathBuf, (Document, ContentsOf<()>, Report)>,
}

impl Memo {
    /// The same as calling `read` on each document.
    pub fn read_all<'a>(
        &mut self,
        inputs: &'a Inputs,
        read: impl Fn(&'a Document) -> (Contents<'a>, Report) + Sync,
    ) -> Vec<(Contents<'a>, Report)> {
        let mut known = std::mem::take(&mut self.by_location);
        if self.config != inputs.config.file.text {
            self.config.clone_from(&inputs.config.file.text);
            known.clear();
        }
        let earlier: Vec<_> = inputs.documents.iter().map(|document| known.remove(&document.location)).collect();
        let results = inputs.documents.par_iter().zip(earlier).map(|(document, earlier)| {
            let kept = earlier.filter(|(before, ..)| is_unchanged(before, document)).unwrap_or_else(|| {
                let (contents, report) = read(document);
                (document.clone(), contents.with_document(()), report)
            });
            ((kept.1.with_document(document), kept.2.clone()), (document.location.clone(), kept))
        });
        let all;
        (all, self.by_location) = results.unzip();
        all
    }
}

fn is_unchanged(before: &Document, now: &Document) -> bool {
    (&before.channel, &before.path, &before.file.text) == (&now.channel, &now.path, &now.file.text)
}
