//! Slips that would cost text without a word. Each is read rightly, or reported at its line.

use crate::site::{Site, holds, lacks};

const ALL: [&str; 3] = ["1.0.0", "1.1.0", "1.2.0"];

/// Three releases. `slip` starts at line 2, and `later` ends the oldest.
fn history(name: &str, slip: &str, later: &str) -> Site {
    let middle = "## 1.1.0\n### Breaking\n- Vital";
    let text = format!("## 1.2.0\n{slip}\n{middle}\n## 1.0.0\n- First\n\n{later}\n");
    Site::new(&[(name, &text)])
}

#[track_caller]
fn is_whole(site: &Site, case: &str) {
    assert_eq!(site.ids("releases"), ALL, "{case}");
    assert_eq!(site.changes("1.1.0"), ["breaking_change Vital"], "{case}");
}

#[test]
fn a_sentence_that_starts_with_a_tag_shows_as_typed() {
    for (opener, later) in [
        ("<script>", ""),
        ("<STYLE>", ""),
        ("<pre>", "<pre>\ncode\n</pre>"),
        ("<textarea>", "Escape `</textarea>` too."),
        ("<?php", "Drop the last ?>"),
        ("<![CDATA[", ""),
        ("<!DOCTYPE", "> A quote"),
        ("<table>", ""),
    ] {
        let site = history("CHANGELOG.md", &format!("{opener} is kept.\n- Own"), later);
        site.run("build --strict").succeeds();
        is_whole(&site, opener);
        assert_eq!(site.changes("1.2.0"), ["other Own"], "{opener}");
        let shown = opener.replace('<', "&lt;").replace('>', "&gt;");
        holds(&site.page("1.2.0"), &[&format!("{shown} is kept.")]);
        holds(
            &site.text("1.2.0/llm.txt"),
            &[&format!("\\{opener} is kept.")],
        );
    }
}

#[test]
fn an_open_tag_in_a_field_takes_in_nothing_in_llm_txt() {
    let fields = "summary: <script> runs once\nhighlights: [Vital]";
    let site = Site::built(&[("content/1.0.0.yaml", fields)]);
    holds(&site.text("1.0.0/llm.txt"), &["\\<script> runs once"]);
}

#[test]
fn what_is_closed_or_ends_by_itself_hides_no_release() {
    for slip in [
        "<div align=\"center\">\nA logo",
        "<details><summary>More</summary>Text",
        "<img src=\"https://a.test/a.png\">\nA caption",
        "<PRE>\ncode\n</PRE>",
        "<pre>\n## 0.9.0\n- Sample\n</pre>",
        "<!--\n## 9.0.0 - 2030-01-01\n### Added\n- Template\n-->",
        "```markdown\nText\n## 0.9.0\n```",
        "Write it so:\n\n    ## 9.0.0\n",
        "- Run:\n  ```\nmake\n  ```",
        "- Run:\n  ```\n  make\n```",
        "- Run:\n  ```\n  make",
        "> ```\n> make",
        "```\n<<<<<<< HEAD\n=======\n>>>>>>> topic\n```",
    ] {
        let site = history("CHANGELOG.md", slip, "");
        site.run("build --strict").succeeds();
        is_whole(&site, slip);
    }
}

#[test]
fn indented_code_gets_no_escape() {
    let site = Site::of_changelog("## 1.0.0\nRun:\n\n    <?php\n    go();\n");
    lacks(&site.page("1.0.0"), &["\\&lt;"]);
}

#[test]
fn an_open_comment_or_fence_is_reported_and_ended() {
    for (slip, later) in [
        ("<!-- to do", ""),
        ("<!-- to do", "<!-- another -->"),
        ("<!-- to do", "Renamed a --> b"),
        ("```sh\nmake", ""),
        ("~~~\nmake", ""),
        ("```sh\nmake", "```sh\nmake\n```"),
        ("```\nmake", "```\nmake\n```"),
    ] {
        let site = history("CHANGELOG.md", slip, later);
        site.warns(&["is not closed", "CHANGELOG.md:2"]);
        is_whole(&site, slip);
    }
    history("CHANGELOG.md", "```\nmake", "```").warns(&["older release", "CHANGELOG.md:2"]);
}

#[test]
fn comments_that_name_versions_hide_no_release() {
    for code in [
        "# V1\nold()\n# V2\nnew()",
        "import a\n# V1\nold()\n# V2\nnew()",
        "import a\n# 1.0\nold()\n# 2.0\nnew()",
    ] {
        let sample = format!("```python\n{code}\n```\n\n");
        let site = Site::new(&[("CHANGELOG.md", &format!("## 2.0.0\n\n{sample}{sample}"))]);
        site.run("build --strict").succeeds();
        assert_eq!(site.ids("releases"), ["2.0.0"]);
    }
}

