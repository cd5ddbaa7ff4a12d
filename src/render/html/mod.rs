//! Markdown into HTML that is safe to put on a page.

mod highlight;
mod raw;
mod simple;
mod snippets;

use std::borrow::Cow;

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{
    BlockQuoteKind, CodeBlockKind, CowStr, Event, HeadingLevel, LinkType, Tag, TagEnd, TextMergeStream,
};

use crate::markup::{self, Anchors, anchor, is_safe_url, with_emoji};
use crate::text::{fingerprint, pattern, squeeze};

/// A long text, with what a list of contents needs.
#[derive(Default)]
pub struct Document {
    /// Its top headings are `<h2>`.
    pub html: String,
    pub headings: Vec<Heading>,
}

pub struct Heading {
    pub depth: usize,
    pub id: String,
    pub words: String,
}

pub fn document(text: &str) -> Document {
    let mut writer = Writer::new(text, 2, Some(Anchors::default()));
    Document { html: writer.render(), headings: writer.headings }
}

/// Its top headings get the given level, and no ids.
pub fn block(text: &str, level: usize) -> String {
    simple::inline(text)
        .map_or_else(|| Writer::new(text, level, None).render(), |html| ["<p>", &html, "</p>\n"].concat())
}

/// Without a `<p>` around it, if it is one paragraph.
pub fn inline(text: &str) -> String {
    if let Some(html) = simple::inline(text) {
        return html;
    }
    // A task's box is only recognised at the start of a list item.
    if let Some((mark, rest)) = text.split_at_checked(4).filter(|(mark, _)| matches!(*mark, "[ ] " | "[x] " | "[X] ")) {
        return task_box(mark != "[ ] ").to_owned() + &inline(rest);
    }
    let mut html = block(text, 4);
    if html.starts_with("<p>")
        && html.ends_with("</p>\n")
        && (!text.contains(['\n', '<']) || html.matches("</p>").count() == 1)
    {
        html.truncate(html.len() - "</p>\n".len());
        html.drain(.."<p>".len());
    }
    html
}

/// The text of a heading, where "1. Start" is no list.
pub fn phrase(text: &str) -> String {
    if markup::is_literal(text) {
        return escaped(text);
    }
    let html = block(&format!("# {}", text.lines().next().unwrap_or_default()), 2);
    html.trim_end().trim_start_matches("<h2>").trim_end_matches("</h2>").to_owned()
}

/// The text of a link, in which only code spans are read.
pub fn link_text(text: &str) -> String {
    pattern!("`([^`]+)`").replace_all(&escaped(text), "<code>$1</code>").into_owned()
}

/// The words of HTML that was made here, on one line.
pub fn words_of(html: &str) -> String {
    let (mut words, mut text_from) = (String::with_capacity(html.len()), Some(0));
    for at in memchr::memchr2_iter(b'<', b'>', html.as_bytes()) {
        if html.as_bytes()[at] == b'<' {
            words.extend(text_from.take().map(|start| &html[start..at]));
        } else {
            text_from = text_from.or(Some(at + 1));
        }
    }
    words.extend(text_from.map(|start| &html[start..]));
    if words.contains('&') {
        let entities =
            [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&nbsp;", " "), ("&amp;", "&")];
        words = entities.iter().fold(words, |words, (entity, character)| words.replace(entity, character));
    }
    if words.contains('\n') { squeeze(&words) } else { words }
}

/// HTML from [`document`], for a place where its top headings have another level.
pub fn with_headings_at(html: &str, level: usize) -> Cow<'_, str> {
    pattern!("<(/?)h([2-6])").replace_all(html, |tag: &regex::Captures| {
        format!("<{}h{}", &tag[1], (tag[2].parse().unwrap_or(2) + level - 2).min(6))
    })
}

pub fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    push_escaped(&mut html, text);
    html
}

pub fn push_escaped(html: &mut String, text: &str) {
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(html, text);
}

