//! Words that raise a guess in any change, even in a fix or an addition.

use super::phrases::Phrase;

/// These count in prose too.
pub const REQUIREMENTS: &[Phrase] = &[
    Phrase {
        reason: "a new requirement",
        pattern: "now|henceforth also? requires|require|required|needs|need|mandatory|depends",
        example: "A flue is now required",
    },
    Phrase {
        reason: "a new requirement",
        pattern: "must be|have|use|run .. NUMBER or|and newer|later|higher|above",
        example: "You must use Clay 3 or later",
    },
    Phrase {
        reason: "a new requirement",
        pattern: "requir*|needs .. NUMBER or|and newer|later|higher|above|greater|up",
        example: "It requires Clay 3.1 or newer",
    },
    Phrase {
        reason: "a new requirement",
        pattern: "NUMBER or|and newer|later|higher|above|greater|up is|are required|needed",
        example: "Clay 3 or later is required",
    },
    Phrase {
        reason: "a new requirement",
        pattern: "requires|require at least .. NUMBER",
        example: "The pump requires at least Clay 3",
    },
    Phrase {
        reason: "a new requirement",
        pattern: "^ require|requires|requiring .. NUMBER",
        example: "Require Clay 3",
    },
    Phrase {
        reason: "a higher minimum",
        pattern: "minimum|minimal|min|oldest|lowest .. version|versions|requirement|\
            requirements|supported|required",
        example: "The oldest supported Clay is 3",
    },
    Phrase {
        reason: "a higher minimum",
        pattern: "bump*|rais*|increas*|updat*|upgrad*|set|new the|our? minimum|minimal",
        example: "Raise the minimum to Clay 3",
    },
    Phrase {
        reason: "a higher minimum",
        pattern: "msrv .. NUMBER|bumped|raised|increased",
        example: "MSRV is 1.80",
    },
    Phrase {
        reason: "a higher minimum",
        pattern: "bump*|rais*|increas* .. msrv|requirement|requirements|baseline",
        example: "Raise our Clay baseline",
    },
    Phrase {
        reason: "support that ends",
        pattern: "drop|drops|dropped|dropping|remov*|discontinu*|ends|ended|ending .. support|\
            compatibility",
        example: "Dropped Clay 2 support",
    },
    Phrase {
        reason: "support that ends",
        pattern: "support .... BE now? dropped|removed|discontinued|ended",
        example: "Support for Clay 2 has been dropped",
    },
    Phrase {
        reason: "support that ends",
        pattern: "support dropped|removed|discontinued|ended",
        example: "Clay 2 support ended",
    },
    Phrase {
        reason: "support that ends",
        pattern: "no longer be|officially? support*|compatible|maintained",
        example: "Clay 2 is no longer supported",
    },
    Phrase {
        reason: "support that ends",
        pattern: "not|doesn't|don't|isn't|aren't|won't be? support* .. anymore|longer",
        example: "Clay 2 is not supported anymore",
    },
    Phrase {
        reason: "support that ends",
        pattern: "^ drop|drops|dropped .. NUMBER",
        example: "Drop Clay 2",
    },
    Phrase {
        reason: "support that ends",
        pattern: "now only supports|support|works|runs",
        example: "It now only runs on gas",
    },
];

/// What they tell of breaks something, whatever it was done for.
pub const STRONG: &[Phrase] = &[
    Phrase {
        reason: "a new default",
        pattern: "now default|defaults",
        example: "`heat` now defaults to 900",
    },
    Phrase {
        reason: "a new default",
        pattern: "now the|a? new? default",
        example: "Gas is now the default",
    },
    Phrase {
        reason: "a new default",
        pattern: "chang*|switch*|increas*|decreas*|reduc*|rais*|lower*|flip* .. default|defaults",
        example: "Lower the fan's default speed",
    },
    Phrase {
        reason: "a new default",
        pattern: "default|defaults .... changed|switched|increased|decreased|reduced|raised|\
            lowered",
        example: "The default heat was lowered",
    },
    Phrase {
        reason: "a new default",
        pattern: "default|defaults .... is|are now",
        example: "The default glaze is now clear",
    },
    Phrase {
        reason: "a new default",
        pattern: "now|longer .... by default",
        example: "Doors are now locked by default",
    },
    Phrase {
        reason: "a new name",
        pattern: "BE now? renamed",
        example: "`fire` was renamed",
    },
    Phrase {
        reason: "a new name",
        pattern: "^ rename|renames|renamed .. to",
        example: "Rename `fire` to `bake`",
    },
    Phrase {
        reason: "a removal",
        pattern: "has|have been removed|dropped",
        example: "The damper has been removed",
    },
    Phrase {
        reason: "a removal",
        pattern: "remov*|drop* .. deprecated",
        example: "Remove the long deprecated damper",
    },
    Phrase {
        reason: "a removal",
        pattern: "no longer be? available|accept*|allow*|export*|exposed|permit*|recogni*|\
            provided|public|exists",
        example: "Wet clay is no longer accepted",
    },
    Phrase {
        reason: "a new refusal",
        pattern: "now always|also|explicitly? throw*|raise*|reject*|refus*|panic|panics|forbid*|\
            disallow*",
        example: "It now refuses wet clay",
    },
    Phrase {
        reason: "a new duty",
        pattern: "must now",
        example: "Shelves must now be numbered",
    },
    Phrase {
        reason: "a new duty",
        pattern: "you|users|callers|applications will|may|might|now? must|need|have to? .. \
            updat*|chang*|migrat*|adjust*|switch|replace|rename|re-run|rebuild",
        example: "You will need to adjust your timers",
    },
    Phrase {
        reason: "a way back",
        pattern: "old|previous|former|prior|original|legacy behavior|behaviour|behaviors|\
            behaviours",
        example: "Set `slow` for the old behaviour",
    },
    Phrase {
        reason: "other behaviour",
        pattern: "behavior|behaviour|behavioral|behavioural has? change|changed|changes",
        example: "Note the behaviour change in cooling",
    },
    Phrase {
        reason: "other behaviour",
        pattern: "may|might|could|will break .. existing|code|users|scripts|your|some",
        example: "This may break some timers",
    },
];
