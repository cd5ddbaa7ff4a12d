//! Reads all of a site's sources into memory.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;

use super::layout::{Footprint, Layout, Root};
use super::{failure, images, walk};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Report, has_errors};
use crate::inputs::{Inputs, ThemeFiles};
use crate::limits::DOCUMENT_MIB;
use crate::paths::with_slashes;
use crate::read::naming::{changelog_rank, names_a_release};
use crate::read::{Document, Format};
use crate::source::SourceFile;

/// The inputs are `None` if not even the place of the releases could be told.
pub fn read(source: &Path, report: &mut Report) -> (Option<Inputs>, Footprint) {
    let mut footprint = Footprint::default();
    let layout = Layout::of(source).map_err(|problem| report.push(problem));
    let inputs = layout
        .ok()
        .and_then(|layout| read_site(&layout, &mut footprint, report));
    (inputs, footprint)
}

fn read_site(layout: &Layout, footprint: &mut Footprint, report: &mut Report) -> Option<Inputs> {
    footprint.config = layout.config_file();
    footprint.default_output = layout.default_output();
    let config = match layout
        .config_file()
        .filter(|location| location.symlink_metadata().is_ok())
    {
        Some(location) => Config::parse(
            read_text(layout, &location)
                .map_err(|problem| report.push(problem))
                .ok()?,
            report,
        )?,
        None => Config::default(),
    };
    let earlier_problems = report.len();
    let roots = layout.roots(&config, footprint, report);
    let repository_root = layout.repository_root(&roots);
    let reader = Reader {
        layout,
        boundary: &repository_root,
    };
    let mut documents = Vec::new();
    for root in &roots {
        let ignored = ignore_patterns(&config, root, report);
        // A channel's own content may lie inside the site's.
        let is_left_out = |location: &Path, is_folder: bool| {
            roots.iter().any(|other| other.location == location)
                || footprint.config.as_deref() == Some(location)
                || ignored.matched(location, is_folder).is_ignore()
        };
        documents.extend(
            reader
                .documents(root, is_left_out, report)
                .into_iter()
                .map(Arc::new),
        );
    }
    let lacks_documents = has_errors(&report[earlier_problems..]);
    let theme = if layout.has_theme() {
        reader.theme(footprint, report)
    } else {
        ThemeFiles::default()
    };
    let images = images::read(layout, &roots, &documents, footprint, report);
    let (site_folder, searched) = (layout.folder.clone(), layout.searched(&roots));
    Some(Inputs {
        config,
        documents,
        lacks_documents,
        images,
        theme,
        site_folder,
        repository_root,
        searched,
    })
}

/// A pattern may start from the content, or from the site's folder as in `content/drafts`.
fn ignore_patterns(config: &Config, root: &Root, report: &mut Report) -> Gitignore {
    let mut builder = GitignoreBuilder::new(&root.location);
    let own_name = format!(
        "{}/",
        root.location
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
    );
    for pattern in &config.ignore {
        let anchored = pattern
            .value
            .trim_start_matches('/')
            .strip_prefix(&own_name)
            .map(|rest| format!("/{rest}"));
        if let Err(error) = std::iter::once(&pattern.value)
            .chain(&anchored)
            .try_for_each(|line| builder.add_line(None, line).map(drop))
        {
            report.push(
                Diagnostic::error(error.to_string())
                    .at(config.origin_of(pattern))
                    .hint("write it as in a .gitignore file"),
            );
        }
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}

struct Reader<'a> {
    layout: &'a Layout,
    boundary: &'a Path,
}

