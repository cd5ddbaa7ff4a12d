//! Documents of every format into drafts.

pub mod apply;
pub mod conflicts;
pub mod entry;
pub mod formats;
pub mod markdown;
pub mod memo;
pub mod naming;
pub mod rules;
#[cfg(test)]
mod tests;
