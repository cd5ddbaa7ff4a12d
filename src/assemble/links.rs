//! Resolves relative links and images, so that each text works wherever it is shown.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::pages::Prose;
use crate::diagnostic::{Diagnostic, Report};
use crate::inputs::{Document, Inputs, is_image, with_slashes};
use crate::markup::{anchor, has_scheme, is_safe_url, plain, rewrite_links};
use crate::model::{Image, Part};
use crate::read::entry::Entry;
use crate::routes::{Route, Routes, decoded};
use crate::text::{append_block, counted, pattern};

/// Returns the images to publish. `instructions` has an item for each entry, and joins its upgrade notes.
pub fn resolve<'a>(
    inputs: &Inputs,
    routes: &Routes,
    entries: &mut [Entry<'a>],
    instructions: Vec<Option<(&'a Document, String)>>,
    prose: &mut [Prose<'a>],
    report: &mut Report,
) -> Vec<Image> {
    let targets = Targets::new(inputs, routes, entries, &instructions, prose);
    let mut found: Vec<Found> = entries
        .par_iter_mut()
        .zip(instructions)
        .map(|(entry, instructions)| targets.entry(entry, instructions))
        .collect();
    for prose in prose {
        let (mut own, mut body) = (Found::default(), std::mem::take(&mut prose.page.body));
        Resolver { targets: &targets, document: prose.document, page: prose.route(), found: &mut own }.text(&mut body);
        prose.page.body = body;
        found.push(own);
    }

    let mut stranded: indexmap::IndexMap<&Path, (&Document, &str, usize)> = indexmap::IndexMap::new();
    for (document, link) in found.iter().flat_map(|found| &found.stranded) {
        stranded.entry(&document.location).or_insert((document, link, 0)).2 += 1;
    }
    for (document, link, count) in stranded.into_values() {
        let more =
            if count > 1 { format!(", like {} in this file", counted(count - 1, "other")) } else { String::new() };
        let problem = Diagnostic::warning(format!("the relative link `{link}` leads to nothing in the site{more}"));
        let hint = "set `repository`, so that links to its files resolve, or write the whole address";
        report.push(problem.at(document.whole().narrowed_to(link)).hint(hint));
    }
    let mut published = HashSet::new();
    found
        .into_iter()
        .flat_map(|found| found.images)
        .map(|(_, image)| image)
        .filter(|image| published.insert(image.path.clone()))
        .collect()
}

#[derive(Default)]
struct Found<'a> {
    images: Vec<(PathBuf, Image)>,
    /// Links that lead nowhere.
    stranded: Vec<(&'a Document, String)>,
}

struct Targets<'a> {
    inputs: &'a Inputs,
    routes: &'a Routes,
    /// The URL of the page that is built from each file.
    pages: HashMap<&'a Path, String>,
    /// In a file of many releases, the URL for the anchor that GitHub gives each one's heading.
    headings: HashMap<(&'a Path, String), String>,
}

impl<'a> Targets<'a> {
    fn new<'d: 'a>(
        inputs: &'a Inputs,
        routes: &'a Routes,
        entries: &[Entry<'d>],
        instructions: &[Option<(&'d Document, String)>],
        prose: &[Prose<'d>],
    ) -> Self {
        let mut pages: HashMap<&Path, String> = HashMap::new();
        let mut headings = HashMap::new();
        let mut counts: HashMap<&Path, usize> = HashMap::new();
        entries.iter().for_each(|entry| *counts.entry(&entry.document.location).or_default() += 1);
        pages.extend(prose.iter().map(|prose| (prose.document.location.as_path(), routes.url(prose.route()))));
        for (entry, instructions) in entries.iter().zip(instructions) {
            let (location, id) = (entry.document.location.as_path(), &entry.release.id);
            if counts[location] == 1 {
                pages.insert(location, routes.url(Route::Release(id)));
            } else if entry.document.format.is_markdown() {
                let heading = &entry.named_at.file.text[entry.named_at.span.clone()];
                for words in [plain(heading).as_str(), id] {
                    headings.insert((location, anchor(words)), routes.url(Route::Release(id)));
                }
            }
            if let Some((document, _)) = instructions.as_ref().filter(|(_, text)| !text.is_empty()) {
                pages.insert(&document.location, routes.url(Route::UpgradeNotes(id)));
            }
        }
        Self { inputs, routes, pages, headings }
    }

    fn entry<'d>(&self, entry: &mut Entry<'d>, instructions: Option<(&'d Document, String)>) -> Found<'d> {
        let mut found = Found::default();
        let (id, release) = (&entry.release.id.clone(), &mut entry.release);
        let mut resolver =
            Resolver { targets: self, document: entry.document, page: Route::Release(id), found: &mut found };
        resolver.text(&mut release.summary);
        release.highlights.iter_mut().flatten().for_each(|text| resolver.text(text));
        release.notes.iter_mut().for_each(|note| resolver.text(&mut note.body));
        release.groups.iter_mut().for_each(|group| resolver.text(&mut group.summary));
        release.link = release.link.take().filter(|link| is_safe_url(link));
        for part in &mut release.outline {
            if let Part::Heading { text, .. } | Part::Fold(text) = part {
                resolver.text(text);
            }
        }
        for change in &mut release.changes {
            change.texts_mut().for_each(|text| resolver.text(text));
            change.references.iter_mut().for_each(|reference| resolver.reference(&mut reference.link));
        }
        if !release.outline.contains(&Part::UpgradeNotes) {
            resolver.page = Route::UpgradeNotes(id);
        }
        resolver.text(&mut release.upgrade_notes);
        if let Some((document, mut text)) = instructions {
            (resolver.document, resolver.page) = (document, Route::UpgradeNotes(id));
            resolver.text(&mut text);
            append_block(&mut release.upgrade_notes, &text);
            release.instructions_origin = Some(document.whole());
        }
        found
    }
}

/// Resolves the links of one document's texts on one page.
struct Resolver<'r, 'd> {
    targets: &'r Targets<'r>,
    document: &'d Document,
    page: Route<'r>,
    found: &'r mut Found<'d>,
}

impl Resolver<'_, '_> {
    fn text(&mut self, text: &mut String) {
        if let Cow::Owned(resolved) = rewrite_links(text, |link| self.target(link)) {
            *text = resolved;
        }
    }

    fn reference(&mut self, link: &mut String) {
        let (routes, written) = (self.targets.routes, link.trim());
        let target = if pattern!("^[0-9a-fA-F]{7,64}$").is_match(written) {
            routes.commit(written)
        } else if pattern!("^#[0-9]+$").is_match(written) {
            routes.issue(&written[1..])
        } else {
            self.target(written)
        };
        if let Some(target) = target {
            *link = target;
        }
    }

    /// `None` leaves the link as it is.
    fn target(&mut self, link: &str) -> Option<String> {
        let Targets { inputs, routes, pages, headings } = self.targets;
        if !is_safe_url(link) {
            return Some(String::new());
        }
        if link.is_empty() || link.starts_with('/') || has_scheme(link) {
            return None;
        }
        let (path, suffix) = link.split_at(link.find(['?', '#']).unwrap_or(link.len()));
        let location = if path.is_empty() { self.document.location.clone() } else { self.document.resolve(path) };
        let fragment = suffix.split_once('#').map(|(_, fragment)| decoded(fragment).to_lowercase());
        if let Some(url) = fragment.and_then(|fragment| headings.get(&(location.as_path(), fragment))) {
            return Some(url.clone());
        }
        let implied = ["", ".md", ".mdx", "/index.md", "/log.yaml"]
            .map(|ending| PathBuf::from(format!("{}{ending}", location.display())));
        if path.is_empty() {
            return Some(routes.url(self.page) + suffix);
        } else if let Some(url) = implied.iter().find_map(|location| pages.get(location.as_path())) {
            return Some(url.clone() + suffix);
        } else if let Some(url) = self.publish(&location) {
            return Some(url);
        }
        let in_repository = location.strip_prefix(&inputs.repository_root).ok();
        let url = in_repository.and_then(|path| routes.repository_file(&with_slashes(path), is_image(path)));
        if url.is_none() {
            self.found.stranded.push((self.document, link.to_owned()));
        }
        Some(url? + suffix)
    }

    fn publish(&mut self, location: &Path) -> Option<String> {
        let bytes = self.targets.inputs.images.get(location)?.clone();
        let name = location.file_name()?.to_string_lossy();
        let images = &mut self.found.images;
        let is_free = |path: &String| {
            images.iter().all(|(other, image)| other == location || !image.path.eq_ignore_ascii_case(path))
        };
        // Two images of one name, from different folders.
        let numbered = (2..).map(|number| self.page.beside(&format!("{number}-{name}")));
        let path = std::iter::once(self.page.beside(&name)).chain(numbered).find(is_free)?;
        let url = self.targets.routes.url(Route::File(&path));
        if !images.iter().any(|(_, image)| image.path == path) {
            images.push((location.to_owned(), Image { path, bytes }));
        }
        Some(url)
    }
}
