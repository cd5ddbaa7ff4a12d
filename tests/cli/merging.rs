//! Several accounts of one release: a repeated id, front matter and `[releases]`.

use crate::site::{Site, holds, lacks};

#[test]
fn a_repeat_keeps_every_field() {
    let list = "- {id: 1.0.0}\n- {id: 1.1.0}\n- {id: 2.0.0, requires: 1.0.0, summary: A}\n\
        - {id: v2.0.0, requires: 1.1.0, summary: B, name: Lynx, prerelease: true, extra: {a: 1}}";
    let site = Site::new(&[("content/all.yaml", list)]);
    site.warns(&["stands twice"]);
    let release = site.json("2.0.0");
    let fields =
        ["summary", "name", "prerelease", "requires", "extra"].map(|key| release[key].to_string());
    assert_eq!(
        fields,
        [
            r#""A\n\nB""#,
            r#""Lynx""#,
            "true",
            r#""1.1.0""#,
            r#"{"a":1}"#
        ]
    );
}

#[test]
fn a_draft_is_not_published_through_its_repeat() {
    let (open, secret) = (
        "- {id: 1.0.0, summary: Open}\n",
        "- {id: 1.0.0, draft: true, summary: Secret}\n",
    );
    for list in [[open, secret], [secret, open]] {
        let site = Site::new(&[("content/all.yaml", &list.concat())]);
        site.warns(&["only the one that is no draft"]);
        holds(&site.page("1.0.0"), &["Open"]);
        lacks(&site.text("llms-full.txt"), &["Secret"]);
    }
}

#[test]
fn an_override_may_name_its_file_with_backslashes() {
    let site = Site::built(&[
        (
            "site.toml",
            r"releases.'2.0.0'.upgrade_instructions = 'content\notes\3.0.0.md'",
        ),
        ("content/2.0.0.md", "- A"),
        ("content/notes/3.0.0.md", "Restart twice."),
    ]);
    assert_eq!(site.json("index")["channels"].as_array().unwrap().len(), 1);
    assert_eq!(site.json("2.0.0")["upgrade_notes"], "Restart twice.");
}

#[test]
fn another_error_hides_no_wrong_minimum() {
    for other in ["changes: [{type: fixx, summary: A}]", "a: ["] {
        let site = Site::new(&[
            ("content/1.0.0.yaml", "requires: 2.0.0"),
            ("content/3.0.0.yaml", other),
        ]);
        site.run("check")
            .fails_with(&["3.0.0.yaml", "which is not older than it"]);
    }
}

#[test]
fn a_release_that_could_not_be_read_is_not_missed_as_well() {
    let site = Site::new(&[
        ("content/1.0.0.yaml", "a: ["),
        ("content/lts/1.yaml", "branched_from: 1.0.0"),
    ]);
    site.run("check").fails_with(&["1 error"]);
}
