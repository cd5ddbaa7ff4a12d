//! A history in plain text, into Markdown. Its name does not tell its markup, so its content does.
//!
//! `titles` reads one line as a release's title, and `releases` decides which of those start one.
//! `sections` and `body` give the text between them the structure that its indentation shows.

mod body;
mod debian;
mod inline;
mod line;
mod releases;
mod sections;
mod titles;

use self::line::Line;
use self::releases::Start;
use super::{Converted, markdown};
use crate::diagnostic::{Diagnostic, Report};
use crate::read::markdown::lines::Lines;
use crate::read::rules::title::Title;
use crate::read::{Document, Labels};
use crate::text::pattern;

pub fn convert(
    document: &Document,
    labels: &Labels,
    report: &mut Report,
) -> Result<Converted, Diagnostic> {
    let text = &document.file.text;
    let mut lines: Vec<Line> = text.lines().enumerate().map(Line::new).collect();
    let mut starts = debian::starts(&mut lines);
    if starts.is_empty() {
        starts = releases::find(&lines);
        if is_markdown(text, &lines, &starts) {
            return markdown::plain(document, labels, report);
        }
    }

    let mut out = Lines::new(document.whole());
    if is_commit_log(&lines, &starts) {
        body::write_code(&lines, "", &mut out);
        return Ok(out.into());
    }
    let first = starts.first().map_or(lines.len(), |start| start.line);
    if starts.is_empty() {
        sections::write_release(&lines, false, labels, &mut out);
    } else {
        sections::write_introduction(&lines[..first], &mut out);
    }
    for (at, start) in starts.iter().enumerate() {
        let end = starts.get(at + 1).map_or(lines.len(), |next| next.line);
        out.push(start.line, "");
        out.push(start.line, &format!("## {}", start.heading));
        if !start.remark.is_empty() {
            out.push(start.line, &inline::paragraph(&start.remark));
        }
        let below = &lines[start.line + 1..end];
        sections::write_release(below, start.is_underlined, labels, &mut out);
    }
    Ok(out.into())
}

fn is_markdown(text: &str, lines: &[Line], starts: &[Start]) -> bool {
    let has_front_matter = pattern!(r"^\s*(?:---|\+\+\+)\n[\w-]+ ?[:=]").is_match(text);
    let marked = lines.iter().filter(|line| is_marked_release(line)).count();
    if has_front_matter || marked * 2 > starts.len() {
        return true;
    }
    // Underlined titles and bullets are common to both, so only other marks can tell.
    let marks = pattern!(concat!(
        r"(?m)\]\((?:https?:|[#./])|^\[[^\]\n]+\]: +http|^ *```|^#{2,6} \w|^<!--",
        r"|(?:^| )\*\*\w[^*\n]*\*\*|(?:^|[ (])`[^`'\n]+`",
    ));
    let underlined = starts.iter().filter(|start| start.is_underlined).count();
    let marks_needed = 1 + lines.len() / 200;
    underlined * 2 >= starts.len() && marks.find_iter(text).nth(marks_needed - 1).is_some()
}

/// `## 1.2.0`, or the version in bold.
fn is_marked_release(line: &Line) -> bool {
    let is_marked = line.text.starts_with('#') || pattern!(r"^\*\*[^* ]").is_match(&line.text);
    if line.indent > 3 || !is_marked {
        return false;
    }
    Title::read(&crate::markup::plain(&line.text)).is_some_and(|title| title.could_open_a_file())
}

/// A log has an entry for each commit. What looks like a release in it is a commit's message.
fn is_commit_log(lines: &[Line], starts: &[Start]) -> bool {
    let entry = pattern!(concat!(
        r"^(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|\w{3} \w{3} [ 0-9:]+ (?:[A-Z]+ )?[0-9]{4})",
        r" .*[<(]\S+(?:@| at ).+[>)]|^commit [0-9a-f]{40}",
    ));
    let is_entry = |line: &&Line| line.indent == 0 && entry.is_match(&line.text);
    let at_margin = |start: &&Start| lines[start.line].indent == 0;
    let first = starts.iter().find(at_margin).map(|start| start.line);
    let above = &lines[..first.unwrap_or(lines.len())];
    let entries = lines.iter().filter(is_entry).count();
    above.iter().any(|line| is_entry(&line)) && entries > starts.iter().filter(at_margin).count()
}
