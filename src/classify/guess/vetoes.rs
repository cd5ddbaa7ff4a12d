//! Words that speak against a guess.

use super::phrases::Phrase;

/// A phrase that starts inside one of these raises nothing.
pub const EXCEPTIONS: &[Phrase] = &[
    Phrase {
        reason: "a fault that ends",
        pattern: "no longer .. crash*|hang|hangs|leak*|panic*|segfault*|deadlock*|freez*|fail|\
            fails|break|breaks|corrupt*|los*|incorrect*|wrongly|erroneous*|accidental*|\
            mistaken*|spurious*|warn*|caus*|stuck|leave|leaves|miss*|ignores|double|duplicate*|\
            attempt*|tries|assum*|mutually|depend*",
        example: "The timer no longer crashes",
    },
    Phrase {
        reason: "a refusal that ends",
        pattern: "no longer throw*|raise*|error*|complain*|need*|requir*|necessary|used|\
            experimental",
        example: "It no longer throws on wet clay",
    },
    Phrase {
        reason: "waste that goes",
        pattern: "remov*|drop*|delet*|eliminat* .. unused|unnecessary|unneeded|useless|\
            redundant|duplicate*|dead|extra|extraneous|stray|spurious|superfluous|leftover|\
            stale|outdated|erroneous|incorrect|bogus|trailing|needless|wrong|empty|blank|double|\
            problematic|broken|unreachable",
        example: "Remove an unused import",
    },
    Phrase {
        reason: "a nuisance that goes",
        pattern: "remov*|drop*|eliminat* .. warning*|leak*|race|limitation*|restriction*|\
            workaround*|hack|need|overhead|allocation*|comment*|whitespace|mention*|usage|check|\
            checks",
        example: "Remove a noisy warning",
    },
    Phrase {
        reason: "a condition, not news",
        pattern: "when|if|after|while|once|until .. BE|has|have been? removed|dropped|deleted|\
            renamed|moved|changed|replaced|merged|gone",
        example: "It rings when a shelf is removed",
    },
    Phrase {
        reason: "a new freedom",
        pattern: "can|to|could now? be? removed|dropped|deleted|renamed|moved|changed|replaced|\
            rename|change|remove|switch",
        example: "Shelves can be renamed",
    },
    Phrase {
        reason: "a new freedom",
        pattern: "allow*|support|ability|option to|for? chang*|renam*|switch*|remov*",
        example: "Allow changing the default glaze",
    },
    Phrase {
        reason: "a lower minimum",
        pattern: "lower*|reduc*|relax*|decreas* .. minimum|minimal|msrv",
        example: "Lower the minimum version of Clay",
    },
    Phrase {
        reason: "a denial",
        pattern: "no|not|without|never .. behavior|behaviour|changed|removed|renamed change|\
            changes?",
        example: "No behaviour change",
    },
    Phrase {
        reason: "a use that ends",
        pattern: "remov*|drop*|replac*|eliminat* .. use|uses|usage|call|calls of|to",
        example: "Remove the use of a deprecated call",
    },
    Phrase {
        reason: "a use that ends",
        pattern: "^ replace|replaces|replaced deprecated",
        example: "Replace deprecated calls with new ones",
    },
    Phrase {
        reason: "a fault that ends",
        pattern: "now .. correct|correctly|properly|better|clearer|helpful|useful|precedence|\
            account",
        example: "It now raises a clearer error",
    },
    Phrase {
        reason: "a new freedom",
        pattern: "can|could|may now",
        example: "The fan can now run on gas instead of wood",
    },
    Phrase {
        reason: "a new freedom",
        pattern: "now also? supports|works|handles|allows|accepts",
        example: "It now supports gas instead of failing",
    },
    Phrase {
        reason: "a better message",
        pattern: "chang*|replac* .. message|messages|warning|link|links|text",
        example: "Change the error message",
    },
    Phrase {
        reason: "a tie that goes",
        pattern: "remov*|drop*|replac* .. dependency|dependencies|bound|bounds|boundary|pin",
        example: "Remove the dependency on Clay",
    },
    Phrase {
        reason: "a gesture",
        pattern: "drag and drop",
        example: "Drag and drop shelves",
    },
];

/// In a sentence that has one of these, only strong words count.
pub const CHORES: &[Phrase] = &[
    Phrase {
        reason: "documents",
        pattern: "doc|docs|documentation|readme|docstring*|typo|typos|spelling|tutorial|website|\
            changelog|wording|badge|badges",
        example: "Remove a page from the docs",
    },
    Phrase {
        reason: "documents",
        pattern: "^ document|documented|documents|clarif*|mention*|explain*",
        example: "Clarify that doors must be shut",
    },
    Phrase {
        reason: "tests",
        pattern: "unit|integration|flaky|e2e|in|from|our|the test|tests|testing|benchmark*",
        example: "Remove a flaky test",
    },
    Phrase {
        reason: "the project's own tools",
        pattern: "ci|travis|appveyor|circleci|codecov|dependabot|lint|linter|linting|eslint|\
            prettier|clippy|rubocop|flake8|makefile|devdependenc*",
        example: "Remove the linter",
    },
    Phrase {
        reason: "the project's own tools",
        pattern: "dev|development|test dependency|dependencies|deps",
        example: "Drop a dev dependency",
    },
    Phrase {
        reason: "the project's own tools",
        pattern: "github action|actions|workflow|workflows",
        example: "Move to GitHub Actions",
    },
    Phrase {
        reason: "examples",
        pattern: "the|an|from|in|old example|examples",
        example: "Remove the example of gas",
    },
    Phrase {
        reason: "inner workings",
        pattern: "internally|refactor*|cleanup",
        example: "Refactor the timer and remove its loop",
    },
];

/// Nothing is guessed from a change whose heading, scope or opening is one of these.
pub const ASIDES: &[Phrase] = &[
    Phrase {
        reason: "work that no user meets",
        pattern: "^ doc|docs|documentation|test|tests|testing|ci|internal|internals|example|\
            examples|deps-dev|dev-deps|website|style changes|updates|improvements|only? $",
        example: "docs: remove a page",
    },
    Phrase {
        reason: "work that no user meets",
        pattern: "^ improved documentation $",
        example: "Improved documentation: remove a page",
    },
];

/// How a fix or an addition opens, where no label gives it a type.
pub const PLAIN: &[Phrase] = &[
    Phrase {
        reason: "a fix",
        pattern: "^ fix|fixes|fixed|fixing|bugfix|correct|corrected|corrects|resolve|resolved|\
            resolves|repair*|prevent*|avoid*",
        example: "Fix the list of renamed shelves",
    },
    Phrase {
        reason: "an addition",
        pattern: "^ add|adds|added|adding|new|introduce*|implement*|support|allow|allows",
        example: "Add a list of renamed shelves",
    },
];
