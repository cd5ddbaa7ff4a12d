//! One pass over the parser's events, which adds what GitHub's flavour has and leaves out what is
//! unsafe.

use std::borrow::Cow;

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{
    BlockQuoteKind, CodeBlockKind, CowStr, Event, HeadingLevel, LinkType, Tag, TagEnd,
    TextMergeStream,
};

use super::{Document, footnotes, highlight, raw};
use crate::markup::{self, Anchors, anchor, is_safe_url, marked_anchor, with_emoji};
use crate::text::fingerprint;

pub struct Heading {
    pub depth: usize,
    pub id: String,
    pub words: String,
}

pub fn task_box(done: bool) -> &'static str {
    match done {
        true => r#"<input type="checkbox" disabled checked aria-label="Done"> "#,
        false => r#"<input type="checkbox" disabled aria-label="Not done"> "#,
    }
}

/// An element for GitHub's id of a heading, or nothing if that is the heading's own.
pub fn second_anchor(anchors: &mut Anchors, words: &str) -> String {
    let element = |id: String| format!("<span id=\"{}\"></span>", anchors.unique(&id));
    marked_anchor(words).map(element).unwrap_or_default()
}

/// With `anchors`, headings get ids and are listed.
pub fn render(text: &str, top_level: usize, anchors: Option<Anchors>) -> Document {
    let text = markup::with_whole_urls(text);
    let mut writer = Writer::new(&text, top_level, anchors);
    Document {
        html: writer.render(),
        headings: writer.headings,
    }
}

struct Writer<'a> {
    text: &'a str,
    top_level: usize,
    anchors: Option<Anchors>,
    headings: Vec<Heading>,
    /// The levels of the open headings as written. Depth comes from these, so no level is skipped.
    open_levels: Vec<HeadingLevel>,
    /// For each open link or image, whether it is kept.
    open_links: Vec<bool>,
    footnotes: Vec<String>,
    out: Vec<Event<'a>>,
}

impl<'a> Writer<'a> {
    fn new(text: &'a str, top_level: usize, anchors: Option<Anchors>) -> Self {
        let (headings, open_levels, open_links, footnotes, out) = Default::default();
        Self {
            text,
            top_level,
            anchors,
            headings,
            open_levels,
            open_links,
            footnotes,
            out,
        }
    }

    fn render(&mut self) -> String {
        let mut events: Vec<Event<'a>> = Vec::with_capacity(16);
        events.extend(TextMergeStream::new(markup::parse(self.text)));
        let has_raw_html = self.text.contains('<') && raw::screen(&mut events);
        self.out.reserve(events.len());
        let mut rest = events.into_iter();
        while let Some(event) = rest.next() {
            self.write(event, &mut rest);
        }
        let mut html = String::with_capacity(self.text.len() * 3 / 2 + 32);
        pulldown_cmark::html::push_html(&mut html, self.out.drain(..));
        if has_raw_html {
            raw::sanitize(&html)
        } else {
            html
        }
    }

    fn html(&mut self, html: impl Into<CowStr<'a>>) {
        self.out.push(Event::Html(html.into()));
    }

    fn write(&mut self, event: Event<'a>, rest: &mut std::vec::IntoIter<Event<'a>>) {
        match event {
            Event::Text(text) => self.words(text),
            Event::Start(Tag::Link { ref dest_url, .. } | Tag::Image { ref dest_url, .. }) => {
                let kept = !dest_url.is_empty() && is_safe_url(dest_url);
                self.open_links.push(kept);
                self.out.extend(kept.then_some(event));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                self.out.extend(
                    self.open_links
                        .pop()
                        .is_some_and(|kept| kept)
                        .then_some(event),
                );
            }
            Event::InlineHtml(ref tag) => {
                if tag.starts_with("<a ") || &**tag == "<code>" {
                    self.open_links.push(false);
                } else if matches!(&**tag, "</a>" | "</code>") {
                    self.open_links.pop_if(|kept| !*kept);
                }
                self.out.push(event);
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let code: String = rest
                    .map_while(|event| {
                        if let Event::Text(code) = event {
                            Some(code.into_string())
                        } else {
                            None
                        }
                    })
                    .collect();
                let info = if let CodeBlockKind::Fenced(info) = &kind {
                    info
                } else {
                    ""
                };
                self.html(format!(
                    "<pre tabindex=\"0\"><code>{}</code></pre>\n",
                    highlight::highlight(&code, info)
                ));
            }
            Event::Start(Tag::Heading { level, .. }) => self.heading(level, rest.as_slice()),
            Event::End(TagEnd::Heading(_)) => self.html(format!("</h{}>\n", self.level())),
            Event::Start(Tag::BlockQuote(Some(kind))) => {
                let title = alert_title(kind);
                self.html(format!(
                    "<div class=\"alert {}\"><p class=\"alert-title\">{title}</p>",
                    title.to_lowercase()
                ));
            }
            Event::End(TagEnd::BlockQuote(Some(_)) | TagEnd::FootnoteDefinition) => {
                self.html("</div>\n")
            }
            Event::Start(Tag::Table(_)) => self.out.extend([
                Event::Html("<div class=\"scroll\" tabindex=\"0\">".into()),
                event,
            ]),
            Event::End(TagEnd::Table) => self.out.extend([event, Event::Html("</div>\n".into())]),
            Event::TaskListMarker(done) => self.html(task_box(done)),
            Event::FootnoteReference(label) => {
                let (id, number) = self.footnote(&label);
                self.html(footnotes::reference(&id, number));
            }
            Event::Start(Tag::FootnoteDefinition(label)) => {
                let (id, number) = self.footnote(&label);
                self.html(footnotes::opening(&id, number));
            }
            event => self.out.push(event),
        }
    }

