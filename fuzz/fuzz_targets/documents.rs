//! Any text, as each kind of document, through a whole build.

#![no_main]

const NAMES: [&str; 6] = ["CHANGELOG.md", "1.2.0.md", "1.2.0.mdx", "notes.txt", "1.2.0.yaml", "1.2.0.json"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The length picks the kind, so that sample documents serve as seeds as they are.
    milepost::exercise(NAMES[text.len() % NAMES.len()], text);
});
