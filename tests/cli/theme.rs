//! A site's own templates and static files.

use crate::site::{Site, files_in, holds, lacks};

const RELEASE: (&str, &str) = ("content/1.0.0.yaml", "extra: {tier: gold}");

#[test]
fn a_template_extends_the_one_that_it_replaces() {
    let base = "{% extends \"theme/base.html\" %}{% block footer %}Own {{ site.extra.team }}{% endblock %}";
    let release =
        "{% extends \"theme/release.html\" %}{% block head %}<meta name=\"{{ release.extra.tier }}\">{% endblock %}";
    let site = Site::built(&[
        RELEASE,
        ("site.toml", "extra.team = '<Ops>'"),
        ("templates/base.html", base),
        ("templates/release.html", release),
    ]);
    holds(&site.page("1.0.0"), &["Own &lt;Ops&gt;", "<meta name=\"gold\">", "<h1>1.0.0</h1>"]);
    lacks(&site.text("index.html"), &["Made with milepost"]);
}

#[test]
fn the_short_cut_for_one_line_changes_writes_what_the_template_does() {
    let notes = "## Unreleased\n- **new & old:** Soon\n## 1.0.0\n### Fixed\n- **a'b, C:** \"One\" <b\n- [SECURITY] Two\n- feat!: Three";
    let own_id = ("content/2.0.0.yaml", "changes: [{id: '<\"é', type: other, summary: A}]");
    let site = Site::built(&[("content/CHANGELOG.md", notes), own_id]);
    let built_in = site.outputs();
    site.write("templates/change.html", "{% include \"theme/change.html\" %}");
    site.run("build").succeeds();
    assert!(site.outputs() == built_in);
    site.write("templates/change.html", "<li>Own {{ change.summary }}</li>");
    site.run("build").succeeds();
    holds(&site.page("2.0.0"), &["<li>Own A</li>"]);
}

/// Variables are kept for good, so a change to the snapshot must only add.
#[test]
fn every_variable_is_documented() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let site = Site::new(&[]);
    for (name, bytes) in files_in(&root.join("content")) {
        site.write(&format!("content/{}", name.display()), bytes);
    }
    let dump = "<dump>{{ __tera_context | safe }}{{ site | safe }}</dump>";
    for name in files_in(&root.join("templates"))
        .keys()
        .filter(|name| !name.ends_with("parts.html") && !name.ends_with("base.html"))
    {
        site.write(&format!("templates/{}", name.display()), dump);
    }
    site.run("build").succeeds();
    let pages = site.outputs().into_values().filter(|bytes| bytes.starts_with(b"<dump>"));
    let dumps = String::from_utf8(pages.flatten().collect()).unwrap();
    let key = regex::Regex::new(r#""([a-z_]+)\\?": "#).unwrap();
    let names: std::collections::BTreeSet<&str> = key.captures_iter(&dumps).map(|it| it.extract::<1>().1[0]).collect();
    let manual = std::fs::read_to_string(root.join("docs/theming.md")).unwrap();
    for name in &names {
        assert!(manual.contains(&format!("`{name}`")) || manual.contains(&format!(".{name}`")), "{name}");
    }
    insta::assert_snapshot!(Vec::from_iter(names).join("\n"));
}

#[test]
fn static_files_replace_and_join_the_built_in_ones() {
    let site = Site::built(&[RELEASE, ("static/assets/site.css", "own"), ("static/.well-known/a", "b")]);
    assert_eq!([site.text("assets/site.css"), site.text(".well-known/a")], ["own", "b"]);
    assert!(site.has("assets/site.js"));
}

#[test]
fn the_look_is_set_in_site_toml() {
    let config = "base_url = '/log'\naccent = '#0b6e4f'\nlogo = 'logo.svg'\nlanguage = 'de'\n\
                  links = [{title = 'Docs', url = '/docs'}]";
    let site = Site::built(&[RELEASE, ("site.toml", config), ("static/logo.svg", "<svg/>")]);
    holds(
        &site.text("index.html"),
        &["lang=\"de\"", "--accent: #0b6e4f", "src=\"/log/logo.svg\"", "href=\"/docs\">Docs"],
    );
}

#[test]
fn a_broken_template_is_named_once_and_changes_nothing() {
    for template in ["\n{% if %}", "\n{{ release.nonesuch }}"] {
        let site = Site::built(&[RELEASE, ("content/1.1.0.md", "- A")]);
        let before = site.outputs();
        site.write("templates/release.html", template);
        site.write("content/1.2.0.md", "- B");
        site.run("build").fails_with(&["broken template", "release.html:2", "1 error"]);
        assert!(site.outputs() == before);
    }
}
