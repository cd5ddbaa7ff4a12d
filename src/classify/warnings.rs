//! The words by which a text warns its reader.

use std::sync::LazyLock;

use crate::read::rules::cues::{Cue, Cues};

const WARNS: &str = "it holds a warning";
const ORDERS: &str = "it says how to upgrade";
const BREAKS: &str = "it speaks of a breaking change";

/// Set apart from the text around them, so they count wherever they stand.
const ALERTS: &[Cue] = &[
    Cue {
        reason: WARNS,
        needs: &["[!w", "[!c", "[!i"],
        pattern: r"\[!(?:warning|caution|important)\]",
        example: "> [!warning]\n> Cool it first.",
    },
    Cue {
        reason: WARNS,
        needs: &[":warning:", "⚠"],
        pattern: r":warning:|(?m:^[->*_ ]*⚠)",
        example: "⚠️ Cool it first.",
    },
    Cue {
        reason: WARNS,
        needs: &["warning", "caution", "attention", "important"],
        pattern: r"(?m)^[->*_ ]*(?:warning|caution|attention|important)(?:[*_]*[:!]|[*_]+ |[*_]*$)",
        example: "**Caution:** cool it first.",
    },
    Cue {
        reason: WARNS,
        needs: &["!!! ", ":::"],
        pattern: r"(?m)^[->*_ ]*(?:!!! |::: ?)(?:warning|caution|danger)",
        example: ":::danger\nCool it first.\n:::",
    },
    Cue {
        reason: ORDERS,
        needs: &[
            "upgrade:",
            "upgrade*",
            "upgrade_",
            "upgrade note",
            "upgrading",
            "migration",
        ],
        pattern: r"(?m)^[->*_ ]*(?:upgrade|upgrading|migration)(?: notes?)?[*_]*:",
        example: "**Migration:** rename the key.",
    },
];

/// These count in prose alone. In a change, they mostly name what a fix is about.
const PHRASES: &[Cue] = &[
    Cue {
        reason: BREAKS,
        needs: &["breaking"],
        pattern: r"\bbreaking(?:[- ]change|[*_]*:)|\bis breaking\b",
        example: "There are two breaking changes.",
    },
    Cue {
        reason: BREAKS,
        needs: &["incompatib"],
        pattern: r"\bbackwards?[- ]incompatib",
        example: "Some of it is backward incompatible.",
    },
    Cue {
        reason: WARNS,
        needs: &["action required", "exercise caution"],
        pattern: r"\baction required|\bexercise caution",
        example: "Please exercise caution.",
    },
    Cue {
        reason: ORDERS,
        needs: &["before upgrad", "before you upgrad"],
        pattern: r"\bbefore (?:you )?upgrad",
        example: "Make a backup before you upgrade.",
    },
    Cue {
        reason: ORDERS,
        needs: &["must "],
        pattern: r"\bmust (?:first )?(?:upgrade|update|deploy|migrate)\b",
        example: "You must migrate the store.",
    },
    Cue {
        reason: ORDERS,
        needs: &[" first"],
        pattern: r"\b(?:upgrade|update) to [!-~]+ first",
        example: "Update to 1.5 first.",
    },
    Cue {
        reason: ORDERS,
        needs: &["only upgrade from", "upgrading from ", "minimum upgrad"],
        pattern: r"\bonly upgrade from|\bupgrading from |\bminimum upgrad",
        example: "If you are upgrading from 1.2, restart twice.",
    },
    Cue {
        reason: "it gives steps to follow",
        needs: &["1. ", "1) "],
        pattern: concat!(
            r"\b(?:steps|in (?:this )?order|please|must|to upgrade|to migrate)\b",
            r"[^.]*[.:]\s+1[.)] ",
        ),
        example: "Please:\n\n1. Stop it.",
    },
];

const TITLES: &[Cue] = &[Cue {
    reason: ORDERS,
    needs: &["upgrad", "migrat"],
    pattern: r"^(?:upgrad(?:e|ing)|migrat(?:ion|ing))\b",
    example: "Upgrading the database",
}];

const CODE: &[Cue] = &[Cue {
    reason: "code",
    needs: &[],
    pattern: r"(?s)```.*?```|`[^`\n]*`",
    example: "It prints:\n```\nwarning: too hot\n```",
}];

const DENIALS: &[Cue] = &[Cue {
    reason: "a denial",
    needs: &[],
    pattern: r"\b(?:no|not|non|without|isn't)\b[- a-z]{0,12}breaking",
    example: "There are no known breaking changes.",
}];

static IN_PROSE: LazyLock<Cues> = LazyLock::new(|| Cues::new(DENIALS, &[ALERTS, PHRASES]));
static IN_CHANGE: LazyLock<Cues> = LazyLock::new(|| Cues::new(CODE, &[ALERTS]));
static IN_TITLE: LazyLock<Cues> = LazyLock::new(|| Cues::new(&[], &[TITLES]));

pub fn in_prose(text: &str) -> Option<&'static Cue> {
    IN_PROSE.find(text)
}

pub fn alert_in(text: &str) -> Option<&'static Cue> {
    IN_CHANGE.find(text)
}

pub fn in_title(title: &str) -> Option<&'static Cue> {
    IN_TITLE.find(title).or_else(|| in_prose(title))
}

#[test]
fn each_row_reads_its_example() {
    IN_PROSE.check_examples();
    IN_CHANGE.check_examples();
    IN_TITLE.check_examples();
}
