//! What a title says besides one version: its product, more versions, and whether it is final.

use serde_json::json;

use crate::site::{Site, column, holds, lacks};

/// Each title gets one change, which names its place.
fn history(titles: &[&str]) -> Site {
    let numbered = titles.iter().enumerate();
    let releases = numbered.map(|(at, title)| format!("## {title}\n\n- Change {at}\n\n"));
    Site::of_changelog(&releases.collect::<String>())
}

fn channels(site: &Site) -> Vec<String> {
    column(&site.json("index")["channels"], "channel")
}

fn latest(site: &Site) -> String {
    column(&site.json("index")["channels"], "latest").remove(0)
}

#[test]
fn products_that_share_a_file_are_channels() {
    for joint in [" ", "-v", "/v", "_"] {
        let titles = ["kiln#1.1.0", "s3#1.1.0", "kiln#1.0.0", "s3#0.9.0"];
        let titles = titles.map(|title| title.replace('#', joint));
        let site = history(&titles.each_ref().map(String::as_str));
        assert_eq!(channels(&site), ["kiln", "s3"], "{joint}");
        let v = if joint.ends_with('v') { "v" } else { "" };
        assert_eq!(
            site.ids("s3"),
            [format!("s3@{v}0.9.0"), format!("s3@{v}1.1.0")]
        );
    }
}

#[test]
fn products_keep_bare_ids_that_do_not_clash() {
    let site = history(&[
        "@a/cli 0.4.0 (TBD)",
        "@a/kiln 2.0.0",
        "@a/cli 0.3.0",
        "@a/kiln 1.0.0",
    ]);
    assert_eq!(channels(&site), ["@a/kiln", "@a/cli"]);
    assert_eq!(latest(&site), "2.0.0");
    assert_eq!(
        column(&site.json("index")["upcoming"], "id"),
        ["@a/cli.unreleased"]
    );
}

#[test]
fn a_title_may_release_several_products() {
    let site = history(&["kiln 1.2.0 / door 0.5.0", "door 0.4.0", "kiln 1.1.0"]);
    assert_eq!(site.ids("door"), ["0.4.0", "0.5.0"]);
    assert_eq!(site.changes("0.5.0"), site.changes("1.2.0"));
}

#[test]
fn two_versions_in_a_title_are_not_always_two_releases() {
    let site = history(&[
        "1.3.0+glaze-1.9.0",
        "1.1.0 -> 1.2.0",
        "1.0.1 to 1.0.3",
        "1.0.0",
    ]);
    let ids = ["1.0.0", "1.0.1", "1.0.3", "1.2.0", "1.3.0+glaze-1.9.0"];
    assert_eq!(site.ids("releases"), ids);
}

#[test]
fn a_pointer_to_older_notes_is_no_release() {
    let site = Site::of_changelog("## 1.0.0\n- A\n## 0.8.0 and older have been moved to OLD.md");
    assert_eq!(site.ids("releases"), ["1.0.0"]);
}

#[test]
fn bullets_are_releases_in_a_series_changelog() {
    let notes = "Changelog for 7.0.x\n===\n\n* 7.0.1 (2024-02-01)\n\n * bug A\n * bug B\n\n\
        * 7.0.0 (2024-01-01)\n\n * feature C\n";
    let site = Site::built(&[("content/CHANGELOG-7.0.md", notes)]);
    assert_eq!(site.ids("releases"), ["7.0.0", "7.0.1"]);
    assert_eq!(site.changes("7.0.1").len(), 2);
}

#[test]
fn a_new_name_or_a_stray_word_is_no_second_product() {
    for titles in [
        ["Kiln 2.1.0", "Kiln 2.0.0", "Oven 1.1.0", "Oven 1.0.0"],
        ["v2.1.0", "release-2.0.0", "v1.1.0", "kiln-1.0.0"],
        ["Kiln 2.1.0", "Hotfix 2.0.1", "Klin 2.0.0", "Kiln 1.0.0"],
        ["kiln 2.1.0", "2.0.0", "kiln 1.1.0", "1.0.0"],
    ] {
        assert_eq!(channels(&history(&titles)), ["releases"], "{titles:?}");
    }
}

#[test]
fn a_mistyped_name_is_the_main_product() {
    let channels_with = |odd: &str| {
        let newer = ["kiln 1.6.0", "kiln 1.5.0", "kiln 1.4.0"];
        let older = ["kiln 1.2.0", "kiln 1.1.0", "kiln 1.0.0"];
        channels(&history(&[&newer[..], &[odd], &older[..]].concat())).len()
    };
    for slip in ["klin 1.3.0", "kilnn 1.3.0", "kin 1.3.0", "kilm 1.3.0"] {
        assert_eq!(channels_with(slip), 1, "{slip}");
    }
    for other in ["door 1.3.0", "kiln2 1.3.0", "kilt 1.2.0"] {
        assert_eq!(channels_with(other), 2, "{other}");
    }
}

