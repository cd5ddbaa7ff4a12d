//! The model's Markdown, made ready for each kind of output.

use std::borrow::Cow;

use tera::Value;

use super::html;
use crate::markup::{link_issues, nest_under, rewrite_links};
use crate::routes::Routes;

#[derive(Clone, Copy)]
pub struct Prose<'a>(pub &'a Routes);

impl Prose<'_> {
    fn linked(self, text: &str) -> Cow<'_, str> {
        match self.0.repository() {
            Some(_) => link_issues(text, |number| self.0.issue(number).unwrap_or_default()),
            None => text.into(),
        }
    }

    /// For a file of Markdown: links are absolute, and headings stand below `level`.
    pub fn markdown(self, text: &str, level: usize) -> Cow<'_, str> {
        let text = then(self.linked(text.trim_end()), |text| {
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

    pub fn phrase(self, text: &str) -> Value {
        Value::safe_string(&html::phrase(&self.linked(text)))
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

fn then<'a>(text: Cow<'a, str>, step: impl FnOnce(&str) -> Cow<'_, str>) -> Cow<'a, str> {
    match step(&text) {
        Cow::Owned(changed) => changed.into(),
        Cow::Borrowed(_) => text,
    }
}
