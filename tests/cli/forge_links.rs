//! Links into the repository, in the shapes of its forge.

use crate::site::{Site, holds, lacks};

const CHANGE: &str = "Ends #1, !2 and c/d#3 (1f2e3d4) by @ann: [file](a.rs) ![shot](b.png)";

fn on(repository: &str) -> Site {
    Site::built(&[
        ("site.toml", &format!("repository = \"{repository}\"")),
        ("CHANGELOG.md", &format!("## 1.0.0\n- {CHANGE}")),
    ])
}

#[test]
fn each_forge_gets_its_own_shapes() {
    let github = "a/b/issues/1 c/d/issues/3 a/b/commit/1f2e3d4 ann \
        a/b/blob/HEAD/a.rs a/b/raw/HEAD/b.png";
    let gitlab = "a/b/-/issues/1 a/b/-/merge_requests/2 c/d/-/issues/3 a/b/-/commit/1f2e3d4 ann \
        a/b/-/blob/HEAD/a.rs a/b/-/raw/HEAD/b.png";
    let gitea = "a/b/issues/1 c/d/issues/3 a/b/commit/1f2e3d4 ann \
        a/b/src/branch/HEAD/a.rs a/b/raw/branch/HEAD/b.png";
    let bitbucket = "a/b/issues/1 c/d/issues/3 a/b/commits/1f2e3d4 \
        a/b/src/HEAD/a.rs a/b/raw/HEAD/b.png";
    for (host, paths) in [
        ("github.com", github),
        ("code.test", github),
        ("gitlab.com", gitlab),
        ("gitlab.acme.test", gitlab),
        ("codeberg.org", gitea),
        ("bitbucket.org", bitbucket),
    ] {
        let page = on(&format!("https://{host}/a/b.git")).page("1.0.0");
        let start = format!("\"https://{host}/");
        let links = page.split(&start).skip(1);
        let links = links.filter_map(|rest| rest.split('"').next());
        let links: Vec<_> = links.filter(|path| *path != "a/b").collect();
        assert_eq!(links.join(" "), paths, "{host}");
    }
}

#[test]
fn json_keeps_mentions_as_typed_and_text_links_only_tickets() {
    let site = on("https://code.test/a/b");
    holds(
        &site.text("1.0.0.json"),
        &["Ends #1, !2 and c/d#3 (1f2e3d4) by @ann"],
    );
    let text = site.text("1.0.0/llm.txt");
    holds(&text, &["[c/d#3](https://code.test/c/d/issues/3)"]);
    lacks(&text, &["[@ann]", "[1f2e3d4]"]);
}
