//! The files for language models.

use crate::fields::acme;
use crate::site::{Site, holds, holds_in_order, lacks};

#[test]
fn a_release() {
    insta::assert_snapshot!(acme().text("1.1.0/llm.txt"));
}

#[test]
fn the_indexes() {
    let site = acme();
    let files = ["llms.txt", "releases/llm.txt", "upgrade/llm.txt"];
    insta::assert_snapshot!(
        files
            .map(|file| format!("=== {file}\n{}\n", site.text(file)))
            .concat()
    );
}

#[test]
fn the_full_text_holds_every_release() {
    holds_in_order(
        &acme().text("llms-full.txt"),
        &["— 1.1.0", "Drain the queues first.", "— 1.0.0", "First"],
    );
}

#[test]
fn a_stop_links_every_release_since_the_stop_before() {
    let stop = "on_upgrade_path: true";
    let files = [
        ("1.0", "{}"),
        ("1.1", stop),
        ("1.2", "{}"),
        ("1.3", "{}"),
        ("1.4", stop),
    ];
    let site = Site::new(&[]);
    files
        .iter()
        .for_each(|(id, text)| site.write(&format!("content/{id}.yaml"), text));
    site.run("build").succeeds();
    holds(
        &site.text("1.4/llm.txt"),
        &["(/1.2/llm.txt): On the way", "(/1.3/llm.txt): On the way"],
    );
    lacks(&site.text("1.4/llm.txt"), &["/1.0/"]);
    holds(
        &site.text("1.2/llm.txt"),
        &["(/1.4/llm.txt): The next stop"],
    );
}

#[test]
fn nested_text_cannot_break_out_of_its_section() {
    let site = Site::built(&[(
        "content/1.0.0.yaml",
        "upgrade_notes: \"# Top\\n\\n```sh\\n# comment\"",
    )]);
    holds(
        &site.text("1.0.0/llm.txt"),
        &["### Top\n\n```sh\n# comment\n```\n\n## Related Resources"],
    );
}

#[test]
fn the_index_stays_small() {
    let history: String = (0..300)
        .map(|minor| format!("## 1.{minor}.0\n- A\n"))
        .collect();
    assert!(Site::of_changelog(&history).text("llms.txt").len() < 2000);
}
