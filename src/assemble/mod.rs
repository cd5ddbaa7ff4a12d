//! Documents of every format into the one model.

mod channels;
mod derive;
mod forks;
mod links;
mod order;
mod outline;
mod overrides;
mod pages;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use self::pages::Prose;
use crate::diagnostic::{Diagnostic, Report, has_errors};
use crate::inputs::{Document, Format, Inputs};
use crate::model::Changelog;
use crate::read::entry::{Contents, Entry};
use crate::read::formats::structured;
pub use crate::read::memo::Memo;
pub use crate::read::naming::{is_upcoming_name, names_a_release};
use crate::read::rules::labels::Labels;
use crate::read::{entry, markdown, naming};
use crate::routes::Routes;

pub enum Audience<'a> {
    Public,
    /// The author sees drafts too, and loads the site again and again.
    Author(&'a mut Memo),
}

/// The result is whole only if no error is reported.
pub fn changelog(inputs: &Inputs, routes: &Routes, audience: Audience<'_>, report: &mut Report) -> Changelog {
    let labels = Labels::new(&inputs.config, report);
    let shows_drafts = matches!(audience, Audience::Author(_));
    let contents = match audience {
        Audience::Public => inputs.documents.par_iter().map(|document| read(document, &labels)).collect(),
        Audience::Author(memo) => memo.read_all(inputs, |document| read(document, &labels)),
    };
    let (mut entries, prose, product) = gather(inputs, contents, report);
    overrides::apply(inputs, &mut entries, report);
    let found_any = !entries.is_empty();
    entries.retain(|entry| shows_drafts || !entry.release.draft);
    if !found_any && !has_errors(report) {
        let hint =
            "a release is a heading such as `## 1.2.0 - 2025-03-01`, or a file named for its version, such as 1.2.0.md";
        report.push(Diagnostic::error(format!("no release was found in {}", inputs.searched)).hint(hint));
    }

    report.par_extend(entries.par_iter_mut().flat_map_iter(|entry| derive::complete(entry, &labels)));
    let mut changelog = channels::arrange(&inputs.config, &mut entries, report);
    let mut prose = pages::sort(prose, &changelog, &entries, report);
    let instructions = read_instructions(inputs, &entries, &labels, report);
    changelog.images = links::resolve(inputs, routes, &mut entries, instructions, &mut prose, report);
    pages::place(prose, &mut changelog);
    let (releases, problems): (Vec<_>, Vec<_>) = entries.into_par_iter().map(derive::finish).unzip();
    report.extend(problems.into_iter().flatten());
    changelog.releases = releases;
    changelog.upcoming = changelog.releases.split_off(changelog.releases.partition_point(|release| !release.upcoming));
    forks::connect(&mut changelog, report);

    let repository_name = || Some(routes.repository()?.rsplit('/').next()?.to_owned());
    changelog.title = inputs.config.title.clone().or(product).or_else(repository_name).unwrap_or_default();
    changelog
}

/// The entries, the prose, and the product that the documents name.
fn gather<'a>(
    inputs: &'a Inputs,
    read: Vec<(Contents<'a>, Report)>,
    report: &mut Report,
) -> (Vec<Entry<'a>>, Vec<Prose<'a>>, Option<String>) {
    // A file of upgrade instructions is neither a page nor a release, whatever it looks like.
    let mut claimed: HashSet<_> = overrides::instruction_files(inputs).collect();
    for entry in read.iter().flat_map(|(contents, _)| &contents.entries) {
        claimed.extend(
            entry
                .instructions
                .iter()
                .map(|(location, _)| location.clone())
                .filter(|location| *location != entry.document.location),
        );
    }
    let (mut entries, mut prose, mut product) = (Vec::new(), Vec::new(), None);
    for (document, (contents, problems)) in inputs.documents.iter().zip(read) {
        if !(document.format.is_markdown() && claimed.contains(&document.location)) {
            report.extend(problems);
            let introduces = !contents.entries.is_empty();
            prose.extend(contents.prose.map(|page| Prose::new(document, page, introduces)));
            entries.extend(contents.entries);
            product = product.or(contents.product.filter(|_| naming::Folder::of(document).0.is_none()));
        }
    }
    (entries, prose, product)
}

fn read<'a>(document: &'a Document, labels: &Labels) -> (Contents<'a>, Report) {
    let mut report = Report::new();
    let contents = crate::read::conflicts::check(&document.whole()).and_then(|()| match document.format {
        Format::Json | Format::Yaml | Format::Toml => {
            structured::read(document, labels, &mut report).map(|entries| Contents { entries, ..Contents::default() })
        }
        _ if pages::describes_a_channel(document) => markdown::read_prose(document, labels, &mut report)
            .map(|page| Contents { prose: Some(page), ..Contents::default() }),
        _ => markdown::read(document, labels, &mut report),
    });
    let mut contents = contents.map_err(|problem| report.push(problem)).unwrap_or_default();
    if !contents.entries.is_empty() && document.file.text.trim().is_empty() {
        let problem = Diagnostic::warning("this file is empty, so its release has no notes");
        report.push(problem.in_file(&document.file.name).hint("give it a summary, or delete it"));
    }
    contents.entries = entry::merge_repeats(contents.entries, &mut report);
    (contents, report)
}

/// For each entry, the file that its `upgrade_instructions` names.
fn read_instructions<'a>(
    inputs: &'a Inputs,
    entries: &[Entry<'a>],
    labels: &Labels,
    report: &mut Report,
) -> Vec<Option<(&'a Document, String)>> {
    let markdown = inputs.documents.iter().filter(|document| document.format.is_markdown());
    let by_location: HashMap<&Path, &Document> =
        markdown.map(|document| (document.location.as_path(), document)).collect();
    let read = |entry: &Entry<'a>, report: &mut Report| {
        let (location, origin) = entry.instructions.as_ref()?;
        let Some(document) =
            by_location.get(location.as_path()).filter(|found| found.location != entry.document.location)
        else {
            let hint = "name another .md or .mdx file inside the content, by its path from this file; `ignore` must not match it";
            report.push(
                Diagnostic::error("the content has no such file of upgrade instructions").at(origin.clone()).hint(hint),
            );
            return None;
        };
        let page = markdown::read_prose(document, labels, report).map_err(|problem| report.push(problem)).ok()?;
        Some((*document, page.body))
    };
    entries.iter().map(|entry| read(entry, report)).collect()
}
