//! A timeline of chosen changes, release by release.

use serde::Serialize;
use tera::Value;

use super::change::{self, Setting};
use super::{DateView, Link};
use crate::diagnostic::Diagnostic;
use crate::render::Site;

/// Some changes of one release.
#[derive(Serialize)]
pub struct Excerpt<'a> {
    heading: &'a Value,
    changes: Value,
}

pub fn excerpts<'a>(
    site: &'a Site,
    indices: &[(usize, usize)],
    setting: Setting<'_>,
) -> Result<Vec<Excerpt<'a>>, Diagnostic> {
    let excerpts = indices.chunk_by(|a, b| a.0 == b.0).map(|run| {
        let heading = site.shared[run[0].0].heading.get_or_init(|| heading(site, run[0].0).map_err(Box::new));
        let heading = heading.as_ref().map_err(|problem| (**problem).clone())?;
        Ok(Excerpt { heading, changes: change::items(site, run.iter().copied(), setting)? })
    });
    excerpts.collect()
}

/// A release is in as many histories as it names components, so its heading is rendered once.
fn heading(site: &Site, index: usize) -> Result<Value, Diagnostic> {
    #[derive(Serialize)]
    struct Variables<'a> {
        release: Link<'a>,
        date: Option<DateView>,
    }
    let release = &site.changelog.releases[index];
    let variables = Variables { release: Link::to_release(site, release), date: release.date.map(DateView::from) };
    Ok(Value::safe_string(&site.theme.render("history-heading.html", &variables)?))
}
