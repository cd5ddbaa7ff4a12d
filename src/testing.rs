//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::diagnostic::Report;
use crate::inputs::{Document, Format, Inputs};
use crate::load::{self, Drafts};
use crate::model::Changelog;
use crate::source::SourceFile;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A site whose content is these files.
pub fn inputs(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Inputs {
    let documents = files.iter().map(|(name, text)| {
        let name = name.as_ref();
        let (format, path) = Format::of(name).unwrap();
        let location = std::path::Path::new("/site/content").join(name);
        Document { file: SourceFile::new(name, text.as_ref()), format, channel: None, path: path.to_owned(), location }
    });
    Inputs { documents: documents.collect(), ..Inputs::default() }
}

pub fn load(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> (Changelog, Report) {
    let (inputs, mut report) = (inputs(files), Report::new());
    (load::changelog(&inputs, &inputs.config.routes(), Drafts::Leave, &mut report), report)
}