fn task_box(done: bool) -> &'static str {
    match done {
        true => r#"<input type="checkbox" disabled checked aria-label="Done"> "#,
        false => r#"<input type="checkbox" disabled aria-label="Not done"> "#,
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
        Self { text, top_level, anchors, headings, open_levels, open_links, footnotes, out }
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
        if has_raw_html { raw::sanitize(&html) } else { html }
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
                self.out.extend(self.open_links.pop().is_some_and(|kept| kept).then_some(event));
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
                    .map_while(|event| if let Event::Text(code) = event { Some(code.into_string()) } else { None })
                    .collect();
                let info = if let CodeBlockKind::Fenced(info) = &kind { info } else { "" };
                self.html(format!("<pre tabindex=\"0\"><code>{}</code></pre>\n", highlight::highlight(&code, info)));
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
            Event::End(TagEnd::BlockQuote(Some(_)) | TagEnd::FootnoteDefinition) => self.html("</div>\n"),
            Event::Start(Tag::Table(_)) => {
                self.out.extend([Event::Html("<div class=\"scroll\" tabindex=\"0\">".into()), event])
            }
            Event::End(TagEnd::Table) => self.out.extend([event, Event::Html("</div>\n".into())]),
            Event::TaskListMarker(done) => self.html(task_box(done)),
            Event::FootnoteReference(label) => {
                let (id, number) = self.footnote(&label);
                self.html(format!("<sup><a href=\"#{id}\">{number}</a></sup>"));
            }
            Event::Start(Tag::FootnoteDefinition(label)) => {
                let (id, number) = self.footnote(&label);
                self.html(format!("<div class=\"footnote\" id=\"{id}\"><sup>{number}</sup>"));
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
            let replaced = if let Cow::Owned(replaced) = with_emoji(&text) { Some(replaced) } else { None };
            return self.out.push(Event::Text(replaced.map_or(text, CowStr::from)));
        }
        for span in LinkFinder::new().kinds(&[LinkKind::Url]).url_must_have_scheme(false).spans(&text) {
            let written = span.as_str();
            let url = if written.starts_with("www.") { format!("https://{written}") } else { written.to_owned() };
            if span.kind().is_some() && (url.starts_with("http://") || url.starts_with("https://")) {
                let link =
                    Tag::Link { link_type: LinkType::Autolink, dest_url: url.into(), title: "".into(), id: "".into() };
                self.out.extend([Event::Start(link), Event::Text(written.to_owned().into()), Event::End(TagEnd::Link)]);
            } else {
                self.out.push(Event::Text(with_emoji(written).into_owned().into()));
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
        let Some(anchors) = &mut self.anchors else { return self.html(format!("<h{level}>")) };
        let inside = following.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
        let words: String = inside
            .filter_map(|event| if let Event::Text(text) | Event::Code(text) = event { Some(&**text) } else { None })
            .collect();
        let id = anchors.unique(&anchor(&words));
        self.html(format!("<h{level} id=\"{id}\">"));
        self.headings.push(Heading { depth: self.open_levels.len() - 1, id, words: with_emoji(&words).into_owned() });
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
        (format!("note-{}", fingerprint(&(label + opening))), known.map_or(self.footnotes.len(), |at| at + 1))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_tags_show_as_typed() {
        assert_eq!(inline("Takes Vec<String> and Box<B>"), "Takes Vec&lt;String&gt; and Box&lt;B&gt;");
        assert_eq!(inline("The <table> element, <kbd>q</kbd>"), "The &lt;table&gt; element, <kbd>q</kbd>");
        assert!(block("<script>alert(1)</script>", 2).contains("&lt;script&gt;alert(1)"));
    }

    #[test]
    fn nothing_runs() {
        for text in [
            "[a](javascript:alert(1))",
            "![a](JAVASCRIPT:alert(1))",
            "<a href=\"jav&#x61;script:alert(1)\">a</a>",
            "<img src=x onerror=alert(1)>",
            "<div onclick=\"alert(1)\" style=\"color:red\">\n\na",
            "<!-- a --><svg onload=alert(1)",
            "```\"><img src=x onerror=alert(1)>\na\n```",
        ] {
            let html = block(text, 2);
            assert!(!pattern!("<[^>]*(alert|style)").is_match(&html), "{html}");
        }
    }

    #[test]
    fn github_flavour() {
        insta::assert_snapshot!(document(concat!(
            "# Title\n\n### Title\n\n> [!WARNING]\n> See www.a.test, https://b.test/x. :tada: `:tada:`\n\n",
            "- [x] done[^n]\n\n| a |\n| - |\n| ~~b~~ |\n\n<details><summary>More</summary>\n\ntext\n\n</details>\n\n",
            "```yaml\nkey: \"value\" # why\n```\n\n[^n]: A note.\n",
        )).html);
    }
}
