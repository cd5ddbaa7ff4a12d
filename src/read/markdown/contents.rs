//! Tables of contents, which are lists and hold no change.

use std::collections::HashSet;

use super::tree::{Block, Kind, Tree};
use crate::text::pattern;

/// Whether a block is a list of nothing but links to the file's own headings.
pub fn is_links(tree: &Tree, block: &Block) -> bool {
    let link = pattern!(
        r#"(?x) ^ [*_]* (?: [0-9.]+\  )?
        (?: \[ (?: [^\[\]] | \[[^\[\]]*\] )* \] \( <?\# [^)]* \)
          | <a\ href=["']?\# [^>]* > (?: [^<] | </?(?: code | b | em | strong )> )* </a>
        ) [*_:]* $"#
    );
    let is_link = |lead: &Block| {
        let ends_like_one = tree.raw(lead).ends_with([')', ']', '>', '*', '_', ':']);
        ends_like_one && link.is_match(&tree.line(lead))
    };
    all_entries(block, &is_link)
}

/// Whether a list only repeats headings, however it links to them. `headings` are in lower case.
pub fn repeats(tree: &Tree, block: &Block, headings: &HashSet<String>) -> bool {
    let is_heading = |lead: &Block| {
        lead.range.len() < 300 && headings.contains(&tree.words(lead).to_lowercase())
    };
    headings.len() > 1 && tree.raw(block).contains('\n') && all_entries(block, &is_heading)
}

/// Whether each item of a list, at any depth, is one line that passes a test.
fn all_entries(list: &Block, is_entry: &impl Fn(&Block) -> bool) -> bool {
    let fits = |block: &Block| match block.kind {
        Kind::Paragraph | Kind::Html => is_entry(block),
        _ => all_entries(block, is_entry),
    };
    list.kind == Kind::List
        && list
            .children
            .iter()
            .flat_map(|item| &item.children)
            .all(fits)
}
