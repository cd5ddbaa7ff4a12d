//! The Markdown files for language models.

mod change;
mod indexes;
mod release;

pub use self::change::write_change;
pub use self::indexes::{channel, component, llms, llms_full, upgrade};
pub use self::release::release;
use crate::markup::escape;
use crate::routes::{Route, Routes};

/// A Markdown link with an absolute address.
pub fn link(routes: &Routes, name: &str, route: Route<'_>) -> String {
    ["[", &escape(name), "](", &routes.absolute(route), ")"].concat()
}

/// Starts a block, after one blank line.
pub fn gap(out: &mut String) {
    while !out.is_empty() && !out.ends_with("\n\n") {
        out.push('\n');
    }
}

/// Appends a heading or a paragraph, and leaves the text ready for the next block.
pub fn paragraph(out: &mut String, text: &str) {
    if !text.is_empty() {
        gap(out);
        out.push_str(text);
        gap(out);
    }
}

/// The text with one line break at its end.
pub fn finished(mut out: String) -> String {
    out.truncate(out.trim_end().len());
    out + "\n"
}
