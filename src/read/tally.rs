//! Counts the releases of all documents as they are read, so that reading stops at the limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Document, Outcome};
use crate::limits::{RELEASES, too_many_releases};

#[derive(Default)]
pub struct Tally(AtomicUsize);

impl Tally {
    /// `None` once there are too many.
    pub fn admit(&self, outcome: Outcome) -> Option<Outcome> {
        let drafts = outcome.contents.iter().flat_map(|it| &it.drafts);
        let count = drafts.filter(|it| !it.identity.is_upcoming()).count();
        let total = self.0.fetch_add(count, Ordering::Relaxed) + count;
        (total <= RELEASES).then_some(outcome)
    }
}

/// What stands for the outcomes of documents that hold too many.
pub fn refusal(documents: &[Arc<Document>]) -> Vec<Outcome> {
    let outcome = documents.first().map(|document| Outcome {
        document: document.clone(),
        contents: None,
        report: vec![too_many_releases()],
    });
    Vec::from_iter(outcome)
}
