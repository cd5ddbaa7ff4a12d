//! Sentences that say outright that compatibility is broken, or that a vulnerability is mended.

use std::sync::LazyLock;

use crate::read::rules::cues::{Cue, Cues};

const BREAKS: &str = "it says that it breaks compatibility";
const MENDS: &str = "it calls itself a security fix";

const BREAKING: &[Cue] = &[
    Cue {
        reason: BREAKS,
        needs: &["compatib"],
        pattern: r"(?x)
            (?: \bnot | n't | n’t | \bno\slonger | \bnon ) [-*_\s]+
            (?: (?: be | a | fully | entirely | 100% ) \s )*
            (?: backwards? | downwards? | a[pb]i | binary | source | wire ) [-\s]? compatible",
        example: "This is **NOT** backward compatible!",
    },
    Cue {
        reason: BREAKS,
        needs: &["compatib"],
        pattern: r"(?x)
            (?: \bin | (?: \bnot | n't | \bno\slonger ) [*_\s]+ ) compatible [*_]* \swith\s
            (?: the\s | any\s | all\s )? (?: previous | earlier | older | prior ) \s (?: [a-z]+\s )?
            (?: versions? | releases? ) \b
            (?: \sof\s (?: this | the | our ) \b | \s*[^\sa-z] | $ )",
        example: "The log is incompatible with earlier releases.",
    },
    Cue {
        reason: BREAKS,
        needs: &["incompatib"],
        pattern: r"\b(?:backwards?|downwards?)[-\s]?incompatib",
        example: "A backwards-incompatible door is fitted",
    },
    Cue {
        reason: BREAKS,
        needs: &["incompatib"],
        pattern: r"\bincompatible\s(?:[a-z]+\s)?changes?\b",
        example: "An incompatible API change",
    },
    Cue {
        reason: BREAKS,
        needs: &["incompatib"],
        pattern: r"(?:^[*_]*|[\[(])incompatib(?:le|ility)[*_]*[:\])]",
        example: "[Incompatible] Doors open left",
    },
    Cue {
        reason: BREAKS,
        needs: &["compat"],
        pattern: r"(?x)
            \b (?: breaks? | breaking | broken? ) \s
            (?: (?: in | of | the | backwards? | a[pb]i | binary | source | wire ) [-\s] ){0,3}
            compat",
        example: "The new door breaks compatibility",
    },
    Cue {
        reason: BREAKS,
        needs: &[
            "compat",
            "bc break",
            "bc-break",
            "b/c",
            "api break",
            "abi break",
        ],
        pattern: r"(?x)
            \b (?: compat (?: ibility )? | b/?c ) [-\s] (?: break | (?: is | was ) \sbroken )
            | \b a[pb]i \s break (?: s | age )? \b",
        example: "A small BC break: doors open left",
    },
    Cue {
        reason: BREAKS,
        needs: &["breaks "],
        pattern: r"\bbreaks\s(?:b/?c|the\s(?:public\s)?a[pb]i)\b",
        example: "This breaks the ABI",
    },
    Cue {
        reason: BREAKS,
        needs: &["compatib"],
        pattern: r"(?x)
            (?: \bnot | n't | \bno\slonger ) \s (?: maintain | preserve | keep | retain ) s? \s
            backwards? [-\s] compatib
            | \b backwards? [-\s] compatibility \s is \s not \s
            (?: maintained | preserved | kept )",
        example: "It does not keep backward compatibility",
    },
    Cue {
        reason: BREAKS,
        needs: &["breaking"],
        pattern: r"(?x)
            \b (?: is | are | be | it's | that's | introduces | contains | includes
            | constitutes | considered | causes | potentially | possibly | technically ) \s
            (?: [a-z]+\s ){0,2} breaking [-\s] (?: [a-z]+\s )? change",
        example: "These are breaking changes for old racks",
    },
    Cue {
        reason: BREAKS,
        needs: &["is breaking", "ly breaking"],
        pattern: r"(?x)
            \b (?: this | change | which ) \s is \s (?: [a-z]+ly\s )? breaking
            (?: [.,!)] | $ | \sfor\b | \sif\b )",
        example: "Doors open left, which is technically breaking.",
    },
];

const NOT_BREAKING: &[Cue] = &[
    CODE,
    Cue {
        reason: "a denial",
        needs: &[],
        pattern: r"(?x)
            (?: \b (?: no | not | non | never | without | nothing | avoid[a-z]* | prevents? )
            | n't | n’t ) [-*_\s]+
            (?: (?: a | an | any | be | to | known | longer | really | considered | expected
            | introduc[a-z]+ | causes? | contain | make | making ) [*_]* \s ){0,4}
            (?: break | backwards?[-\s]?incompat | incompatible | b/?c\b | a[pb]i\sbreak
            | compat[a-z]*[-\s]break )",
        example: "It does not break compatibility",
    },
    Cue {
        reason: "a denial",
        needs: &[],
        pattern: r"(?x)
            \b (?: is | are | be | it's | introduces | contains | includes | causes ) \s
            (?: [a-z]+\s )? (?: no | not | never | non ) \s (?: [a-z]+\s )? breaking",
        example: "There are no breaking changes",
    },
    Cue {
        reason: "a break that is mended, or someone else's",
        needs: &[],
        pattern: r"(?x)
            \b (?: fix | fixe[sd] | revert[a-z]* | restore[sd]? | undo | detects? | reports?
            | document (?: s | ed )? | handles? | adapt[a-z]*\sto | work[a-z]*\saround
            | due\sto | because\sof | accidental[a-z]* | uninten[a-z]+ | inadvertent[a-z]* ) \s
            (?: (?: an? | the | that | which | some | regression | bug | change | [a-z]+(?:al|ed|ly)
            | upstream | minor ) \s ){0,3}
            (?: br[eo]a?k | backwards?[-\s]?incompat | incompatible | bc\b | a[pb]i\sbreak
            | (?: backwards?[-\s] )? compat )",
        example: "Fix an accidental BC break",
    },
];

const SECURITY: &[Cue] = &[
    Cue {
        reason: MENDS,
        needs: &["security"],
        pattern: r"\bsecurity[-\s](?:related\s)?(?:bug\s?|hot)?fix\b",
        example: "A security fix for the lock",
    },
    Cue {
        reason: MENDS,
        needs: &["security"],
        pattern: r"(?x)
            (?: ^ | [.:(\[]\s? | \b (?: for | with | has | includ[a-z]+ | contains ) \s )
            [*_]* (?: important\s | several\s | some\s )? security\sfixes \b",
        example: "Update Clay for security fixes",
    },
    Cue {
        reason: MENDS,
        needs: &["security"],
        pattern: r"(?x)
            (?: ^ | \b (?: is | apply | applied ) \sa\s )
            security\s(?:patch\s(?:for|to|in)|patch\.|release|update\b)",
        example: "This is a security release",
    },
    Cue {
        reason: MENDS,
        needs: &["security"],
        pattern: r"(?x)
            \b (?: fix | address | resolv | patch | mitigat | clos ) [a-z]* :? \s
            (?: [a-z-]+\s ){0,3} security\s (?: issue | bug | problem | risk | flaw | hole )",
        example: "Address a possible security issue in the lock",
    },
    Cue {
        reason: MENDS,
        needs: &["vulnerab"],
        pattern: r"(?x)
            \b (?: fix | address | resolv | patch | mitigat | clos | prevent | remediat ) [a-z]*
            :? \s (?: [!-~]+\s ){0,5} vulnerabilit (?: y | ies ) \b",
        example: "Fix a path traversal vulnerability",
    },
    Cue {
        reason: MENDS,
        needs: &["vulnerab"],
        pattern: r"\bsecurity\svulnerability\sin\b",
        example: "A security vulnerability in the lock is gone",
    },
];

const NOT_SECURITY: &[Cue] = &[
    CODE,
    Cue {
        reason: "a denial, or a policy",
        needs: &[],
        pattern: r"(?x)
            (?: \b (?: no | not | non | without | only | receiv[a-z]+ | report[a-z]* ) | n't )
            [-\s] (?: [a-z]+\s ){0,2} security
            | (?: ^ | \.\s ) security\sfixes\sonly",
        example: "This is not a security fix",
    },
    Cue {
        reason: "a tool that deals with vulnerabilities",
        needs: &[],
        pattern: r"(?x)
            \b (?: fix | address | resolv | patch | clos | prevent ) [a-z]* :? \s
            (?: [!-~]+\s ){0,5} vulnerabilit (?: y | ies ) \s
            (?: scan | report | database | check | list | polic )",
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
