//! Any text, as each kind of document, or as those that `FUZZ_NAMES` lists with spaces between.

#![no_main]

use std::sync::LazyLock;

const ALL: &str = "CHANGES.rst CHANGES.adoc History.rdoc NEWS CHANGELOG.md 1.2.0.md 1.2.0.mdx \
    notes.txt 1.2.0.yaml 1.2.0.json UPGRADING.md .changeset/a.md changes/1.feature.rst \
    .changes/unreleased/a.yaml changelog.d/a.md";

static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let names = std::env::var("FUZZ_NAMES").unwrap_or_else(|_| ALL.to_owned());
    names.split(' ').map(str::to_owned).collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The length picks the kind, so that sample documents serve as seeds as they are.
    let name = &NAMES[text.len() % NAMES.len()];
    match std::env::var_os("FUZZ_OUTPUTS") {
        Some(_) => milepost::exercise(name, text),
        None => milepost::exercise_readers(name, text),
    }
});
