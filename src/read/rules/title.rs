//! Reads one heading, on its own, as the possible title of a release.

use std::ops::Range;

use jiff::civil::Date;

use crate::model::{Version, id_key, version_of};
use crate::read::rules::dates::{self, Written};
use crate::text::{pattern, squeeze};

/// Words that say nothing beside a version.
const FILLER: &str = "release releases released version versions ver v notes note changelog change log changes history \
    news tag build date final stable latest announcing ann 版本 发布";
/// Words that make a heading a sentence about a version: "Downloads for v1.3.1", "Python 3.10 support".
const CONNECTIVES: &str = "since from to for of with on in at by and or until before after than vs using is are was \
    support supports supported compatibility download downloads upgrade upgrading migrate migrating migration \
    drop drops dropped add adds added bump update updated require requires remove removed deprecated known step";
const UNRELEASED: &str = "unreleased vnext unpublished 未发布";
/// These mean "not yet released" only above the first release.
const FUTURE: &str =
    "upcoming next master main head trunk dev development wip pending tbd tba future current";

/// What stands beside the version or date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Only filler.
    Bare,
    /// A product's name or a codename.
    Named,
    /// Other words.
    Loose,
}

#[derive(Clone, Debug)]
pub struct Title {
    /// As written, with its package: `core@1.2.0`.
    pub version: Option<String>,
    pub date: Option<Written>,
    pub upcoming: bool,
    /// It is upcoming only because a placeholder stands for its date.
    pub awaits_date: bool,
    /// It says "Next" or "main", and not outright that it is unreleased.
    pub only_hints: bool,
    pub yanked: bool,
    pub product: String,
    pub codename: String,
    pub fit: Fit,
}

