//! The Markdown files that span many releases.

use super::{NEEDS_ATTENTION, Texts, finished, link, paragraph, release, write_change};
use crate::index::Component;
use crate::markup::{escape, list_item, plain};
use crate::model::{ChangeType, Channel, Release};
use crate::routes::Route;
use crate::text::{counted, shorten, squeeze};

fn rules() -> String {
    let weighty = ChangeType::ALL
        .into_iter()
        .filter(|kind| kind.needs_attention());
    let headings = weighty
        .map(ChangeType::heading)
        .collect::<Vec<_>>()
        .join(", ");
    format!(
        "\
To plan an upgrade from the release FROM to the release TO:

1. The range is every release after FROM, up to and including TO, in the order listed below. A \
forked channel continues from the release that it was forked from: across channels, follow TO's \
line back to the last release that FROM's line shares with it. If FROM is already past that \
point on TO's line, the move is a downgrade and has no plan.
2. Install each STOP in the range, in order, and then TO. Never install a release marked SKIP \
or PRERELEASE on the way: if a stop is one, install the next release that is neither. A stop \
with a condition is optional for others, who still follow its notes.
3. REQUIRES X means: be at X or newer before installing that release or any later one. If the \
step before it is older, add a step at the newest release between the two that is at least X \
and may be installed.
4. Each release in the range belongs to the first step at or after it. Read the file of every \
one that has upgrade notes, warnings or changes that need attention, skipped releases too. \
Those changes are under {headings}, or have action items, which are listed directly under \
a change, or are marked \"{NEEDS_ATTENTION}\".
5. When a step enters another channel, first follow that channel's upgrade instructions, if it \
has any."
    )
}

pub fn upgrade(texts: Texts<'_>) -> String {
    let (changelog, routes) = (texts.changelog, texts.routes);
    let mut out = title(texts, "Upgrade Paths");
    paragraph(&mut out, &rules());
    for channel in &changelog.channels {
        paragraph(&mut out, &format!("## Channel {}", escape(&channel.name)));
        if let Some(parent) = channel.parent {
            paragraph(
                &mut out,
                &format!("Forked from {}.", escape(&changelog[parent].id)),
            );
        }
        if channel.upgrade.is_some() {
            paragraph(
                &mut out,
                &format!(
                    "It has {}.",
                    link(routes, "upgrade instructions", Route::Text(&channel.name))
                ),
            );
        }
        for release in changelog.releases_of(channel) {
            let mut marks = marks(release);
            marks.push(format!(
                "changes that need attention: {}",
                release.attention_count()
            ));
            list_item(
                &mut out,
                "- ",
                &format!(
                    "{}: {}",
                    link(routes, &release.id, Route::Text(&release.id)),
                    marks.join("; ")
                ),
            );
        }
    }
    finished(out)
}

fn marks(release: &Release) -> Vec<String> {
    let condition = release
        .stop_condition
        .as_deref()
        .map(|condition| format!(" only if {}", squeeze(condition)));
    let marks = [
        release
            .on_upgrade_path
            .then(|| format!("STOP{}", condition.unwrap_or_default())),
        release.skip.then(|| "SKIP".to_owned()),
        release.prerelease.then(|| "PRERELEASE".to_owned()),
        release
            .required()
            .map(|minimum| format!("REQUIRES {}", escape(minimum))),
        release
            .branch_name()
            .map(|branch| format!("{} is forked here", escape(branch))),
        release
            .has_upgrade_notes()
            .then(|| "has upgrade notes".to_owned()),
        release.cautions().next().map(|_| "has warnings".to_owned()),
    ];
    marks.into_iter().flatten().collect()
}

fn title(texts: Texts<'_>, subject: &str) -> String {
    format!(
        "# {} — {}\n\n",
        squeeze(&texts.changelog.heading()),
        escape(subject)
    )
}

/// One line about a release: its date, its marks and the start of its summary.
fn note(release: &Release) -> String {
    let summary = Some(shorten(&plain(&release.summary), 200).into_owned())
        .filter(|summary| !summary.is_empty());
    let summary = summary.unwrap_or_else(|| counted(release.changes.len(), "change"));
    release
        .date
        .map(|day| day.to_string())
        .into_iter()
        .chain(marks(release))
        .chain([summary])
        .collect::<Vec<_>>()
        .join("; ")
}

