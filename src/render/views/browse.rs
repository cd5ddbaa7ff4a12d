//! The pages under `browse/`, which cut across releases.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use tera::Value;

use super::change::{self, Setting};
use super::{DateView, Link};
use crate::diagnostic::Diagnostic;
use crate::model::{ChangeType, Component};
use crate::render::Site;
use crate::routes::{Route, advisory};

/// The matrix is cut into tables this wide, so that it stays readable and linear in size.
const COLUMNS: usize = 6;

pub fn search(site: &Site) -> impl Serialize {
    #[derive(Serialize)]
    struct Choice<'a> {
        value: &'a str,
        title: &'a str,
    }
    #[derive(Serialize)]
    struct SearchPage<'a> {
        data_url: String,
        types: Vec<Choice<'a>>,
        channels: Vec<Choice<'a>>,
        has_components: bool,
    }
    let changes = || site.changelog.releases.iter().flat_map(|release| &release.changes);
    let types = ChangeType::ALL.into_iter().filter(|&kind| changes().any(|change| change.kind == kind));
    SearchPage {
        data_url: site.routes.url(Route::SearchIndex),
        types: types.map(|kind| Choice { value: kind.key(), title: kind.heading() }).collect(),
        channels: site
            .changelog
            .channels
            .iter()
            .map(|channel| Choice { value: &channel.name, title: &channel.title })
            .collect(),
        has_components: !site.components.is_empty(),
    }
}

#[derive(Serialize)]
pub struct ComponentsPage<'a> {
    groups: Vec<ComponentGroup<'a>>,
    matrices: Vec<Matrix<'a>>,
}

#[derive(Serialize)]
struct ComponentGroup<'a> {
    r#type: &'a str,
    components: Vec<ComponentView<'a>>,
}

#[derive(Serialize)]
struct ComponentView<'a> {
    r#type: &'a str,
    name: &'a str,
    url: String,
    change_count: usize,
}

#[derive(Serialize)]
struct Matrix<'a> {
    names: Vec<&'a str>,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    release: Link<'a>,
    cells: Vec<Cell<'a>>,
}

#[derive(Clone, Default, Serialize)]
struct Cell<'a> {
    version: Option<&'a str>,
    changed: bool,
}

impl<'a> ComponentView<'a> {
    fn new(site: &Site, component: &'a Component) -> Self {
        let url = site.routes.url(Route::Component(&component.kind, &component.name));
        Self { r#type: &component.kind, name: &component.name, url, change_count: component.changes.len() }
    }
}

pub fn components(site: &Site) -> ComponentsPage<'_> {
    let groups = site.components.chunk_by(|a, b| a.key.0 == b.key.0).map(|group| ComponentGroup {
        r#type: &group[0].kind,
        components: group.iter().map(|component| ComponentView::new(site, component)).collect(),
    });
    ComponentsPage { groups: groups.collect(), matrices: matrices(site) }
}

/// A row for each release that states a version in the table. The others carry over from the row before.
fn matrices(site: &Site) -> Vec<Matrix<'_>> {
    let changelog = &site.changelog;
    let names: IndexSet<&str> =
        changelog.releases.iter().flat_map(|release| release.component_versions.keys()).map(String::as_str).collect();
    let mut tables: Vec<IndexMap<usize, Vec<Cell>>> = vec![IndexMap::new(); names.len().div_ceil(COLUMNS)];
    for (index, release) in changelog.releases.iter().enumerate() {
        for (name, version) in &release.component_versions {
            let column = names.get_index_of(name.as_str()).unwrap_or_default();
            let table = &mut tables[column / COLUMNS];
            let before = table.last().filter(|(row, _)| changelog.releases[**row].channel == release.channel);
            let carried = before.map(|(_, cells)| cells.iter().map(|cell| Cell { changed: false, ..*cell }).collect());
            let width = COLUMNS.min(names.len() - column / COLUMNS * COLUMNS);
            let cell =
                &mut table.entry(index).or_insert(carried.unwrap_or(vec![Cell::default(); width]))[column % COLUMNS];
            *cell = Cell { changed: cell.version != Some(version), version: Some(version) };
        }
    }
    let names: Vec<&str> = names.into_iter().collect();
    let matrices = names.chunks(COLUMNS).zip(tables).map(|(names, mut table)| {
        table.sort_by_key(|&index, _| (changelog.releases[index].channel, std::cmp::Reverse(index)));
        let rows = table
            .into_iter()
            .map(|(index, cells)| Row { release: Link::to_release(site, &changelog.releases[index]), cells });
        Matrix { names: names.to_vec(), rows: rows.collect() }
    });
    matrices.collect()
}

/// Some changes of one release.
#[derive(Serialize)]
struct Excerpt<'a> {
    heading: &'a Value,
    changes: Value,
}

fn excerpts<'a>(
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

pub fn component<'a>(site: &'a Site, component: &'a Component) -> Result<impl Serialize, Diagnostic> {
    #[derive(Serialize)]
    struct ComponentPage<'a> {
        component: ComponentView<'a>,
        history: Vec<Excerpt<'a>>,
    }
    let history = excerpts(site, &component.changes, Setting::History(component))?;
    Ok(ComponentPage { component: ComponentView::new(site, component), history })
}

pub fn deadlines(site: &Site) -> Result<impl Serialize, Diagnostic> {
    #[derive(Serialize)]
    struct DeadlineView<'a> {
        date: DateView,
        change: Value,
        announced_in: Vec<Link<'a>>,
    }
    #[derive(Serialize)]
    struct DeadlinesPage<'a> {
        deadlines: Vec<DeadlineView<'a>>,
        calendar_url: String,
        json_url: String,
    }
    let deadlines = site.deadlines.iter().rev().map(|deadline| {
        let announced_in =
            deadline.mentions.iter().rev().map(|&(index, position)| mention(site, index, Some(position))).collect();
        let change = change::items(site, [deadline.newest()], Setting::Timeline(None))?;
        Ok(DeadlineView { date: deadline.date.into(), change, announced_in })
    });
    Ok(DeadlinesPage {
        deadlines: deadlines.collect::<Result<_, _>>()?,
        calendar_url: site.routes.url(Route::DeadlinesCalendar),
        json_url: site.routes.url(Route::DeadlinesJson),
    })
}

pub fn security(site: &Site) -> Result<impl Serialize, Diagnostic> {
    #[derive(Serialize)]
    struct Advisory<'a> {
        id: &'a str,
        url: String,
        releases: Vec<Link<'a>>,
    }
    #[derive(Serialize)]
    struct SecurityPage<'a> {
        history: Vec<Excerpt<'a>>,
        advisories: Vec<Advisory<'a>>,
    }
    let advisories = site.security.advisories.iter().map(|(id, mentions)| Advisory {
        id,
        url: advisory(id),
        releases: mentions.iter().map(|&(index, position)| mention(site, index, position)).collect(),
    });
    let history = excerpts(site, &site.security.changes, Setting::Timeline(Some(ChangeType::Security)))?;
    Ok(SecurityPage { history, advisories: advisories.collect() })
}

/// A link that names a release and leads to one of its changes.
fn mention(site: &Site, index: usize, position: Option<usize>) -> Link<'_> {
    let release = &site.changelog.releases[index];
    match position {
        Some(position) => {
            Link { title: &release.id, url: site.routes.change(&release.id, &release.changes[position].id) }
        }
        None => Link::to_release(site, release),
    }
}