#[test]
fn tags_of_several_products_keep_their_ids() {
    let tags = [
        "kiln-v1.2.0",
        "s3-v1.1.0",
        "probe/v1.1.5",
        "kiln-v1.0.0",
        "s3-v0.9.0",
    ];
    let list = json!(tags.map(|tag| json!({ "tag_name": tag }))).to_string();
    let site = Site::built(&[("content/tags.json", &list)]);
    assert_eq!(channels(&site).len(), 3);
    assert_eq!(site.ids("s3"), ["s3-v0.9.0", "s3-v1.1.0"]);
}

#[test]
fn an_upcoming_entry_in_other_words() {
    for title in [
        "2.0.0 (TBC)",
        "2.0.0 (Next)",
        "2.0.0 - in development",
        "2.0.0 (not released yet)",
        "[2.0.0] - 2025-03-xx",
        "2.0.0 (????-??-??)",
        "2.0.0 (March XX, 2025)",
        "Release 2.0.0 XXX XXXXXX XX XXXX",
        "Version 2.0.0\n\nUnreleased",
        "2.0.0\n\n*Release date: TBD*",
        "Unreleased (needs Python 3.12 or later)",
        "[Unreleased] - read the guide before you try it",
        "Next (breaking)",
        "x.y.z (unreleased)",
    ] {
        let site = history(&[title, "1.0.0"]);
        assert_eq!(site.ids("releases"), ["1.0.0"], "{title}");
        assert_eq!(site.changes("unreleased"), ["other Change 0"], "{title}");
    }
}

#[test]
fn several_upcoming_headings_are_one_entry() {
    let site = history(&["Unreleased", "Next", "1.0.1 (TBD)", "2.0.0", "1.0.0"]);
    assert_eq!(site.ids("releases"), ["1.0.0", "2.0.0"]);
    assert_eq!(site.changes("unreleased").len(), 3);
}

#[test]
fn each_version_of_a_heading_has_its_notes() {
    for joint in [" / ", "/", ", ", ",", " and ", " & ", "-", " - ", "–"] {
        let site = history(&[&format!("1.2.1{joint}1.2.4 (2024-05-01)"), "1.2.0"]);
        assert_eq!(site.ids("releases"), ["1.2.0", "1.2.1", "1.2.4"], "{joint}");
        for ends in ["1.2.0 1.2.1", "1.2.1 1.2.4"] {
            let plan = site
                .run(&format!("upgrade {ends} --format json"))
                .succeeds()
                .json();
            assert_eq!(plan["steps"].as_array().unwrap().len(), 1, "{joint}");
        }
        assert_eq!(site.changes("1.2.1"), site.changes("1.2.4"));
    }
    assert_eq!(history(&["1.2.0 / 2024.05.01"]).ids("releases"), ["1.2.0"]);
}

#[test]
fn maven_and_jetty_versions() {
    let ids = ["3.1.0.CR1", "3.1.0.Final", "3.1.0.SR1", "9.4.51.v20230217"];
    let site = history(&[
        "jetty-9.4.51.v20230217 - 17 February 2023",
        "3.1.0.SR1 - 2022-07-01",
        "3.1.0.Final - 2022-06-01",
        "3.1.0.CR1 - 2022-05-01",
    ]);
    assert_eq!(site.ids("releases"), ids);
    assert_eq!(
        ids.map(|id| site.json(id)["prerelease"] == true),
        [true, false, false, false]
    );
}

#[test]
fn what_is_not_final_or_is_withdrawn_is_not_the_latest() {
    for title in [
        "2.0.0 (beta)",
        "2.0.0 - Release Candidate 2",
        "2.0.0–rc.1",
        "2.0.0-glaze.1",
        "2.0.0-0",
        "2.0.0 [WITHDRAWN]",
        "2.0.0 - DO NOT USE",
        "2.0.0 (pulled from the index)",
        "2.0.0\n\n> **Note:** This release was yanked.",
    ] {
        assert_eq!(latest(&history(&[title, "1.0.0"])), "1.0.0", "{title}");
    }
    let site = history(&["2.0.0", "2.0.0 (beta)"]);
    assert_eq!(site.ids("releases"), ["2.0.0-beta", "2.0.0"]);
}

