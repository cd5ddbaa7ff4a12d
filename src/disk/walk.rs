//! Lists the files in a folder of sources.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::failure;
use super::layout::Layout;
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

/// The files under `root`, in order, that `wanted` accepts. It is also asked about folders.
/// A symbolic link is followed as far as `boundary`, so that it cannot publish the machine's files.
pub fn files(
    layout: &Layout,
    root: &Path,
    boundary: &Path,
    wanted: impl Fn(&Path, bool) -> bool,
    report: &mut Report,
) -> Vec<PathBuf> {
    let real_root = fs::canonicalize(root).unwrap_or_else(|_| root.to_owned());
    let is_wanted = |location: &Path, is_folder: bool| {
        !is_scratch(&location.file_name().unwrap_or_default().to_string_lossy())
            && !layout.is_output(location)
            && wanted(location, is_folder)
    };
    let mut found = Vec::new();
    let mut walk = WalkDir::new(root)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let location = error.path().unwrap_or(root);
                report.extend(
                    (location == root || is_wanted(location, false))
                        .then(|| unreadable(&layout.shown(location), &error)),
                );
                continue;
            }
        };
        let (location, is_folder) = (entry.path(), entry.file_type().is_dir());
        let is_inside = || {
            fs::canonicalize(location)
                .is_ok_and(|real| real.starts_with(boundary) || real.starts_with(&real_root))
        };
        let mut accepted = is_wanted(location, is_folder);
        if accepted && entry.path_is_symlink() && !is_inside() {
            let problem = Diagnostic::error("this symbolic link leads out of the project")
                .in_file(layout.shown(location).display());
            report.push(
                problem.hint("copy the file in, or name its place with `content` in site.toml"),
            );
            accepted = false;
        }
        if accepted && entry.file_type().is_file() {
            found.push(entry.into_path());
        } else if !accepted && is_folder {
            walk.skip_current_dir();
        }
    }
    found.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    found
}

fn unreadable(shown: &Path, error: &walkdir::Error) -> Diagnostic {
    match error.io_error().filter(|_| error.loop_ancestor().is_none()) {
        Some(cause) => failure("read", shown, cause),
        None => Diagnostic::warning("this symbolic link makes a loop, so it is not followed")
            .in_file(shown.display())
            .hint("delete the link"),
    }
}
