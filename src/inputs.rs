//! Everything that a build reads, in memory.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::config::Config;
use crate::routes::decoded;
use crate::source::{Origin, SourceFile};

#[derive(Default)]
pub struct Inputs {
    pub config: Config,
    /// Sorted by path.
    pub documents: Vec<Document>,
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

#[derive(Clone)]
pub struct Document {
    pub file: Arc<SourceFile>,
    pub format: Format,
    /// The channel whose own `content` it is under.
    pub channel: Option<String>,
    /// Its place under the content, with `/` between folders and no extension.
    pub path: String,
    /// Its absolute path, which relative links start from.
    pub location: PathBuf,
}

impl Document {
    pub fn whole(&self) -> Origin {
        self.file.at(0..self.file.text.len())
    }

    /// The location that a relative link leads to.
    pub fn resolve(&self, link: &str) -> PathBuf {
        normalized(&self.location.with_file_name("").join(decoded(link).replace('\\', "/")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Yaml,
    Toml,
    Markdown,
    Mdx,
    Pasted,
}

impl Format {
    /// The format that a file's name tells, and the name without its extension.
    pub fn of(file_name: &str) -> Option<(Self, &str)> {
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let format = match extension.to_lowercase().as_str() {
            "json" => Self::Json,
            "yaml" | "yml" => Self::Yaml,
            "toml" => Self::Toml,
            "md" | "markdown" => Self::Markdown,
            "mdx" => Self::Mdx,
            "txt" | "" if changelog_rank(stem).is_some() => Self::Markdown,
            "txt" => Self::Pasted,
            _ => return None,
        };
        Some((format, stem))
    }

    pub fn is_markdown(self) -> bool {
        matches!(self, Self::Markdown | Self::Mdx)
    }
}

/// Whether a name is one that changelogs go by; the lower, the more likely.
pub fn changelog_rank(stem: &str) -> Option<usize> {
    ["changelog", "changes", "history", "news"].iter().position(|name| stem.eq_ignore_ascii_case(name))
}

pub const IMAGE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif"];

pub fn is_image(location: &Path) -> bool {
    location.extension().is_some_and(|own| IMAGE_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// An absolute path without `.` and `..`.
pub fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(result.pop()),
            _ => result.push(part),
        }
    }
    result
}

/// A relative path with `/` between its parts, on any system.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
