//! Markdown as wrapped text for a terminal.

use anstyle::{AnsiColor, Style};
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use crate::markup;
use crate::text::printable;

const BOLD: Style = Style::new().bold();
const CODE: Style = AnsiColor::Cyan.on_default();

/// The text holds ANSI codes, which the console takes out where they do not belong.
pub fn styled(markdown: &str, width: usize) -> String {
    let mut screen = Screen {
        width,
        ..Screen::default()
    };
    markup::parse(&markup::with_whole_urls(markdown)).for_each(|event| screen.show(event));
    screen.out
}

#[derive(Default)]
struct Screen {
    out: String,
    width: usize,
    /// The text of the block that is being read.
    line: String,
    /// What each open list item and quote puts before a line: its first, and the others.
    margins: Vec<(String, String)>,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    /// The address of each open link, and where its text starts.
    links: Vec<(String, usize)>,
    in_code: bool,
}

impl Screen {
    fn show(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag),
            Event::Text(text) if self.in_code => self.line.push_str(&printable(&text)),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.line.push_str(&printable(&markup::with_emoji(&text)))
            }
            Event::Code(code) => self
                .line
                .push_str(&format!("{CODE}`{}`{CODE:#}", printable(&code))),
            Event::FootnoteReference(label) => {
                self.line.push_str(&format!("[{}]", printable(&label)))
            }
            Event::SoftBreak => self.line.push(' '),
            Event::HardBreak => self.line.push('\n'),
            Event::TaskListMarker(done) => {
                self.margins.pop();
                self.margins
                    .push((if done { "[x] " } else { "[ ] " }.into(), "    ".into()));
            }
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Strong => self.line.push_str(&BOLD.to_string()),
            Tag::Strikethrough => self.line.push_str("~~"),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => self
                .links
                .push((printable(&dest_url).into_owned(), self.line.len())),
            Tag::FootnoteDefinition(label) => {
                self.line.push_str(&format!("[{}] ", printable(&label)))
            }
            Tag::List(first) => {
                self.flush();
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                let marker = number.map_or("- ".to_owned(), |number| format!("{number}. "));
                self.margins
                    .push((marker.clone(), " ".repeat(marker.len())));
            }
            Tag::BlockQuote(kind) => {
                self.flush();
                self.margins.push(("| ".into(), "| ".into()));
                self.line
                    .extend(kind.map(|kind| format!("{BOLD}{kind:?}{BOLD:#}\n")));
            }
            Tag::CodeBlock(_) | Tag::Heading { .. } | Tag::Table(_) => {
                self.flush();
                self.in_code = matches!(tag, Tag::CodeBlock(_));
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.line.push_str(&format!("{BOLD:#}")),
            TagEnd::Strikethrough => self.line.push_str("~~"),
            TagEnd::Link | TagEnd::Image => {
                let link = self
                    .links
                    .pop()
                    .filter(|(url, start)| !url.is_empty() && self.line.get(*start..) != Some(url));
                self.line.extend(link.map(|(url, _)| format!(" <{url}>")));
            }
            TagEnd::TableCell => self.line.push_str(" | "),
            TagEnd::TableHead | TagEnd::TableRow => self.flush(),
            TagEnd::Heading(level) => {
                let width = textwrap::core::display_width(&self.line).min(self.width);
                let rule = match level {
                    HeadingLevel::H1 => format!("\n{}", "=".repeat(width)),
                    HeadingLevel::H2 => format!("\n{}", "-".repeat(width)),
                    _ => String::new(),
                };
                self.line = format!("{BOLD}{}{BOLD:#}{rule}", self.line);
                self.end_block();
            }
            TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock | TagEnd::Table => {
                self.end_block()
            }
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.flush();
                self.margins.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.end_block();
                }
            }
            _ => {}
        }
    }

    fn end_block(&mut self) {
        self.flush();
        if !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }

    /// Code is never wrapped, so that it can be copied.
    fn flush(&mut self) {
        let (line, in_code) = (
            std::mem::take(&mut self.line),
            std::mem::take(&mut self.in_code),
        );
        if line.trim().is_empty() {
            return;
        }
        let others: String = self
            .margins
            .iter()
            .map(|(_, others)| others.as_str())
            .collect();
        let first: String = self
            .margins
            .iter_mut()
            .map(|(first, others)| std::mem::replace(first, others.clone()))
            .collect();
        if in_code {
            markup::indent(&mut self.out, &(others + "    "), &line);
            return;
        }
        let options = textwrap::Options::new(self.width)
            .initial_indent(&first)
            .subsequent_indent(&others);
        let options = options
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.out
            .push_str(&(textwrap::fill(line.trim_end(), options) + "\n"));
    }
}
