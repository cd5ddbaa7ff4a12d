//! Makes drafts of the stretches of a history, each with its id, channel and date.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::civil::Date;

use super::history::Stretch;
use super::sections;
use super::starts::Start;
use super::tree::Tree;
use crate::diagnostic::Report;
use crate::model::{Version, id_key};
use crate::read::naming::{Folder, package_of};
use crate::read::rules::dates;
use crate::read::rules::products::{self, Named};
use crate::read::rules::title::Title;
use crate::read::{Document, Draft, Labels};

/// The file that the stretches are cut from.
pub struct Source<'a> {
    pub document: &'a Arc<Document>,
    pub tree: &'a Tree,
    pub labels: &'a Labels,
    /// The name that goes without saying in it.
    pub product: &'a str,
}

pub fn usual_product(starts: &[Start]) -> String {
    let products = starts.iter().map(|start| start.title.product.as_str());
    commonest(products).unwrap_or_default().to_owned()
}

impl Source<'_> {
    pub fn drafts(&self, stretches: Vec<Stretch>, report: &mut Report) -> Vec<Draft> {
        let days = settle_days(&stretches, report);
        let titles: Vec<&Title> = stretches.iter().map(|it| &it.start.title).collect();
        let products = products_of(&titles, &days);
        let needs_prefix = have_clashing_ids(&titles, &products);
        let packages = titles
            .iter()
            .filter_map(|it| package_of(it.version.as_deref()?));
        let largest_package = commonest(packages);
        let folder = Folder::of(self.document);

        let mut drafts = Vec::with_capacity(stretches.len());
        for ((stretch, day), product) in stretches.iter().zip(days).zip(&products) {
            let title = &stretch.start.title;
            let identify = |name: &str| {
                let mut identity = folder.identify(name);
                if !product.is_empty() {
                    let own = folder.of_product(product);
                    identity.channel = own.channel().to_owned();
                    if title.upcoming {
                        identity = own.identify(name);
                    } else if needs_prefix {
                        identity.id = format!("{}@{name}", identity.channel);
                    }
                } else if package_of(name).is_none()
                    && !title.upcoming
                    && let Some(package) = largest_package
                {
                    identity.channel = package.to_owned();
                }
                identity
            };
            // An id that holds the product needs no name that holds it again.
            let is_prefixed = needs_prefix && !product.is_empty();
            let implied = if is_prefixed {
                &title.product
            } else {
                self.product
            };
            let draft_of = |name: &str, body| {
                let mut draft = Draft::new(self.document, identify(name), stretch.origin.clone());
                draft.named_at = stretch.start.origin.clone();
                draft.facts.date = day;
                draft.body = body;
                stretch.start.clone().describe(&mut draft, implied);
                draft
            };

            // Any of a heading's versions may have brought a change, so each one has them all.
            let body = sections::read(self.tree, &stretch.blocks, self.labels);
            let others = title.more_versions.iter().filter(|_| !title.upcoming);
            let mut copies: Vec<Draft> = others.map(|name| draft_of(name, body.clone())).collect();
            drafts.push(draft_of(&title.name(day), body));
            drafts.append(&mut copies);
        }
        drafts
    }
}

fn settle_days(stretches: &[Stretch], report: &mut Report) -> Vec<Option<Date>> {
    let habit = dates::habit(stretches.iter().filter_map(|stretch| stretch.date.as_ref()));
    let days = stretches.iter().map(|stretch| {
        let date = stretch.date.as_ref()?;
        let day = date.day(habit);
        if day.is_none() {
            report.push(date.problem().at(stretch.origin.narrowed_to(&date.text)));
        }
        day
    });
    days.collect()
}

/// The product of each title. All are empty in a file of one product.
fn products_of(titles: &[&Title], days: &[Option<Date>]) -> Vec<String> {
    let mut products = vec![String::new(); titles.len()];
    let named = titles
        .iter()
        .zip(days)
        .enumerate()
        .filter_map(|(at, (title, &day))| {
            let version = Version::parse(title.version.as_deref().filter(|_| !title.upcoming)?)?;
            let name = title.product.as_str();
            Some((at, Named { name, version, day }))
        });
    let (places, named): (Vec<usize>, Vec<Named>) = named.unzip();
    let Some(found) = products::tell_apart(&named) else {
        return products;
    };
    let known: HashSet<String> = found.iter().cloned().collect();
    for (at, product) in places.into_iter().zip(found) {
        products[at] = product;
    }
    for (title, product) in titles.iter().zip(&mut products) {
        if title.upcoming {
            let name = products::channel_name(&title.product);
            *product = known.get(&name).cloned().unwrap_or_default();
        }
    }
    products
}

/// Whether two products have a version in common.
fn have_clashing_ids(titles: &[&Title], products: &[String]) -> bool {
    if products.iter().all(String::is_empty) {
        return false;
    }
    let mut owners = HashMap::new();
    let mut released = titles
        .iter()
        .zip(products)
        .filter(|(title, _)| !title.upcoming);
    released.any(|(title, product)| {
        let mut versions = title.version.iter().chain(&title.more_versions);
        versions.any(|version| *owners.entry(id_key(version)).or_insert(product) != product)
    })
}

/// The most frequent name; of equals, the first.
fn commonest<'a>(names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut counts: HashMap<&str, (usize, Reverse<usize>)> = HashMap::new();
    for (position, name) in names.enumerate() {
        counts.entry(name).or_insert((0, Reverse(position))).0 += 1;
    }
    counts
        .into_iter()
        .max_by_key(|(_, rank)| *rank)
        .map(|(name, _)| name)
}
