//! The examples in `docs/` do what the text says.

use std::path::Path;

use crate::site::{Run, Site, holds, holds_in_order};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The code blocks of one language on a page of the manual.
fn examples(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(Path::new(ROOT).join("docs").join(page)).unwrap();
    let opening = format!("```{language}\n");
    let blocks = text.split(&opening).skip(1);
    let blocks: Vec<_> = blocks
        .map(|rest| rest.split_once("```").unwrap().0.to_owned())
        .collect();
    assert!(!blocks.is_empty(), "{page} has no {language}");
    blocks
}

#[test]
fn the_theming_examples_reach_every_page() {
    let notes = "## 1.1.0 - 2024-01-01\n### Deprecated\n- **fan:** It is removed on 2031-01-01.\n\
        ### Security\n- Shut the door\n### Upgrade notes\nSweep.\n## 1.0.0\n- Wood";
    let site = Site::new(&[
        ("CHANGELOG.md", notes),
        ("site.toml", &examples("theming.md", "toml")[0]),
        ("static/logo.svg", "<svg/>"),
        ("static/assets/own.css", ""),
    ]);
    for template in examples("theming.md", "html") {
        // Its first line is a comment that names its file.
        site.write(template.split(' ').nth(1).unwrap(), &template);
    }
    holds(
        &site.run("check").succeeds().stdout,
        &["0 warnings, 0 pieces"],
    );
    site.run("build").succeeds();
    for (path, bytes) in site.outputs() {
        let page = String::from_utf8_lossy(&bytes);
        if path.extension().is_some_and(|it| it == "html") && !page.contains("\"refresh\"") {
            holds(
                &page,
                &["/assets/own.css", "Ask help@acme.test", "/logo.svg"],
            );
        }
    }
    holds(&site.page("browse/deadlines"), &["deadlines.js"]);
    holds(&site.page("upgrade"), &["planner.js", "noindex"]);
}

#[test]
fn the_settings_are_valid() {
    for page in ["configuration.md", "upgrade-paths.md"] {
        for settings in examples(page, "toml") {
            let history = "## v16.3.1\n- C\n## v0.15.0\n- B\n## v0.14.2\n- A";
            let site = Site::new(&[
                ("site/site.toml", &settings),
                ("site/CHANGELOG.md", history),
                ("site/content/CHANGELOG.md", history),
                ("site/content/edge/25-01-01.md", "- A"),
                ("site/docs/changelogs/old.md", "## v0.1.0\n- A"),
                ("site/docs/upgrade-0.15.md", "# Upgrading to 0.15\nSweep."),
                ("packages/cli/CHANGELOG.md", "## 2.0.0\n- B\n## 1.0.0\n- A"),
                ("packages/cli/UPGRADING.md", "# Upgrading to 2.0\nSweep."),
            ]);
            site.run("check site --strict").succeeds();
        }
    }
}

#[test]
fn the_release_documents_are_valid() {
    for page in ["content.md", "attention.md"] {
        for document in examples(page, "yaml") {
            let site = Site::new(&[
                ("site.toml", "repository = 'https://github.com/acme/acme'"),
                ("content/1.3.0.md", "- A"),
                ("content/2.0.0/log.yaml", &document),
            ]);
            if document.contains("upgrade.md") {
                site.write("content/2.0.0/upgrade.md", "Sweep.");
            }
            site.run("check --strict").succeeds();
        }
    }
}

#[test]
fn the_plans_are_those_of_the_example_site() {
    for session in examples("upgrade-paths.md", "console") {
        for exchange in session.split("$ milepost ").skip(1) {
            let (arguments, printed) = exchange.split_once('\n').unwrap();
            let run = Run::of(Site::new(&[]).command(arguments).current_dir(ROOT));
            holds(&run.succeeds().stdout, &[printed]);
        }
    }
}

#[test]
fn the_readmes_plan_is_the_example_sites() {
    let example = &examples("../README.md", "console")[0];
    let (command, shown) = example.split_once('\n').unwrap();
    let site = Site::new(&[]);
    let mut command = site.command(command.trim_start_matches("$ milepost "));
    let plan = Run::of(command.current_dir(ROOT)).succeeds();
    let lines: Vec<&str> = shown.lines().filter(|line| *line != "…").collect();
    holds_in_order(&plan.stdout, &lines);
}

#[test]
fn the_projects_own_changelog_is_read_and_names_this_version() {
    let site = Site::of_changelog(include_str!("../../CHANGELOG.md"));
    let latest = &site.json("index")["channels"][0]["latest"];
    assert_eq!(latest, env!("CARGO_PKG_VERSION"));
    holds(
        &site.run("check").stdout,
        &["0 warnings, 0 pieces of advice"],
    );
}
