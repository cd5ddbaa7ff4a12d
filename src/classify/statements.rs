//! Sentences that say outright that compatibility is broken, or that a vulnerability is mended.

use std::sync::LazyLock;

use crate::read::rules::cues::{Cue, Cues};

const BREAKS: &str = "it says that it breaks compatibility";
const MENDS: &str = "it calls itself a security fix";

const BREAKING: &[Cue] = &[
    Cue {
        reason: BREAKS,
        needs: &["compatib"],
        pattern: r"(?:\bnot|n't|n’t|\bno longer|\bnon)[-*_ ]+(?:(?:be|a|fully|entirely|100%) )*(?:backwards?|downwards?|api|abi|binary|source|wire)[- ]?compatible",
        example: "This is **NOT** backward compatible!",
    },
    Cue {
        reason: BREAKS,
        needs: &["compatib"],
        pattern: r"(?:\bincompatible|(?:\bnot|n't|\bno longer)[*_ ]+compatible)[*_]* with (?:the |any |all )?(?:previous|earlier|older|prior|existing) (?:[a-z]+ )?(?:versions?|releases?)\b(?: of (?:this|the|our)\b|\s*[^\sa-z]|$)",
        example: "The log is incompatible with earlier releases.",
    },
    Cue {
        reason: BREAKS,
        needs: &["incompatib"],
        pattern: r"\b(?:backwards?|downwards?)[- ]?incompatib",
        example: "A backwards-incompatible door is fitted",
    },
    Cue {
        reason: BREAKS,
        needs: &["incompatib"],
        pattern: r"\bincompatible (?:[a-z]+ )?changes?\b|^[*_\[(]*incompatib(?:le|ility)[*_]*[:\])]",
        example: "An incompatible API change",
    },
    Cue {
        reason: BREAKS,
        needs: &["compat"],
        pattern: r"\b(?:breaks?|breaking|broken?) (?:(?:in|of|the|backwards?|api|abi|binary|source|wire)[- ]){0,3}compat",
        example: "The new door breaks compatibility",
    },
    Cue {
        reason: BREAKS,
        needs: &["compat", "bc", "b/c", "api break", "abi break"],
        pattern: r"\b(?:compat(?:ibility)?|bc|b/c|api|abi)[- ](?:break(?:s|ing|age)?|is broken)\b|\bbreaks? (?:bc|b/c)\b",
        example: "A small BC break: doors open left",
    },
    Cue {
        reason: BREAKS,
        needs: &["the api", "the abi", "public api"],
        pattern: r"\bbreaks the (?:public )?a[pb]i\b",
        example: "This breaks the ABI",
    },
    Cue {
        reason: BREAKS,
        needs: &["compatib"],
        pattern: r"(?:\bnot|n't|\bno longer) (?:maintain|preserve|keep|retain)s? backwards?[- ]compatib",
        example: "It does not keep backward compatibility",
    },
    Cue {
        reason: BREAKS,
        needs: &["breaking"],
        pattern: r"\b(?:is|are|be|it's|that's|introduces|contains|includes|constitutes|considered|causes|potentially|possibly|technically) (?:[a-z]+ ){0,2}breaking[- ](?:[a-z]+ )?change|\b(?:this|change|which) is (?:[a-z]+ly )?breaking(?:[.,!)]|$| for\b| if\b)",
        example: "These are breaking changes for old racks",
    },
];

const NOT_BREAKING: &[Cue] = &[
    CODE,
    Cue {
        reason: "a denial",
        needs: &[],
        pattern: r"(?:\b(?:no|not|non|never|without|nothing|avoids?|avoiding|prevents?)|n't|n’t)[-*_ ]+(?:(?:a|an|any|be|to|known|longer|really|considered|expected|introduces?|introducing|causes?|contain|make|making)[*_]* ){0,4}(?:break|backwards?[- ]?incompat|incompatible|bc\b|b/c|a[pb]i break|compat[a-z]*[- ]break)[a-z]*",
        example: "It does not break compatibility",
    },
    Cue {
        reason: "a denial",
        needs: &[],
        pattern: r"\b(?:is|are|be|introduces|contains|includes|causes) (?:[a-z]+ )?(?:no|not|never|non)\b",
        example: "There are no breaking changes",
    },
    Cue {
        reason: "a break that is mended, or someone else's",
        needs: &[],
        pattern: r"\b(?:fix|fixe[sd]|revert(?:s|ed)?|restore[sd]?|undo|detects?|reports?|document(?:s|ed)?|handles?|adapt(?:s|ed)? to|work(?:s|ed)? around|due to|because of|accidental(?:ly)?|unintended|unintentional(?:ly)?|inadvertent(?:ly)?) (?:[a-z'-]+ ){0,3}(?:br[eo]a?k|backwards?[- ]?incompat|incompatible|bc\b|a[pb]i break|compat)",
        example: "Fix an accidental BC break",
    },
];

const SECURITY: &[Cue] = &[
    Cue {
        reason: MENDS,
        needs: &["security"],
        pattern: r"\bsecurity[- ](?:related |relevant )?(?:bug ?)?(?:fix(?:es)?|patch(?:es)?|hotfix|vulnerabilit(?:y|ies)|flaws?|holes?)\b",
        example: "A security fix for the door's lock",
    },
    Cue {
        reason: MENDS,
        needs: &["security"],
        pattern: r"\b(?:fix|address|resolv|patch|mitigat|clos)[a-z]* (?:[a-z-]+ ){0,3}security (?:issue|bug|problem|advisor|risk|weakness)|\bis a security (?:release|update)",
        example: "Address a possible security issue in the lock",
    },
    Cue {
        reason: MENDS,
        needs: &["vulnerab"],
        pattern: r"\b(?:fix|address|resolv|patch|mitigat|clos|prevent|remediat)[a-z]*:? (?:[!-~]+ ){0,5}vulnerabilit(?:y|ies)\b",
        example: "Fix a path traversal vulnerability",
    },
];

const NOT_SECURITY: &[Cue] = &[
    CODE,
    Cue {
        reason: "a denial, or a policy",
        needs: &[],
        pattern: r"(?:\b(?:no|not|non|without|only|receives?|receiving|gets?|report|reporting)|n't)[- ](?:[a-z]+ ){0,2}security",
        example: "This is not a security fix",
    },
    Cue {
        reason: "a tool that deals with vulnerabilities",
        needs: &[],
        pattern: r"(?:\b(?:fix|address|resolv|patch|clos|prevent)[a-z]*:? (?:[!-~]+ ){0,5}|\bsecurity )vulnerabilit(?:y|ies) (?:scan|report|database|db|check|list|count|detect|alert|polic)",
        example: "Fix the vulnerability scanner",
    },
];

const CODE: Cue = Cue {
    reason: "code",
    needs: &[],
    pattern: r"(?s)```.*?```|`[^`\n]*`",
    example: "It prints `BC break` or `security fix`",
};

static BREAKS_COMPATIBILITY: LazyLock<Cues> =
    LazyLock::new(|| Cues::new(NOT_BREAKING, &[BREAKING]));
static MENDS_SECURITY: LazyLock<Cues> = LazyLock::new(|| Cues::new(NOT_SECURITY, &[SECURITY]));

pub fn of_a_break(text: &str) -> Option<&'static Cue> {
    BREAKS_COMPATIBILITY.find(text)
}

pub fn of_a_security_fix(text: &str) -> Option<&'static Cue> {
    MENDS_SECURITY.find(text)
}

#[test]
fn each_row_reads_its_example() {
    BREAKS_COMPATIBILITY.check_examples();
    MENDS_SECURITY.check_examples();
}
