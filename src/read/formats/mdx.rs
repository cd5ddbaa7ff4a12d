//! MDX into Markdown: imports and comments go, alert components become alerts, and any other
//! component keeps its text.

use std::collections::HashSet;

use crate::diagnostic::{Diagnostic, Report};
use crate::limits::NESTING;
use crate::markup::Fences;
use crate::read::markdown::lines::Lines;
use crate::source::Origin;
use crate::text::pattern;

pub fn to_markdown(source: &Origin, report: &mut Report) -> Lines {
    let text = &source.file.text[source.span.clone()];
    let closed = pattern!("</([A-Z][A-Za-z0-9.]*)>").captures_iter(text).filter_map(|found| found.get(1));
    let mut converter = Converter {
        out: Lines::new(source.clone()),
        source,
        closed: closed.map(|name| name.as_str()).collect(),
        warned: HashSet::new(),
        report,
        open: Vec::new(),
        line: String::new(),
        number: 0,
    };
    let mut fences = Fences::default();
    let (mut prose_from, mut at, mut in_statement) = (0, 0, false);
    let mut after_blank = true;
    for line in text.split_inclusive('\n') {
        let is_code = fences.is_code(line);
        let starts_statement = || {
            pattern!(r#"^(?:import .*(?:from ["']|\{|["'];?\s*$)|export (?:const|let|default|function|\{))"#)
                .is_match(line)
        };
        in_statement = !is_code && !line.trim().is_empty() && (in_statement || (after_blank && starts_statement()));
        after_blank = line.trim().is_empty() || line.trim_end().ends_with("*/}");
        if is_code || in_statement {
            converter.prose(text, prose_from..at);
            converter.write(if is_code { line } else { "\n" });
            prose_from = at + line.len();
            // Prose may follow an import with no blank line between.
            in_statement &= !line.trim_end().ends_with([';', '"', '\'']) || line.starts_with([' ', '\t']);
            after_blank |= !is_code;
        }
        at += line.len();
    }
    converter.prose(text, prose_from..text.len());
    converter.end_line();
    converter.out
}

struct Converter<'a> {
    out: Lines,
    source: &'a Origin,
    /// Names that have a closing tag somewhere; `Vec<String>` has none, and stays as typed.
    closed: HashSet<&'a str>,
    warned: HashSet<&'a str>,
    report: &'a mut Report,
    open: Vec<Component<'a>>,
    line: String,
    number: usize,
}

struct Component<'a> {
    name: &'a str,
    is_alert: bool,
    /// How far its first line of text is indented. MDX has no indented code, so that much goes.
    indent: Option<usize>,
}

impl<'a> Converter<'a> {
    fn prose(&mut self, text: &'a str, range: std::ops::Range<usize>) {
        let token = pattern!(concat!(
            r#"``[^\n]*?``|`[^`]*`|(?s:\{\s*/\*.*?(?:\*/\s*\}|\z))|\{["'] ["']\}|(?m:^(#{1,6} )(?::[a-z]+ +)+)"#,
            r#"|<(/?)([A-Z][A-Za-z0-9.]*)((?:\s(?:"[^"<]*"|\{[^{}<]*\}|[^<>])*?)?)(/?)>"#,
        ));
        let stretch = &text[range.clone()];
        let mut written = 0;
        for found in token.captures_iter(stretch) {
            let whole = found.get_match();
            let part = |group: usize| found.get(group).map_or("", |part| part.as_str());
            let (name, empty) = (part(3), !part(5).is_empty());
            if whole.as_str().starts_with('`') || (!name.is_empty() && !empty && !self.closed.contains(name)) {
                continue;
            }
            self.write(&stretch[written..whole.start()]);
            written = whole.end();
            if name.is_empty() {
                self.line.push_str(if whole.len() == 5 && whole.as_str().starts_with('{') { " " } else { part(1) });
            } else if part(2).is_empty() {
                self.begin(name, part(4), empty, range.start + whole.start());
            } else {
                self.finish(name);
            }
            self.number += whole.as_str().matches('\n').count();
        }
        self.write(&stretch[written..]);
    }

    fn begin(&mut self, name: &'a str, attributes: &str, empty: bool, offset: usize) {
        let attribute = |keys: &[&str]| {
            let mut all = pattern!(r#"([a-zA-Z]+)=\{?(?:"([^"]*)"|'([^']*)')"#).captures_iter(attributes);
            all.find(|found| keys.contains(&&found[1]))
                .and_then(|found| found.get(2).or(found.get(3)))
                .map(|value| value.as_str())
        };
        let is_alert =
            pattern!("(?:Alert|Callout|Admonition|Aside)$|^(?:Note|Info|Tip|Important|Warning|Caution|Danger)$")
                .is_match(name);
        if is_alert {
            self.separate();
        } else if self.warned.insert(name) {
            let start = self.source.span.start + offset;
            let problem = Diagnostic::warning(format!(
                "<{name}> is not a component that milepost knows, so only its text is kept"
            ));
            self.report
                .push(problem.at(self.source.file.at(start..start + name.len() + 1)).hint("write it as Markdown"));
        }
        if self.open.len() < NESTING {
            self.open.push(Component { name, is_alert, indent: None });
        }
        if is_alert {
            let kind = match attribute(&["severity", "type", "variant", "kind"]).unwrap_or(name).to_lowercase().as_str()
            {
                "warning" | "warn" => "WARNING",
                "danger" | "error" | "caution" => "CAUTION",
                "tip" | "success" => "TIP",
                "important" => "IMPORTANT",
                _ => "NOTE",
            };
            self.emit(&format!("[!{kind}]"));
        }
        if let Some(title) = attribute(&["title", "label", "summary"]) {
            self.end_line();
            self.emit(&format!("**{}**", crate::text::squeeze(title)));
            self.emit("");
        }
        if empty {
            self.finish(name);
        }
    }

    fn finish(&mut self, name: &str) {
        let Some(depth) = self.open.iter().rposition(|component| component.name == name) else { return };
        let was_alert = self.open[depth..].iter().any(|component| component.is_alert);
        if was_alert {
            self.end_line();
        }
        self.open.truncate(depth);
        if was_alert {
            self.emit("");
        }
    }

    fn separate(&mut self) {
        self.end_line();
        self.emit("");
    }

    fn write(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            self.line.push_str(piece.trim_end_matches('\n'));
            if piece.ends_with('\n') {
                if self.line.trim().is_empty() && self.open.last().is_none_or(|open| open.indent.is_some()) {
                    self.emit("");
                }
                self.end_line();
                self.number += 1;
            }
        }
    }

    /// Writes out the pending line, unless it is blank.
    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        let own = line.len() - line.trim_start_matches([' ', '\t']).len();
        if !line.trim().is_empty() {
            let indent = self.open.last_mut().map_or(0, |open| *open.indent.get_or_insert(own));
            self.emit(&line[own.min(indent)..]);
        }
    }

    fn emit(&mut self, line: &str) {
        let quoted = "> ".repeat(self.open.iter().filter(|open| open.is_alert).count()) + line;
        let quoted = if line.is_empty() { quoted.trim_end() } else { &quoted };
        let is_gap = line.is_empty() && quoted.is_empty() && self.out.text.is_empty();
        if !is_gap {
            self.out.push(self.number, quoted);
        }
    }
}
