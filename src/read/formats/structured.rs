//! Releases in JSON, YAML and TOML.

use crate::data::{self, Node, Value};
use crate::diagnostic::{Diagnostic, Report, Severity};
use crate::fields::Fields;
use crate::inputs::{Document, Format};
use crate::read::apply::apply;
use crate::read::entry::Entry;
use crate::read::formats::github;
use crate::read::naming::{Folder, names_a_release, release_name};
use crate::read::rules::labels::Labels;

pub fn read<'a>(document: &'a Document, labels: &Labels, report: &mut Report) -> Result<Vec<Entry<'a>>, Diagnostic> {
    let roots = match document.format {
        Format::Json => data::parse_json(&document.file)?,
        Format::Toml => vec![data::parse_toml(&document.whole())?],
        _ => vec![data::parse_yaml(&document.whole(), report)?],
    };
    if roots.is_empty() {
        return Err(Diagnostic::error("this file is empty").in_file(&document.file.name).hint("write {} or delete it"));
    }
    let mut nodes = Vec::new();
    flatten(&roots, &mut nodes);
    let alone = matches!(roots.as_slice(), [root] if !matches!(root.value, Value::List(_)));
    let mut entries = Vec::new();
    for node in nodes {
        entries.extend(match node.get("tag_name") {
            Some(_) => github::read(document, node, labels, report),
            None => release(document, node, alone, report),
        });
    }
    Ok(entries)
}

fn flatten<'a>(nodes: &'a [Node], found: &mut Vec<&'a Node>) {
    for node in nodes {
        match &node.value {
            Value::List(items) => flatten(items, found),
            _ => found.push(node),
        }
    }
}

/// A release that is not `alone` in its file cannot take its id from the path.
fn release<'a>(document: &'a Document, node: &Node, alone: bool, report: &mut Report) -> Option<Entry<'a>> {
    let origin = document.file.at(node.span.clone());
    let mut problems = Report::new();
    let fields: Fields = data::read(node, &document.file, Severity::Warning, &mut problems);
    let (folder, name) = if alone { release_name(document) } else { (Folder::of(document), "") };
    if !alone && fields.given_id().is_none() {
        report.push(Diagnostic::error("a release in a list needs an `id`").at(origin).hint("add `id` or `version`"));
        return None;
    }
    let is_release = fields.given_id().is_some() || fields.summary.is_some() || fields.date.is_some();
    if !is_release && !fields.describes_a_release() && !names_a_release(name) {
        let problem = Diagnostic::warning("this file has none of a release's fields, so it is left out");
        report.push(problem.at(origin).hint("give it an `id` or a `summary`, or add it to `ignore` in site.toml"));
        return None;
    }
    report.append(&mut problems);
    let mut entry = Entry::new(document, folder.identify(name), origin);
    apply(fields, &mut entry, report);
    Some(entry)
}