impl Title {
    /// `text` is plain words. `None` if it names no version, date or upcoming release.
    pub fn read(text: &str) -> Option<Self> {
        if text.len() > 400 {
            return None;
        }
        if !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return Self::upcoming(text);
        }
        let mut rest = text.to_owned();
        let yanked = take_marker(
            &mut rest,
            pattern!(r"(?i-u)\b(?:yanked|withdrawn|retracted)\b"),
        );
        let unreleased = pattern!(
            r"(?i-u)\b(?:unreleased|not (?:yet )?released|in (?:development|progress)|development version|upcoming|pending)\b"
        );
        let awaits_date = take_marker(
            &mut rest,
            pattern!(r"(?i-u)\btb[da]\b|\b(?:yyyy|[0-9]{4})-(?:mm|xx|\?\?)-(?:dd|xx|\?\?)"),
        );
        let upcoming = take_marker(&mut rest, unreleased) || awaits_date;
        // "Changes between 1.0 and 1.1" are those of 1.1.
        let earlier =
            pattern!(r"(?i)^(?:\w+ )?changes (?:between|from) (?:\S+ )?v?[0-9]\S* (?:and|to) ")
                .find(&rest);
        let earlier = earlier.map(|found| found.range());
        blank(&mut rest, earlier);
        // "2014.12.17" may be a version, but not in "2014.12.17, Version 0.10".
        let leads_version = |date: &Written| {
            date.text.len() > 8
                && pattern!(r"(?i-u)^[ ,:-]+(?:version |v)[0-9]").is_match(&rest[date.range.end..])
        };
        let mut date =
            dates::find(&rest).find(|date| !date.may_be_version() || leads_version(date));
        blank(&mut rest, date.as_ref().map(|date| date.range.clone()));
        let version = find_version(&rest, date.is_some());
        blank(&mut rest, version.as_ref().map(|(range, _)| range.clone()));
        if date.is_none() {
            date = dates::find(&rest).next();
            blank(&mut rest, date.as_ref().map(|date| date.range.clone()));
        }
        let Some(core) = version
            .as_ref()
            .map(|(range, _)| range)
            .or(date.as_ref().map(|date| &date.range))
        else {
            return upcoming.then(|| Self::upcoming("unreleased")).flatten();
        };
        let (product, before) = read_before(&rest[..core.start]);
        let (codename, after) = read_after(&rest[core.end..]);
        let version = version.map(|(_, version)| version);
        Some(Self {
            version,
            date,
            upcoming,
            awaits_date,
            only_hints: false,
            yanked,
            product,
            codename,
            fit: before.max(after),
        })
    }

    fn upcoming(text: &str) -> Option<Self> {
        let words: Vec<String> = words(text).collect();
        let outright = words.iter().any(|word| listed(UNRELEASED, word))
            || pattern!("(?i-u)not yet released|development version").is_match(text);
        let known = |word: &&String| {
            [FILLER, FUTURE, UNRELEASED, "in under not yet branch"]
                .iter()
                .any(|list| listed(list, word))
        };
        let others = words.iter().filter(|word| !known(word)).count();
        let hints = others == 0 && words.iter().any(|word| listed(FUTURE, word));
        (hints || (outright && others <= 2)).then(|| Self {
            version: None,
            date: None,
            upcoming: true,
            awaits_date: false,
            only_hints: !outright,
            yanked: false,
            product: String::new(),
            codename: String::new(),
            fit: Fit::Bare,
        })
    }

    /// Whether it is a release's title wherever it stands.
    pub fn is_sure(&self) -> bool {
        let dated = self.version.is_some() && self.date.is_some();
        !self.only_hints && (self.fit == Fit::Bare || (self.fit == Fit::Named && dated))
    }

    /// Whether it would be a release's title as the first heading of a file.
    pub fn could_open_a_file(&self) -> bool {
        self.fit != Fit::Loose && !self.only_hints
    }

    /// Whether its version has three numbers, which a section's number or "Python 3.10" has not.
    pub fn has_full_version(&self) -> bool {
        self.version.as_ref().is_some_and(|version| {
            pattern!(r"[0-9][.-][0-9]+[.-][0-9]|\.[0-9]+-?[a-zA-Z]").is_match(version)
        })
    }

    pub fn parsed_version(&self) -> Option<Version> {
        version_of(
            &self.name(self.date.as_ref().and_then(|date| date.day(None))),
            "",
        )
    }

    /// Whether it names the release of this version. Without one, whether it is upcoming or only a date.
    pub fn fits(&self, version: Option<&Version>) -> bool {
        let own = self
            .version
            .as_deref()
            .and_then(|own| version_of(own, ""))
            .or_else(|| self.parsed_version());
        own.as_ref() == version
            || (self.upcoming && version.is_none())
            || (self.version.is_none() && self.fit == Fit::Bare && !self.upcoming)
    }

    pub fn names_same_release(&self, other: &Self) -> bool {
        let key =
            |title: &Self| id_key(&title.name(title.date.as_ref().and_then(|date| date.day(None))));
        key(self) == key(other)
    }

    /// The release's name within its channel. `day` is its date, once the file has settled that.
    pub fn name(&self, day: Option<Date>) -> String {
        match (&self.version, day, &self.date) {
            _ if self.upcoming => "unreleased".to_owned(),
            (Some(version), ..) => version.clone(),
            (None, Some(day), _) => day.to_string(),
            (None, None, written) => written
                .as_ref()
                .map(|written| written.text.clone())
                .unwrap_or_default(),
        }
    }
}

/// The first version in a text: where it stands, and the id that it gives.
fn find_version(text: &str, beside_date: bool) -> Option<(Range<usize>, String)> {
    let token = pattern!(
        r"(@?[A-Za-z0-9_.-]+(?:/[A-Za-z0-9_.-]+)*@)?([vV]?[0-9](?:[.!+_~-]?[0-9A-Za-z])*)"
    );
    token.captures_iter(text).find_map(|found| {
        let (whole, number) = (found.get_match(), found.get(2)?.as_str());
        let (before, after) = (&text[..whole.start()], &text[whole.end()..]);
        let continues =
            pattern!(r"[A-Za-z0-9#]$|[0-9][.,]+$").is_match(before) || pattern!("^[.,]+[0-9]").is_match(after);
        let announced = || pattern!(r"(?i-u)\b(?:version|release|build) \[?$").is_match(before);
        let alone_with_date = || beside_date && words(before).chain(words(after)).next().is_none();
        let is_number_only = number.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !number.starts_with(['v', 'V']);
        if continues
            || Version::parse(number).is_none()
            || (is_number_only && found.get(1).is_none() && !announced() && !alone_with_date())
        {
            return None;
        }
        // "2.0 beta 3" is not a second "2.0".
        let stage = pattern!(r"(?i-u)^ +(?:(alpha|beta|rc|preview)[ .-]?([0-9]*)\b|\((alpha|beta|rc)[ .-]?([0-9]+)\))")
            .captures(after);
        let Some(stage) = stage else { return Some((whole.range(), whole.as_str().to_owned())) };
        let suffix: String = stage.iter().skip(1).flatten().map(|part| part.as_str().to_lowercase()).collect();
        Some((whole.start()..whole.end() + stage.get_match().len(), format!("{}-{suffix}", whole.as_str())))
    })
}

