//! The fields at the top of a Markdown file.

use crate::data::{self, Node};
use crate::diagnostic::{Diagnostic, Report};
use crate::inputs::Document;
use crate::source::Origin;
use crate::text::pattern;

/// The front matter, if there is any, and the Markdown after it.
pub fn split(document: &Document, report: &mut Report) -> Result<(Option<Node>, Origin), Diagnostic> {
    let (file, text) = (&document.file, document.file.text.as_str());
    // A licence may stand above it.
    let start = pattern!(r"^(?:\s|<!--(?s:.*?)-->)*").find(text).map_or(0, |found| found.end());
    let opening = text[start..].split_inclusive('\n').next().unwrap_or_default();
    let (fence, inside) = (opening.trim_end(), start + opening.len());
    // A file may also begin with a rule, which no key follows.
    let has_keys = || {
        pattern!(r#"^(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:["']?[A-Za-z_$][A-Za-z0-9_ -]*["']?[ \t]*:|\{)|^\s*---"#)
            .is_match(&text[inside..])
    };
    if fence != "+++" && (fence != "---" || !has_keys()) {
        return Ok((None, document.whole()));
    }
    let mut end = inside;
    for line in text[inside..].split_inclusive('\n') {
        if line.trim_end() == fence || (fence == "---" && line.trim_end() == "...") {
            let fields = file.at(inside..end);
            let node = if fence == "+++" { data::parse_toml(&fields) } else { data::parse_yaml(&fields, report) }?;
            return Ok((Some(node), file.at(end + line.len()..text.len())));
        }
        end += line.len();
    }
    Err(Diagnostic::error("the front matter is never closed")
        .at(file.at(start..start + fence.len()))
        .hint(format!("end it with a line that reads {fence}")))
}
