//! Markdown as people write it. The passes, in order:
//!
//! 1. `front_matter` takes the fields off; `mdx` and `pasted` turn those formats into Markdown.
//! 2. `tidy` mends slips that would hide a heading or a bullet from the parser.
//! 3. `tree` parses the file once, into `blocks`.
//! 4. `headings` reads one heading; `history` decides which ones start a release.
//! 5. `sections`, `content` and `tags` turn a release's blocks into changes and notes.

mod blocks;
mod content;
mod date_line;
mod history;
pub mod lines;
mod lookalikes;
mod margins;
mod marks;
mod outline;
mod prose;
mod sections;
mod spelling;
mod tidy;
mod tree;
mod unclosed;
mod versions;

use std::collections::HashMap;

use jiff::civil::Date;

use self::history::{Start, Stretch};
use self::lines::Lines;
pub use self::sections::says_nothing;
use self::tree::{Block, Tree};
use crate::data;
use crate::diagnostic::{Diagnostic, Report, Severity};
use crate::fields::Fields;
use crate::inputs::{Document, Format, changelog_rank};
use crate::model::{Page, Release, version_of};
use crate::read::apply::apply;
use crate::read::entry::{Contents, Entry};
use crate::read::formats::{front_matter, mdx, pasted};
use crate::read::naming::{Folder, names_a_release, package_of, release_name};
use crate::read::rules::dates;
use crate::read::rules::labels::Labels;
use crate::read::rules::title::Title;
use crate::source::Origin;
use crate::text::pattern;

/// A parsed file.
struct File<'a> {
    document: &'a Document,
    tree: Tree,
    fields: Fields,
    /// What is wrong with the front matter as a release's. A page may have any keys.
    field_problems: Report,
}

/// The releases in a file, or the page that it is if it has none.
pub fn read<'a>(document: &'a Document, labels: &Labels, report: &mut Report) -> Result<Contents<'a>, Diagnostic> {
    let (mut file, mut blocks) = File::parse(document, labels, report)?;
    let mut problems = Report::new();
    let mut starts = history::find(&file.tree, &blocks, labels, &mut problems);
    let (folder, name) = release_name(document);
    if starts.is_empty() && changelog_rank(name).is_some() {
        let lines = tidy::tidy(&tidy::bullets_as_headings(file.tree.lines()), labels);
        (file.tree, blocks) = Tree::parse(lines, &mut Report::new())?;
        starts = history::find(&file.tree, &blocks, labels, &mut Report::new());
    }
    if document.format == Format::Pasted {
        starts.truncate(1);
        problems.clear();
    }
    let is_history = starts.len() > 1 && starts.iter().all(|start| start.title.is_sure());
    // A documentation site gives each page an id.
    file.fields
        .id
        .take_if(|id| version_of(&id.value, "").is_none() && (is_history || changelog_rank(&id.value).is_some()));
    let post = post_name(name);
    let name = post.as_ref().map_or(name, |(_, version)| version);
    let by_path = names_a_release(name)
        && !is_history
        && !is_container(name, &starts)
        && (document.format != Format::Pasted || starts.is_empty());
    let name = if file.fields.given_id().is_some() || by_path {
        name.to_owned()
    } else if !starts.is_empty() {
        report.append(&mut problems);
        return Ok(file.history(blocks, starts, labels, report));
    } else if let Some(name) = file.fallback_name(name) {
        name
    } else {
        report.append(&mut problems);
        return Ok(Contents { prose: Some(file.page(&blocks, true)), ..Contents::default() });
    };
    let mut entry = Entry::new(document, folder.identify(&name), document.whole());
    let id = file.fields.given_id().map_or(name, |id| id.value.clone());
    read_alone(&file.tree, blocks, starts, (&id, labels), &mut entry.release, report);
    entry.release.date = entry.release.date.or(post.and_then(|(day, _)| day));
    report.extend(file.field_problems);
    apply(file.fields, &mut entry, report);
    Ok(Contents { entries: vec![entry], ..Contents::default() })
}

