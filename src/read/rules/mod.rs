//! What words mean, whatever markup they stand in. Each rule takes plain words or one line.

pub mod breaking;
pub mod credits;
pub mod cues;
mod date_shapes;
pub mod dates;
mod label_table;
pub mod labels;
pub mod products;
pub mod status;
pub mod tags;
pub mod title;
mod title_versions;
mod upcoming;
mod upgrade_headings;
mod words;

use crate::text::pattern;

/// "None", "N/A", "No breaking changes."
pub fn says_nothing(text: &str) -> bool {
    let nothing = pattern!(
        r"(?ix-u) ^ [-*_\ ]*
        (?: none | n/?a
          | nothing (?: \ yet | \ has\ changed | \ to\ do )?
          | no\ (?: breaking\  | notable\  )? changes?
          | no\ (?: action | steps | migration ) (?: \ is | \ are )? \ (?: required | needed )
        )
        (?: \ in\ this\ release )? [.!*_\ ]* $"
    );
    text.len() < 100 && nothing.is_match(text)
}
