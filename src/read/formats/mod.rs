//! A reader for each format.

pub mod front_matter;
pub mod github;
pub mod mdx;
pub mod pasted;
pub mod structured;