/// A file that is known to be prose, whatever its headings say. Its title stays in its body.
pub fn read_prose(document: &Document, labels: &Labels, report: &mut Report) -> Result<Page, Diagnostic> {
    let (file, blocks) = File::parse(document, labels, report)?;
    Ok(file.page(&blocks, false))
}

/// The Markdown of a release that is already named.
pub fn read_body(text: &str, source: Origin, labels: &Labels, release: &mut Release, report: &mut Report) {
    match Tree::parse(tidy::tidy(&Lines::copy_of(text, source), labels), report) {
        Ok((tree, blocks)) => {
            let starts = history::find(&tree, &blocks, labels, &mut Report::new());
            // A body often repeats older releases, which is no mistake there.
            read_alone(&tree, blocks, starts, (&release.id.clone(), labels), release, &mut Report::new());
        }
        Err(problem) => report.push(problem),
    }
}

/// The day and version in a blog post's file name: `2024-02-01-acme-2.0.0-released`.
fn post_name(name: &str) -> Option<(Option<Date>, String)> {
    let found = pattern!(r"^([0-9]{4}-[0-9]{2}-[0-9]{2})-(.+)$").captures(name)?;
    Some((found[1].parse().ok(), version_in_file_name(&found[2])?))
}

/// `1.2` in `release-1.2`.
fn version_in_file_name(name: &str) -> Option<String> {
    version_in_title(&pattern!("([A-Za-z]{2})[-_]|[-_]([A-Za-z]{5})").replace_all(name, "$1 $2"))
}

fn version_in_title(title: &str) -> Option<String> {
    Title::read(title).filter(Title::could_open_a_file)?.version
}

/// Whether a name such as `2024` or `1.3` only gathers the releases inside the file.
fn is_container(name: &str, starts: &[Start]) -> bool {
    name.len() == 4 && name.parse::<u16>().is_ok() && !starts.is_empty()
}

/// Reads a whole file as one release. A heading that names the release gives its date and is not repeated.
fn read_alone(
    tree: &Tree,
    mut blocks: Vec<Block>,
    starts: Vec<Start>,
    (id, labels): (&str, &Labels),
    release: &mut Release,
    report: &mut Report,
) {
    let version = version_of(id, "");
    let (own, others): (Vec<Start>, Vec<Start>) =
        starts.into_iter().partition(|start| start.title.fits(version.as_ref()));
    for other in others.iter().filter(|other| other.title.is_sure() && version.is_some()) {
        let problem =
            Diagnostic::warning(format!("this heading names another release, but the file is read as `{id}` alone"));
        report
            .push(problem.at(other.origin.clone()).hint("correct the heading, or give that release a file of its own"));
    }
    let heading = own.into_iter().next();
    let mut below = blocks.split_off(heading.as_ref().map_or(0, |start| start.block + 1));
    blocks.pop();
    let date = heading.as_ref().and_then(|start| start.title.date.clone());
    if let Some(date) = date.or_else(|| date_line::take(tree, &mut below)) {
        release.date = date.day(None);
        report.extend(release.date.is_none().then(|| date.problem().at(release.origin.narrowed_to(&date.text))));
    }
    if let Some(start) = heading {
        start.describe(release, "");
    }
    blocks.append(&mut below);
    sections::read(tree, &blocks, labels, release);
}

impl<'a> File<'a> {
    fn parse(document: &'a Document, labels: &Labels, report: &mut Report) -> Result<(Self, Vec<Block>), Diagnostic> {
        let (front, body) = match document.format {
            Format::Pasted => (None, document.whole()),
            _ => front_matter::split(document, report)?,
        };
        let lines = match document.format {
            Format::Pasted => pasted::to_markdown(document, labels)?,
            Format::Mdx => mdx::to_markdown(&body, report),
            _ => Lines::copy_of(&document.file.text[body.span.clone()], body),
        };
        let (tree, blocks) = Tree::parse(tidy::tidy(&lines, labels), report)?;
        let mut field_problems = Report::new();
        let fields = front.map(|node| data::read(&node, &document.file, Severity::Warning, &mut field_problems));
        Ok((Self { document, tree, fields: fields.unwrap_or_default(), field_problems }, blocks))
    }

