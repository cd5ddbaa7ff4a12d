//! The upgrade that a guide's heading, title or file name is about.

use crate::model::Version;
use crate::read::rules::dates;
use crate::text::pattern;

/// Words that may stand beside a version without naming anything.
const FILLER: &[&str] = &[
    "a",
    "an",
    "and",
    "api",
    "between",
    "breaking",
    "change",
    "changes",
    "for",
    "guide",
    "guides",
    "in",
    "instructions",
    "later",
    "migrate",
    "migrating",
    "migration",
    "migrations",
    "newer",
    "notes",
    "of",
    "or",
    "porting",
    "release",
    "releases",
    "series",
    "the",
    "unreleased",
    "update",
    "updating",
    "upgrade",
    "upgrades",
    "upgrading",
    "v",
    "ver",
    "version",
    "versions",
];

/// What products run on and follow. Their numbers are not the product's, unless they are it.
const PLATFORMS: &[&str] = &[
    "android",
    "angular",
    "babel",
    "debian",
    "django",
    "dotnet",
    "es",
    "eslint",
    "go",
    "gradle",
    "ios",
    "java",
    "jdk",
    "js",
    "kotlin",
    "kubernetes",
    "laravel",
    "macos",
    "mysql",
    "net",
    "node",
    "nodejs",
    "openssl",
    "pep",
    "php",
    "rfc",
    "http",
    "oauth",
    "openapi",
    "postgres",
    "postgresql",
    "python",
    "rails",
    "react",
    "redis",
    "ruby",
    "rust",
    "sqlite",
    "swift",
    "symfony",
    "terraform",
    "tls",
    "typescript",
    "ubuntu",
    "vite",
    "vue",
    "webpack",
    "windows",
    "xcode",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// "Upgrading to 2.0".
    At(Version),
    /// "Upgrading from 1.x": whatever follows this series.
    After(String),
    /// "Unreleased".
    Next,
}

impl Target {
    /// The version that it names.
    pub fn version(&self) -> Option<Version> {
        match self {
            Self::At(version) => Some(version.clone()),
            Self::After(series) => Version::parse(series),
            Self::Next => None,
        }
    }

    /// Whether a release is older than the upgrade. The prereleases of `2.0` are not, for "2.0".
    pub fn comes_after(&self, release: &Version) -> bool {
        let numbers = |it: &Version| (it.scheme, [0, 1, 2, 3].map(|at| it.number(at)));
        match self {
            Self::At(version) if version.is_prerelease() => release < version,
            Self::At(version) if release.is_prerelease() => numbers(release) < numbers(version),
            Self::At(version) => release < version,
            Self::After(series) => {
                release.is_in_series(series) || Some(release) < self.version().as_ref()
            }
            Self::Next => true,
        }
    }