impl Reader<'_> {
    fn documents(
        &self,
        root: &Root,
        is_left_out: impl Fn(&Path, bool) -> bool,
        report: &mut Report,
    ) -> Vec<Document> {
        let is_folder = root.location.is_dir();
        let wanted = |location: &Path, is_folder: bool| {
            let name = location.file_name().unwrap_or_default().to_string_lossy();
            !name.starts_with('.') && name != "node_modules" && !is_left_out(location, is_folder)
        };
        let locations = if is_folder {
            walk::files(self.layout, &root.location, self.boundary, wanted, report)
        } else {
            vec![root.location.clone()]
        };
        let results = locations.into_par_iter().filter_map(|location| {
            let name = with_slashes(if is_folder {
                location.strip_prefix(&root.location).ok()?
            } else {
                lone_name(&location)
            });
            let file_name = name.rsplit('/').next()?;
            let known = if is_folder {
                Format::of(file_name)
            } else {
                Format::of_named(file_name)
            };
            let Some((format, stem)) = known else {
                return unsupported(file_name, is_folder)
                    .map(|problem| Err(problem.in_file(self.layout.shown(&location).display())));
            };
            let path = name[..name.len() - file_name.len() + stem.len()].to_owned();
            Some(read_text(self.layout, &location).map(|file| Document {
                file,
                format,
                channel: root.channel.clone(),
                path,
                location,
            }))
        });
        let results: Vec<_> = results.collect();
        results
            .into_iter()
            .filter_map(|result| result.map_err(|problem| report.push(problem)).ok())
            .collect()
    }

    fn theme(&self, footprint: &mut Footprint, report: &mut Report) -> ThemeFiles {
        let mut list = |name: &str, report: &mut Report| {
            let root = self.layout.folder.join(name);
            footprint.roots.push(root.clone());
            let locations = if root.is_dir() {
                walk::files(self.layout, &root, self.boundary, |_, _| true, report)
            } else {
                Vec::new()
            };
            locations.into_iter().filter_map(move |location| {
                Some((with_slashes(location.strip_prefix(&root).ok()?), location))
            })
        };
        let mut theme = ThemeFiles::default();
        for (name, location) in list("templates", report).filter(|(name, _)| {
            [".html", ".xml", ".svg", ".txt"]
                .iter()
                .any(|end| name.ends_with(end))
        }) {
            theme.templates.extend(
                read_text(self.layout, &location)
                    .map(|file| (name, file))
                    .map_err(|problem| report.push(problem)),
            );
        }
        for (name, location) in list("static", report) {
            let bytes = std::fs::read(&location).map_err(|error| {
                report.push(failure("read", &self.layout.shown(&location), &error))
            });
            theme
                .statics
                .extend(bytes.map(|bytes| (name, bytes.into())));
        }
        theme
    }
}

/// A lone `log.yaml` still takes its name from its folder.
fn lone_name(location: &Path) -> &Path {
    let is_generic = location.file_stem().is_some_and(|stem| stem == "log");
    let above = location.ancestors().nth(if is_generic { 2 } else { 1 });
    above
        .and_then(|above| location.strip_prefix(above).ok())
        .unwrap_or(location)
}

/// A file of an unknown format is passed over in silence only if it does not look like release notes.
fn unsupported(file_name: &str, is_among_others: bool) -> Option<Diagnostic> {
    const PROSE: [&str; 10] = [
        "rst", "adoc", "asciidoc", "org", "html", "htm", "docx", "rtf", "jsonc", "json5",
    ];
    let hint = format!(
        "milepost reads {}; convert or rename the file",
        Format::listed()
    );
    if !is_among_others {
        return Some(Diagnostic::error("this kind of file is not supported").hint(hint));
    }
    let (stem, extension) = file_name.rsplit_once('.')?;
    let is_named_so = names_a_release(stem) || changelog_rank(stem).is_some();
    let looks_like_notes = (is_named_so && PROSE.contains(&extension.to_lowercase().as_str()))
        || (extension.parse::<u32>().is_ok() && names_a_release(file_name));
    looks_like_notes
        .then(|| Diagnostic::warning("this looks like release notes, but is left out").hint(hint))
}

fn read_text(layout: &Layout, location: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
    const LIMIT: u64 = DOCUMENT_MIB << 20;
    let shown = layout.shown(location);
    let failed = |error| failure("read", &shown, &error);
    let file = File::open(location).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if length <= LIMIT {
        bytes.reserve_exact(length as usize + 1);
        file.take(LIMIT + 1)
            .read_to_end(&mut bytes)
            .map_err(failed)?;
    }
    if length.max(bytes.len() as u64) > LIMIT {
        let problem = Diagnostic::error(format!(
            "this file is larger than the limit of {DOCUMENT_MIB} MiB"
        ));
        return Err(problem
            .in_file(shown.display())
            .hint("split it into several files"));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let file = SourceFile::new(shown.display().to_string(), text);
    match file.text.find(if malformed { '\u{fffd}' } else { '\0' }) {
        Some(at) => Err(Diagnostic::error("this file is not UTF-8 text")
            .at(file.at(at..at + 1))
            .hint("save it as UTF-8")),
        None => Ok(file),
    }
}
