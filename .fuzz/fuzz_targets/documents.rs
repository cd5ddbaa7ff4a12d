//! Any text, as each kind of document.

#![no_main]

const NAMES: [&str; 9] = [
    "CHANGES.rst",
    "CHANGES.adoc",
    "History.rdoc",
    "CHANGELOG.md",
    "1.2.0.md",
    "1.2.0.mdx",
    "notes.txt",
    "1.2.0.yaml",
    "1.2.0.json",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The length picks the kind, so that sample documents serve as seeds as they are.
    let name = NAMES[text.len() % NAMES.len()];
    match std::env::var_os("FUZZ_OUTPUTS") {
        Some(_) => milepost::exercise(name, text),
        None => milepost::exercise_readers(name, text),
    }
});
