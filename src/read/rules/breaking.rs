//! The ways in which a change calls itself breaking.

use std::sync::LazyLock;

use super::cues::{Cue, Cues};

const TAGGED: &str = "it is tagged as breaking";
const STATED: &str = "it says that it is breaking";

const MARKS: &[Cue] = &[
    Cue {
        reason: TAGGED,
        needs: &["breaking"],
        pattern: r"[*_\[(](?:[a-z]+ )?breaking(?:[- ]changes?)?[!:]?[*_\])]",
        example: "Shelves are sorted (potentially breaking)",
    },
    Cue {
        reason: TAGGED,
        needs: &["incompatible", "bc break", "semver-major"],
        pattern: r"[\[(](?:backwards?[- ]incompatible|bc break|semver-major)[\])]",
        example: "Shelves are sorted [BC break]",
    },
    Cue {
        reason: TAGGED,
        needs: &["action required"],
        pattern: r"\baction required(?:[*\]:]| - )",
        example: "Action required: empty the kiln",
    },
    Cue {
        reason: TAGGED,
        needs: &["breaking"],
        pattern: r"\bbreaking(?: change)?:",
        example: "Breaking change: the door opens left",
    },
    Cue {
        reason: TAGGED,
        needs: &["breaking"],
        pattern: r"^breaking(?: change)?(?:\.| -) ",
        example: "Breaking - the door opens left",
    },
    Cue {
        reason: TAGGED,
        needs: &["breaking"],
        pattern: r" - breaking change\.?$",
        example: "The door opens left - breaking change",
    },
    Cue {
        reason: TAGGED,
        needs: &["breaking"],
        pattern: r"(?-i)\bBREAKING\b",
        example: "The door opens left, BREAKING old racks",
    },
    Cue {
        reason: TAGGED,
        needs: &["!: "],
        pattern: r"(?-i)^(?:\S+ )?[a-z]+(?:\([^()]*\))?!: ",
        example: "feat(door)!: open to the left",
    },
    Cue {
        reason: TAGGED,
        needs: &["💥", ":boom:"],
        pattern: r"^(?:💥|:boom:)",
        example: "💥 The door opens left",
    },
    Cue {
        reason: STATED,
        needs: &["breaking"],
        pattern: r"\b(?:is|be|this|technically) a (?:[a-z]+ )?breaking change",
        example: "That is a small breaking change",
    },
    Cue {
        reason: STATED,
        needs: &["incompatible"],
        pattern: r"\bis backwards?[- ]incompatible",
        example: "The format is backward incompatible",
    },
];

const EXCEPTIONS: &[Cue] = &[
    Cue {
        reason: "code",
        needs: &[],
        pattern: "`[^`]*`",
        example: "Parse `BREAKING` in commits",
    },
    Cue {
        reason: "a denial, or another sense",
        needs: &[],
        pattern: r"\b(?:non|no|not|isn't|line|word|tie)\b[- a]*[*_\[(]*breaking",
        example: "Line breaking: keep long words whole",
    },
    Cue {
        reason: "the text of a link",
        needs: &[],
        pattern: r"\[[^\[\]]*\]\(",
        example: "See [BREAKING](https://a.test)",
    },
];

static TABLE: LazyLock<Cues> = LazyLock::new(|| Cues::new(EXCEPTIONS, &[MARKS]));

/// The mark by which a paragraph calls itself breaking.
pub fn mark_in(text: &str) -> Option<&'static Cue> {
    TABLE.find(text)
}

#[test]
fn each_row_reads_its_example() {
    TABLE.check_examples();
}