    /// Links bare URLs and replaces emoji codes.
    fn words(&mut self, text: CowStr<'a>) {
        if !text.contains(':') && !markup::has_bare_host(&text) {
            return self.out.push(Event::Text(text));
        }
        if !self.open_links.is_empty() || !(text.contains("://") || markup::has_bare_host(&text)) {
            let replaced = if let Cow::Owned(replaced) = with_emoji(&text) {
                Some(replaced)
            } else {
                None
            };
            return self
                .out
                .push(Event::Text(replaced.map_or(text, CowStr::from)));
        }
        for span in LinkFinder::new()
            .kinds(&[LinkKind::Url])
            .url_must_have_scheme(false)
            .spans(&text)
        {
            let written = span.as_str();
            let url = if written.starts_with("www.") {
                format!("https://{written}")
            } else {
                written.to_owned()
            };
            if span.kind().is_some() && (url.starts_with("http://") || url.starts_with("https://"))
            {
                let link = Tag::Link {
                    link_type: LinkType::Autolink,
                    dest_url: url.into(),
                    title: "".into(),
                    id: "".into(),
                };
                self.out.extend([
                    Event::Start(link),
                    Event::Text(written.to_owned().into()),
                    Event::End(TagEnd::Link),
                ]);
            } else {
                self.out
                    .push(Event::Text(with_emoji(written).into_owned().into()));
            }
        }
    }

    fn level(&self) -> usize {
        (self.top_level + self.open_levels.len().saturating_sub(1)).min(6)
    }

    fn heading(&mut self, written: HeadingLevel, following: &[Event<'_>]) {
        self.open_levels.retain(|open| *open < written);
        self.open_levels.push(written);
        let level = self.level();
        let Some(anchors) = &mut self.anchors else {
            return self.html(format!("<h{level}>"));
        };
        let inside = following
            .iter()
            .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
        let words: String = inside
            .filter_map(|event| {
                if let Event::Text(text) | Event::Code(text) = event {
                    Some(&**text)
                } else {
                    None
                }
            })
            .collect();
        let id = anchors.unique(&anchor(&words));
        let second = second_anchor(anchors, &words);
        self.html(format!("<h{level} id=\"{id}\">{second}"));
        self.headings.push(Heading {
            depth: self.open_levels.len() - 1,
            id,
            words: with_emoji(&words).into_owned(),
        });
    }

    /// A footnote's id and number. The id comes from the text too, since one page shows many texts.
    fn footnote(&mut self, label: &str) -> (String, usize) {
        const NUMBERED: usize = 1000;
        let label = label.to_lowercase();
        let known = self.footnotes.iter().position(|known| *known == label);
        if known.is_none() && self.footnotes.len() < NUMBERED {
            self.footnotes.push(label.clone());
        }
        let opening = &self.text[..self.text.floor_char_boundary(500)];
        (
            format!("note-{}", fingerprint(&(label + opening))),
            known.map_or(self.footnotes.len(), |at| at + 1),
        )
    }
}

fn alert_title(kind: BlockQuoteKind) -> &'static str {
    match kind {
        BlockQuoteKind::Note => "Note",
        BlockQuoteKind::Tip => "Tip",
        BlockQuoteKind::Important => "Important",
        BlockQuoteKind::Warning => "Warning",
        BlockQuoteKind::Caution => "Caution",
    }
}
