//! The heading of the new release, in the style of those before it.

use std::ops::Range;

use jiff::civil::Date;

use super::choice::title_of;
use super::day_style;
use super::links::{Step, bare};
use crate::markup::plain;
use crate::read::Draft;
use crate::read::rules::dates;
use crate::read::rules::status::Status;
use crate::text::pattern;

/// The lines that open an entry.
pub struct Head<'a> {
    pub title: &'a str,
    pub underline: Option<&'a str>,
    /// Both, without the last line break.
    pub span: Range<usize>,
    /// The next line with text, and the line breaks before it.
    below: &'a str,
}

impl<'a> Head<'a> {
    pub fn of(draft: &'a Draft) -> Self {
        let (file, number) = (&draft.named_at.file, draft.named_at.line() - 1);
        let (mut span, next) = (file.line_span(number), file.line_span(number + 1));
        let title = &file.text[span.clone()];
        let underline = Some(&file.text[next.clone()])
            .filter(|_| level_of(title).is_none())
            .filter(|line| pattern!(r"^ {0,3}(?:=+|-{2,})\s*$").is_match(line));
        if underline.is_some() {
            span.end = next.end;
        }
        let rest = &file.text[span.end..draft.origin.span.end.max(span.end)];
        let below = pattern!(r"^\s*.*").find(rest).map_or("", |it| it.as_str());
        Self {
            title,
            underline,
            span,
            below,
        }
    }

    /// With a line that says "Unreleased" in the place of a date.
    pub fn end_with_status(&self) -> usize {
        let line = self.below.trim();
        let is_status = level_of(line).is_none() && Status::of_line(&plain(line)).is_some();
        self.span.end + if is_status { self.below.len() } else { 0 }
    }

    /// The line below the title, if it is a date with no more than a label.
    fn date_line(&self) -> Option<(&'a str, dates::Written)> {
        let date = dates::find(self.below).next()?;
        let (before, after) = (
            &self.below[..date.range.start],
            &self.below[date.range.end..],
        );
        let label = pattern!(r"(?i)^(?:\PL|released?|published|date|on)*$");
        let is_all = label.is_match(before) && !after.contains(char::is_alphanumeric);
        is_all.then_some((self.below, date))
    }
}

/// The marks of an ATX heading.
fn level_of(line: &str) -> Option<&str> {
    Some(pattern!(r"^ {0,3}#{1,6}").find(line)?.as_str())
}

/// `earlier` are the file's releases, the nearest first.
pub fn write(entry: &Head<'_>, earlier: &[&Draft], step: &Step<'_>, day: Option<Date>) -> String {
    let mut models = earlier.iter();
    let copied = models.find_map(|model| modelled_on(model, entry, step, day));
    copied.unwrap_or_else(|| plain_heading(entry, step, day))
}

fn plain_heading(entry: &Head<'_>, step: &Step<'_>, day: Option<Date>) -> String {
    let is_reference = entry.title.contains('[') && !entry.title.contains("](");
    let mut title = match is_reference {
        true => format!("[{}]", step.name),
        false => step.name.to_owned(),
    };
    title.extend(day.map(|day| format!(" - {day}")));
    match entry.underline {
        Some(_) => underlined(title, entry),
        None => format!("{} {title}", level_of(entry.title).unwrap_or("##")),
    }
}

/// `None` if the model's heading says more than a version and a date, such as a codename.
fn modelled_on(
    model: &Draft,
    entry: &Head<'_>,
    step: &Step<'_>,
    day: Option<Date>,
) -> Option<String> {
    let (head, read) = (Head::of(model), title_of(model)?);
    let says_more = read.yanked || read.stage.is_some() || !read.codename.is_empty();
    if says_more || read.upcoming {
        return None;
    }
    let name = read.name(model.facts.date);
    let version = bare(&name);

    // Control characters hold the places, since a date or an address may contain the version.
    let address = pattern!(r"\]\(([^()\s]+)\)").captures(head.title);
    let address = address.as_ref().map(|found| &found[1]);
    let mut form = head.title.trim_end().to_owned();
    if let Some(address) = address {
        form = form.replace(address, "\u{1}");
    }
    let date = read.date.filter(|it| it.text != version);
    if let Some(date) = &date {
        form = form.replacen(&date.text, "\u{2}", 1);
    }
    form = form.replace(version, "\u{3}");
    if !form.contains('\u{3}') || pattern!(r"\b[0-9]").is_match(&form) {
        return None;
    }

    let written = |example: &str, day| day_style::like(example, model.facts.date, day);
    let mut below = String::new();
    match (day, date, head.date_line()) {
        (Some(day), Some(date), _) => form = form.replace('\u{2}', &written(&date.text, day)),
        (Some(day), None, Some((line, date))) => {
            below = line.replace(&date.text, &written(&date.text, day));
        }
        (Some(day), None, None) => {
            form = format!("{} - {day}", form.trim_end_matches([' ', '#', ':']));
        }
        (None, Some(_), _) => return None,
        (None, None, _) => {}
    }
    if let Some(address) = address {
        form = form.replace('\u{1}', &step.address_like(address, version)?);
    }
    let mut title = form.replace('\u{3}', bare(step.name));
    // The entry's sections must stay below it.
    if let (Some(own), Some(wanted)) = (level_of(&title), level_of(entry.title)) {
        title = format!("{wanted}{}", &title[own.len()..]);
    }
    Some(underlined(title, &head) + &below)
}

/// An underline that is as long as its title stays so.
fn underlined(title: String, model: &Head<'_>) -> String {
    let Some(line) = model.underline.map(str::trim) else {
        return title;
    };
    if line.len() != model.title.trim().chars().count() {
        return format!("{title}\n{line}");
    }
    format!("{title}\n{}", line[..1].repeat(title.chars().count()))
}
