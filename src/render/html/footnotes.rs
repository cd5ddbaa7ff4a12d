//! Each change is rendered alone and counts its footnotes from 1. A page counts them all.

use std::collections::HashMap;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use regex::Captures;

use crate::text::pattern;

pub fn reference(id: &str, number: usize) -> String {
    format!("<sup><a href=\"#{id}\">{number}</a></sup>")
}

/// All that stands before a footnote's text.
pub fn opening(id: &str, number: usize) -> String {
    format!("<div class=\"footnote\" id=\"{id}\"><sup>{number}</sup>")
}

/// The page with its footnotes numbered in the order in which it first names them.
pub fn number_footnotes(page: Vec<u8>) -> Vec<u8> {
    static REFERENCE: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("#note-"));
    if REFERENCE.find(&page).is_none() {
        return page;
    }
    let mark = pattern!(concat!(
        r##"(<sup><a href="#|<div class="footnote" id=")"##,
        r#"(note-[0-9a-f]{8})(">(?:<sup>)?)[0-9]+"#
    ));
    let mut numbers: HashMap<String, usize> = HashMap::new();
    let page = String::from_utf8_lossy(&page);
    let numbered = mark.replace_all(&page, |found: &Captures| {
        let (_, [before, id, after]) = found.extract();
        let next = numbers.len() + 1;
        let number = numbers.entry(id.to_owned()).or_insert(next);
        format!("{before}{id}{after}{number}")
    });
    numbered.into_owned().into_bytes()
}
