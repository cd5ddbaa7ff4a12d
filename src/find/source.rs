//! What became of a file that was named or found, as `milepost sources` tells it.

use std::fmt;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug)]
pub struct Source {
    /// From the site's folder, with `/` between its parts.
    pub path: String,
    pub role: Role,
    /// `None` is the top of the content.
    pub channel: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Role {
    Releases,
    Guide,
    Fragment,
    Skipped(Skip),
}

/// Why a candidate is passed over. Paths are those of the file that won.
#[derive(Clone, Debug)]
pub enum Skip {
    Unreadable(Arc<Diagnostic>),
    Ignored,
    NoRelease,
    Prose,
    Stub,
    Repeats(String),
    Unrelated(String),
    Topic,
    Translation,
    Packaging,
    Vendored,
    Released,
    NoProduct,
    NoUpgrade,
    SameGuide,
    GuidesAreNamed,
}

impl Role {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Releases => "releases",
            Self::Guide => "guide",
            Self::Fragment => "fragment",
            Self::Skipped(_) => "skipped",
        }
    }

    pub fn skip(&self) -> Option<&Skip> {
        match self {
            Self::Skipped(skip) => Some(skip),
            _ => None,
        }
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Unreadable(problem) => return write!(out, "{}", problem.message),
            Self::Repeats(main) => return write!(out, "it tells the same releases as {main}"),
            Self::Unrelated(main) => return write!(out, "its releases do not continue {main}"),
            Self::Ignored => "`ignore` matches it",
            Self::NoRelease => "it holds no release",
            Self::Prose => "it holds no release, so it is a page or upgrade notes",
            Self::Stub => "its releases have no notes, or only links to them",
            Self::Topic => "it is about one topic, and not the product's changelog",
            Self::Translation => "it is a translation",
            Self::Packaging => "it is a packaging log, and the project has notes of its own",
            Self::Vendored => "it seems to belong to another project's code",
            Self::Released => "a prerelease has published it",
            Self::NoProduct => "no release notes lie beside it",
            Self::NoUpgrade => "it names no version of the product to upgrade to",
            Self::SameGuide => "it is a copy of another guide",
            Self::GuidesAreNamed => "`guides` names others",
        })
    }
}
