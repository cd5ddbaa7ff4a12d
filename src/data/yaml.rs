//! YAML into the tree.

use std::fmt;
use std::ops::Range;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Location, NonFiniteFloatPolicy, Spanned, UserMessageFormatter};

use super::yaml_slips::{self, FirstWords};
use super::{Located, Node, Value, shifted, syntax_error};
use crate::diagnostic::{Diagnostic, Report};
use crate::limits::{NESTING, RELEASES, copies_within, too_many_releases};
use crate::source::Origin;

/// How the refusal of a long list passes through the parser.
const TOO_MANY: &str = "too many releases";

pub fn parse(source: &Origin, report: &mut Report) -> Result<Node, Diagnostic> {
    let text = &source.file.text[source.span.clone()];
    // The budget grows with the file, so that a long one passes and an alias bomb does not.
    let allowance = text.len() * 2 + 100_000;
    let options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        // A commit hash such as 12e45678 looks like an infinite number.
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        budget: serde_saphyr::budget! {
            max_events: allowance * 2,
            max_nodes: allowance,
            max_total_scalar_bytes: copies_within(text),
            max_depth: NESTING,
            enforce_alias_anchor_ratio: false,
        },
    };
    let Root(raw) = serde_saphyr::from_str_with_options(text, options)
        .map_err(|error| invalid(source, &error))?;
    let first_words = yaml_slips::find(source, report);
    let value = Builder {
        source,
        first_words,
        report,
    }
    .value(raw, 0..0);
    Ok(Node {
        span: source.span.clone(),
        value,
    })
}

fn invalid(source: &Origin, error: &serde_saphyr::Error) -> Diagnostic {
    let message = error.render_with_formatter(&UserMessageFormatter);
    if message.starts_with(TOO_MANY) {
        return too_many_releases().in_file(&source.file.name);
    }
    let cause = message.split(" at line ").next().unwrap_or_default();
    let hint = if error.budget_breach().is_some() || cause.contains("limit") {
        format!("YAML may nest {NESTING} deep, and its aliases may not multiply its size")
    } else {
        "indent with spaces, and quote text that starts with punctuation or holds \": \"".to_owned()
    };
    let span = error
        .location()
        .map_or(source.span.clone(), |location| span_of(source, location));
    syntax_error(
        format!("invalid YAML: {cause}"),
        source.file.at(span),
        &hint,
    )
}

fn span_of(source: &Origin, location: Location) -> Range<usize> {
    let span = location.span();
    if let Some((start, length)) = span.byte_offset().zip(span.byte_len()) {
        return shifted(start as usize..(start + length) as usize, source.span.start);
    }
    // A syntax error has only a line and a column.
    let file = &source.file;
    let line = file.line_span(source.line() - 1 + (location.line() as usize).saturating_sub(1));
    let column = file.text[line.clone()]
        .char_indices()
        .nth((location.column() as usize).saturating_sub(1));
    let start = column.map_or(line.end, |(at, _)| line.start + at);
    start..start
}

struct Builder<'a> {
    source: &'a Origin,
    first_words: FirstWords,
    report: &'a mut Report,
}

impl Builder<'_> {
    fn node(&mut self, raw: Spanned<Raw>) -> Node {
        let span = span_of(self.source, raw.defined);
        let value = self.value(raw.value, span.clone());
        Node { value, span }
    }

    fn value(&mut self, raw: Raw, span: Range<usize>) -> Value {
        let source = self.source;
        let text = &source.file.text;
        let written = text.get(span.clone()).unwrap_or_default();
        let first_word = self
            .first_words
            .get(&span.start)
            .map(|&start| &text[start..span.start]);
        match (raw, first_word) {
            (Raw::Text(text), _) => {
                self.report.extend(yaml_slips::cut_short(source, span));
                Value::Text(match first_word {
                    Some(word) => word.to_owned() + &text,
                    None => text,
                })
            }
            (Raw::Null | Raw::Literal, Some(word)) => Value::Text(word.to_owned() + written),
            (Raw::Null, None) => Value::Null,
            (Raw::Literal, None) => Value::Literal(written.to_owned()),
            (Raw::List(items), _) => {
                Value::List(items.into_iter().map(|item| self.node(item)).collect())
            }
            (Raw::Map(entries), _) => {
                let entries = entries.into_iter().map(|(key, item)| {
                    let span = span_of(source, key.defined);
                    (
                        Located {
                            span,
                            value: key.value,
                        },
                        self.node(item),
                    )
                });
                Value::Map(entries.collect())
            }
        }
    }
}

enum Raw {
    Null,
    Text(String),
    Literal,
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<String>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor {
            most_items: usize::MAX,
        })
    }
}

/// The value at the top of a file, where a list is one of releases.
struct Root(Raw);

impl<'de> Deserialize<'de> for Root {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = RawVisitor {
            most_items: RELEASES,
        };
        deserializer.deserialize_any(visitor).map(Self)
    }
}

struct RawVisitor {
    most_items: usize,
}

macro_rules! literals {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, _: $type) -> Result<Raw, E> {
            Ok(Raw::Literal)
        }
    )*};
}

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    literals!(visit_bool: bool, visit_i64: i64, visit_u64: u64);
    literals!(visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_str<E>(self, text: &str) -> Result<Raw, E> {
        Ok(Raw::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Raw, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() == self.most_items {
                return Err(de::Error::custom(TOO_MANY));
            }
            items.push(item);
        }
        Ok(Raw::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Raw::Map)
    }
}
