//! A site's own templates and static files.

use std::path::PathBuf;

use super::failure;
use super::text::read_text;
use super::walk::Walker;
use crate::diagnostic::Report;
use crate::inputs::ThemeFiles;
use crate::paths::with_slashes;

const TEMPLATE_ENDINGS: [&str; 4] = [".html", ".xml", ".svg", ".txt"];

pub fn read(walker: &mut Walker<'_>, report: &mut Report) -> ThemeFiles {
    let layout = walker.layout;
    let mut theme = ThemeFiles::default();
    for (name, location) in files_in("templates", walker, report) {
        if TEMPLATE_ENDINGS.iter().any(|end| name.ends_with(end)) {
            match read_text(layout, &location) {
                Ok(file) => drop(theme.templates.insert(name, file)),
                Err(problem) => report.push(problem),
            }
        }
    }
    for (name, location) in files_in("static", walker, report) {
        match std::fs::read(&location) {
            Ok(bytes) => drop(theme.statics.insert(name, bytes.into())),
            Err(error) => report.push(failure("read", &layout.shown(&location), &error)),
        }
    }
    theme
}

/// Each with its path inside the folder.
fn files_in(folder: &str, walker: &mut Walker<'_>, report: &mut Report) -> Vec<(String, PathBuf)> {
    let root = walker.layout.folder.join(folder);
    walker.footprint.roots.push(root.clone());
    if !root.is_dir() {
        return Vec::new();
    }
    let locations = walker.files(&root, |_, _| true, report).into_iter();
    let named = locations.filter_map(|it| Some((with_slashes(it.strip_prefix(&root).ok()?), it)));
    named.collect()
}