#[test]
fn what_is_open_in_mdx_is_reported_and_ended() {
    for (slip, later) in [
        ("{/* to do", ""),
        ("{/* to do", "{/* another */}"),
        ("<Warning>\nMind", ""),
        ("<Warning>\nMind", "<Warning>Too</Warning>"),
        ("<Note title=\"a\"", "> A quote\n\n</Note>"),
    ] {
        let site = history("content/all.mdx", slip, later);
        site.warns(&["is not closed", "all.mdx:2"]);
        is_whole(&site, slip);
    }
    let site = history("content/all.mdx", "\nimport { A,", "");
    site.warns(&["is not finished", "all.mdx:3"]);
    is_whole(&site, "import");
}

#[test]
fn mdx_comments_vanish_around_fences_and_after_a_lone_backtick() {
    for slip in [
        "A ` alone\n\n{/* HIDDEN */}",
        "{/* HIDDEN {a} **b**\n```\nHIDDEN\n```\n*/}",
    ] {
        let site = history("content/all.mdx", slip, "`code`");
        site.run("build --strict").succeeds();
        is_whole(&site, slip);
        lacks(&site.page("1.2.0"), &["HIDDEN"]);
    }
}

#[test]
fn yaml_keeps_its_words() {
    for (fields, summary) in [
        (
            "summary: !important is now respected",
            "!important is now respected",
        ),
        ("summary: ! negates", "! negates"),
        ("summary: !!str 1.10", "1.10"),
        ("name: &same Two words\nsummary: *same", "Two words"),
        ("summary: Two words  # a comment", "Two words"),
    ] {
        let site = Site::built(&[("content/1.0.0.yaml", fields)]);
        assert_eq!(site.json("1.0.0")["summary"], summary);
    }
}

#[test]
fn words_that_yaml_drops_are_reported() {
    for (fields, words) in [
        ("summary: &str is accepted", "`&str` as an anchor"),
        ("summary: !important", "`!important` as a tag"),
        ("summary: Allow the # sign", "as a comment"),
        ("summary: Join #general", "as a comment"),
        ("summary: #12 is fixed", "as a comment"),
        ("highlights:\n- #12 is fixed\n- B", "as a comment"),
        ("summary: &str !x is read", "`&str` as an anchor"),
        ("---\nskip: true", "invalid YAML"),
    ] {
        let site = Site::new(&[("content/1.0.0.yaml", &format!("name: A\n{fields}\n"))]);
        let run = site.run("check --strict");
        assert_eq!(run.code, Some(1), "{fields}");
        holds(&(run.stdout + &run.stderr), &[words, "1.0.0.yaml:"]);
    }
}

#[test]
fn front_matter_between_the_wrong_lines_is_read_and_reported() {
    for text in ["---\nskip = true\n---\n- A", "+++\nskip: true\n+++\n- A"] {
        let site = Site::new(&[("content/1.0.0.md", text)]);
        site.warns(&["this front matter is", "1.0.0.md:1"]);
        assert_eq!(site.json("1.0.0")["skip"], true);
    }
}

#[test]
fn a_merge_conflict_is_an_error_in_every_format() {
    for extension in ["md", "mdx", "txt", "yaml", "toml", "json"] {
        let name = format!("content/1.0.0.{extension}");
        let site = Site::new(&[(&name, "\n<<<<<<< HEAD\n- A\n=======\n- B\n>>>>>>> topic\n")]);
        site.run("build")
            .fails_with(&["merge conflict", &format!("{name}:2")]);
    }
}

#[test]
fn headings_and_bullets_are_read_however_they_are_typed() {
    for release in [
        "    ## 1.1.0\n### Breaking\n- Vital",
        "\n\t## 1.1.0\n### Breaking\n- Vital",
        "\n        ## 1.1.0\n        ### Breaking\n        - Vital",
        "\n    1.1.0\n    -----\n### Breaking\n- Vital",
        "\u{3000}## 1.1.0\n### Breaking\n- Vital",
        "## １．１．０\n### Breaking\n- Vital",
        "＃＃ １.１.０（２０２５－０２－０１）\n＃＃＃Breaking\n－ Vital",
        "##\u{3000}1.1.0\n###\u{2003}Breaking\n-\u{3000}Vital",
        "\u{feff}## 1.1.0\n### Breaking\n*\u{202f}Vital",
    ] {
        let site = Site::of_changelog(&format!("## 1.2.0\n- A\n{release}\n## 1.0.0\n- B"));
        is_whole(&site, release);
    }
    let site = history("CHANGELOG.md", "\n    make\n\n    ## 1.1.5\n", "");
    site.warns(&["indented as code", "CHANGELOG.md:5"]);
    history("CHANGELOG.md", "Fixes:\n\n    ## 1.1.5\n", "").warns(&["indented as code"]);
}
