//! Everything that a build reads, in memory.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use crate::config::Config;
use crate::read::Document;
use crate::source::SourceFile;

#[derive(Default)]
pub struct Inputs {
    pub config: Config,
    /// Sorted by path.
    pub documents: Vec<Arc<Document>>,
    /// Whether some file could not be read, so that releases may be missing.
    pub lacks_documents: bool,
    /// The images that documents name, by location.
    pub images: HashMap<PathBuf, Arc<[u8]>>,
    pub theme: ThemeFiles,
    /// The folder that `site.toml` is, or would be, in.
    pub site_folder: PathBuf,
    /// The folder that `repository` stands for.
    pub repository_root: PathBuf,
    /// Where the documents were looked for, in words.
    pub searched: String,
}

/// A site's own templates and static files, by their path in their folder.
#[derive(Default)]
pub struct ThemeFiles {
    pub templates: BTreeMap<String, Arc<SourceFile>>,
    pub statics: BTreeMap<String, Arc<[u8]>>,
}
