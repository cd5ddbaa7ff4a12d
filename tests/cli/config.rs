//! `site.toml`, the flags that override it, and where releases are looked for.

use crate::site::{Site, holds, lacks};

const NOTES: &str =
    "## 1.1.0\n### Papercuts\n- A\n## 1.0.1\n- B\n## 1.0.2-rc.1\n- C\n## 1.0.0\n- D";

#[test]
fn the_changelog_is_found_under_any_of_its_names_and_nothing_else_is_read() {
    for name in ["CHANGELOG.md", "Changes.md", "history.markdown", "NEWS"] {
        let site = Site::built(&[
            (name, NOTES),
            ("docs/9.0.0.yaml", ": broken"),
            ("templates/base.html", "{% x"),
        ]);
        assert_eq!(site.ids("releases").len(), 4, "{name}");
    }
}

#[test]
fn a_source_without_releases_says_what_was_looked_for() {
    Site::new(&[])
        .run("build")
        .fails_with(&["no release", "content/", "CHANGELOG.md"]);
    Site::new(&[("CHANGELOG.md", "# Notes")])
        .run("build")
        .fails_with(&["no release", "CHANGELOG.md", "## 1.2.0"]);
    Site::new(&[])
        .run("build nowhere")
        .fails_with(&["cannot read nowhere"]);
}

#[test]
fn a_lone_file_builds_into_the_current_folder() {
    let site = Site::new(&[("docs/notes.md", NOTES)]);
    let run = site
        .run("build docs/notes.md --title Acme --base-url /acme")
        .succeeds();
    holds(&run.stdout, &["4 releases, 4 changes"]);
    assert_eq!(run.stdout.lines().count(), 1);
    assert_eq!(site.json("index")["title"], "Acme");
    assert_eq!(site.json("1.1.0")["list_url"], "/acme/releases.json");
}

#[test]
fn without_a_host_there_is_no_sitemap_and_that_is_no_warning() {
    let site = Site::new(&[("CHANGELOG.md", NOTES)]);
    holds(
        &site.run("build --strict").succeeds().stderr,
        &["no sitemap"],
    );
    assert!(!site.has("sitemap.xml"));
}

#[test]
fn wrong_keys_and_values_are_errors() {
    for (line, words) in [
        ("titel = 'Acme'", "did you mean `title`?"),
        ("page_size = 0", "at least one"),
        ("base_url = 'acme.test'", "https://example.com/changelog"),
        ("accent = 'red;x'", "hex"),
        ("default_channel = 'release'", "did you mean `releases`?"),
        ("content = 'missing'", "cannot read"),
        ("logo = 'logo.svg'", "static/logo.svg"),
        ("sections.Papercuts = 'bugs'", "did you mean `fix`?"),
        ("releases.'1.1.1'.skip = true", "no release `1.1.1`"),
        (
            "links = [{title = 'A', url = 'javascript:x'}]",
            "web address",
        ),
        ("title = Acme", "invalid TOML"),
    ] {
        Site::new(&[("CHANGELOG.md", NOTES), ("site.toml", line)])
            .run("build")
            .fails_with(&["site.toml:1", words]);
    }
}

#[test]
fn sections_and_release_fields_correct_a_reading() {
    let config = "[sections]\nPapercuts = 'fix'\n[releases.'v1.1.0']\nrequires = '1.0.1'\n\
                  [releases.'1.0.x']\non_upgrade_path = true";
    let site = Site::built(&[("CHANGELOG.md", NOTES), ("site.toml", config)]);
    assert_eq!(site.changes("1.1.0"), ["fix A"]);
    assert_eq!(site.json("1.1.0")["requires"], "1.0.1");
    let stops = ["1.0.0", "1.0.1", "1.0.2-rc.1"].map(|id| site.json(id)["on_upgrade_path"] == true);
    assert_eq!(stops, [false, true, false]);
}

#[test]
fn channels_may_be_kept_elsewhere_and_dated_by_their_ids() {
    let config = "default_channel = 'edge'\nignore = ['*.schema.json']\n\
                  [channels.edge]\ntitle = 'The Edge'\ndate_format = '%y-%m-%d'\n\
                  [channels.cli]\ncontent = '../packages/cli/CHANGELOG.md'";
    let site = Site::new(&[
        ("site/site.toml", config),
        ("site/content/edge/24-12-05.md", "- Sharp"),
        ("site/content/log.schema.json", "{ broken"),
        ("packages/cli/CHANGELOG.md", NOTES),
    ]);
    site.run("build site --out public --strict").succeeds();
    assert_eq!(site.json("edge.24-12-05")["date"], "2024-12-05");
    assert_eq!(site.json("index")["channels"][1]["latest"], "cli.1.1.0");
    holds(&site.text("index.html"), &["The Edge", "Sharp"]);
    lacks(&site.text("index.html"), &["cli.1.1.0"]);
}

#[test]
fn bad_usage_exits_with_two() {
    for arguments in [
        "publish",
        "build --bogus",
        "upgrade",
        "build --base-url acme.test",
        "check --format xml",
    ] {
        assert_eq!(Site::new(&[]).run(arguments).code, Some(2), "{arguments}");
    }
}
