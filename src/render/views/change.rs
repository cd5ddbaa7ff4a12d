//! One change, wherever it is shown. A site has many thousands, so a field that would be empty is absent.

use std::collections::HashMap;

use serde::Serialize;
use tera::Value;

use super::{DateView, Link};
use crate::diagnostic::Diagnostic;
use crate::model::{Change, ChangeType, Component, Impact, Reference, name_key};
use crate::render::{Site, html};
use crate::routes::{Route, Routes};

#[derive(Serialize)]
pub struct ChangeView<'a> {
    id: &'a str,
    url: String,
    r#type: &'static str,
    summary: Value,
    /// Unless the heading above it already gives its type.
    #[serde(skip_serializing_if = "Option::is_none")]
    badge: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scopes: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Details<'a>>,
    /// Only in a plan, as is `topic`.
    #[serde(skip_serializing_if = "Option::is_none")]
    release: Option<Link<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    topic: Option<&'a str>,
}

#[derive(Serialize)]
struct Details<'a> {
    needs_attention: bool,
    description: Value,
    action_items: Vec<Value>,
    impacts: Vec<ImpactView<'a>>,
    references: Vec<ReferenceView<'a>>,
    effective: Option<DateView>,
}

#[derive(Serialize)]
struct ImpactView<'a> {
    r#type: &'a str,
    component: &'a str,
    url: Option<String>,
    summary: Value,
}

#[derive(Serialize)]
struct ScopeView<'a> {
    component: &'a str,
    url: Option<String>,
}

#[derive(Serialize)]
struct ReferenceView<'a> {
    r#type: &'a str,
    summary: Value,
    url: Option<&'a str>,
}

/// The view of each scope, by its name. Many changes share one.
pub type Scopes = HashMap<String, Value, ahash::RandomState>;

pub fn scopes(components: &[Component], routes: &Routes) -> Scopes {
    let views = components.iter().filter(|component| component.kind == Impact::SCOPE).map(
        |Component { kind, name, .. }| {
            let view = ScopeView { component: name, url: Some(routes.url(Route::Component(kind, name))) };
            (name.clone(), Value::from_serializable(&view))
        },
    );
    views.collect()
}

/// Where a change is shown.
#[derive(Clone, Copy)]
pub struct Setting {
    /// The type of the heading that it stands under.
    pub under: Option<ChangeType>,
    /// The level of a heading inside it.
    pub level: usize,
}

impl<'a> ChangeView<'a> {
    /// By the indices of an entry and of a change in it.
    pub fn new(site: &'a Site, (entry, position): (usize, usize), setting: Setting) -> Self {
        Self::abridged(site, (entry, position), &site.changelog.entry(entry).changes[position], setting)
    }

    /// `change` is the one at those indices, perhaps with some of its details left out.
    pub fn abridged(site: &Site, (entry, position): (usize, usize), change: &'a Change, setting: Setting) -> Self {
        let scope = |impact: &Impact| {
            let respelt =
                || Value::from_serializable(&ScopeView { component: &impact.component, url: history(site, impact) });
            site.scopes.get(&impact.component).cloned().unwrap_or_else(respelt)
        };
        let tag = Some(change.tag.as_str()).filter(|tag| !tag.is_empty());
        Self {
            id: &change.id,
            url: site.routes.change(&site.changelog.entry(entry).id, &change.id),
            r#type: change.kind.key(),
            summary: site.summaries(entry)[position].clone(),
            badge: tag.or((change.kind != setting.under.unwrap_or_default()).then(|| change.kind.label())),
            scopes: change.impacts.iter().filter(|impact| impact.is_bare_scope()).map(scope).collect(),
            details: Details::of(site, change, setting.level),
            release: None,
            topic: None,
        }
    }
}

impl<'a> Details<'a> {
    fn of(site: &Site, change: &'a Change, level: usize) -> Option<Self> {
        let prose = site.prose();
        let impacts = change.impacts.iter().filter(|impact| !impact.is_bare_scope()).map(|impact| ImpactView {
            r#type: &impact.kind,
            component: &impact.component,
            url: history(site, impact),
            summary: prose.inline(&impact.summary),
        });
        let impacts: Vec<ImpactView> = impacts.collect();
        let has_lists = !impacts.is_empty() || !change.action_items.is_empty() || !change.references.is_empty();
        (has_lists || !change.description.is_empty() || change.effective.is_some()).then(|| Self {
            needs_attention: change.needs_attention(),
            description: prose.block(&change.description, level),
            action_items: change.action_items.iter().map(|item| prose.inline(item)).collect(),
            impacts,
            references: change.references.iter().map(ReferenceView::of).collect(),
            effective: change.effective.map(DateView::from),
        })
    }
}

impl<'a> ReferenceView<'a> {
    fn of(reference: &'a Reference) -> Self {
        let shows_link = reference.summary.is_empty() || reference.address().is_none();
        let words = format!("{} {}", reference.summary, if shows_link { &reference.link } else { "" });
        Self {
            r#type: &reference.kind,
            summary: Value::safe_string(&html::link_text(words.trim())),
            url: reference.address(),
        }
    }
}

/// Histories hold only what is released, so an upcoming entry can name a component that has none.
fn history(site: &Site, impact: &Impact) -> Option<String> {
    let key = (name_key(&impact.kind), name_key(&impact.component));
    let found = site.components.binary_search_by(|component| component.key.cmp(&key));
    found.is_ok().then(|| site.routes.url(Route::Component(&impact.kind, &impact.component)))
}

/// The HTML that the planner shows for a change.
pub fn planned_change(site: &Site, (entry, position): (usize, usize)) -> Result<String, Diagnostic> {
    #[derive(Serialize)]
    struct Variables<'a> {
        change: ChangeView<'a>,
    }
    let release = site.changelog.entry(entry);
    let (change, view) =
        (&release.changes[position], ChangeView::new(site, (entry, position), Setting { under: None, level: 5 }));
    let release = Some(Link::to_release(site, release));
    site.theme.render(
        "planned-change.html",
        &Variables { change: ChangeView { release, topic: change.topic(), badge: Some(change.kind.label()), ..view } },
    )
}
