//! Which spellings of a component's name or type are the same.

use std::borrow::Cow;

use crate::text::{fingerprint, slug};

/// Names that differ only in letter case or in punctuation that a URL cannot hold are one.
/// `static/assets/checklist.js` compares names the same way.
pub fn name_key(name: &str) -> Cow<'_, str> {
    const LONGEST: usize = 50;
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    if name.len() <= LONGEST && !name.starts_with('_') && name.bytes().all(is_plain) {
        return name.into();
    }
    let key = slug(&name.to_lowercase());
    match key.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}-{}", &key[..end], fingerprint(&key)).into(),
        None => key.into(),
    }
}
