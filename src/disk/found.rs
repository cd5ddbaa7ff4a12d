//! The documents of a folder that names no content.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::documents::{Documents, listed};
use super::named::ignore_patterns;
use super::search;
use super::walk::Walker;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Report, Severity};
use crate::find::{self, Candidate, Kind, Place, Role, Skip, Source};
use crate::read::{Document, Labels, Memo};

pub struct Search<'a> {
    pub config: &'a Config,
    pub labels: &'a Labels,
    /// The repository's name.
    pub project: &'a str,
}

impl Search<'_> {
    pub fn run(&self, walker: &mut Walker<'_>, memo: &mut Memo, report: &mut Report) -> Documents {
        let listing = search::list(walker.layout, report);
        walker.footprint.searched = listing.folders;
        let ignored = ignore_patterns(self.config, &walker.layout.folder, report);
        let loader = &*walker;
        let candidates = listing.candidates.into_par_iter().map(|(place, location)| {
            let is_ignored = ignored
                .matched_path_or_any_parents(&location, false)
                .is_ignore();
            let document = if is_ignored {
                Err(Skip::Ignored)
            } else {
                self.load(&place, &location, loader)
            };
            Candidate {
                place,
                location,
                document,
            }
        });
        let found = find::choose(candidates.collect(), self.project, self.labels, memo);
        let has_notes = found
            .sources
            .iter()
            .any(|(_, role, _)| matches!(role, Role::Releases));

        let mut all = Documents {
            default_channel: found.default_channel,
            ..Documents::default()
        };
        for (candidate, role, channel) in found.sources {
            // One that is passed over may be mended, and count after the next save.
            walker.watch(&candidate.location);
            if let Role::Skipped(Skip::Unreadable(problem)) = &role {
                report.push(unreadable(problem, &candidate.place, has_notes));
            }
            let source = Source {
                path: candidate.place.path,
                role,
                channel,
            };
            match candidate.document {
                Ok(document) if source.role.skip().is_none() => {
                    walker.footprint.roots.push(candidate.location);
                    let channel = source.channel.clone();
                    all.add(
                        source,
                        Document {
                            channel,
                            ..Document::clone(&document)
                        },
                    );
                }
                _ => all.sources.push(source),
            }
        }
        all
    }

    fn load(
        &self,
        place: &Place,
        location: &Path,
        walker: &Walker<'_>,
    ) -> Result<Arc<Document>, Skip> {
        let is_at_top = place.is_front && place.home.is_empty();
        let unreadable = |problem: Diagnostic| Skip::Unreadable(problem.into());
        if place.kind == Kind::Guide && self.config.names_guides() {
            return Err(Skip::GuidesAreNamed);
        }
        if place.kind == Kind::Fragment && is_in_a_prerelease(location) {
            return Err(Skip::Released);
        }
        if !is_at_top {
            walker
                .refuse_escape(location, &walker.layout.folder)
                .map_err(unreadable)?;
        }
        listed(walker.layout, location, None)
            .map(Arc::new)
            .map_err(unreadable)
    }
}

/// changesets keeps what its prereleases have published until the final release.
fn is_in_a_prerelease(fragment: &Path) -> bool {
    let Ok(state) = std::fs::read(fragment.with_file_name("pre.json")) else {
        return false;
    };
    let state: serde_json::Value = serde_json::from_slice(&state).unwrap_or_default();
    let name = fragment.file_stem().and_then(|stem| stem.to_str());
    let mut published = state["changesets"].as_array().into_iter().flatten();
    published.any(|published| published.as_str() == name)
}

/// Without a changelog, a part of one or a guide, plans would lack something and not say so.
/// Any other candidate may be nothing of the kind.
fn unreadable(problem: &Diagnostic, place: &Place, has_notes: bool) -> Diagnostic {
    let is_markdown = place.path.to_lowercase().ends_with(".md");
    let is_vital = place.is_prominent && is_markdown && place.is_named_changelog();
    if is_vital || !has_notes {
        return problem.clone();
    }
    Diagnostic {
        severity: Severity::Warning,
        message: format!("{}, so it is left out", problem.message),
        ..problem.clone()
    }
}
