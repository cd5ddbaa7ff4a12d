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
        r"(?ix-u) ^ [-*_(\ ]*
        (?: (?: breaking (?: \ changes? )? | deprecations? | security ) [*_]* : [*_\ ]* )?
        (?: none (?: \ yet | \ known )? | n/?a | not\ applicable
          | nothing (?: \ yet | \ (?: has\  )? changed | \ to\ (?: do | report ) )?
          | (?: there\ (?: are | were )\  )? no\ (?: known\  )?
            (?: (?: breaking | notable | significant | user-facing | functional )\  )? changes?
          | no\ (?: deprecations | removals | security\ (?: fixes | changes ) )
          | no\ (?: action | steps | migration ) (?: \ is | \ are )? \ (?: required | needed )
        )
        (?: \ (?: in\ | for\  )? this\ (?: release | version | time ) )? [.!*_)\ ]* $"
    );
    text.len() < 100 && nothing.is_match(text)
}
