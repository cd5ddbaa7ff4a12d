//! Decides which headings of a file start a release, and cuts the file there.

use std::collections::HashSet;

use super::starts::{Heading, PARAGRAPH_LEVEL, Start};
use super::tree::{Block, Kind, Tree};
use super::{date_line, lookalikes};
use crate::diagnostic::Report;
use crate::model::ChangeType;
use crate::read::rules::dates::{self, Written};
use crate::read::rules::labels::{Label, Labels};
use crate::read::rules::title::{Fit, Title};
use crate::source::Origin;
use crate::text::pattern;

/// A release's heading, with all that stands between it and the next.
pub struct Stretch {
    pub start: Start,
    pub date: Option<Written>,
    pub blocks: Vec<Block>,
    pub origin: Origin,
}

/// Headings are tried first. A file that has no release among them may mark releases with plain
/// lines, or with months.
pub fn find(tree: &Tree, blocks: &[Block], labels: &Labels, report: &mut Report) -> Vec<Start> {
    let mut headings = Vec::new();
    let mut lines = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        let raw = tree.raw(block);
        let (level, found) = match block.kind {
            Kind::Heading(level) => (level, &mut headings),
            Kind::Paragraph
                if raw.len() < 100
                    && !raw.contains('\n')
                    && raw.contains(|c: char| c.is_ascii_digit()) =>
            {
                (PARAGRAPH_LEVEL, &mut lines)
            }
            _ => continue,
        };
        let words = tree.words(block);
        found.push(Heading {
            block: at,
            level,
            title: Title::read(&words),
            words,
        });
    }
    lines.retain(|line| {
        line.title
            .as_ref()
            .is_some_and(|title| title.is_sure() && title.version.is_some())
    });

    read_whole_numbers(&mut headings);

    let mut starts = choose(tree, blocks, &headings, labels);
    if starts.iter().all(|start| start.title.upcoming) && lines.len() > 1 {
        let mut all: Vec<Start> = choose(tree, blocks, &std::mem::take(&mut lines), labels)
            .into_iter()
            .chain(starts)
            .collect();
        all.sort_by_key(|start| start.block);
        starts = all;
    }
    if starts.is_empty()
        && headings
            .iter()
            .filter_map(|heading| month_title(&heading.words))
            .count()
            > 1
    {
        headings
            .iter_mut()
            .for_each(|heading| heading.title = month_title(&heading.words));
        starts = choose(tree, blocks, &headings, labels);
    }
    if starts.iter().all(|start| start.title.only_hints) {
        starts.clear();
    }
    report.extend(lookalikes::find(
        tree,
        blocks,
        headings.iter().chain(&lines),
        &starts,
        labels,
    ));
    settle_unreleased(&mut starts);
    starts
}

/// "Acme 122" is a release in a file that also has "Acme 0.121", though "Step 2" is none.
fn read_whole_numbers(headings: &mut [Heading]) {
    let titles = headings
        .iter()
        .filter_map(|heading| Some((heading.level, heading.title.as_ref()?)));
    let products: HashSet<(usize, String)> = titles
        .filter(|(_, title)| title.fit == Fit::Named)
        .map(|(level, title)| (level, title.product.clone()))
        .collect();
    for heading in headings
        .iter_mut()
        .filter(|heading| heading.title.as_ref().is_none_or(|it| it.version.is_none()))
    {
        if let Some((product, rest)) = heading.words.split_once(' ')
            && rest.starts_with(|c: char| c.is_ascii_digit())
            && products.contains(&(heading.level, product.to_owned()))
        {
            heading.title = Title::read(&format!("{product} version {rest}"));
        }
    }
}

fn month_title(words: &str) -> Option<Title> {
    let (month, year) = words.split_once(' ')?;
    let month = dates::month(month.trim_end_matches([',', '.']))?;
    Title::read(&format!("{}-{month:02}", year.parse::<u16>().ok()?))
}

fn choose(tree: &Tree, blocks: &[Block], headings: &[Heading], labels: &Labels) -> Vec<Start> {
    let is_sure = |heading: &&Heading| heading.title.as_ref().is_some_and(Title::is_sure);
    let release_levels: HashSet<usize> = headings
        .iter()
        .filter(is_sure)
        .map(|heading| heading.level)
        .collect();
    let mut starts: Vec<Start> = Vec::new();
    // The sections that are open in the last release: each one's level and label.
    let mut sections: Vec<(usize, Option<Label>)> = Vec::new();
    for (at, heading) in headings.iter().enumerate() {
        sections.retain(|(level, _)| *level < heading.level);
        let context = Context {
            open: starts.last(),
            sections: &sections,
            among_releases: release_levels.contains(&heading.level),
        };
        match &heading.title {
            Some(title)
                if context.starts_release(heading, title, labels)
                    && !heads_a_series(heading, &headings[at + 1..], blocks) =>
            {
                let block = &blocks[heading.block];
                let link = pattern!(r"\]\((https?://[^\s)]+)")
                    .captures(&tree.line(block))
                    .map(|found| found[1].to_owned());
                starts.push(Start {
                    block: heading.block,
                    title: title.clone(),
                    origin: tree.origin(block),
                    level: heading.level,
                    link,
                });
                sections.clear();
            }
            _ => {
                let label = labels.read(&heading.words).map(|reading| reading.label);
                sections.push((heading.level, label));
            }
        }
    }
    starts
}

