//! Connects channels to the releases that they were forked from, and checks `requires` against that.

use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, Report, has_errors};
use crate::model::{Changelog, ChannelIndex, Mention, ReleaseIndex};
use crate::text::suggestion;

pub fn connect(changelog: &mut Changelog, report: &mut Report) {
    // After an error, a name may be missing only because its file could not be read.
    if has_errors(report) {
        return;
    }
    let forks = forks(changelog, report);
    for (&channel, &(parent, _)) in &forks {
        changelog[channel].parent = Some(parent);
    }
    for channel in (0..changelog.channels.len()).map(ChannelIndex) {
        let parent_of = |&child: &ChannelIndex| changelog[child].parent.map(|parent| changelog[parent].channel);
        let mut ancestors = std::iter::successors(parent_of(&channel), parent_of).take(changelog.channels.len());
        if ancestors.any(|ancestor| ancestor == channel) {
            let problem = Diagnostic::error(format!("the channel `{}` descends from itself", changelog[channel].name));
            report.push(
                problem
                    .at(forks[&channel].1.origin.clone())
                    .hint("forks form a cycle; remove one `branch` or `branched_from`"),
            );
            changelog[channel].parent = None;
        }
    }
    report.extend(
        ReleaseIndex::all_in(0..changelog.releases.len()).filter_map(|index| impossible_requirement(changelog, index)),
    );
}

/// For each forked channel: its parent release, and the field that says so.
fn forks(changelog: &Changelog, report: &mut Report) -> HashMap<ChannelIndex, (ReleaseIndex, Mention)> {
    let by_name: HashMap<&str, ChannelIndex> =
        changelog.indexed_channels().map(|(index, channel)| (channel.name.as_str(), index)).collect();
    let mut claims = Vec::new();
    for (index, release) in changelog.indexed_releases() {
        if let Some(branch) = &release.branch {
            match by_name.get(branch.name.as_str()) {
                Some(&channel) => claims.push((channel, index, branch)),
                None => {
                    let hint = suggestion(&branch.name, changelog.channels.iter().map(|channel| channel.name.as_str()));
                    let problem = Diagnostic::warning(format!("the channel `{}` has no releases", branch.name))
                        .at(branch.origin.clone());
                    report.push(
                        problem.hint(hint.unwrap_or_else(|| "`branch` names a channel; add its first release".into())),
                    );
                }
            }
        }
        let Some(origin) = &release.branched_from else { continue };
        let first = ReleaseIndex(changelog.channel_of(release).releases.start);
        let problem = match changelog.find(&origin.name) {
            Some(parent) if index == first => {
                claims.push((release.channel, parent, origin));
                continue;
            }
            Some(_) => Diagnostic::error("`branched_from` belongs on a channel's first release")
                .hint(format!("move it to `{}`", changelog[first].id)),
            None => {
                let hint = suggestion(&origin.name, changelog.releases.iter().map(|release| release.id.as_str()));
                Diagnostic::error(format!("there is no release `{}`", origin.name))
                    .hint(hint.unwrap_or_else(|| "name a release by its id".into()))
            }
        };
        report.push(problem.at(origin.origin.clone()));
    }

    let mut forks: HashMap<ChannelIndex, (ReleaseIndex, Mention)> = HashMap::new();
    for (channel, parent, mention) in claims {
        let (first, earlier) = forks.entry(channel).or_insert_with(|| (parent, mention.clone()));
        if *first != parent {
            let [one, other] = [*first, parent].map(|index| &changelog[index].id);
            let message =
                format!("the channel `{}` is forked from both `{one}` and `{other}`", changelog[channel].name);
            let hint = format!("the first is in {}; a channel has one parent", earlier.origin);
            report.push(Diagnostic::error(message).at(mention.origin.clone()).hint(hint));
        }
    }
    forks
}

fn impossible_requirement(changelog: &Changelog, index: ReleaseIndex) -> Option<Diagnostic> {
    let release = &changelog[index];
    let Mention { name, origin } = release.requires.as_ref()?;
    let (fault, hint) = match changelog.locate(name, release.channel) {
        None => (
            "is neither a release nor a version of its channel",
            "name one version, without `>=`; it means that version or newer",
        ),
        Some(minimum) if minimum.channel == release.channel && minimum.end > index.0 => {
            ("is not older than it", "name an earlier release")
        }
        Some(minimum) if changelog.line_to(&changelog.position_of(index)).count_up_to(&minimum).is_none() => {
            ("is not on its line of descent", "name a release of its own channel, or one from before the fork")
        }
        Some(_) => return None,
    };
    Some(Diagnostic::error(format!("`{}` requires `{name}`, which {fault}", release.id)).at(origin.clone()).hint(hint))
}
