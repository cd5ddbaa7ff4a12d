//! A reader for each format.

pub mod front_matter;
pub mod github;
pub mod mdx;
mod mdx_syntax;
pub mod pasted;
pub mod structured;
