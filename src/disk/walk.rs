//! Lists the files in a folder of sources.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::failure;
use super::layout::{Footprint, Layout};
use crate::diagnostic::{Diagnostic, Report};

/// Whether a name is one that editors, systems and milepost itself give to files of their own.
pub fn is_scratch(name: &str) -> bool {
    let starts = [".#", "#", "~$", "._", ".milepost", ".goutputstream"]
        .iter()
        .any(|start| name.starts_with(start));
    let ends = [
        "~",
        ".swp",
        ".swo",
        ".swx",
        ".tmp",
        ".kate-swp",
        ".crswap",
        "___jb_tmp___",
        "___jb_old___",
    ]
    .iter()
    .any(|end| name.ends_with(end));
    starts || ends || matches!(name, ".git" | ".DS_Store" | "Thumbs.db" | "4913")
}

/// Lists files within a project, and notes what a preview must watch for them.
pub struct Walker<'a> {
    pub layout: &'a Layout,
    /// A symbolic link is followed this far, so that it cannot publish the machine's files.
    pub boundary: &'a Path,
    pub footprint: &'a mut Footprint,
}

impl Walker<'_> {
    /// The files under `root`, in order, that `wanted` accepts. It is also asked about folders.
    pub fn files(
        &mut self,
        root: &Path,
        wanted: impl Fn(&Path, bool) -> bool,
        report: &mut Report,
    ) -> Vec<PathBuf> {
        self.walk(root, wanted, report).0
    }

    /// As [`Self::files`], where `root` is not watched as a whole and need not exist.
    pub fn files_watched(
        &mut self,
        root: &Path,
        wanted: impl Fn(&Path, bool) -> bool,
        report: &mut Report,
    ) -> Vec<PathBuf> {
        self.footprint.globbed.push(root.to_owned());
        if !root.is_dir() {
            return Vec::new();
        }
        let (files, folders) = self.walk(root, wanted, report);
        self.footprint.globbed.extend(folders);
        files
    }

    /// A change to a file raises no event at a link to it.
    pub fn watch(&mut self, location: &Path) {
        self.footprint.files.push(location.to_owned());
        let real = fs::canonicalize(location).ok();
        self.footprint
            .files
            .extend(real.filter(|real| real != location));
    }

    /// `root` is a folder that the user named, wherever that lies.
    pub fn refuse_escape(&self, location: &Path, root: &Path) -> Result<(), Diagnostic> {
        let real_root = fs::canonicalize(root).unwrap_or_else(|_| root.to_owned());
        let is_inside =
            |real: PathBuf| real.starts_with(self.boundary) || real.starts_with(real_root);
        if fs::canonicalize(location).is_ok_and(is_inside) {
            return Ok(());
        }
        let problem = Diagnostic::error("this symbolic link leads out of the project");
        let hint = "copy the file in, or name its place with `content` in site.toml";
        Err(problem
            .in_file(self.layout.shown(location).display())
            .hint(hint))
    }

    /// The files, and the folders that were entered.
    fn walk(
        &mut self,
        root: &Path,
        wanted: impl Fn(&Path, bool) -> bool,
        report: &mut Report,
    ) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let layout = self.layout;
        let is_wanted = |location: &Path, is_folder: bool| {
            !is_scratch(&location.file_name().unwrap_or_default().to_string_lossy())
                && !layout.is_output(location)
                && wanted(location, is_folder)
        };
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        let mut walk = WalkDir::new(root)
            .follow_links(true)
            .min_depth(1)
            .into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let location = error.path().unwrap_or(root);
                    if location == root || is_wanted(location, false) {
                        report.push(unreadable(&layout.shown(location), &error));
                    }
                    continue;
                }
            };
            let (location, is_folder) = (entry.path(), entry.file_type().is_dir());
            let mut accepted = is_wanted(location, is_folder);
            if accepted && entry.path_is_symlink() {
                match self.refuse_escape(location, root) {
                    Ok(()) => self.watch(location),
                    Err(problem) => {
                        report.push(problem);
                        accepted = false;
                    }
                }
            }
            match (accepted, is_folder) {
                (true, true) => folders.push(entry.into_path()),
                (true, false) if entry.file_type().is_file() => files.push(entry.into_path()),
                (false, true) => walk.skip_current_dir(),
                _ => {}
            }
        }
        files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        (files, folders)
    }
}

fn unreadable(shown: &Path, error: &walkdir::Error) -> Diagnostic {
    match error.io_error().filter(|_| error.loop_ancestor().is_none()) {
        Some(cause) => failure("read", shown, cause),
        None => Diagnostic::warning("this symbolic link makes a loop, so it is not followed")
            .in_file(shown.display())
            .hint("delete the link"),
    }
}
