//! `milepost notes`, and the advice on numbers and dates.

use crate::mock::Mock;
use crate::site::{Site, holds, lacks};

const HISTORY: &str = "## Unreleased\n- Fan\n\n## 1.1.0 - 2025-02-01\n\nA calm one.\n\n\
    ### Papercuts\n\n* [BUGFIX] **door:** It [closes][how].\n* Removed the `hatch` option.\n\n\
    ### Unused\n\n### Upgrade notes\n\nSweep.\n\n## 1.0.0\n- Wood\n\n[how]: docs/door.md\n";

#[test]
fn notes_are_the_authors_words_with_links_resolved() {
    let settings = "repository = 'https://github.com/acme/kiln'";
    let site = Site::new(&[("CHANGELOG.md", HISTORY), ("site.toml", settings)]);
    assert_eq!(
        site.run("notes").succeeds().stdout,
        "A calm one.\n\n## Papercuts\n\n\
        - [BUGFIX] **door:** It [closes](https://github.com/acme/kiln/blob/HEAD/docs/door.md).\n\
        - Removed the `hatch` option.\n\n## Upgrade notes\n\nSweep.\n"
    );
    assert_eq!(site.run("notes unreleased").succeeds().stdout, "- Fan\n");
    assert_eq!(site.run("notes v1.0.0").succeeds().stdout, "- Wood\n");
    assert_eq!(site.run("notes --format json").json()["date"], "2025-02-01");
    site.run("notes 3.0.0").fails_with(&["not a release"]);
}

#[test]
fn the_newest_may_be_a_prerelease_but_is_not_withdrawn() {
    let site = Site::of_releases(&["2.0.0-rc.2 [YANKED]\n- C", "2.0.0-rc.1\n- B", "1.0.0\n- A"]);
    assert_eq!(site.run("notes").succeeds().stdout, "- B\n");
    assert_eq!(site.run("notes latest").succeeds().stdout, "- A\n");
}

#[test]
fn fields_become_markdown() {
    let log = "summary: Calm\nrequires: 1.0.0\nupgrade_notes: Sweep.\nchanges:\n\
        - { type: removal, summary: The hatch, action_items: [Use the door], effective: 2031-01-01 }";
    let site = Site::new(&[("content/1.0.0.md", "- A"), ("content/2.0.0.yaml", log)]);
    let wanted = "Calm\n\n## Removals\n\n- The hatch\n  - Use the door\n  - Effective: 2031-01-01\n\n\
        ## Upgrade notes\n\nSweep.\n";
    holds(
        &site.run("notes").succeeds().stdout,
        &["Be at 1.0.0", wanted],
    );
}

#[test]
fn notes_come_from_a_published_site() {
    let site = Site::new(&[("CHANGELOG.md", HISTORY)]);
    site.run("build --base-url /log").succeeds();
    let host = Mock::of_folder(site.path("public"));
    let run = site.run(&format!("notes 1.1.0 --source {}/log/", host.origin));
    holds(
        &run.succeeds().stdout,
        &["## Papercuts", "`hatch`", "Sweep."],
    );
}

#[test]
fn check_advises_on_a_breaking_patch_and_on_dates_that_run_backwards() {
    let breaking = "\n### Breaking\n- Use the door";
    let site = Site::of_releases(&[
        &format!("1.1.1 - 2025-01-05{breaking}"),
        &format!("1.1.0 - 2025-02-01{breaking}"),
        "1.0.1 - 2025-03-01\n- Wood",
        &format!("0.0.2 - 2024-01-01{breaking}"),
    ]);
    let advice = site.run("check --strict").succeeds().stderr;
    let backwards = "`1.1.1` is dated 2025-01-05, which is before `1.1.0` on 2025-02-01";
    holds(&advice, &["`1.1.1` is a patch release", backwards]);
    lacks(&advice, &["`1.1.0` is", "`0.0.2`", "`1.0.1`"]);
}
