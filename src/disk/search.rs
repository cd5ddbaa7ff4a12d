//! Lists the files in a repository whose names suggest notes, guides or fragments.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::layout::{Layout, find_changelog};
use super::{file_list, is_scratch};
use crate::diagnostic::{Diagnostic, Report};
use crate::find::{Place, folders};

const DEEPEST: usize = 8;

/// A file of one of these names marks its folder as another checkout, or as made by a tool.
const FOREIGN_MARKS: [&str; 4] = [".git", "pyvenv.cfg", "CACHEDIR.TAG", file_list::NAME];

pub struct Listing {
    /// In the order of their paths.
    pub candidates: Vec<(Place, PathBuf)>,
    /// Where more of them may appear.
    pub folders: Vec<PathBuf>,
}

pub fn list(layout: &Layout, report: &mut Report) -> Listing {
    let root = &layout.folder;
    let in_checkout = layout.checkout().is_some();
    let mut walk = WalkBuilder::new(root);
    walk.standard_filters(false).max_depth(Some(DEEPEST));
    walk.git_ignore(true)
        .git_exclude(true)
        .parents(in_checkout)
        .require_git(in_checkout);
    let output = root.join(super::OUTPUT);
    walk.filter_entry(move |entry| {
        !is_folder(entry) || (is_searched(entry) && entry.path() != output)
    });

    // The changelog at the top counts even where a tool makes it and git ignores it.
    let mut files = Vec::from_iter(find_changelog(root));
    let mut walked = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) if is_folder(&entry) => walked.push(entry.into_path()),
            Ok(entry) if is_scratch(&entry.file_name().to_string_lossy()) => {}
            Ok(entry) if place_of(entry.path(), root).is_some() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) if error.is_io() => {
                let problem = Diagnostic::warning(format!("cannot search for notes: {error}"));
                report.push(problem.hint("check its permissions, or name the `content`"));
            }
            Err(_) => {}
        }
    }
    files.sort();
    files.dedup();
    let files = files.into_iter().filter(|location| location.is_file());
    let candidates = files.filter_map(|location| Some((place_of(&location, root)?, location)));
    let mut candidates: Vec<_> = candidates.collect();
    candidates
        .iter_mut()
        .for_each(|(place, location)| adopt_package(place, location));
    let folders = worth_watching(walked, &candidates, root);
    Listing {
        candidates,
        folders,
    }
}

/// Whether a search might now find more: a new folder, a candidate, or a changed `.gitignore`.
pub fn may_be_found(path: &Path, site: &Path) -> bool {
    path.is_dir() || path.ends_with(".gitignore") || place_of(path, site).is_some()
}

fn place_of(location: &Path, root: &Path) -> Option<Place> {
    Place::of(location.strip_prefix(root).ok()?)
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn lower(name: Option<&OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn parent_name(location: &Path) -> String {
    lower(location.parent().and_then(Path::file_name))
}

fn is_searched(folder: &DirEntry) -> bool {
    let path = folder.path();
    let parent = if folder.depth() > 1 {
        parent_name(path)
    } else {
        String::new()
    };
    let is_foreign = || FOREIGN_MARKS.iter().any(|mark| path.join(mark).exists());
    folders::is_searched(&lower(path.file_name()), &parent) && !is_foreign()
}

/// A package may go by a name such as `website` or `history`. Its changelog is its own.
fn adopt_package(place: &mut Place, location: &Path) {
    const MANIFESTS: [&str; 5] = [
        "package.json",
        "Cargo.toml",
        "go.mod",
        "pyproject.toml",
        "composer.json",
    ];
    let is_package_log = place.file_name() == "CHANGELOG.md" && !place.is_front;
    let has_manifest = || {
        MANIFESTS
            .iter()
            .any(|it| location.with_file_name(it).is_file())
    };
    if is_package_log && folders::is_about_product(&parent_name(location)) && has_manifest() {
        place.home = place.folder().split('/').map(str::to_owned).collect();
        place.is_front = true;
    }
}

/// The folders near the top, those around what was found, and those that may become packages.
fn worth_watching(
    mut walked: Vec<PathBuf>,
    candidates: &[(Place, PathBuf)],
    root: &Path,
) -> Vec<PathBuf> {
    let around = candidates
        .iter()
        .flat_map(|(_, location)| location.ancestors().skip(1));
    let around: HashSet<&Path> = around.collect();
    walked.retain(|folder| {
        let parent = folder.parent().unwrap_or(folder);
        let is_near = parent == root || around.contains(parent) || around.contains(&**folder);
        let holder = parent_name(folder);
        is_near || folder == root || holder == "packages" || folders::holds_notes(&holder)
    });
    walked.sort();
    walked
}
