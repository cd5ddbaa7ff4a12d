//! Raw HTML passes an allow-list. Any other tag shows as typed.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::push_escaped;
use crate::limits::NESTING;
use crate::text::pattern;

const EMPTY: &str = "br hr img wbr";
const PAIRED: &str = "\
    a abbr b blockquote center cite code dd del details dfn div dl dt em figcaption figure \
    h1 h2 h3 h4 h5 h6 i ins kbd li mark ol p pre q s samp small span strike strong sub \
    summary sup table tbody td tfoot th thead tr tt u ul var";

static CLEANER: LazyLock<ammonia::Builder<'static>> = LazyLock::new(|| {
    let mut cleaner = ammonia::Builder::default();
    let classes = |names: &'static str| names.split(' ').collect::<HashSet<_>>();
    cleaner
        .tags(
            EMPTY
                .split(' ')
                .chain(PAIRED.split(' '))
                .chain(["input"])
                .collect(),
        )
        .link_rel(None)
        .add_generic_attributes(["id", "align"])
        .add_tag_attributes("a", ["name"])
        .add_tag_attributes("details", ["open"])
        // The rest is what milepost's own markup uses.
        .add_tag_attributes("input", ["type", "disabled", "checked", "aria-label"])
        .add_tag_attributes("pre", ["tabindex"])
        .add_tag_attributes("div", ["tabindex"])
        .add_tag_attributes("td", ["style"])
        .add_tag_attributes("th", ["style"])
        .filter_style_properties(["text-align"].into())
        .allowed_classes(HashMap::from([
            (
                "div",
                classes("alert note tip important warning caution scroll footnote"),
            ),
            ("p", classes("alert-title")),
            (
                "span",
                super::highlight::CLASSES
                    .iter()
                    .map(|(_, class)| *class)
                    .collect(),
            ),
        ]))
        // The theme's own ids start with this.
        .attribute_filter(|_, name, value| {
            (name != "id" || !value.starts_with("mp-")).then_some(value.into())
        });
    cleaner
});

pub fn sanitize(html: &str) -> String {
    CLEANER.clean(html).to_string()
}

/// Turns the tags that are not allowed into text and drops comments. Tells whether any tag is left.
pub fn screen(events: &mut Vec<Event<'_>>) -> bool {
    let mut screen = Screen::default();
    let mut nesting = 0usize;
    for event in events.iter() {
        match event {
            Event::Html(html) | Event::InlineHtml(html) => {
                screen.closed.extend(
                    pattern!("</([A-Za-z][A-Za-z0-9]*)")
                        .captures_iter(html)
                        .map(|tag| tag[1].to_lowercase()),
                );
            }
            Event::Start(_) => nesting += 1,
            Event::End(_) => nesting -= 1,
            _ => {}
        }
        // The sanitiser's time is quadratic in nesting, so it never sees a text that nests deeply.
        screen.refuses_all |= nesting > NESTING * 3;
    }
    let mut block = String::new();
    for event in std::mem::take(events) {
        match event {
            Event::Html(line) => block.push_str(&line),
            Event::Start(Tag::HtmlBlock) => {}
            Event::End(TagEnd::HtmlBlock) => events.push(Event::Html(
                screen.block(&std::mem::take(&mut block)).into(),
            )),
            Event::InlineHtml(tag) if tag.starts_with("<!--") => {}
            Event::InlineHtml(tag) if !screen.allows(&tag, true) => events.push(Event::Text(tag)),
            event => events.push(event),
        }
    }
    screen.passed_any
}

#[derive(Default)]
struct Screen {
    /// The names that have a closing tag.
    closed: HashSet<String>,
    open: Vec<String>,
    refuses_all: bool,
    passed_any: bool,
}

impl Screen {
    fn allows(&mut self, tag: &str, in_text: bool) -> bool {
        let name = tag
            .trim_start_matches(['<', '/'])
            .split([' ', '\t', '\n', '/', '>'])
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let listed = |names: &str| names.split(' ').any(|known| known == name);
        let allowed = if self.refuses_all || !listed(PAIRED) {
            !self.refuses_all && listed(EMPTY)
        } else if tag.starts_with("</") {
            self.open.truncate(
                self.open
                    .iter()
                    .rposition(|open| *open == name)
                    .unwrap_or(self.open.len()),
            );
            true
        } else {
            // In "the <table> element" and "Box<B>", a tag that is never closed is meant as text.
            let allowed = (!in_text || self.closed.contains(&name)) && self.open.len() < NESTING;
            let closes_itself =
                matches!(name.as_str(), "li" | "p" | "td" | "th" | "tr" | "dd" | "dt");
            self.open
                .extend((allowed && !closes_itself).then_some(name));
            allowed
        };
        self.passed_any |= allowed;
        allowed
    }

    fn block(&mut self, html: &str) -> String {
        let mut screened = String::with_capacity(html.len());
        let mut copied = 0;
        for found in
            pattern!(r#"(?s)<!--.*?(?:-->|\z)|</?[A-Za-z](?:"[^"<]*"|[^<>])*>|<"#).find_iter(html)
        {
            screened.push_str(&html[copied..found.start()]);
            match found.as_str() {
                comment if comment.starts_with("<!--") => {}
                tag if self.allows(tag, false) => screened.push_str(tag),
                tag => push_escaped(&mut screened, tag),
            }
            copied = found.end();
        }
        screened + &html[copied..]
    }
}
