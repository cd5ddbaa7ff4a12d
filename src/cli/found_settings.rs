//! What a search found, written as the keys of `site.toml` that give the same site.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::find::{Role, Source};
use crate::inputs::Inputs;

/// A folder with more files than this is named by a glob.
const MOST_NAMED: usize = 3;

pub fn write(inputs: &Inputs) -> String {
    let mut channels: BTreeMap<Option<&str>, Vec<&Source>> = BTreeMap::new();
    for source in inputs.sources.iter().filter(|it| it.role.skip().is_none()) {
        channels
            .entry(source.channel.as_deref())
            .or_default()
            .push(source);
    }
    let mut text = String::new();
    if let Some(default) = &inputs.config.default_channel {
        text += &format!("default_channel = {}\n", quoted(&default.value));
    }
    // Without the key, a changelog at the top would be read although it was passed over.
    channels.entry(None).or_default();
    for (channel, sources) in channels {
        if let Some(name) = channel {
            let is_bare = name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
            let key = if is_bare {
                name.to_owned()
            } else {
                quoted(name)
            };
            text += &format!("\n[channels.{key}]\n");
        }
        let (guides, content): (Vec<&Source>, Vec<&Source>) = sources
            .into_iter()
            .partition(|it| matches!(it.role, Role::Guide));
        text += &key("content", &paths(&content, &inputs.sources));
        if !guides.is_empty() {
            text += &key("guides", &paths(&guides, &inputs.sources));
        }
    }
    text
}

fn key(name: &str, paths: &[String]) -> String {
    match paths {
        [] => format!("{name} = []\n"),
        // Only in a list is a file read as a found one is.
        [path] => format!("{name} = [{}]\n", quoted(path)),
        _ => {
            let lines: String = paths
                .iter()
                .map(|it| format!("  {},\n", quoted(it)))
                .collect();
            format!("{name} = [\n{lines}]\n")
        }
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// The files' paths, with a glob where more of their kind will appear.
fn paths(sources: &[&Source], all: &[Source]) -> Vec<String> {
    let mut groups: IndexMap<(&str, bool), Vec<&str>> = IndexMap::new();
    for source in sources {
        let folder = source
            .path
            .rsplit_once('/')
            .map_or("", |(folder, _)| folder);
        let is_fragment = matches!(source.role, Role::Fragment);
        groups
            .entry((folder, is_fragment))
            .or_default()
            .push(&source.path);
    }
    let mut paths = Vec::new();
    for ((folder, is_fragment), files) in groups {
        if is_fragment {
            paths.push(format!("{folder}/*"));
        } else if let Some(glob) = glob(&files, all) {
            paths.push(glob);
        } else {
            paths.extend(files.into_iter().map(str::to_owned));
        }
    }
    paths
}

/// One that matches these files and no other candidate.
fn glob(files: &[&str], all: &[Source]) -> Option<String> {
    let first = files.first().filter(|_| files.len() > MOST_NAMED)?;
    let name_start = first.rfind('/').map_or(0, |slash| slash + 1);
    let number = first[name_start..].find(|c: char| c.is_ascii_digit())?;
    let (start, end) = (&first[..name_start + number], &first[first.rfind('.')?..]);
    let matches = |path: &str| {
        let middle = path
            .strip_prefix(start)
            .and_then(|rest| rest.strip_suffix(end));
        middle.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()) && !it.contains('/'))
    };
    let is_exact = files.iter().all(|path| matches(path))
        && all.iter().filter(|it| matches(&it.path)).count() == files.len();
    is_exact.then(|| format!("{start}[0-9]*{end}"))
}
