//! A timeline of chosen changes, release by release.

use serde::Serialize;
use tera::Value;

use super::change::{self, Setting};
use super::{DateView, Link};
use crate::diagnostic::Diagnostic;
use crate::model::{ChangeIndex, ReleaseIndex};
use crate::render::Site;

/// An `<li>` for each release, with its heading and those of its changes.
pub fn items(site: &Site, indices: &[ChangeIndex], setting: Setting<'_>) -> Result<Value, Diagnostic> {
    let mut html = String::with_capacity(indices.len() * 512);
    for run in indices.chunk_by(|a, b| a.release == b.release) {
        let heading =
            site.shared[run[0].release.0].heading.get_or_init(|| heading(site, run[0].release).map_err(Box::new));
        html.extend(["<li>", heading.as_ref().map_err(|problem| (**problem).clone())?, "<ul class=\"changes\">"]);
        change::write_items(&mut html, site, run.iter().copied(), setting)?;
        html.push_str("</ul></li>\n");
    }
    Ok(Value::safe_string(&html))
}

/// A release is in as many histories as it names components, so its heading is rendered once.
fn heading(site: &Site, index: ReleaseIndex) -> Result<String, Diagnostic> {
    #[derive(Serialize)]
    struct Variables<'a> {
        release: Link<'a>,
        date: Option<DateView>,
    }
    let release = &site.changelog[index];
    let variables = Variables { release: Link::to_release(site, release), date: release.date.map(DateView::from) };
    site.theme.render("history-heading.html", &variables)
}
