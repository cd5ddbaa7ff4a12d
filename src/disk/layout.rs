//! Where a site's sources are.

use std::fs;
use std::path::{Path, PathBuf};

use super::failure;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Report};
use crate::paths;
use crate::read::Format;
use crate::read::naming::changelog_rank;

pub const CONTENT: &str = "content";
pub const OUTPUT: &str = "public";

/// The paths that a site is read from, or would be if they existed. All are absolute.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footprint {
    /// Content, templates and static files: each a folder with all that is in it, or one file.
    pub roots: Vec<PathBuf>,
    pub config: Option<PathBuf>,
    pub images: Vec<PathBuf>,
    /// The folder in which a changelog is looked for by its name.
    pub searched_folder: Option<PathBuf>,
    /// As the user would type it.
    pub default_output: PathBuf,
}

impl Footprint {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.roots.iter().chain(&self.config).chain(&self.images)
    }
}

/// What `SOURCE` names.
pub struct Layout {
    /// Absolute, with links resolved.
    pub folder: PathBuf,
    /// The same folder as it was typed, for messages.
    typed_folder: PathBuf,
    pub lone_file: Option<PathBuf>,
}

/// A folder of documents, or one document.
pub struct Root {
    pub location: PathBuf,
    pub channel: Option<String>,
}

impl Layout {
    pub fn of(source: &Path) -> Result<Self, Diagnostic> {
        let is_folder = fs::metadata(source)
            .map_err(|error| failure("read", source, &error))?
            .is_dir();
        let typed_folder = if is_folder {
            source
        } else {
            source.parent().unwrap_or(source)
        };
        let folder = fs::canonicalize(Path::new(".").join(typed_folder))
            .map_err(|error| failure("read", source, &error))?;
        let name = source
            .file_name()
            .filter(|name| !is_folder && *name != Config::FILE_NAME);
        let typed_folder = typed_folder
            .strip_prefix(".")
            .unwrap_or(typed_folder)
            .to_owned();
        Ok(Self {
            lone_file: name.map(|name| folder.join(name)),
            folder,
            typed_folder,
        })
    }

    /// A path as the user would type it.
    pub fn shown(&self, location: &Path) -> PathBuf {
        let shared = self
            .folder
            .ancestors()
            .enumerate()
            .find_map(|(ups, above)| Some((ups, location.strip_prefix(above).ok()?)));
        match shared {
            Some((ups, rest)) => self
                .typed_folder
                .iter()
                .chain(std::iter::repeat_n("..".as_ref(), ups))
                .chain(rest)
                .collect(),
            None => location.to_owned(),
        }
    }

    pub fn config_file(&self) -> Option<PathBuf> {
        self.lone_file
            .is_none()
            .then(|| self.folder.join(Config::FILE_NAME))
    }

    /// Where `build` writes by default, as the user would type it.
    pub fn default_output(&self) -> PathBuf {
        if self.lone_file.is_some() {
            OUTPUT.into()
        } else {
            self.typed_folder.join(OUTPUT)
        }
    }

    pub fn is_output(&self, location: &Path) -> bool {
        location.ends_with(OUTPUT) && location.parent() == Some(&self.folder)
    }

    /// Elsewhere, `templates/` and `static/` belong to the application whose changelog this is.
    pub fn has_theme(&self) -> bool {
        self.config_file()
            .is_some_and(|config| config.exists() || self.folder.join(CONTENT).is_dir())
    }

    /// The nearest folder that is a Git checkout, or else the one that holds the site and all its content.
    pub fn repository_root(&self, roots: &[Root]) -> PathBuf {
        let checkout = self
            .folder
            .ancestors()
            .find(|folder| folder.join(".git").exists());
        let common = || {
            self.folder
                .ancestors()
                .find(|folder| roots.iter().all(|root| root.location.starts_with(folder)))
        };
        checkout.or_else(common).unwrap_or(&self.folder).to_owned()
    }

    /// The places that hold documents. Each one, found or not, is added to `footprint`.
    pub fn roots(
        &self,
        config: &Config,
        footprint: &mut Footprint,
        report: &mut Report,
    ) -> Vec<Root> {
        let mut roots = Vec::new();
        let channels = config
            .channels
            .iter()
            .filter_map(|(name, channel)| Some((Some(name), channel.value.content.as_ref()?)));
        for (channel, path) in config
            .content
            .iter()
            .map(|path| (None, path))
            .chain(channels)
        {
            let location = paths::resolve(&self.folder, &path.value);
            footprint.roots.push(location.clone());
            match fs::metadata(&location) {
                Ok(_) => roots.push(Root {
                    location,
                    channel: channel.cloned(),
                }),
                Err(error) => report.push(
                    failure("read", &self.shown(&location), &error)
                        .at(config.origin_of(path))
                        .hint("the path starts from the folder of site.toml"),
                ),
            }
        }
        if config.content.is_none() {
            let content = self.folder.join(CONTENT);
            let found = self
                .lone_file
                .clone()
                .or_else(|| content.is_dir().then(|| content.clone()))
                .or_else(|| find_changelog(&self.folder));
            footprint.roots.extend(
                found
                    .clone()
                    .into_iter()
                    .chain(self.lone_file.is_none().then_some(content)),
            );
            footprint.searched_folder = self.lone_file.is_none().then(|| self.folder.clone());
            let unclaimed =
                found.filter(|location| roots.iter().all(|root| root.location != *location));
            roots.splice(
                0..0,
                unclaimed.map(|location| Root {
                    location,
                    channel: None,
                }),
            );
        }
        roots
    }

    /// Where releases were looked for, in words.
    pub fn searched(&self, roots: &[Root]) -> String {
        if roots.is_empty() {
            let folder = if self.typed_folder.as_os_str().is_empty() {
                "this folder".to_owned()
            } else {
                self.typed_folder.display().to_string()
            };
            return format!(
                "{folder}, which has no content/ and no CHANGELOG.md, CHANGES, HISTORY or NEWS"
            );
        }
        roots
            .iter()
            .map(|root| self.shown(&root.location).display().to_string())
            .collect::<Vec<_>>()
            .join(" or ")
    }
}

/// The changelog that lies directly in a folder.
pub fn find_changelog(folder: &Path) -> Option<PathBuf> {
    let candidates = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let (_, stem) = Format::of(&name).filter(|(format, _)| format.is_markup())?;
        let rank = (changelog_rank(stem)?, !name.to_lowercase().ends_with(".md"));
        entry.path().is_file().then(|| (rank, entry.path()))
    });
    candidates.min().map(|(_, path)| path)
}
