//! Words that raise a guess, except in a fix, an addition or a chore.

use super::phrases::Phrase;

/// A fix or an addition uses the same words for a fault, or for what is now possible.
pub const USUAL: &[Phrase] = &[
    Phrase {
        reason: "a removal",
        pattern: "^ remove|removes|removed|removing|removal|delete|deleted|drop|drops|dropped|\
            dropping|retire*|eliminate*",
        example: "Remove the damper",
    },
    Phrase {
        reason: "a removal",
        pattern: "BE|now|we|and also|finally|completely|now? removed|dropped|deleted|retired|\
            gone|discontinued",
        example: "The damper is gone",
    },
    Phrase {
        reason: "a removal",
        pattern: "removed|dropped $",
        example: "Damper removed",
    },
    Phrase {
        reason: "a removal",
        pattern: "and|we remove|drop",
        example: "Fit a fan and remove the damper",
    },
    Phrase {
        reason: "a removal",
        pattern: "in favor|favour",
        example: "The damper goes in favour of a fan",
    },
    Phrase {
        reason: "a deprecation",
        pattern: "^ deprecate|deprecates|deprecated|deprecating",
        example: "Deprecate the damper",
    },
    Phrase {
        reason: "a deprecation",
        pattern: "BE|now|and|CODE deprecate|deprecated|obsolete",
        example: "The damper is obsolete",
    },
    Phrase {
        reason: "something that ends",
        pattern: "no longer|longers",
        example: "The door no longer opens left",
    },
    Phrase {
        reason: "something that ends",
        pattern: "anymore",
        example: "The fan does not turn anymore",
    },
    Phrase {
        reason: "something that ends",
        pattern: "any longer",
        example: "The fan does not turn any longer",
    },
    Phrase {
        reason: "something that ends",
        pattern: "^ stop|stops|stopped",
        example: "Stop shipping the manual",
    },
    Phrase {
        reason: "a new name",
        pattern: "rename|renames|renamed|renaming",
        example: "Fit a fan, renaming the flue",
    },
    Phrase {
        reason: "a new name",
        pattern: "CODE ARROW CODE",
        example: "`fire` => `bake`",
    },
    Phrase {
        reason: "a new name",
        pattern: "CODE becomes|become|became",
        example: "`fire` becomes `bake`",
    },
    Phrase {
        reason: "a new place",
        pattern: "^ move|moves|moved|split|extract|extracts|extracted|merged|migrate|migrated \
            .... to|into|from|out|under",
        example: "Move `fire` to the `oven` module",
    },
    Phrase {
        reason: "a new place",
        pattern: "BE|has|have|got|CODE moved|migrated|split|merged|extracted|relocated",
        example: "The fan has moved",
    },
    Phrase {
        reason: "a replacement",
        pattern: "^ replace|replaces|replaced .. with|by",
        example: "Replace the damper with a fan",
    },
    Phrase {
        reason: "a replacement",
        pattern: "replaced|superseded by|with",
        example: "The damper is superseded by a fan",
    },
    Phrase {
        reason: "a replacement",
        pattern: "use .. instead $",
        example: "Use the fan instead",
    },
    Phrase {
        reason: "a replacement",
        pattern: "now .... instead|rather",
        example: "It is now gas rather than wood",
    },
    Phrase {
        reason: "a new design",
        pattern: "reworked|overhaul*|redesign*|rewritten",
        example: "The door is redesigned",
    },
    Phrase {
        reason: "a change of what was there",
        pattern: "^ change|changed|changes",
        example: "Change the order of shelves",
    },
    Phrase {
        reason: "a change of what was there",
        pattern: "BE|has|have slightly? changed",
        example: "The order of shelves has changed",
    },
    Phrase {
        reason: "a change of what was there",
        pattern: "changed from|to",
        example: "Order changed to height",
    },
    Phrase {
        reason: "a new signature",
        pattern: "now always|only? return|returns|take|takes|receive|receives|expect|expects|\
            yields|emits|produces",
        example: "`fire` now returns the heat",
    },
    Phrase {
        reason: "a new signature",
        pattern: "signature|signatures|type|types .. changed",
        example: "The type of `heat` changed",
    },
    Phrase {
        reason: "a new signature",
        pattern: "CODE is|are now a|an|CODE",
        example: "`heat` is now a number",
    },
    Phrase {
        reason: "a new limit",
        pattern: "now only|never|strict|stricter|ignored|ignores|fails|fail|errors|exits|\
            enforce*",
        example: "It now ignores blank shelves",
    },
    Phrase {
        reason: "a new limit",
        pattern: "^ disallow*|forbid*|reject|rejects|refuse|require|prohibit*",
        example: "Disallow wet clay",
    },
    Phrase {
        reason: "a new limit",
        pattern: "^ throw|throws|raise|exit an? error|exception|CODE? if|when|on",
        example: "Throw if the door is open",
    },
    Phrase {
        reason: "a new limit",
        pattern: "will throw|raise|panic|fail|error",
        example: "An open door will raise an alarm",
    },
    Phrase {
        reason: "a new limit",
        pattern: "must",
        example: "Shelves must be dry",
    },
    Phrase {
        reason: "a new limit",
        pattern: "only supports|accepts|works|supported",
        example: "It only accepts dry clay",
    },
    Phrase {
        reason: "something hidden",
        pattern: "make|makes|made|now|mark|marked .. private|internal|required|mandatory|\
            read-only|readonly|immutable|opt-in|final|sealed|async|asynchronous",
        example: "Make `fire` private",
    },
    Phrase {
        reason: "a new default",
        pattern: "^ enable*|disable*|turn*|use|ignore|make|set|don't|do .... by default",
        example: "Enable the fan by default",
    },
    Phrase {
        reason: "a new default",
        pattern: "enabled|disabled|off|on|CODE by default",
        example: "The fan is off by default",
    },
    Phrase {
        reason: "a new default",
        pattern: "^ by default",
        example: "By default, doors lock",
    },
    Phrase {
        reason: "a new default",
        pattern: "make|makes|made .. default $",
        example: "Make gas the default",
    },
    Phrase {
        reason: "a new default",
        pattern: "new default|defaults",
        example: "The fan has a new default",
    },
    Phrase {
        reason: "a contrast with before",
        pattern: "^ previously|formerly",
        example: "Doors lock. Previously, they swung",
    },
    Phrase {
        reason: "a contrast with before",
        pattern: "return|returns|outputs|prints .. instead|rather",
        example: "It returns `heat` instead of `cold`",
    },
    Phrase {
        reason: "a new limit",
        pattern: "you|users need|have to",
        example: "You need to number the shelves",
    },
    Phrase {
        reason: "a new signature",
        pattern: "changes|changing the|its api|signature|format|output|type",
        example: "Fit a fan, which changes the API",
    },
    Phrase {
        reason: "advice on moving over",
        pattern: "see|read|follow .. migration|upgrade|upgrading",
        example: "Doors lock; see the migration guide",
    },
    Phrase {
        reason: "advice on moving over",
        pattern: "please use|update|upgrade|switch|migrate|change",
        example: "Doors lock, so please update your timers",
    },
    Phrase {
        reason: "advice on moving over",
        pattern: "if you .. rely|relied|relying|depend|depended|were",
        example: "Doors lock. If you rely on open ones, unlock them",
    },
    Phrase {
        reason: "a new duty",
        pattern: "now need|needs|have|has to",
        example: "Shelves now have to be dry",
    },
    Phrase {
        reason: "a new duty",
        pattern: "BE now behind|gated|opt-in|hidden|prefixed|called|named",
        example: "The fan is now opt-in",
    },
    Phrase {
        reason: "a new refusal",
        pattern: "BE now an? error|invalid|illegal|unsupported|defunct|disabled|disallowed|\
            forbidden",
        example: "Wet clay is now an error",
    },
    Phrase {
        reason: "a new signature",
        pattern: "change*|switch* .. signature|type|types|format|order",
        example: "Fit a fan and change the log's format",
    },
    Phrase {
        reason: "a new form of package",
        pattern: "esm-only",
        example: "The package is ESM-only",
    },
    Phrase {
        reason: "a step back",
        pattern: "^ revert|reverts|reverted",
        example: "Revert the wider door",
    },
];
