//! Headings of upgrade notes that say which upgrade they are for.

use std::sync::LazyLock;

use super::cues::{Cue, Cues};

const UPGRADE_HEADINGS: &[Cue] = &[
    Cue {
        reason: "it names a version",
        needs: &["upgrad", "migrat"],
        pattern: "^(?:upgrad|migrat)ing (?:from|to|for) (?:[a-z]+ )?v?[0-9][a-z0-9 ]*$",
        example: "upgrading to acme 2 0",
    },
    Cue {
        reason: "it names a version",
        needs: &["upgrad", "migrat"],
        pattern: "^(?:upgrade|migration) (?:guide|notes|instructions) (?:from|to|for) \
            (?:[a-z]+ )?v?[0-9][a-z0-9 ]*$",
        example: "migration guide for v2",
    },
    Cue {
        reason: "it names a version",
        needs: &["upgrad", "migrat"],
        pattern: "^(?:upgrad|migrat)(?:e|ion) (?:from|to|for) (?:version )?v?[0-9][a-z0-9 ]*$",
        example: "upgrade from version 1",
    },
    Cue {
        reason: "it speaks of earlier versions",
        needs: &["upgrad", "migrat"],
        pattern: "^(?:upgrad|migrat)(?:e|ing|ion) (?:from|to|for) \
            (?:an? )?(?:older|earlier|previous|prior) ",
        example: "migrating from an older kiln",
    },
];
static TABLE: LazyLock<Cues> = LazyLock::new(|| Cues::new(&[], &[UPGRADE_HEADINGS]));

/// `words` are in lower case, without punctuation.
pub fn names_versions(words: &str) -> bool {
    TABLE.find(words).is_some()
}

#[test]
fn each_row_reads_its_example() {
    TABLE.check_examples();
}
