//! One change, wherever it is shown.

use serde::Serialize;
use tera::Value;

use super::{DateView, Link};
use crate::diagnostic::Diagnostic;
use crate::model::{Change, ChangeType, Impact, Release, name_key};
use crate::render::Site;
use crate::routes::Route;

#[derive(Serialize)]
pub struct ChangeView<'a> {
    id: &'a str,
    url: String,
    r#type: &'static str,
    /// Unless the heading above it already gives its type.
    badge: Option<&'a str>,
    needs_attention: bool,
    summary: Value,
    description: Value,
    action_items: Vec<Value>,
    scopes: Vec<ImpactView<'a>>,
    impacts: Vec<ImpactView<'a>>,
    references: Vec<ReferenceView<'a>>,
    effective: Option<DateView>,
    /// Only away from its release's page, as is `topic`.
    release: Option<Link<'a>>,
    topic: Option<&'a str>,
}

#[derive(Serialize)]
struct ImpactView<'a> {
    r#type: &'a str,
    component: &'a str,
    url: Option<String>,
    summary: Value,
}

#[derive(Serialize)]
struct ReferenceView<'a> {
    r#type: &'a str,
    summary: Value,
    url: Option<&'a str>,
}

impl<'a> ChangeView<'a> {
    /// `heading` is the type of the heading that it stands under, and `level` that of the next heading down.
    pub fn new(
        site: &Site,
        release: &'a Release,
        change: &'a Change,
        heading: Option<ChangeType>,
        level: usize,
    ) -> Self {
        let prose = site.prose();
        let impact = |impact: &'a Impact| ImpactView {
            r#type: &impact.kind,
            component: &impact.component,
            url: (!release.upcoming || has_history(site, impact))
                .then(|| site.routes.url(Route::Component(&impact.kind, &impact.component))),
            summary: prose.inline(&impact.summary),
        };
        let references = change.references.iter().map(|reference| {
            let mut words = reference.summary.clone();
            if words.is_empty() || reference.address().is_none() {
                words = format!("{words} {}", reference.link);
            }
            // It is the text of a link, so only code spans are read in it.
            let spans = words.trim().split('`').map(crate::render::html::escaped).enumerate();
            let closed = words.matches('`').count() / 2 * 2;
            let html: String = spans
                .map(|(at, text)| match at {
                    _ if at > closed => format!("`{text}"),
                    _ if at % 2 == 1 => format!("<code>{text}</code>"),
                    _ => text,
                })
                .collect();
            ReferenceView { r#type: &reference.kind, summary: Value::safe_string(&html), url: reference.address() }
        });
        let tag = Some(change.tag.as_str()).filter(|tag| !tag.is_empty());
        Self {
            id: &change.id,
            url: site.routes.change(&release.id, &change.id),
            r#type: change.kind.key(),
            badge: tag.or((change.kind != heading.unwrap_or_default()).then(|| change.kind.label())),
            needs_attention: change.needs_attention(),
            summary: prose.inline(&change.summary),
            description: prose.block(&change.description, level),
            action_items: change.action_items.iter().map(|item| prose.inline(item)).collect(),
            scopes: change.impacts.iter().filter(|it| it.is_bare_scope()).map(impact).collect(),
            impacts: change.impacts.iter().filter(|it| !it.is_bare_scope()).map(impact).collect(),
            references: references.collect(),
            effective: change.effective.map(DateView::from),
            release: None,
            topic: None,
        }
    }

    /// For a page that shows the changes of many releases.
    pub fn elsewhere(site: &Site, release: &'a Release, change: &'a Change, level: usize) -> Self {
        let view = Self::new(site, release, change, None, level);
        let release = Some(Link { title: &release.id, url: view.url.clone() });
        Self { release, topic: change.topic(), badge: Some(change.kind.label()), ..view }
    }
}

/// Histories hold only what is released, so an upcoming entry can name a component that has none.
fn has_history(site: &Site, impact: &Impact) -> bool {
    let key = (name_key(&impact.kind), name_key(&impact.component));
    site.components
        .binary_search_by_key(&key, |component| (name_key(&component.kind), name_key(&component.name)))
        .is_ok()
}

/// The HTML that the planner shows for a change.
pub fn planned_change(site: &Site, release: &Release, change: &Change) -> Result<String, Diagnostic> {
    #[derive(Serialize)]
    struct Variables<'a> {
        change: ChangeView<'a>,
    }
    site.theme.render("planned-change.html", &Variables { change: ChangeView::elsewhere(site, release, change, 5) })
}
