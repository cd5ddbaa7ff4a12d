//! Plans across series: late patches, `stop_at`, and the ways to name a target.

use serde_json::json;

use crate::site::{Site, column, holds};

fn site(settings: &str) -> Site {
    let site = Site::of_releases(&[
        "Unreleased\n### Removed\n- Gas",
        "2.0.0 - 2025-05-01",
        "1.2.2 - 2025-09-01",
        "1.2.1 - 2025-04-01",
        "1.2.0 - 2024-01-01",
        "1.1.3 - 2025-03-01 [YANKED]",
        "1.1.2 - 2025-02-01",
        "1.1.1 - 2023-06-01",
        "1.1.0 - 2023-01-01",
        "1.0.0 - 2022-01-01",
    ]);
    site.write("site.toml", settings);
    site
}

fn steps(settings: &str, arguments: &str) -> Vec<String> {
    column(&site(settings).plan(arguments)["steps"], "id")
}

#[test]
fn a_patch_that_came_after_the_target_is_named_and_passed_over() {
    let step = &site("").plan("1.1.0 1.2.0")["steps"][0];
    assert_eq!(column(&step["releases"], "id"), ["1.1.1", "1.2.0"]);
    assert_eq!(step["passed_over"], json!(["1.1.2", "1.1.3"]));
}

#[test]
fn a_wrong_date_takes_no_release_out_of_a_plan() {
    let site = Site::of_releases(&[
        "1.2.0 - 2024-04-01",
        "1.1.0 - 2025-03-01",
        "1.0.2 - 2024-02-01",
        "1.0.1 - 2025-01-01",
        "1.0.0 - 2023-01-01",
    ]);
    assert_eq!(site.plan("1.0.0")["size"]["releases"], 4);
}

#[test]
fn a_minimum_takes_a_late_patch_only_if_it_must() {
    let requires = |minimum| format!("[releases.\"1.2.0\"]\nrequires = \"{minimum}\"");
    assert_eq!(steps(&requires("1.1.0"), "1.0.0 1.2.0"), ["1.1.1", "1.2.0"]);
    assert_eq!(steps(&requires("1.1.2"), "1.0.0 1.2.0"), ["1.1.2", "1.2.0"]);
}

#[test]
fn a_start_that_is_late_or_withdrawn_warns() {
    let warnings = |arguments| site("").plan(arguments)["warnings"].to_string();
    holds(
        &warnings("1.1.2 1.2.0"),
        &["lacks fixes", "not older is 1.2.1"],
    );
    holds(
        &warnings("1.2.2"),
        &["lacks fixes", "No release in its series"],
    );
    holds(&warnings("1.1.3"), &["release to skip"]);
    assert_eq!(warnings("1.1.2 1.2.1"), "[]");
}

#[test]
fn stop_at_gives_each_series_between_a_step() {
    let by_minor = ["1.1.2", "1.2.1", "2.0.0"];
    assert_eq!(steps("", "1.0.0 --stop-at minor"), by_minor);
    assert_eq!(steps("stop_at = 'minor'", "1.0.0"), by_minor);
    let in_channel = "stop_at = 'major'\n[channels.releases]\nstop_at = 'minor'";
    assert_eq!(steps(in_channel, "1.0.0"), by_minor);
    assert_eq!(steps(in_channel, "1.0.0 --stop-at major"), ["2.0.0"]);
    assert_eq!(steps("", "0.9 --stop-at major"), ["1.2.1", "2.0.0"]);
    site("stop_at = 'patch'")
        .run("check")
        .fails_with(&["stop_at", "\"minor\""]);
}

#[test]
fn a_target_may_be_a_series_a_channel_or_what_is_not_released() {
    for (name, id) in [
        ("latest", "2.0.0"),
        ("releases", "2.0.0"),
        ("1.x", "1.2.2"),
        ("v1.1.X", "1.1.2"),
        ("unreleased", "unreleased"),
    ] {
        assert_eq!(steps("", &format!("1.0.0 {name}")), [id]);
    }
    holds(
        &site("").run("upgrade 2.0.0 unreleased").stdout,
        &["not released", "Gas"],
    );
    site("")
        .run("upgrade 1.0.0 3.x")
        .fails_with(&["the series `3.x`"]);
    let released = Site::of_releases(&["1.0.0"]);
    released
        .run("upgrade 1.0.0 unreleased")
        .fails_with(&["no unreleased changes"]);
}

#[test]
fn the_tip_of_a_channel_names_a_later_one() {
    let site = Site::new(&[
        ("content/edge/1.0.yaml", "branch: old"),
        ("content/edge/2.0.yaml", "branch: new"),
        ("content/edge/3.0.yaml", "summary: Third"),
        ("content/old/1.1.yaml", "summary: Old"),
        ("content/new/2.1.yaml", "summary: New"),
    ]);
    let later = |from| site.plan(from)["later_channel"]["latest"].clone();
    assert_eq!(later("old.1.1"), "new.2.1");
    assert_eq!(later("new.2.1"), "edge.3.0");
    assert!(later("edge.1.0").is_null());
}
