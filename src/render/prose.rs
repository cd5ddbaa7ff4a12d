//! The model's Markdown, made ready for each kind of output.

use std::borrow::Cow;

use tera::Value;

use super::html;
use crate::forge::Repository;
use crate::markup::{Mention, Subject, link_mentions, nest_under, rewrite_links};
use crate::routes::Routes;

#[derive(Clone, Copy)]
pub struct Prose<'a>(pub &'a Routes);

impl Prose<'_> {
    /// With a link for each mention whose subject is `wanted`.
    fn linking(self, text: &str, wanted: fn(Subject<'_>) -> bool) -> Cow<'_, str> {
        let Some(forge) = self.0.forge() else {
            return text.into();
        };
        link_mentions(text, |mention| {
            wanted(mention.subject).then(|| address(forge, mention))?
        })
    }

    fn linked(self, text: &str) -> Cow<'_, str> {
        self.linking(text, |_| true)
    }

    /// For a file of Markdown: links are absolute, and headings stand below `level`.
    pub fn markdown(self, text: &str, level: usize) -> Cow<'_, str> {
        // Here an address takes room, and those of people and commits tell too little.
        let is_ticket =
            |it: Subject<'_>| matches!(it, Subject::Issue(_) | Subject::MergeRequest(_));
        let text = then(self.linking(text.trim_end(), is_ticket), |text| {
            rewrite_links(text, |link| self.0.on_origin(link))
        });
        then(text, |text| nest_under(text, level))
    }

    pub fn inline_html(self, text: &str) -> String {
        if text.is_empty() {
            String::new()
        } else {
            html::inline(&self.linked(text.trim_end()))
        }
    }

    pub fn inline(self, text: &str) -> Value {
        Value::safe_string(&self.inline_html(text))
    }

    pub fn phrase_html(self, text: &str) -> String {
        html::phrase(&self.linked(text))
    }

    pub fn phrase(self, text: &str) -> Value {
        Value::safe_string(&self.phrase_html(text))
    }

    /// Its top headings get the given level.
    pub fn block(self, text: &str, level: usize) -> Value {
        Value::safe_string(&if text.is_empty() {
            String::new()
        } else {
            html::block(&self.linked(text), level)
        })
    }

    pub fn document(self, text: &str) -> html::Document {
        html::document(&self.linked(text))
    }
}

fn address(forge: &Repository, mention: Mention<'_>) -> Option<String> {
    let neighbour = mention.repository.map(|path| forge.neighbour(path));
    let repository = neighbour.as_ref().unwrap_or(forge);
    match mention.subject {
        Subject::Issue(number) => Some(repository.issue(number)),
        Subject::MergeRequest(number) => repository.merge_request(number),
        Subject::Commit(hash) => Some(repository.commit(hash)),
        Subject::User(name) => repository.user(name),
    }
}

fn then<'a>(text: Cow<'a, str>, step: impl FnOnce(&str) -> Cow<'_, str>) -> Cow<'a, str> {
    match step(&text) {
        Cow::Owned(changed) => changed.into(),
        Cow::Borrowed(_) => text,
    }
}