#[test]
fn the_channel_settles_what_a_suffix_means() {
    let revised = history(&["1.0.0-1 (2024-02-01)", "1.0.0 (2024-01-01)"]);
    assert_eq!(latest(&revised), "1.0.0-1");
    let tried = history(&["1.0.0 (2024-02-01)", "1.0.0-1 (2024-01-01)"]);
    assert_eq!(latest(&tried), "1.0.0");
    let packaged = history(&["1.2.0-rc.1-acme.1", "1.1.0-acme.2", "1.0.0-acme.1"]);
    assert_eq!(latest(&packaged), "1.1.0-acme.2");
}

#[test]
fn titles_and_dates_in_rarer_forms() {
    for title in [
        "2.1.0 (20230501)",
        "2.1.0 (codename Lynx, released May 01, 2023)",
        "2.1.0\n\n(codename Lynx, released May 01, 2023)",
        "2.1.0 Mon May  1 10:20:30 CEST 2023",
        "Version 2.1.0 — 2023-05-01",
        "What's new in 2.1.0 (May 1, 2023)",
        "Kiln 2.1.0 release notes\n\n*May 1, 2023*",
        "Release 2.1.0 (released May 1, 2023)",
    ] {
        assert_eq!(
            history(&[title]).json("2.1.0")["date"],
            "2023-05-01",
            "{title}"
        );
    }
}

#[test]
fn a_date_that_cannot_be_read_is_reported() {
    for rest in [
        " - 2024-05-011",
        " (1 Mya 2024)",
        " (20241301)",
        "\nReleased 2024-0501",
    ] {
        let notes = format!("## 1.0.0{rest}\n\n- A");
        Site::new(&[("CHANGELOG.md", &notes)]).warns(&["cannot be read as a date"]);
    }
    assert_eq!(history(&["1.0.0 (May 2024)"]).ids("releases"), ["1.0.0"]);
}

#[test]
fn a_table_of_contents_holds_no_change() {
    for contents in [
        "- [Added](#added)\n- **[Fixed](#fixed)**",
        "1. <a href=\"#added\">Added</a>\n2. <a href=\"#fixed\">Fixed</a>",
        "- [Added][a]\n\n[a]: #added",
        "- [Added](https://a.test/#added)\n  - [Fixed](https://a.test/#fixed)",
        "- Added\n- Fixed",
    ] {
        let notes = format!("## 1.0.0\n\n{contents}\n\n### Added\n- A\n### Fixed\n- B");
        assert_eq!(
            Site::of_changelog(&notes).changes("1.0.0"),
            ["addition A", "fix B"]
        );
    }
}

#[test]
fn major_changes_break_only_where_nothing_else_is_said_to() {
    let notes = "## 2.0.0\n### Breaking Changes\n- A\n## 1.1.0\n### Major Changes\n- B\n";
    assert_eq!(Site::of_changelog(notes).changes("1.1.0"), ["other B"]);
    let changesets = Site::of_changelog(&format!("{notes}### Patch Changes\n- C"));
    assert_eq!(changesets.changes("1.1.0")[0], "breaking_change B");
}

#[test]
fn a_file_named_for_a_series_is_a_history() {
    let site = Site::built(&[
        ("content/7.2.md", "# 7.2\n\n## Kiln 7.2.1\n- Door\n"),
        ("content/1.x.md", "## 1.4.0\n- Shelf\n"),
        ("content/6.0.md", "- Rack\n\n## 6.0.1 outlook\nSoon."),
    ]);
    assert_eq!(site.ids("releases"), ["1.4.0", "6.0", "7.2.1"]);
    holds(&site.page("7.2.1"), &["Door"]);
    lacks(&site.page("6.0"), &["Door"]);
}

#[test]
fn the_versions_of_parts_and_whole_series_are_no_releases() {
    let text = "## 1.5.0/0.9.0/0.2.0 2025-03-01\n- A\n## 1.4.0\n- B\n## 1.3.x (2024-01-05)\n- C";
    let site = Site::new(&[("CHANGELOG.md", text)]);
    site.warns(&["is read as part of `1.4.0`"]);
    site.run("build").succeeds();
    assert_eq!(channels(&site), ["releases"]);
    assert_eq!(site.ids("releases"), ["1.4.0", "1.5.0"]);
}

#[test]
fn a_word_that_only_describes_the_notes_names_no_product() {
    for (heading, title) in [
        ("Recent changes", "Changelog"),
        ("What's New", "Changelog"),
        ("New Kiln changes", "New Kiln"),
    ] {
        let site = Site::of_changelog(&format!("# {heading}\n## 1.0.0\n- Door\n"));
        assert_eq!(site.json("index")["title"], title, "{heading}");
    }
}