    /// Whether a release, which is not older than the upgrade, is surely the one that it means.
    pub fn leads_straight_to(&self, release: &Version) -> bool {
        let Some(named) = self.version() else {
            return false;
        };
        let [from, to] = [&named, release].map(|it| [it.number(0), it.number(1)]);
        match self {
            Self::After(series) if series.contains('.') && to[0] == from[0] => {
                to[1].abs_diff(from[1]) <= 1
            }
            Self::After(_) => to == [from[0].saturating_add(1), 0],
            _ => from == to,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub target: Target,
    /// It speaks of upgrading, and is not only a version.
    pub is_explicit: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    From,
    To,
    Neither,
}

/// A version, with the words that lead up to it.
struct Mention<'a> {
    text: &'a str,
    direction: Direction,
    /// The word before it, unless that is filler or the product's own name.
    other_name: Option<&'a str>,
    is_own: bool,
}

/// `own_names` are the product's, in lower case.
pub fn of_heading(words: &str, own_names: &[String]) -> Option<Reading> {
    let next = pattern!(
        r"(?ix) ^ \W* (?: (?: upgrad | migrat ) [a-z]+ \ (?: from \ \S+ \ )? to \ (?: the \ )? )?
        (?: unreleased | upcoming | next \ (?: major \ )? (?: release | version ) )
        (?: \ (?: changes | release | version ) )? \W* $"
    );
    if next.is_match(words) {
        let (target, is_explicit) = (Target::Next, false);
        return Some(Reading {
            target,
            is_explicit,
        });
    }
    let mut text = words.to_lowercase().replace(['→', '➔', '⇒', '➡'], " to ");
    text = pattern!("[-=]+>").replace_all(&text, " to ").into_owned();
    while let Some(date) = dates::find(&text.clone()).find(|date| !date.may_be_version()) {
        text.replace_range(date.range, " ");
    }
    let token = pattern!(r"(?:[0-9]+\.)*[0-9]+\.\*|[\pL\pN]+(?:[.-][\pL\pN]+)*");
    let tokens: Vec<&str> = token.find_iter(&text).map(|it| it.as_str()).collect();
    let is_own = |word: &str| own_names.iter().any(|name| names(name, word));
    let mentions = mentions(&tokens, &is_own);
    let is_plain = |word: &&str| {
        FILLER.contains(word) || matches!(*word, "from" | "to") || is_own(word) || is_version(word)
    };
    let upgrades = pattern!(r"\b(?:upgrad|migrat|porting|breaking|updating|transition)");
    let is_explicit = upgrades.is_match(&text);
    let chosen = choose(&mentions)?;
    // "3" alone may number a step, or count something.
    let is_marked = chosen.text.contains(['.', 'v']) || chosen.is_own;
    let is_aimed = is_marked || (is_explicit && chosen.direction != Direction::Neither);
    let is_bare = tokens.iter().all(is_plain);
    let is_foreign = mentions.iter().any(|mention| {
        let name = mention.other_name;
        let is_platform = name.is_some_and(|name| PLATFORMS.iter().any(|it| names(name, it)));
        let is_left = mention.direction == Direction::From && name.is_some();
        is_platform || (is_left && (chosen.other_name != name || mentions.len() == 1))
    });
    if is_foreign || !is_aimed || !(is_explicit || is_bare) {
        return None;
    }
    Some(Reading {
        target: target(chosen)?,
        is_explicit: is_explicit || chosen.direction != Direction::Neither,
    })
}

/// `UPGRADE-2.0`, `7.0-Upgrade`, `migration-v1-v2`, `upgrade_to_3_1`.
pub fn of_file_name(stem: &str, own_names: &[String]) -> Option<Target> {
    // A number in front only orders the pages of a manual.
    let stem = pattern!("^0?[0-9]{1,2}[-_.] ?([A-Za-z])").replace(stem, "$1");
    let numbers = pattern!("[0-9]+(?:[-_](?:[0-9]+|x))+");
    let dotted = numbers.replace_all(&stem, |found: &regex::Captures| {
        let has_dots = stem.contains('.');
        found[0].replace(['-', '_'], if has_dots { " " } else { "." })
    });
    let words = format!("upgrading {}", dotted.replace(['-', '_'], " "));
    Some(of_heading(&words, own_names)?.target)
}

/// Whether `word` is `name` or one of its parts.
fn names(name: &str, word: &str) -> bool {
    let parts = |text| str::split(text, |c: char| !c.is_alphanumeric());
    name == word || parts(name).any(|part| part == word) || parts(word).next() == Some(name)
}

fn is_version(word: &str) -> bool {
    let version =
        pattern!(r"^v?[0-9]+(?:\.[0-9]+)*(?:\.[x*])*(?:[-.]?(?:alpha|beta|rc|a|b)[.0-9]*)?$");
    version.is_match(word)
}

fn mentions<'a>(tokens: &[&'a str], is_own: &impl Fn(&str) -> bool) -> Vec<Mention<'a>> {
    let mut found = Vec::new();
    for (at, &text) in tokens.iter().enumerate().filter(|(_, it)| is_version(it)) {
        let mut before = tokens[..at]
            .iter()
            .rev()
            .copied()
            .take_while(|it| !is_version(it));
        let nearest = before.clone().find(|word| !FILLER.contains(word));
        let name = nearest.filter(|word| !matches!(*word, "from" | "to"));
        let direction = before.find_map(|word| match word {
            "from" | "since" => Some(Direction::From),
            "to" => Some(Direction::To),
            _ => None,
        });
        let follows_version = at > 0 && tokens[at - 1] == "version";
        found.push(Mention {
            text,
            direction: direction.unwrap_or(Direction::Neither),
            other_name: name.filter(|name| !is_own(name)),
            is_own: follows_version || name.is_some_and(is_own),
        });
    }
    found
}

fn choose<'a, 'b>(mentions: &'b [Mention<'a>]) -> Option<&'b Mention<'a>> {
    let going = |direction| move |it: &&Mention| it.direction == direction;
    let first_to = mentions.iter().find(going(Direction::To));
    first_to
        .or_else(|| mentions.iter().rfind(going(Direction::Neither)))
        .or(mentions.last())
}

fn target(mention: &Mention<'_>) -> Option<Target> {
    let numbers = mention.text.trim_end_matches(['.', 'x', '*']);
    match mention.direction {
        Direction::From => Some(Target::After(numbers.to_owned())),
        _ => Version::parse(numbers).map(Target::At),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(version: &str) -> Option<Target> {
        Version::parse(version).map(Target::At)
    }

    #[test]
    fn headings_name_their_target() {
        let after = |series: &str| Some(Target::After(series.to_owned()));
        for (heading, wanted) in [
            ("Upgrading to >= 2.0", at("2.0")),
            ("5.x to 6.0", at("6.0")),
            ("From v8 to v9", at("9")),
            ("from 0.22.* to 0.23", at("0.23")),
            ("Upgrading To 12.0 From 11.x", at("12")),
            ("Migrating from Kiln 3 to Kiln 4", at("4")),
            ("Migrating to Forge 7.x", at("7")),
            ("Kiln 3 Upgrade Guide", at("3")),
            ("v4 → v5 (2024-05-01)", at("5")),
            ("1.1", at("1.1")),
            ("Upgrading from Kiln 5.2", after("5.2")),
            ("Python 3.9", None),
            ("Migrating to Node.js 20", None),
            ("Migrating from Oven 4", None),
            ("Migrating from Oven 4 to Kiln 1.0", None),
            ("Migrating to PEP 621", None),
            ("Step 2", None),
            ("2. Migrate the data", None),
            ("Migrating to UTF-8", None),
            ("1.2 Install it", None),
        ] {
            let reading = of_heading(heading, &["kiln".to_owned()]);
            assert_eq!(reading.map(|it| it.target), wanted, "{heading}");
        }
    }

    #[test]
    fn so_do_file_names() {
        for (stem, wanted) in [
            ("UPGRADE-2.0", at("2.0")),
            ("Pro-7.0-Upgrade", at("7.0")),
            ("migration-v1-v2", at("2")),
            ("upgrade_to_3_1", at("3.1")),
            ("05-upgrading", None),
        ] {
            assert_eq!(of_file_name(stem, &[]), wanted, "{stem}");
        }
    }
}
