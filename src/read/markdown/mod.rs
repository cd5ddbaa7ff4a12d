//! Text for people, which every markup reaches as Markdown. The passes, in order:
//!
//! 1. `tidy` mends slips that would hide a heading or a bullet from the parser.
//! 2. `tree` parses the file once, into `blocks`.
//! 3. `history` decides which headings start a release, and `lookalikes` warns of near misses.
//! 4. `file` decides whether that makes it one release, a history or a page.
//! 5. `sections` and `content` turn a release's blocks into changes and notes.

mod blocks;
mod content;
mod date_line;
mod file;
mod history;
pub mod lines;
mod lookalikes;
mod margins;
mod marks;
mod outline;
mod prose;
mod release;
mod sections;
mod spelling;
mod starts;
mod steps;
mod tidy;
mod tree;
mod unclosed;
mod versions;

pub use self::file::{read, read_prose};
pub use self::release::read_body;
