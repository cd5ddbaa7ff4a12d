//! Channels whose versions are Debian's or decimal.

use crate::site::{Site, holds, lacks};

/// Oldest first, as are the other lists here.
fn debian(versions: &[&str]) -> String {
    let entry = |version| {
        format!(
            "kiln ({version}) unstable; urgency=low\n\n  * Breaking: part {version}.\n\n \
             -- Kiln <k@example.com>  Sat, 01 Mar 2025 09:00:00 +0000\n\n"
        )
    };
    versions.iter().rev().map(entry).collect()
}

fn undated(versions: &[&str]) -> Site {
    let entry = |version| format!("{version}\n    - Breaking: part {version}.\n\n");
    let text: String = versions.iter().rev().map(entry).collect();
    Site::built(&[("Changes", &text)])
}

fn target(site: &Site, from: &str) -> serde_json::Value {
    let run = site.run(&format!("upgrade {from} --format json"));
    run.succeeds().json()["to"].clone()
}

#[test]
fn a_debian_changelog_is_in_dpkgs_order() {
    let versions = [
        "0.9",
        "1.0~rc1-1",
        "1.0-1~bpo1",
        "1.0-1",
        "1.0-2",
        "1.0-4",
        "1.0a-1",
        "1.0+dfsg-1",
        "1.1~beta1-1",
    ];
    let site = Site::built(&[("changelog", &debian(&versions))]);
    assert_eq!(site.ids("releases"), versions);
    assert_eq!(site.json("releases")["releases"][1]["prerelease"], true);
    assert_eq!(site.json("1.0a-1")["prerelease"], false);
    assert_eq!(site.json("1.0-2")["prerelease"], false);
    assert_eq!(target(&site, "1.0~rc1-1"), "1.0+dfsg-1");
    let plan = site.run("upgrade 1.0-3").succeeds().stdout;
    holds(&plan, &["part 1.0-4"]);
    lacks(&plan, &["part 1.0-2"]);
}

#[test]
fn a_tilde_shows_debians_order_in_any_file() {
    let site = Site::of_changelog("## 1.0-2\n- D\n## 1.0-1\n- C\n## 1.0~rc1-1\n- B\n## 0.9\n- A");
    assert_eq!(site.ids("releases"), ["0.9", "1.0~rc1-1", "1.0-1", "1.0-2"]);
    assert_eq!(target(&site, "0.9"), "1.0-2");
}

#[test]
fn a_files_order_shows_that_versions_are_decimal() {
    let versions = ["0.99", "0.99_01", "1.02", "1.11", "1.2", "1.21_01"];
    let site = undated(&versions);
    assert_eq!(site.ids("releases"), versions);
    assert_eq!(target(&site, "1.11"), "1.2");
    let plan = site.run("upgrade 1.15").succeeds().stdout;
    holds(&plan, &["part 1.2"]);
    lacks(&plan, &["part 1.11"]);
}

#[test]
fn trials_come_before_their_release_where_the_file_says_so() {
    let versions = ["0.98", "0.99_01", "0.99_02", "0.99", "1.11", "1.2"];
    assert_eq!(undated(&versions).ids("releases"), versions);
}

#[test]
fn dates_show_that_versions_are_decimal() {
    let site = Site::built(&[
        ("content/1.11.md", "---\ndate: 2025-01-01\n---\n- A"),
        ("content/1.2.md", "---\ndate: 2025-02-01\n---\n- B"),
    ]);
    assert_eq!(site.ids("releases"), ["1.11", "1.2"]);
}

#[test]
fn other_versions_of_two_numbers_keep_their_order() {
    let sorted_as_text = undated(&["1.1", "1.10", "1.11", "1.2"]);
    assert_eq!(
        sorted_as_text.ids("releases"),
        ["1.1", "1.2", "1.10", "1.11"]
    );
    let usual = ["1.8", "1.9", "1.10", "1.11"];
    assert_eq!(undated(&usual).ids("releases"), usual);
}
