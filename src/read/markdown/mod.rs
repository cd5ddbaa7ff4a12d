//! Text for people, which every markup reaches as Markdown. The passes, in order:
//!
//! 1. `tidy` mends slips that would hide a heading or a bullet from the parser.
//! 2. `tree` parses the file once, into `blocks`.
//! 3. `history` and `choice` decide which headings start a release, `standing` whether it is out,
//!    and `lookalikes` warns of near misses.
//! 4. `file` decides whether that makes it one release, a history or a page.
//! 5. `releases` names a history's releases.
//! 6. `sections`, `content` and `lists` turn a release's blocks into changes and notes.

mod blocks;
mod choice;
mod content;
mod contents;
mod count;
mod date_line;
mod dialect;
mod file;
mod filling;
mod history;
pub mod lines;
mod lists;
mod lookalikes;
mod margins;
mod marks;
mod outline;
mod prose;
mod release;
mod releases;
mod sections;
mod spelling;
mod standing;
mod starts;
mod steps;
mod tidy;
mod tree;
mod unclosed;
mod versions;

pub use self::file::{read, read_prose};
pub use self::release::read_body;
