//! Links and images.

use crate::fields::CONFIG;
use crate::site::{Site, holds, lacks};

fn with_change(text: &str) -> Site {
    Site::built(&[
        ("site.toml", CONFIG),
        ("content/1.0.0.md", "- A"),
        ("content/1.1.0.md", &format!("- {text}")),
        ("art/a b.png", "picture"),
        ("art/unused.png", "picture"),
    ])
}

#[test]
fn a_rooted_link_belongs_to_the_host() {
    let site = with_change("[docs](/docs/x) and `[code](/docs/y)`");
    holds(&site.page("1.1.0"), &["href=\"/docs/x\""]);
    holds(
        &site.text("1.1.0/llm.txt"),
        &["[docs](https://acme.test/docs/x) and `[code](/docs/y)`"],
    );
}

#[test]
fn a_relative_link_goes_to_its_page_or_else_to_the_repository() {
    let page = with_change("[old](1.0.0.md#top) [code](../src/a.rs)").page("1.1.0");
    holds(
        &page,
        &[
            "href=\"/log/1.0.0/#top\"",
            "href=\"https://code.test/acme/acme/blob/HEAD/src/a.rs\"",
        ],
    );
}

#[test]
fn a_link_to_a_heading_of_the_same_file_leads_to_that_release() {
    let site = Site::of_changelog(
        "## 1.1.0\n- [A](#110) undoes [this](#100---2025-01-01)\n## 1.0.0 - 2025-01-01\n- A",
    );
    assert_eq!(
        site.changes("1.1.0"),
        ["other [A](/1.1.0/) undoes [this](/1.0.0/)"]
    );
}

#[test]
fn links_that_lead_nowhere_warn_once_for_each_document() {
    let site = Site::new(&[(
        "CHANGELOG.md",
        "## 1.1.0\n- [a](a.md)\n## 1.0.0\n- [b](b.md)",
    )]);
    assert_eq!(site.warns(&["like 1 other"]).matches("warning").count(), 1);
    holds(&site.page("1.0.0"), &["href=\"b.md\""]);
}

#[test]
fn only_images_in_use_are_published_beside_their_page() {
    let site = with_change("![Chart](../art/a%20b.png)");
    assert_eq!(site.text("1.1.0/a-b.png"), "picture");
    holds(&site.page("1.1.0"), &["src=\"/log/1.1.0/a-b.png\""]);
    assert_eq!(
        site.outputs()
            .values()
            .filter(|bytes| *bytes == b"picture")
            .count(),
        1
    );
}

#[test]
fn an_image_outside_the_site_is_not_published() {
    let site = Site::new(&[
        ("private.png", "secret"),
        ("site/content/1.0.0.md", "- ![](../../private.png)"),
    ]);
    site.run("build site --out public").succeeds();
    assert!(site.outputs().values().all(|bytes| bytes != b"secret"));
}

#[test]
fn issue_numbers_are_linked_outside_code() {
    let page = with_change("Closes #12, not `#13` or page/#14").page("1.1.0");
    holds(&page, &["href=\"https://code.test/acme/acme/issues/12\""]);
    lacks(&page, &["issues/13", "issues/14"]);
}
