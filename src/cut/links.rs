//! The links that compare one release with the next, as Keep a Changelog has them.

use std::ops::Range;

use super::insertion;
use crate::markup::{self, Edit};
use crate::model::Version;
use crate::text::pattern;

/// From the release before to the new one.
pub struct Step<'a> {
    /// Without a package or a `v`.
    pub previous: Option<&'a str>,
    pub name: &'a str,
}

/// An earlier release, whose link the new one may copy.
pub struct Model<'a> {
    pub heading: &'a str,
    /// Without a package or a `v`.
    pub version: String,
}

/// `1.2.0` in `v1.2.0` or `core@1.2.0`.
pub fn bare(name: &str) -> &str {
    let own = name.rsplit('@').next().unwrap_or(name);
    own.trim_start_matches(['v', 'V'])
}

/// An address that ends in `FROM...TO`.
struct Comparison<'a> {
    base: &'a str,
    from: &'a str,
    dots: &'a str,
    to: &'a str,
}

impl<'a> Comparison<'a> {
    fn of(address: &'a str) -> Option<Self> {
        let parts = pattern!(r"^(.*/compare/)(.+?)(\.{2,3}|%0D)(.+)$").captures(address)?;
        let (_, [base, from, dots, to]) = parts.extract();
        let mut read = Self {
            base,
            from,
            dots,
            to,
        };
        if read.puts_newer_first() {
            (read.from, read.to) = (to, from);
        }
        Some(read)
    }

    /// Bitbucket does.
    fn puts_newer_first(&self) -> bool {
        self.base.ends_with("/branches/compare/")
    }

    fn between(&self, from: &str, to: &str) -> String {
        match self.puts_newer_first() {
            true => [self.base, to, self.dots, from].concat(),
            false => [self.base, from, self.dots, to].concat(),
        }
    }
}

/// What stands before the version in a tag, and the version.
fn split_tag(tag: &str) -> Option<(&str, Version)> {
    let ends = pattern!(r"(?:^|%40|%2[fF]|[-_/@])[vV]?").find_iter(tag);
    let mut splits = ends.map(|it| tag.split_at(it.end()));
    splits.find_map(|(prefix, rest)| {
        let version = Version::parse(rest).filter(|_| rest.contains(['.', '-']))?;
        Some((prefix, version))
    })
}

impl Step<'_> {
    /// The new release's address, given that of the release `version`.
    pub fn address_like(&self, address: &str, version: &str) -> Option<String> {
        let Some(compared) = Comparison::of(address) else {
            let (before, after) = address.rsplit_once(version)?;
            return Some([before, bare(self.name), after].concat());
        };
        let tag = |name: &str| compared.to.replace(version, name);
        let (from, to) = (tag(self.previous?), tag(bare(self.name)));
        let names_version = compared.to.contains(version);
        names_version.then(|| compared.between(&from, &to))
    }

    /// Parts the upcoming entry's comparison into what is left of it, and the new release's.
    fn part(&self, address: &str) -> Option<(String, String)> {
        let compared = Comparison::of(address)?;
        let (prefix, since) = split_tag(compared.from)?;
        let tag = [prefix, bare(self.name)].concat();
        // The link may not have been kept up.
        let missed = self
            .previous
            .filter(|it| Version::parse(it).is_some_and(|previous| previous > since));
        let from = missed.map_or(compared.from.to_owned(), |it| [prefix, it].concat());
        Some((
            compared.between(&tag, compared.to),
            compared.between(&from, &tag),
        ))
    }

    /// The upcoming entry's heading, with a comparison in it starting at the new release.
    pub fn moved_on(&self, heading: &str) -> String {
        let address = pattern!(r"\]\(([^()\s]+)\)").captures(heading);
        let moved = address.and_then(|it| Some(heading.replace(&it[1], &self.part(&it[1])?.0)));
        moved.unwrap_or_else(|| heading.to_owned())
    }

    /// Moves the definition that the entry's heading uses on, and adds one for `heading`.
    pub fn definitions(
        &self,
        text: &str,
        entry: &str,
        models: &[Model<'_>],
        heading: &str,
    ) -> Vec<Edit> {
        let parser = markup::parse(text);
        let defined = |label: &str| {
            let found = parser.reference_definitions().get(label)?;
            Some(Definition {
                address: found.dest.to_string(),
                span: found.span.clone(),
            })
        };
        let upcoming = defined(label_in(entry).unwrap_or("unreleased"));
        let of_model = |it: &Model<'_>| defined(label_in(it.heading)?);
        let earlier = models.iter().find_map(of_model);
        let parted = upcoming.as_ref().and_then(|it| self.part(&it.address));

        let mut edits = Vec::new();
        if let (Some(old), Some((rest, _))) = (&upcoming, &parted) {
            edits.push(Edit {
                range: old.span.clone(),
                text: text[old.span.clone()].replacen(&old.address, rest, 1),
            });
        }
        let like = |it: &Model<'_>| self.address_like(&of_model(it)?.address, &it.version);
        let like_earlier = || models.iter().find_map(like);
        let address = parted.map(|(_, own)| own).or_else(like_earlier);
        let label = label_in(heading).filter(|it| defined(it).is_none());
        let (Some(label), Some(address)) = (label, address) else {
            return edits;
        };
        let line = format!("[{label}]: {address}");
        let above = |it: &Definition| insertion(it.span.start, format!("{line}\n"));
        let below = |it: &Definition| insertion(it.span.end, format!("\n{line}"));
        edits.extend(match (&upcoming, &earlier) {
            (Some(own), Some(earlier)) if earlier.span.start < own.span.start => Some(above(own)),
            (Some(own), _) => Some(below(own)),
            (None, earlier) => earlier.as_ref().map(above),
        });
        edits
    }
}

struct Definition {
    address: String,
    span: Range<usize>,
}

/// The label of the reference link in a heading.
fn label_in(heading: &str) -> Option<&str> {
    let link = pattern!(r"\[([^\[\]]+)\](?:\[([^\[\]]+)\]|(\())?").captures(heading)?;
    let label = link.get(2).or(link.get(1))?;
    link.get(3).is_none().then_some(label.as_str())
}
