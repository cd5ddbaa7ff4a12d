//! Ids, channels and their order.

use crate::site::{Site, column, holds};

#[test]
fn ids_and_channels_come_from_the_path() {
    let site = Site::built(&[
        ("content/v1.2.0.md", "- A"),
        ("content/2024/v1.3.0.md", "- A"),
        ("content/edge/24-12-05/log.yaml", "summary: A"),
        ("content/edge/24-12-06/index.md", "- A"),
        ("content/edge/24-12-07.md", "- A"),
        ("content/stable/25-04/0/log.yaml", "summary: A"),
        ("content/cli/CHANGELOG.md", "## 1.2.0\n- A"),
        (
            "content/x.json",
            r#"{"id": "n7", "list_url": "/log/nightly.json"}"#,
        ),
    ]);
    assert_eq!(site.ids("releases"), ["v1.2.0", "v1.3.0"]);
    assert_eq!(
        site.ids("edge"),
        ["edge.24-12-05", "edge.24-12-06", "edge.24-12-07"]
    );
    assert_eq!(site.ids("stable.25-04"), ["stable.25-04.0"]);
    assert_eq!(site.ids("cli"), ["cli.1.2.0"]);
    assert_eq!(site.ids("nightly"), ["n7"]);
}

#[test]
fn packages_are_channels_and_bare_versions_join_the_largest() {
    let site = Site::of_changelog(
        "## core@2.0.0\n- A\n## ui@1.0.0\n- B\n## core@1.1.0\n- C\n## 1.0.0\n- D",
    );
    assert_eq!(site.ids("core"), ["1.0.0", "core@1.1.0", "core@2.0.0"]);
    assert_eq!(site.ids("ui"), ["ui@1.0.0"]);
}

#[test]
fn releases_are_ordered_by_version_and_not_by_date() {
    let site = Site::of_changelog(
        "## 0.9.0 - 2025-05-01\n## 0.10.0 - 2025-01-01\n## 0.10.0-rc.10\n## 0.10.0.post1\n## 0.10.0-rc.2\n",
    );
    assert_eq!(
        site.ids("releases"),
        [
            "0.9.0",
            "0.10.0-rc.2",
            "0.10.0-rc.10",
            "0.10.0",
            "0.10.0.post1"
        ]
    );
    assert_eq!(site.json("0.10.0-rc.2")["prerelease"], true);
}

#[test]
fn a_channel_of_mixed_schemes_goes_by_date() {
    let site = Site::of_changelog(
        "## 1.1.0 - 2025-06-01\n- A\n## 2025-03-01\n- B\n## 1.0.0 - 2025-01-01\n- C",
    );
    assert_eq!(site.ids("releases"), ["1.0.0", "2025-03-01", "1.1.0"]);
}

#[test]
fn neighbours_stay_within_the_channel() {
    let site = Site::built(&[
        ("content/a/1.md", "- A"),
        ("content/a/2.md", "- A"),
        ("content/b/1.md", "- A"),
    ]);
    assert_eq!(site.json("a.2")["prev"], "/a.1.json");
    assert!(site.json("a.2").get("next").is_none());
}

#[test]
fn an_upcoming_entry_has_its_files_and_stays_out_of_lists() {
    let site = Site::built(&[
        (
            "content/CHANGELOG.md",
            "## [Unreleased]\n- Soon\n## 1.0.0\n- Done",
        ),
        (
            "content/cli/CHANGELOG.md",
            "## Unreleased\n- Soon\n## 1.0.0\n- Done",
        ),
    ]);
    assert_eq!(
        column(&site.json("index")["upcoming"], "id"),
        ["unreleased", "cli.unreleased"]
    );
    assert_eq!(site.json("unreleased")["name"], "Upcoming");
    assert_eq!(site.json("cli.unreleased")["list_url"], "/cli.json");
    holds(&site.text("unreleased/llm.txt"), &["Soon"]);
    for file in [
        "releases.json",
        "atom.xml",
        "feed.json",
        "upgrade.json",
        "upgrade/llm.txt",
    ] {
        assert!(!site.text(file).contains("unreleased"), "{file}");
    }
}

#[test]
fn one_id_twice_in_a_file_is_merged() {
    let site = Site::new(&[(
        "CHANGELOG.md",
        "## v1.2.0 - 2025-02-01\n- A\n## 1.2.0 - 2025-01-01\n- B",
    )]);
    site.warns(&["stands twice", "CHANGELOG.md:3"]);
    assert_eq!(site.changes("v1.2.0"), ["other A", "other B"]);
    assert_eq!(site.json("v1.2.0")["date"], "2025-02-01");
}

#[test]
fn one_id_in_two_files_names_both() {
    let site = Site::new(&[
        ("content/v1.2.0.md", "- A"),
        ("content/1.2.0.yaml", "summary: B"),
    ]);
    site.run("build").fails_with(&["v1.2.0.md", "1.2.0.yaml"]);
}

#[test]
fn no_id_reaches_outside_the_output() {
    let site = Site::built(&[
        ("content/a.yaml", "id: ../../up a?"),
        ("content/b.yaml", "id: _x\nchannel: ../c"),
    ]);
    assert!(site.has("-.-..-up-a-/index.html") && site.has("-x.json") && site.has("-.-c.json"));
    assert_eq!(std::fs::read_dir(site.path("")).unwrap().count(), 2);
}

#[test]
fn two_outputs_on_one_path_are_refused() {
    let site = Site::new(&[("content/a.yaml", "id: a b"), ("content/b.yaml", "id: A/B")]);
    site.run("build")
        .fails_with(&["would both be written", "a.yaml", "b.yaml"]);
    Site::new(&[("content/a.yaml", "id: upgrade")])
        .run("build")
        .fails_with(&["milepost's own"]);
}

#[test]
fn channel_documents_and_plain_pages() {
    let site = Site::built(&[
        ("content/lts/1.0.0.md", "- A"),
        ("content/lts/summary.md", "For the patient."),
        ("content/lts/upgrade.mdx", "Pin the version."),
        (
            "content/roadmap.md",
            "# Where next\n\n## Python 3.10 support\n\nSoon.",
        ),
    ]);
    holds(&site.page("lts/summary"), &["For the patient."]);
    holds(&site.page("lts/upgrade"), &["Pin the version."]);
    holds(&site.page("roadmap"), &["<h1>Where next</h1>", "Soon."]);
}
