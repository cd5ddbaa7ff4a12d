//! A warning counts the same in every format, and survives the site's own JSON.

use serde_json::json;

use crate::site::{Site, holds, holds_in_order, lacks};

const FIRST: (&str, &str) = ("content/1.0.0.md", "- First");

fn plan_of(name: &str, text: &str) -> String {
    let site = Site::new(&[FIRST, (&format!("content/{name}"), text)]);
    site.run("upgrade 1.0.0 --format markdown")
        .succeeds()
        .stdout
}

/// The same change as a bullet and as fields.
fn plans_of_change(summary: &str, description: &str) -> [String; 2] {
    let bullet = format!(
        "## Added\n- {summary}\n\n  {}",
        description.replace('\n', "\n  ")
    );
    let fields = json!({ "changes": [{ "type": "addition", "summary": summary, "description": description }] });
    [
        plan_of("2.0.0.md", &bullet),
        plan_of("2.0.0.json", &fields.to_string()),
    ]
}

#[test]
fn a_change_that_warns_is_in_the_plan() {
    for (summary, description) in [
        ("BREAKING: VITAL", ""),
        ("VITAL (breaking)", ""),
        ("feat!: VITAL", ""),
        ("[SECURITY] VITAL", ""),
        ("**Deprecated:** VITAL", ""),
        ("⚠️ VITAL", ""),
        ("A", "> [!warning]\n> VITAL"),
        ("A", ">[!Caution]\n>VITAL"),
        ("A", "**Warning:** VITAL"),
        ("A", "More.\n\n- Breaking: VITAL"),
    ] {
        plans_of_change(summary, description)
            .iter()
            .for_each(|plan| holds(plan, &["VITAL"]));
    }
}

#[test]
fn a_warning_counts_however_it_is_spaced_or_wrapped() {
    for gap in ["\u{a0}", "\u{202f}", "  ", "\n"] {
        let prose = format!("Save VITAL before you{gap}upgrade.");
        let quote = format!("> {}", prose.replace('\n', "\n> "));
        let bullet = format!("## Added\n- VITAL. This is a{gap}breaking change");
        for text in [prose, quote, bullet] {
            let plan = plan_of("1.1.0.md", &format!("Hello.\n\n{text}\n\n## Fixed\n- Door"));
            holds(&plan, &["VITAL"]);
        }
    }
}

#[test]
fn a_change_that_only_quotes_a_warning_is_not() {
    for (summary, description) in [
        ("HARMLESS, parse `BREAKING`", ""),
        ("HARMLESS (non-breaking)", ""),
        (
            "HARMLESS",
            "It prints:\n\n```\nwarning: unused\nBREAKING: none\n```",
        ),
    ] {
        plans_of_change(summary, description)
            .iter()
            .for_each(|plan| lacks(plan, &["HARMLESS"]));
    }
}

#[test]
fn so_is_any_other_field_that_warns() {
    for fields in [
        "summary: 'BREAKING: VITAL'",
        "summary: Back up before upgrading. VITAL",
        "highlights: [Faster, '**Breaking:** VITAL']",
        "notes: [{title: Removed, body: VITAL}]",
        "notes: [{title: Storage, type: breaking_change, body: VITAL}]",
    ] {
        holds(&plan_of("2.0.0.yaml", fields), &["VITAL"]);
    }
}

#[test]
fn a_model_is_told_what_needs_attention_under_a_harmless_heading() {
    let fields =
        "changes: [{type: addition, summary: 'BREAKING: A'}]\nnotes: [{body: Exercise caution.}]";
    let site = Site::built(&[("content/2.0.0.yaml", fields)]);
    holds_in_order(
        &site.text("2.0.0/llm.txt"),
        &[
            "Needs attention",
            "Exercise caution",
            "## Additions",
            "Needs attention: it is tagged as breaking",
        ],
    );
    assert_eq!(site.changes("2.0.0"), ["addition BREAKING: A"]);
}

#[test]
fn no_sub_heading_lowers_a_section() {
    let notes = "## Breaking changes\n### Contributors\n- The list is paged.\n\
        ### Component versions\n- The endpoint moved.\n- Etcd: 3.5\n\
        ### New contributors\n- @ada made their first contribution\n- Ada Lovelace";
    let site = Site::built(&[("content/2.0.0.md", notes)]);
    assert_eq!(
        site.changes("2.0.0"),
        [
            "breaking_change The list is paged.",
            "breaking_change The endpoint moved."
        ]
    );
    assert_eq!(site.json("2.0.0")["component_versions"]["Etcd"], "3.5");
    holds(&site.page("2.0.0"), &["Ada Lovelace"]);
}

#[test]
fn numbered_steps_stay_in_their_text() {
    for notes in [
        "Do this in order:\n\n1. Stop it.\n2. Copy it.\n\nIf step 2 fails, start again.",
        "The store has a second layout. Please:\n\n1. Stop it.\n2. Copy it.\n\nIf step 2 fails, start again.",
        "## Breaking\nThe store moves.\n\n1. Stop it.\n2. Copy it.\n\nIf step 2 fails, start again.",
    ] {
        let site = Site::built(&[("content/2.0.0.md", notes)]);
        holds_in_order(
            &site.page("2.0.0"),
            &["<ol>", "Stop it", "</ol>", "If step 2"],
        );
        for text in [site.text("2.0.0/llm.txt"), plan_of("2.0.0.md", notes)] {
            holds_in_order(&text, &["1. Stop it.", "2. Copy it.", "If step 2"]);
        }
    }
}

#[test]
fn numbered_changes_are_changes() {
    for notes in [
        "1. Gas\n2. Coal",
        "## Added\nFor all kilns.\n\n1. Gas\n2. Coal",
        "Two features:\n\n1. Gas\n2. Coal",
    ] {
        assert_eq!(
            Site::built(&[("content/2.0.0.md", notes)])
                .changes("2.0.0")
                .len(),
            2,
            "{notes}"
        );
    }
}
