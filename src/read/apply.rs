//! Sets written fields on an entry, and reports those that make no sense.

use std::path::Path;
use std::sync::Arc;

use jiff::civil::Date;

use crate::data::Located;
use crate::diagnostic::{Diagnostic, Report};
use crate::fields::{ChangeFields, Fields};
use crate::inputs::normalized;
use crate::model::{Change, ChangeType, Group, Impact, Mention, Note, Reference};
use crate::read::entry::Entry;
use crate::read::naming::package_of;
use crate::read::rules::dates;
use crate::read::rules::labels::unknown_type;
use crate::routes::decoded;
use crate::source::{Origin, SourceFile, unix_newlines};
use crate::text::{append_block, slug};

/// The file that some fields were written in.
pub struct Applier<'a> {
    pub file: &'a Arc<SourceFile>,
    /// What a relative path in it starts from.
    pub folder: &'a Path,
    pub report: &'a mut Report,
}

impl Applier<'_> {
    /// Single values replace what the entry has. Lists and notes are added to it, so no text is lost.
    pub fn apply(&mut self, fields: Fields, entry: &mut Entry<'_>) {
        self.identify(&fields, entry);
        let release = &mut entry.release;
        if let Some(name) = fields.given_name() {
            release.name = name.trim().to_owned();
        }
        release.date = fields.date.and_then(|date| self.date(&date)).or(release.date);
        if let Some(summary) = fields.summary {
            release.summary = unix_newlines(summary);
        }
        if let Some(highlights) = fields.highlights {
            release.highlights.get_or_insert_default().extend(texts(highlights));
        }
        release.lists_changes |= fields.changes.is_some();
        release.changes.extend(fields.changes.into_iter().flatten().map(|change| self.change(change)));
        for group in fields.groups {
            let origin = self.origin(&group);
            let kind = self.kind(group.value.kind, &origin);
            release.groups.push(Group { kind, summary: group.value.summary, changes: group.value.changes, origin });
        }
        let notes = fields.notes.into_iter();
        release.notes.extend(notes.map(|note| Note {
            title: note.title,
            body: unix_newlines(note.body),
            caution: false,
        }));
        append_block(&mut release.upgrade_notes, unix_newlines(fields.upgrade_notes.unwrap_or_default()).trim());
        release.component_versions.extend(fields.component_versions);

        release.skip = fields.skip.max(fields.yanked).unwrap_or(release.skip);
        release.draft = fields.draft.unwrap_or(release.draft);
        if let Some(condition) = fields.stop_condition {
            release.stop_condition = Some(condition.trim().to_owned()).filter(|condition| !condition.is_empty());
        }
        release.requires = self.mention(fields.requires).or(release.requires.take());
        release.branch = self.mention(fields.branch).or(release.branch.take());
        release.branched_from = self.mention(fields.branched_from).or(release.branched_from.take());
        release.extra = fields.extra.or(release.extra.take());
        entry.stop = fields.on_upgrade_path.or(entry.stop);
        entry.prerelease = fields.prerelease.or(entry.prerelease);
        if let Some(path) = fields.upgrade_instructions {
            entry.instructions =
                Some((normalized(&self.folder.join(path.value.trim().replace('\\', "/"))), self.origin(&path)));
        }
    }

    fn identify(&mut self, fields: &Fields, entry: &mut Entry<'_>) {
        if let Some(id) = fields.given_id() {
            entry.release.id = id.value.trim().to_owned();
            entry.named_at = self.origin(id);
        }
        let package = package_of(&entry.release.id);
        let listed =
            fields.list_url.as_deref().and_then(|url| url.rsplit('/').next()?.strip_suffix(".json")).map(decoded);
        // A list's URL holds the channel's name with some characters replaced.
        let listed =
            listed.filter(|name| ![package, Some(&entry.channel)].iter().flatten().any(|own| slug(own) == *name));
        if let Some(channel) = fields.channel.as_ref().map(|name| name.value.trim()).or(listed.as_deref()).or(package) {
            entry.channel = channel.to_owned();
        }
    }

    fn change(&mut self, change: Located<ChangeFields>) -> Change {
        let origin = self.origin(&change);
        let change = change.value;
        if change.summary.trim().is_empty() {
            self.report
                .push(Diagnostic::error("this change has no `summary`").at(origin.clone()).hint("say what changed"));
        }
        for impact in change.impacts.iter().filter(|impact| impact.value.component.trim().is_empty()) {
            let problem = Diagnostic::error("this impact has no `component`").hint("name what the change touches");
            self.report.push(problem.at(self.origin(impact)));
        }
        let impacts = change.impacts.into_iter().map(|Located { value: impact, .. }| Impact {
            kind: if impact.kind.trim().is_empty() { "component".to_owned() } else { impact.kind },
            component: impact.component,
            summary: impact.summary,
        });
        let references = change.references.into_iter();
        Change {
            id: change.id.map(|id| id.value.trim().to_owned()).unwrap_or_default(),
            kind: self.kind(change.kind, &origin),
            summary: unix_newlines(change.summary),
            description: unix_newlines(change.description),
            action_items: texts(change.action_items).collect(),
            impacts: impacts.collect(),
            references: references.map(|it| Reference { kind: it.kind, summary: it.summary, link: it.link }).collect(),
            section: change.section,
            effective: change.effective.and_then(|date| self.date(&date)),
            ..Change::default()
        }
    }

    fn kind(&mut self, kind: Option<Located<String>>, owner: &Origin) -> ChangeType {
        let problem = match kind {
            Some(kind) => match ChangeType::from_key(&kind.value) {
                Some(known) => return known,
                None => unknown_type(&kind.value, &[]).at(self.origin(&kind)),
            },
            None => Diagnostic::error("`type` is missing").at(owner.clone()).hint("add one, such as `type: fix`"),
        };
        self.report.push(problem);
        ChangeType::Other
    }

    fn date(&mut self, date: &Located<String>) -> Option<Date> {
        let problem = match dates::parse(&date.value).filter(dates::Written::is_real) {
            Some(written) if written.day(None).is_some() => return written.day(None),
            Some(ambiguous) => ambiguous.problem(),
            None if date.value.trim().is_empty() => return None,
            None => Diagnostic::error(format!("`{}` is not a date", date.value)).hint("write it as YYYY-MM-DD"),
        };
        self.report.push(problem.at(self.origin(date)));
        None
    }

    fn mention(&self, name: Option<Located<String>>) -> Option<Mention> {
        let name = name.filter(|name| !name.value.trim().is_empty())?;
        Some(Mention { name: name.value.trim().to_owned(), origin: self.origin(&name) })
    }

    fn origin<T>(&self, value: &Located<T>) -> Origin {
        self.file.at(value.span.clone())
    }
}

/// Applies a document's own fields.
pub fn apply(fields: Fields, entry: &mut Entry<'_>, report: &mut Report) {
    let document = entry.document;
    let folder = document.location.parent().unwrap_or(&document.location);
    Applier { file: &document.file, folder, report }.apply(fields, entry);
}

fn texts(list: Vec<String>) -> impl Iterator<Item = String> {
    list.into_iter().filter(|text| !text.trim().is_empty()).map(unix_newlines)
}
