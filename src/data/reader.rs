//! The tree into typed fields. A value of the wrong shape is reported and read as empty, so that
//! the rest of the file is still checked.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};

use super::{Located, Node, Value};
use crate::diagnostic::{Diagnostic, Report, Severity};
use crate::source::SourceFile;
use crate::text::nearest;

/// `unknown` is how grave a key is that `T` does not have.
pub fn read<T>(node: &Node, file: &Arc<SourceFile>, unknown: Severity, report: &mut Report) -> T
where
    T: DeserializeOwned + Default,
{
    let context = Context {
        file,
        unknown,
        report: RefCell::default(),
    };
    let result = T::deserialize(Reader {
        node,
        name: "the document",
        context: &context,
    });
    report.append(&mut context.report.borrow_mut());
    result.unwrap_or_else(|error| {
        report.push(Diagnostic::error(error.to_string()).at(file.at(node.span.clone())));
        T::default()
    })
}

struct Context<'a> {
    file: &'a Arc<SourceFile>,
    unknown: Severity,
    report: RefCell<Report>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    /// The key that the value stands under.
    name: &'a str,
    context: &'a Context<'a>,
}

impl<'a> Reader<'a> {
    fn child(self, name: &'a str, node: &'a Node) -> Self {
        Self { node, name, ..self }
    }

    fn report(self, problem: Diagnostic, span: &Range<usize>) {
        self.context
            .report
            .borrow_mut()
            .push(problem.at(self.context.file.at(span.clone())));
    }

    fn mismatch(self, wanted: &str, hint: &str) {
        let found = match &self.node.value {
            Value::Null => "nothing".to_owned(),
            Value::Text(text) | Value::Literal(text) => format!("`{text}`"),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "keys with values".to_owned(),
        };
        let problem = Diagnostic::error(format!("{}: expected {wanted}, found {found}", self.name));
        self.report(problem.hint(hint), &self.node.span);
    }

    fn entries(self) -> &'a [(Located<String>, Node)] {
        match &self.node.value {
            Value::Map(entries) => return entries,
            Value::Null => {}
            _ => self.mismatch(
                "keys with values",
                "write each field as a key with its value",
            ),
        }
        &[]
    }

    fn is_first(self, seen: &mut HashSet<&'a str>, name: &'a str, key: &Located<String>) -> bool {
        let first = seen.insert(name);
        if !first {
            self.report(
                Diagnostic::error(format!("`{name}` is given twice")).hint("keep one of them"),
                &key.span,
            );
        }
        first
    }

    /// The field that a key names, whatever its letter case and word separators.
    fn field(self, key: &Located<String>, fields: &'static [&'static str]) -> Option<&'static str> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars()
                .filter(|c| !matches!(c, '_' | '-' | ' '))
                .map(|c| c.to_ascii_lowercase())
        }
        let field = fields
            .iter()
            .copied()
            .find(|field| letters(field).eq(letters(&key.value)));
        if field.is_none() && key.value != "$schema" {
            let hint = match nearest(&key.value, fields.iter().copied()).first() {
                Some(near) => format!("did you mean `{near}`?"),
                None if fields.contains(&"extra") => {
                    "data of your own goes under `extra`".to_owned()
                }
                None => format!("the keys here are {}", fields.join(", ")),
            };
            let problem =
                Diagnostic::new(self.context.unknown, format!("unknown key `{}`", key.value));
            self.report(problem.hint(hint), &key.span);
        }
        field
    }
}

impl<'de> IntoDeserializer<'de> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Null => visitor.visit_unit(),
            Value::Text(text) => visitor.visit_str(text),
            Value::Literal(text) => {
                match serde_json::from_str::<serde_json::Value>(&text.to_lowercase()) {
                    Ok(typed) => typed.deserialize_any(visitor).map_err(Error::custom),
                    Err(_) => visitor.visit_str(text),
                }
            }
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if matches!(self.node.value, Value::List(_) | Value::Map(_)) {
            self.mismatch(
                "text",
                "put the text in quotes: YAML gives a meaning to \": \" and to a leading [ or {",
            );
        }
        visitor.visit_str(self.node.text().unwrap_or_default())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let word = self.node.text().unwrap_or_default().trim().to_lowercase();
        let truth = matches!(word.as_str(), "true" | "yes" | "on" | "1");
        if !truth && !matches!(word.as_str(), "false" | "no" | "off" | "0") {
            self.mismatch("true or false", "write true or false");
        }
        visitor.visit_bool(truth)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let number = self.node.text().and_then(|text| text.trim().parse().ok());
        visitor.visit_u64(number.unwrap_or_else(|| {
            self.mismatch("a whole number", "write digits only");
            1
        }))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    /// A lone value is a list of one.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = match &self.node.value {
            Value::List(items) => items.as_slice(),
            _ => std::slice::from_ref(self.node),
        };
        visitor.visit_seq(SeqDeserializer::new(
            items.iter().map(|item| self.child(self.name, item)),
        ))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut seen = HashSet::new();
        let entries = self
            .entries()
            .iter()
            .filter(|(key, _)| self.is_first(&mut seen, &key.value, key));
        let entries = entries.map(|(key, node)| (key.value.as_str(), self.child(&key.value, node)));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    /// A field without a value is absent.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut seen = HashSet::new();
        let entries = self.entries().iter().filter_map(|(key, node)| {
            let field = self.field(key, fields)?;
            let given = !matches!(node.value, Value::Null) && self.is_first(&mut seen, field, key);
            given.then(|| (field, self.child(field, node)))
        });
        visitor.visit_map(MapDeserializer::new(entries))
    }

    /// Only [`Located`] asks for a tuple.
    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        let bound = |offset: usize| Node {
            span: 0..0,
            value: Value::Literal(offset.to_string()),
        };
        let (start, end) = (bound(self.node.span.start), bound(self.node.span.end));
        let parts = [&start, &end, self.node].map(|node| Reader {
            node,
            name: self.name,
            context: self.context,
        });
        visitor.visit_seq(SeqDeserializer::new(parts.into_iter()))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u128 f32 f64 char str bytes byte_buf unit unit_struct
        newtype_struct tuple_struct enum identifier ignored_any
    }
}
