//! A release's date on the line below its heading.

use super::prose::is_blank;
use super::tree::{Block, Kind, Tree};
use crate::markup::plain;
use crate::read::rules::dates::{self, Written};
use crate::text::pattern;

/// Finds the date, and removes the line if it says nothing else.
pub fn take(tree: &Tree, blocks: &mut Vec<Block>) -> Option<Written> {
    let at = blocks.iter().position(|block| !is_blank(tree, block))?;
    let first = &mut blocks[at];
    let holder = match first.kind {
        Kind::List => first
            .children
            .first()
            .filter(|item| item.children.len() == 1)?
            .children
            .first()?,
        Kind::Paragraph | Kind::Heading(_) | Kind::Quote | Kind::Html => first,
        _ => return None,
    };
    let raw = tree.raw(holder);
    let line = raw
        .lines()
        .next()
        .filter(|line| line.len() < 300 && line.contains(|c: char| c.is_ascii_digit()))?;
    let words = plain(line);
    let date = dates::find(&words).next()?;
    let lead_in = pattern!(
        r"(?i)^[^\pL\pN]*(?:(?:this version |this release |was |initially |release|released|published|date|dated|on|at|发布|日期|时间|于)[^\pL\pN]*)*$"
    );
    if !lead_in.is_match(&words[..date.range.start]) {
        return None;
    }
    let is_labelled = words[..date.range.start].contains(char::is_alphabetic);
    let rest = words[date.range.end..].trim();
    if rest.contains(char::is_alphanumeric) {
        return (first.kind != Kind::List
            && (is_labelled || !rest.starts_with(char::is_alphanumeric)))
        .then_some(date);
    }
    let (line_length, has_more) = (line.len(), line.len() < raw.len());
    match first.kind {
        Kind::List if has_more => return None,
        Kind::List if first.children.len() > 1 => {
            first.children.remove(0);
            first.range.start = first.children[0].range.start;
        }
        Kind::Paragraph if has_more => first.range.start += line_length + 1,
        Kind::Quote | Kind::Html if has_more => {}
        _ => drop(blocks.remove(at)),
    }
    Some(date)
}
