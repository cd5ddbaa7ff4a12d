//! Sorts entries into channels, and refuses ids that clash.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;

use super::order;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Report, has_errors};
use crate::limits::{ID_BYTES, RELEASES};
use crate::model::{Changelog, Channel, ChannelIndex, ReleaseIndex, Scheme, id_key, implies_prerelease, version_of};
use crate::read::entry::Entry;
use crate::read::naming::is_upcoming_name;
use crate::read::rules::dates;
use crate::text::suggestion;

/// A changelog that has its channels and nothing else yet. `entries` are left in the order of
/// its releases, with the upcoming ones last.
pub fn arrange(config: &Config, entries: &mut Vec<Entry<'_>>, report: &mut Report) -> Changelog {
    if entries.len() > RELEASES {
        let problem = Diagnostic::error(format!("there are {} releases, and the limit is 100,000", entries.len()));
        report.push(problem.hint("split the history into several sites, or leave old releases out with `ignore`"));
        entries.clear();
    }
    refuse_bad_ids(entries, report);
    let mut by_channel: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    let mut upcoming = Vec::new();
    for mut entry in entries.drain(..) {
        entry.release.upcoming = entry.is_upcoming();
        if entry.release.upcoming {
            upcoming.push(entry);
        } else {
            read_id(&mut entry, config, report);
            by_channel.entry(entry.channel.clone()).or_default().push(entry);
        }
    }
    // A named channel exists from its first unreleased change, and a site has at least one channel.
    for entry in upcoming.iter().filter(|entry| !is_upcoming_name(&entry.release.id)) {
        by_channel.entry(entry.channel.clone()).or_default();
    }
    if by_channel.is_empty() {
        by_channel.insert(upcoming.first().map_or(Channel::UNNAMED, |entry| &entry.channel).to_owned(), Vec::new());
    }

    let mut changelog = Changelog::default();
    let default = default_channel(config, &by_channel, report);
    for (name, members) in by_channel.remove_entry(&default).into_iter().chain(by_channel) {
        let start = entries.len();
        entries.extend(order::oldest_first(members));
        report.extend(order::doubt(&entries[start..]));
        entries[start..].iter_mut().for_each(|entry| entry.release.channel = ChannelIndex(changelog.channels.len()));
        let title = config.channels.get(&name).and_then(|channel| channel.value.title.clone());
        let title =
            title.unwrap_or_else(|| if name == Channel::UNNAMED { "Releases".to_owned() } else { name.clone() });
        let versions = entries[start..].iter().map(|entry| entry.release.version.as_ref());
        let is_in_version_order =
            versions.is_sorted_by(|a, b| a.zip(*b).is_some_and(|(a, b)| a.scheme == b.scheme && a <= b));
        let releases = start..entries.len();
        changelog.channels.push(Channel { name, title, releases, is_in_version_order, ..Channel::default() });
    }
    changelog.by_id =
        entries.iter().enumerate().map(|(index, entry)| (id_key(&entry.release.id), ReleaseIndex(index))).collect();
    for mut entry in upcoming {
        let own = changelog.channels.iter().position(|channel| channel.name == entry.channel);
        entry.release.channel =
            own.filter(|_| entry.channel != Channel::UNNAMED).map_or(ChannelIndex::DEFAULT, ChannelIndex);
        entries.push(entry);
    }
    changelog
}

fn refuse_bad_ids(entries: &mut Vec<Entry<'_>>, report: &mut Report) {
    let mut seen = HashMap::new();
    entries.retain(|entry| {
        let id = &entry.release.id;
        let unfit = |name: &str| name.is_empty() || name.len() > ID_BYTES || name.contains(char::is_control);
        let problem = if unfit(id) || unfit(&entry.channel) {
            Diagnostic::error(format!("an id or a channel's name is one line of 1 to {ID_BYTES} bytes"))
                .hint("give a shorter one, such as 1.2.0")
        } else if let Some(first) = seen.insert(id_key(id), entry.named_at.clone()) {
            Diagnostic::error(format!("the release `{id}` is also in {first}")).hint("join the two, or correct one id")
        } else {
            return true;
        };
        report.push(problem.at(entry.named_at.clone()));
        false
    });
}

/// Reads the version, and the date if the release has none, from its id.
fn read_id(entry: &mut Entry<'_>, config: &Config, report: &mut Report) {
    let release = &mut entry.release;
    release.version = version_of(&release.id, &entry.channel);
    release.prerelease = entry.prerelease.unwrap_or(implies_prerelease(&release.id, release.version.as_ref()));
    if release.date.is_some() {
        return;
    }
    let own =
        release.id.strip_prefix(&entry.channel).and_then(|rest| rest.strip_prefix(['.', '@'])).unwrap_or(&release.id);
    let Some(format) = config.channels.get(&entry.channel).and_then(|channel| channel.value.date_format.as_ref())
    else {
        let is_dated = release.version.as_ref().is_some_and(|version| version.scheme == Scheme::Dated);
        let written = is_dated.then(|| dates::parse(own)).flatten().filter(|written| !written.may_be_version());
        release.date = written.and_then(|written| written.day(None));
        return;
    };
    let parsed = jiff::fmt::strtime::BrokenDownTime::parse_prefix(&format.value, own);
    release.date = parsed.and_then(|(time, _)| time.to_date()).ok().filter(|day: &Date| day.year() > 0);
    if release.date.is_none() {
        let problem =
            Diagnostic::warning(format!("`{own}` does not fit the channel's date_format, `{}`", format.value));
        report.push(problem.at(entry.named_at.clone()).hint("give the release a `date`, or correct the format"));
    }
}

/// The configured one, or the unnamed one, or the largest. Unknown names in `site.toml` are reported.
fn default_channel(config: &Config, channels: &BTreeMap<String, Vec<Entry<'_>>>, report: &mut Report) -> String {
    let names = || channels.keys().map(String::as_str);
    let hint = |name: &str| {
        suggestion(name, names())
            .unwrap_or_else(|| format!("the channels are {}", names().take(20).collect::<Vec<_>>().join(", ")))
    };
    // After an error, the channel's releases may be the ones that could not be read.
    let is_unknown = {
        let trusted = !has_errors(report);
        move |name: &str| trusted && !channels.contains_key(name)
    };
    for (name, channel) in config.channels.iter().filter(|(name, _)| is_unknown(name)) {
        report.push(
            Diagnostic::warning(format!("the channel `{name}` has no releases"))
                .at(config.origin_of(channel))
                .hint(hint(name)),
        );
    }
    if let Some(name) = config.default_channel.as_ref().filter(|name| is_unknown(&name.value)) {
        report.push(
            Diagnostic::error(format!("there is no channel `{}`", name.value))
                .at(config.origin_of(name))
                .hint(hint(&name.value)),
        );
    }
    let configured = config.default_channel.as_ref().map(|name| name.value.as_str());
    let named = [configured, Some(Channel::UNNAMED)].into_iter().flatten().find(|name| channels.contains_key(*name));
    let largest = channels.iter().rev().max_by_key(|(_, members)| members.len()).map(|(name, _)| name.as_str());
    named.or(largest).unwrap_or(Channel::UNNAMED).to_owned()
}
