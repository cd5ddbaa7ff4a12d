//! One release as GitHub's list-releases API gives it.

use crate::data::Node;
use crate::diagnostic::{Diagnostic, Report};
use crate::inputs::Document;
use crate::model::id_key;
use crate::read::entry::Entry;
use crate::read::markdown;
use crate::read::naming::Folder;
use crate::read::rules::dates;
use crate::read::rules::labels::Labels;
use crate::source::unix_newlines;

pub fn read<'a>(document: &'a Document, node: &Node, labels: &Labels, report: &mut Report) -> Option<Entry<'a>> {
    let text = |key: &str| node.get(key).and_then(Node::text).filter(|text| !text.trim().is_empty());
    let place = |key: &str| document.file.at(node.get(key).unwrap_or(node).span.clone());
    if text("draft") == Some("true") {
        return None;
    }
    let Some(tag) = text("tag_name").map(str::trim) else {
        report.push(Diagnostic::error("this release has no tag").at(place("tag_name")).hint("fill in `tag_name`"));
        return None;
    };
    let mut entry = Entry::new(document, Folder::of(document).identify(tag), document.file.at(node.span.clone()));
    entry.named_at = place("tag_name");
    let body = unix_newlines(text("body").unwrap_or_default().to_owned());
    markdown::read_body(&body, place("body"), labels, &mut entry.release, report);

    let release = &mut entry.release;
    let published = text("published_at").or(text("created_at")).and_then(dates::parse);
    release.date = published.and_then(|written| written.day(None)).or(release.date);
    if let Some(name) = text("name").map(str::trim).filter(|name| id_key(name) != id_key(tag)) {
        release.name = name.to_owned();
    }
    release.link = text("html_url").map(str::to_owned);
    entry.prerelease = (text("prerelease") == Some("true")).then_some(true);
    Some(entry)
}
