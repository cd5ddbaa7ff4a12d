//! Markdown and MDX, which may start with front matter.

use super::{Converted, front_matter, mdx, myst};
use crate::diagnostic::{Diagnostic, Report};
use crate::read::markdown::lines::Lines;
use crate::read::{Document, Labels};

pub fn plain(
    document: &Document,
    _: &Labels,
    report: &mut Report,
) -> Result<Converted, Diagnostic> {
    let (front_matter, body) = front_matter::split(document, report)?;
    let lines = myst::undo(Lines::copy_of(&document.file.text[body.span.clone()], body));
    Ok(Converted {
        front_matter,
        lines,
    })
}

pub fn with_components(
    document: &Document,
    _: &Labels,
    report: &mut Report,
) -> Result<Converted, Diagnostic> {
    let (front_matter, body) = front_matter::split(document, report)?;
    Ok(Converted {
        front_matter,
        lines: mdx::to_markdown(&body, report),
    })
}