pub fn channel(texts: Texts<'_>, channel: &Channel) -> String {
    let (changelog, routes, prose) = (texts.changelog, texts.routes, texts.prose());
    let mut out = title(texts, &channel.name);
    if let Some(parent) = channel.parent.map(|parent| &changelog[parent]) {
        paragraph(
            &mut out,
            &format!(
                "> Forked from {}.",
                link(routes, &parent.id, Route::Text(&parent.id))
            ),
        );
    }
    paragraph(&mut out, &prose.markdown(&channel.intro, 1));
    if let Some(summary) = &channel.summary {
        paragraph(&mut out, &prose.markdown(&summary.body, 1));
    }
    if let Some(upgrade) = &channel.upgrade {
        paragraph(&mut out, "## Channel Upgrade Instructions");
        paragraph(&mut out, &prose.markdown(&upgrade.body, 2));
    }
    paragraph(&mut out, "## Releases, Newest First");
    for release in changelog.releases_of(channel).iter().rev() {
        list_item(
            &mut out,
            "- ",
            &format!(
                "{}: {}",
                link(routes, &release.id, Route::Text(&release.id)),
                note(release)
            ),
        );
    }
    paragraph(&mut out, "## Related Resources");
    list_item(
        &mut out,
        "- ",
        &link(routes, "All Releases (JSON)", Route::Json(&channel.name)),
    );
    list_item(
        &mut out,
        "- ",
        &link(routes, "Upgrade Paths", Route::UpgradeText),
    );
    finished(out)
}

pub fn component(texts: Texts<'_>, component: &Component) -> String {
    let mut out = title(texts, &format!("{} ({})", component.name, component.kind));
    out.reserve(component.changes.len() * 256);
    paragraph(
        &mut out,
        "> Every change that names this component, newest first.",
    );
    for changes in component.changes.chunk_by(|a, b| a.release == b.release) {
        let release = &texts.changelog[changes[0].release];
        paragraph(
            &mut out,
            &[
                "## ",
                &link(texts.routes, &release.id, Route::Text(&release.id)),
            ]
            .concat(),
        );
        for &indices in changes {
            let change = component.view_of(texts.changelog, indices);
            write_change(
                &mut out,
                texts.prose(),
                &change,
                "- ",
                &["**", change.kind.label(), ":** "].concat(),
            );
        }
    }
    finished(out)
}

pub fn llms(texts: Texts<'_>, description: &str) -> String {
    const NEWEST: usize = 10;
    let changelog = texts.changelog;
    let heading = squeeze(&changelog.heading());
    let description = Some(squeeze(description)).filter(|text| !text.is_empty());
    let mut out = format!(
        "# {heading}\n\n> {}\n\n",
        description.unwrap_or_else(|| "Release notes and upgrade paths.".into())
    );
    paragraph(
        &mut out,
        "Each link below is Markdown or JSON. \
         To answer \"I run X and want Y: what must I do?\", start with Upgrade paths.",
    );
    let mut section = |name: &str, items: Vec<(&str, Route<'_>, String)>| {
        if !items.is_empty() {
            paragraph(&mut out, &format!("## {name}"));
        }
        for (name, route, note) in items {
            let name = squeeze(name).replace('[', "(").replace(']', ")");
            list_item(
                &mut out,
                "- ",
                &format!("[{name}]({}): {note}", texts.routes.absolute(route)),
            );
        }
    };
    section(
        "Upgrading",
        vec![(
            "Upgrade paths",
            Route::UpgradeText,
            "The rules, and every release with its stops and minimum versions".into(),
        )],
    );
    let channels = changelog.channels.iter().map(|it| {
        (
            it.name.as_str(),
            Route::Text(&it.name),
            counted(it.releases.len(), "release"),
        )
    });
    section("Channels", channels.collect());
    let newest = texts
        .index
        .by_date
        .iter()
        .take(NEWEST)
        .map(|dated| &changelog[dated.release]);
    section(
        "Newest releases",
        newest
            .map(|it| (it.id.as_str(), Route::Text(&it.id), note(it)))
            .collect(),
    );
    let mut optional: Vec<_> = changelog
        .upcoming
        .iter()
        .map(|it| {
            (
                it.id.as_str(),
                Route::Text(&it.id),
                "Changes that are not released yet".into(),
            )
        })
        .collect();
    optional.extend((!texts.index.deadlines.is_empty()).then(|| {
        (
            "Deadlines",
            Route::DeadlinesJson,
            "Changes that take effect on a given day".into(),
        )
    }));
    optional.push((
        "Every release",
        Route::LlmsFull,
        "The whole changelog in one text".into(),
    ));
    optional.push((
        "JSON index",
        Route::Index,
        "The way into the JSON files".into(),
    ));
    section("Optional", optional);
    finished(out)
}

pub fn llms_full(texts: Texts<'_>) -> String {
    let changelog = texts.changelog;
    let mut out = title(texts, "Every Release");
    paragraph(&mut out, &texts.prose().markdown(&changelog.intro, 1));
    for channel in &changelog.channels {
        if channel.summary.is_some() || channel.upgrade.is_some() {
            paragraph(&mut out, title(texts, &channel.name).trim_end());
        }
        for page in channel.summary.iter().chain(&channel.upgrade) {
            paragraph(&mut out, &texts.prose().markdown(&page.body, 1));
        }
        let releases: Vec<&str> = channel
            .indices()
            .map(|it| release::contents(texts, it))
            .collect();
        out.reserve(releases.iter().map(|text| text.len()).sum());
        out.extend(releases.into_iter().rev());
    }
    finished(out)
}
