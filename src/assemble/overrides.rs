//! `[releases]` in `site.toml`.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Report};
use crate::inputs::{Inputs, normalized};
use crate::model::{Channel, id_key, version_of};
use crate::read::apply::Applier;
use crate::read::entry::Entry;
use crate::text::suggestion;

pub fn instruction_files(inputs: &Inputs) -> impl Iterator<Item = PathBuf> {
    let paths = inputs.config.releases.values().filter_map(|fields| fields.value.upgrade_instructions.as_ref());
    paths.map(|path| normalized(&inputs.site_folder.join(path.value.trim())))
}

/// Ids come first, because they can make a release unusable and so move the end of its series.
pub fn apply(inputs: &Inputs, entries: &mut [Entry<'_>], report: &mut Report) {
    let config = &inputs.config;
    if config.releases.is_empty() {
        return;
    }
    let by_id: HashMap<String, usize> =
        entries.iter().enumerate().map(|(index, entry)| (id_key(&entry.release.id), index)).collect();
    let (exact, series): (Vec<_>, Vec<_>) = config.releases.iter().partition(|(name, _)| series_of(name).is_none());
    for (name, fields) in exact.into_iter().chain(series) {
        let found = match series_of(name) {
            Some(series) => newest_in_series(series, entries),
            None => by_id.get(&id_key(name)).copied(),
        };
        if let Some(index) = found {
            Applier { file: &config.file, folder: &inputs.site_folder, report }
                .apply(fields.value.clone(), &mut entries[index]);
            continue;
        }
        let problem = match series_of(name) {
            Some(_) => {
                Diagnostic::warning(format!("the series `{name}` has no usable release, so these fields are not set"))
            }
            None => Diagnostic::error(format!("there is no release `{name}` to set these fields on")),
        };
        let hint = suggestion(name, entries.iter().map(|entry| entry.release.id.as_str()));
        report.push(
            problem
                .at(config.origin_of(fields))
                .hint(hint.unwrap_or_else(|| "name a release by its id, in quotes".into())),
        );
    }
}

/// `16.3` in `16.3.x`.
fn series_of(name: &str) -> Option<&str> {
    name.strip_suffix(".x").or_else(|| name.strip_suffix(".X"))
}

fn newest_in_series(series: &str, entries: &[Entry<'_>]) -> Option<usize> {
    let members = entries.iter().enumerate().filter_map(|(index, entry)| {
        let qualified = series.strip_prefix(&entry.channel).and_then(|rest| rest.strip_prefix(['.', '@']));
        let has_bare_id = entry.channel == Channel::UNNAMED || !entry.release.id.starts_with(&entry.channel);
        let version = version_of(&entry.release.id, &entry.channel)?;
        let is_member = series == entry.channel || version.is_in_series(qualified.or(has_bare_id.then_some(series))?);
        let usable =
            !entry.release.skip && !entry.release.draft && !entry.prerelease.unwrap_or(version.is_prerelease());
        (is_member && usable).then_some((version, index))
    });
    members.max().map(|(_, index)| index)
}