struct Context<'a> {
    open: Option<&'a Start>,
    sections: &'a [(usize, Option<Label>)],
    /// Whether undoubted releases stand at the heading's level.
    among_releases: bool,
}

impl Context<'_> {
    fn starts_release(&self, heading: &Heading, title: &Title, labels: &Labels) -> bool {
        let dated = title.date.is_some();
        let may_name_versions = |label: Label| match label {
            Label::Type(kind) => self.open.is_some() && kind != ChangeType::Improvement,
            _ => matches!(label, Label::UpgradeNotes | Label::ComponentVersions),
        };
        if !dated
            && self
                .sections
                .iter()
                .any(|(_, label)| label.is_some_and(may_name_versions))
        {
            return false;
        }
        let Some(open) = self.open else {
            return title.fit != Fit::Loose
                || (self.among_releases
                    && (dated || (title.product.is_empty() && title.has_full_version())));
        };
        let is_date_line =
            title.version.is_none() && dated && open.title.date.is_none() && !open.title.upcoming;
        if title.only_hints || (is_date_line && heading.block == open.block + 1) {
            return false;
        }
        if heading.level > open.level {
            return self.starts_release_below(open, title, labels);
        }
        let same_product =
            title.product.is_empty() || title.product.eq_ignore_ascii_case(&open.title.product);
        match title.fit {
            Fit::Bare => true,
            Fit::Named => dated || same_product || title.has_full_version() || !self.among_releases,
            Fit::Loose => {
                (self.among_releases || heading.level == open.level)
                    && (dated || (same_product && title.has_full_version()))
            }
        }
    }

    /// Most headings below a release are its sections, so one that starts a release has more to show.
    fn starts_release_below(&self, open: &Start, title: &Title, labels: &Labels) -> bool {
        let outer = &open.title;
        if title.upcoming || title.fit == Fit::Loose || title.names_same_release(outer) {
            return false;
        }
        let Some(version) = &title.version else {
            return title.fit == Fit::Bare && outer.version.is_none();
        };
        let dated = title.date.is_some();
        let package_fits = !version.contains('@')
            || outer.upcoming
            || outer.version.as_ref().is_some_and(|own| own.contains('@'));
        let product_fits = title.product.is_empty()
            || title.product.eq_ignore_ascii_case(&outer.product)
            || (outer.upcoming && dated);
        let full = title.has_full_version() && labels.read(&title.codename).is_none();
        let short = title.fit == Fit::Bare && version.contains('.') && self.sections.is_empty();
        package_fits && product_fits && (dated || full || short)
    }
}

/// Whether a heading such as "1.3" only gathers the releases below it.
fn heads_a_series(heading: &Heading, later: &[Heading], blocks: &[Block]) -> bool {
    let Some(title) = heading
        .title
        .as_ref()
        .filter(|title| title.date.is_none() && !title.has_full_version())
    else {
        return false;
    };
    let (Some(series), Some(next)) = (&title.version, later.first()) else {
        return false;
    };
    let has_changes = blocks[heading.block..next.block]
        .iter()
        .any(|block| block.kind == Kind::List)
        && heading.block > 0;
    let member = next
        .title
        .as_ref()
        .filter(|next| next.could_open_a_file() && next.has_full_version())
        .and_then(Title::parsed_version);
    next.level > heading.level
        && !has_changes
        && member.is_some_and(|version| version.is_in_series(series))
}

/// "1.2.1 (unreleased)" below newer releases was never published, and is not what comes next.
fn settle_unreleased(starts: &mut [Start]) {
    let newest = starts
        .iter()
        .filter(|start| !start.title.upcoming)
        .filter_map(|start| start.title.parsed_version())
        .max();
    for title in starts
        .iter_mut()
        .map(|start| &mut start.title)
        .filter(|title| title.upcoming)
    {
        let version = title
            .version
            .as_deref()
            .and_then(crate::model::Version::parse);
        if version.is_some() && version < newest {
            (title.upcoming, title.yanked) = (false, title.yanked || !title.awaits_date);
        }
    }
}

/// The blocks above the first release, and the releases in the order of the file.
pub fn cut(tree: &Tree, mut blocks: Vec<Block>, starts: Vec<Start>) -> (Vec<Block>, Vec<Stretch>) {
    let mut stretches = Vec::with_capacity(starts.len());
    let mut next = None;
    for start in starts.into_iter().rev() {
        let mut below = blocks.split_off(start.block + 1);
        let Some(heading) = blocks.pop() else {
            continue;
        };
        let date = start
            .title
            .date
            .clone()
            .or_else(|| date_line::take(tree, &mut below));
        let origin = tree.origin_between(&heading, next.replace(heading.range.start));
        stretches.push(Stretch {
            start,
            date,
            blocks: below,
            origin,
        });
    }
    stretches.reverse();
    (blocks, stretches)
}