fn read_before(text: &str) -> (String, Fit) {
    let phrases = pattern!(
        r"(?i-u)\b(?:(?:notes|changes|changelog|log|release|released) (?:for|in|of|on)|(?:what(?u:['’])?s )?new in|(?:week|as) of)\b"
    );
    let text = phrases.replace_all(text, " ");
    let kept = text
        .split_whitespace()
        .filter(|token| words(token).any(|word| !listed(FILLER, &word)));
    let kept: Vec<&str> = kept
        .map(|token| token.trim_matches(|c: char| !c.is_alphanumeric() && c != '@'))
        .collect();
    let fit = match kept.len() {
        0 => Fit::Bare,
        1..=5
            if !kept
                .iter()
                .any(|word| listed(CONNECTIVES, &word.to_lowercase())) =>
        {
            Fit::Named
        }
        _ => Fit::Loose,
    };
    (kept.join(" "), fit)
}

fn read_after(text: &str) -> (String, Fit) {
    let all: Vec<String> = words(text).filter(|word| !listed(FILLER, word)).collect();
    if all.iter().all(|word| word == "on") {
        return (String::new(), Fit::Bare);
    }
    // What the version and the date leave behind: "] - () Lynx".
    let tidied = squeeze(&pattern!(r"^[ \])]+|[(\[][\s,-]*[)\]]").replace_all(text, " "));
    let codename = tidied.trim_matches(|c: char| " -–—/:|,.".contains(c));
    let set_apart = !tidied.starts_with(|c: char| c.is_alphanumeric());
    let capitalised = all.len() <= 3
        && !codename.starts_with(char::is_lowercase)
        && !all.iter().any(|word| listed(CONNECTIVES, word));
    (
        codename.to_owned(),
        if set_apart || capitalised {
            Fit::Named
        } else {
            Fit::Loose
        },
    )
}

/// Whether a word says nothing in a title.
pub fn is_filler(word: &str) -> bool {
    words(word).all(|word| listed(FILLER, &word))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

fn listed(list: &str, word: &str) -> bool {
    list.contains(word) && list.split(' ').any(|entry| entry == word)
}

/// Overwrites with spaces, so that other places in the text hold.
fn blank(text: &mut String, range: Option<Range<usize>>) {
    if let Some(range) = range {
        text.replace_range(range.clone(), &" ".repeat(range.len()));
    }
}

/// Blanks a marker out, unless it is a word in a phrase, as in "Handle yanked crates".
fn take_marker(text: &mut String, marker: &regex::Regex) -> bool {
    let stands_alone = |found: &regex::Match<'_>| {
        let before = text[..found.start()]
            .trim_end()
            .rsplit(' ')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let after = text[found.end()..]
            .split(' ')
            .nth(1)
            .filter(|_| text[found.end()..].starts_with(' '));
        let after = after.unwrap_or_default().to_lowercase();
        let is_word = |token: &str| {
            !token.is_empty() && token.chars().all(|c| c.is_alphabetic() || "()".contains(c))
        };
        let leads_in = listed("is was been currently still yet", &before)
            || is_filler(&before)
            || before.ends_with(')');
        let follows = listed("due because from for see by in on as use", &after)
            || is_filler(&after)
            || after.starts_with('(');
        (!is_word(&before) || leads_in || text[..found.start()].ends_with(['(', '[']))
            && (!is_word(&after) || follows)
    };
    let range = marker
        .find_iter(text)
        .find(stands_alone)
        .map(|found| found.range());
    blank(text, range.clone());
    range.is_some()
}
