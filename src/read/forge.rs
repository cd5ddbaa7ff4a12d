//! One release as GitHub's list-releases API gives it.

use std::sync::Arc;

use super::naming::Folder;
use super::rules::dates;
use super::{Document, Draft, Labels, markdown};
use crate::data::Node;
use crate::diagnostic::{Diagnostic, Report};
use crate::model::id_key;
use crate::source::unix_newlines;

pub fn is_release(node: &Node) -> bool {
    node.get("tag_name").is_some()
}

pub fn read(
    document: &Arc<Document>,
    node: &Node,
    labels: &Labels,
    report: &mut Report,
) -> Option<Draft> {
    let text = |key: &str| {
        node.get(key)
            .and_then(Node::text)
            .filter(|text| !text.trim().is_empty())
    };
    let place = |key: &str| document.file.at(node.get(key).unwrap_or(node).span.clone());
    if text("draft") == Some("true") {
        return None;
    }
    let Some(tag) = text("tag_name").map(str::trim) else {
        let problem = Diagnostic::error("this release has no tag").at(place("tag_name"));
        report.push(problem.hint("fill in `tag_name`"));
        return None;
    };
    let identity = Folder::of(document).identify(tag);
    let mut draft = Draft::new(document, identity, document.file.at(node.span.clone()));
    draft.named_at = place("tag_name");
    let body = unix_newlines(text("body").unwrap_or_default().to_owned());
    markdown::read_body(&body, place("body"), labels, &mut draft, report);

    let facts = &mut draft.facts;
    let published = text("published_at")
        .or(text("created_at"))
        .and_then(dates::parse);
    facts.date = published
        .and_then(|written| written.day(None))
        .or(facts.date);
    if let Some(name) = text("name")
        .map(str::trim)
        .filter(|name| id_key(name) != id_key(tag))
    {
        facts.name = Some(name.to_owned());
    }
    facts.link = text("html_url").map(str::to_owned);
    facts.prerelease = (text("prerelease") == Some("true")).then_some(true);
    Some(draft)
}
