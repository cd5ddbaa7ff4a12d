//! TOML into the tree.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::{Located, Node, Value, shifted, syntax_error, too_deep};
use crate::diagnostic::Diagnostic;
use crate::limits::NESTING;
use crate::source::Origin;

pub fn parse(source: &Origin) -> Result<Node, Diagnostic> {
    let table = DeTable::parse(&source.file.text[source.span.clone()]).map_err(|error| {
        let origin = source
            .file
            .at(shifted(error.span().unwrap_or_default(), source.span.start));
        let hint = "text, and a key that holds a dot, go in straight quotes: key = \"text\"";
        syntax_error(format!("invalid TOML: {}", error.message()), origin, hint)
    })?;
    node(
        source,
        DeValue::Table(table.into_inner()),
        0..source.span.len(),
        0,
    )
}

fn node(
    source: &Origin,
    value: DeValue<'_>,
    span: Range<usize>,
    depth: usize,
) -> Result<Node, Diagnostic> {
    let span = shifted(span, source.span.start);
    if depth > NESTING {
        return Err(too_deep(source.file.at(span)));
    }
    let child = |child: toml::Spanned<DeValue<'_>>| {
        let span = child.span();
        node(source, child.into_inner(), span, depth + 1)
    };
    let value = match value {
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Array(items) => {
            Value::List(items.into_iter().map(child).collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, value)| {
                let span = shifted(key.span(), source.span.start);
                Ok((
                    Located {
                        value: key.into_inner().into_owned(),
                        span,
                    },
                    child(value)?,
                ))
            });
            Value::Map(entries.collect::<Result<_, _>>()?)
        }
        _ => Value::Literal(source.file.text[span.clone()].to_owned()),
    };
    Ok(Node { span, value })
}
