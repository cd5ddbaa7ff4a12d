//! Reads the images that documents may use, before anything is parsed, so that loading needs no IO.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::documents::Documents;
use super::failure;
use super::layout::{Footprint, Layout};
use crate::diagnostic::Report;
use crate::markup::has_scheme;
use crate::paths::is_image;
use crate::read::Document;
use crate::text::pattern;

/// Only those that a link really uses get published.
pub fn read(
    layout: &Layout,
    documents: &Documents,
    footprint: &mut Footprint,
    report: &mut Report,
) -> HashMap<PathBuf, Arc<[u8]>> {
    let outside = footprint
        .roots
        .iter()
        .filter(|root| !root.starts_with(&layout.folder) || root.is_symlink());
    let content_folders = outside.filter_map(|root| {
        if root.is_dir() {
            Some(root.as_path())
        } else {
            root.parent()
        }
    });
    let allowed: Vec<PathBuf> = content_folders
        .chain([layout.folder.as_path()])
        .flat_map(|folder| [Ok(folder.to_owned()), fs::canonicalize(folder)])
        .flatten()
        .collect();
    let is_allowed = |location: &PathBuf| {
        is_image(location) && allowed.iter().any(|folder| location.starts_with(folder))
    };
    let named: BTreeSet<PathBuf> = documents
        .content
        .par_iter()
        .chain(&documents.guides)
        .flat_map_iter(|it| named_in(it))
        .filter(is_allowed)
        .collect();
    let mut images = HashMap::new();
    for location in named.iter().filter(|location| {
        fs::canonicalize(location).is_ok_and(|real| is_allowed(&real) && real.is_file())
    }) {
        match fs::read(location) {
            Ok(bytes) => drop(images.insert(location.clone(), bytes.into())),
            Err(error) => report.push(failure("read", &layout.shown(location), &error)),
        }
    }
    footprint.files.extend(named);
    images
}

/// Whatever reads like the path of an image, with or without spaces in it.
fn named_in(document: &Document) -> impl Iterator<Item = PathBuf> {
    const LONGEST_PATH: usize = 400;
    let text = &document.file.text;
    let endings = pattern!(r"(?i-u)\.(?:png|jpe?g|gif|svg|webp|avif)\b").find_iter(text);
    let paths = endings.flat_map(move |ending| {
        let before = &text
            [text.floor_char_boundary(ending.start().saturating_sub(LONGEST_PATH))..ending.end()];
        let after = |delimiters: &[char]| before.rsplit(delimiters).next().unwrap_or_default();
        let quoted = after(&['\n', '"', '\'', '<']);
        let inline = quoted
            .rsplit("](")
            .next()
            .filter(|path| path.len() < quoted.len());
        [
            Some(after(&['\n', '"', '\'', '<', '(', ' ', '='])),
            inline.or(Some(quoted)),
        ]
    });
    paths
        .flatten()
        .filter(|path| !path.starts_with('/') && !has_scheme(path))
        .map(|path| document.resolve(path))
}
