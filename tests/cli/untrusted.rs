//! Text that would mean something to a terminal, a browser or a file system.

use serde_json::json;

use crate::site::{Site, holds, lacks};

/// A site with the text in every field that takes any.
fn with_everywhere(text: &str) -> Site {
    let change = json!({
        "type": "removal", "summary": text, "description": text, "section": text,
        "action_items": [text], "effective": "2030-01-01",
        "impacts": [{ "type": text, "component": "core", "summary": text }],
        "references": [
            { "type": text, "summary": text, "link": format!("https://a.test/){text}(") },
        ],
    });
    let release = json!({
        "name": text, "summary": text, "highlights": [text], "changes": [change],
        "notes": [{ "title": text, "body": text }], "upgrade_notes": text,
        "stop_condition": text, "component_versions": { text: text },
    });
    Site::built(&[
        ("site.toml", &format!("title = {}", json!(text))),
        ("content/1.0.0.md", "- A"),
        ("content/1.1.0.json", &release.to_string()),
    ])
}

#[test]
fn no_output_holds_a_control_character() {
    let text = "A\u{1b}[2Jb\u{9b}c\u{7}d &#27; &#127;";
    let site = with_everywhere(text);
    let controls = ["\u{1b}", "\u{9b}", "\u{7}", "\u{7f}"];
    for (path, bytes) in site.outputs() {
        let output = String::from_utf8_lossy(&bytes);
        lacks(&output, &controls);
        if path.starts_with("assets") && path.extension().is_some_and(|it| it == "json") {
            lacks(&output, &["\\u001b"]);
        }
    }
    for format in ["text", "markdown", "json"] {
        let plan = site.run(&format!("upgrade 1.0.0 --format {format}"));
        lacks(&plan.succeeds().stdout, &controls);
    }
    assert_eq!(site.json("1.1.0")["summary"], text);
}

#[test]
fn no_message_holds_a_control_character() {
    let site = Site::new(&[("content/1.0.0.md", "- A\u{1b}[2J\u{9b}2J [b](c\u{9b}.md)")]);
    let mut check = site.command("check");
    let output = check
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .output();
    let message = String::from_utf8(output.unwrap().stderr).unwrap();
    holds(&message, &["leads to nothing"]);
    lacks(&message, &["\u{1b}[2J", "\u{9b}"]);
}

#[test]
fn no_text_output_holds_a_link_that_runs() {
    for text in [
        "[a](javascript:b)",
        "See <javascript:b>",
        "[a]\u{1b}(javascript:b)",
    ] {
        for (path, bytes) in with_everywhere(text).outputs() {
            let output = String::from_utf8_lossy(&bytes);
            let mut html = String::new();
            pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(&output));
            let is_text = path.extension().is_some_and(|it| it == "txt");
            let runs = is_text && html.contains("href=\"javascript:");
            assert!(!runs, "{}: {output}", path.display());
        }
    }
}

#[test]
fn a_component_gets_no_folder_that_windows_forbids() {
    let scopes = ["aux", "CON", "nul.c", "com1", "console"];
    let changes = scopes.map(|scope| format!("- fix({scope}): A\n")).concat();
    let site = Site::of_changelog(&format!("## 1.0.0\n{changes}"));
    let folders = std::fs::read_dir(site.path("public/browse/components/scope")).unwrap();
    let names = folders.map(|folder| folder.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    assert_eq!(names.len(), scopes.len());
    for (name, start) in names
        .iter()
        .zip(["aux-", "com1-", "con-", "console", "nul-c-"])
    {
        assert!(name.starts_with(start), "{name}");
        holds(&site.page("1.0.0"), &[&format!("/scope/{name}/")]);
    }
}
