//! A small history in each common style, written for these tests, and how it is read.

use std::fs;
use std::path::Path;

use crate::site::{Site, column};

pub fn samples() -> Vec<(String, String)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/dialects"))
        .unwrap()
        .flatten();
    files
        .map(|file| {
            (
                file.file_name().into_string().unwrap(),
                fs::read_to_string(file.path()).unwrap(),
            )
        })
        .collect()
}

/// Each release, with its changes below it.
pub fn reading(site: &Site) -> String {
    let index = site.json("index");
    let released = column(&index["channels"], "channel")
        .into_iter()
        .flat_map(|channel| site.ids(&channel));
    let mut lines = Vec::new();
    for id in released.chain(column(&index["upcoming"], "id")) {
        let release = site.json(&id);
        let fields = [
            "date",
            "skip",
            "prerelease",
            "highlights",
            "component_versions",
            "upgrade_notes",
        ];
        let given = fields
            .iter()
            .filter(|field| !release[field].is_null() && release[field] != false);
        lines.push(given.fold(id.clone(), |line, field| {
            format!("{line} {field}={}", release[field])
        }));
        lines.extend(
            site.changes(&id)
                .iter()
                .map(|change| format!("    {change}")),
        );
    }
    lines.join("\n")
}

#[test]
fn each_dialect_is_read_without_configuration() {
    for (name, text) in samples() {
        let site = Site::built(&[(&format!("content/{name}"), &text)]);
        insta::assert_snapshot!(name.replace('.', "_"), reading(&site));
    }
}