    /// The name of a file's release when no heading gives it: from `title: Acme 1.2`, from a
    /// file name such as `release-1.2`, or the file name itself if the fields are a release's.
    fn fallback_name(&self, name: &str) -> Option<String> {
        let version = self.fields.given_name().and_then(version_in_title).or_else(|| version_in_file_name(name));
        version.or_else(|| self.fields.describes_a_release().then(|| name.to_owned()))
    }

    fn page(&self, blocks: &[Block], lift_title: bool) -> Page {
        let (heading, rest) = if lift_title { prose::lift_title(&self.tree, blocks) } else { (None, blocks) };
        Page {
            path: crate::read::naming::page_path(self.document),
            title: heading.or(self.fields.given_name().map(str::to_owned)).unwrap_or_default(),
            body: prose::text(&self.tree, rest),
            origin: self.document.whole(),
        }
    }

    fn history(self, blocks: Vec<Block>, starts: Vec<Start>, labels: &Labels, report: &mut Report) -> Contents<'a> {
        let product = commonest(starts.iter().map(|start| start.title.product.as_str())).unwrap_or_default().to_owned();
        let packages = starts.iter().filter_map(|start| package_of(start.title.version.as_deref()?));
        let package = commonest(packages).map(str::to_owned);
        let (above, stretches) = history::cut(&self.tree, blocks, starts);
        let habit = dates::habit(stretches.iter().filter_map(|stretch| stretch.date.as_ref()));
        let (title, intro) = prose::introduction(&self.tree, &above);
        let folder = Folder::of(self.document);

        let mut entries = Vec::new();
        for Stretch { start, date, blocks, origin } in stretches {
            let day = date.as_ref().and_then(|date| date.day(habit));
            let name = start.title.name(day);
            let mut entry = Entry::new(self.document, folder.identify(&name), origin);
            if let Some(package) = package.as_ref().filter(|_| package_of(&name).is_none() && !start.title.upcoming) {
                entry.channel = package.clone();
            }
            entry.named_at = start.origin.clone();
            entry.release.date = day;
            report.extend(
                date.filter(|_| day.is_none())
                    .map(|date| date.problem().at(entry.release.origin.narrowed_to(&date.text))),
            );
            start.describe(&mut entry.release, &product);
            sections::read(&self.tree, &blocks, labels, &mut entry.release);
            entries.push(entry);
        }
        let prose = Some(Page { body: intro, origin: self.document.whole(), ..Page::default() });
        let title =
            title.or_else(|| self.fields.given_name().filter(|_| entries.len() > 1).and_then(prose::product_in));
        self.apply_to_history(&mut entries, report);
        Contents { entries, prose, product: title.or(Some(product).filter(|product| !product.is_empty())) }
    }

    /// Front matter describes the file's release if it has one. Over several, only `channel` and `draft` can hold.
    fn apply_to_history(self, entries: &mut [Entry<'_>], report: &mut Report) {
        if let [entry] = entries {
            report.extend(self.field_problems);
            return apply(self.fields, entry, report);
        }
        if self.fields.describes_a_release() {
            let problem = Diagnostic::warning(
                "this file holds several releases, so the release fields in its front matter are not used",
            );
            report.push(problem.at(self.document.whole()).hint("set them under [releases] in site.toml"));
        }
        for entry in entries {
            entry.release.draft = self.fields.draft.unwrap_or(false);
            if let Some(channel) = &self.fields.channel {
                entry.channel = channel.value.trim().to_owned();
            }
        }
    }
}

/// The most frequent name; of equals, the first.
fn commonest<'a>(names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut counts: HashMap<&str, (usize, std::cmp::Reverse<usize>)> = HashMap::new();
    for (position, name) in names.enumerate() {
        counts.entry(name).or_insert((0, std::cmp::Reverse(position))).0 += 1;
    }
    counts.into_iter().max_by_key(|(_, rank)| *rank).map(|(name, _)| name)
}
