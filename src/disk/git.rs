//! What the user's `git` knows of the notes. Without it, or outside a checkout, that is nothing.

use std::path::Path;
use std::process::{Command, Stdio};

use jiff::civil::Date;
use url::Url;

use crate::text::pattern;

#[derive(Clone, Default)]
pub struct Checkout {
    /// The web address of `origin`.
    pub repository: Option<String>,
    pub tags: Vec<(String, Date)>,
    /// Whether it is the checkout that holds the notes, and not one that they happen to lie in.
    pub tracks_notes: bool,
}

impl Checkout {
    pub fn of(folder: &Path) -> Self {
        let origin = git(folder, &["config", "--get", "remote.origin.url"]);
        let format = "--format=%(creatordate:short) %(refname:strip=2)";
        let tags = git(folder, &["for-each-ref", format, "refs/tags"]).unwrap_or_default();
        let tags = tags.lines().filter_map(|line| {
            let (day, name) = line.split_once(' ')?;
            Some((name.to_owned(), day.parse().ok()?))
        });
        Self {
            repository: origin.as_deref().and_then(web_address),
            tags: tags.collect(),
            tracks_notes: false,
        }
    }

    /// `roots` are the files and folders of the notes.
    pub fn confirm(&mut self, folder: &Path, roots: &[&Path]) {
        const ASKED: usize = 20;
        if self.tracks_notes || (self.repository.is_none() && self.tags.is_empty()) {
            return;
        }
        let mut arguments = vec!["ls-files", "--"];
        arguments.extend(roots.iter().filter_map(|root| root.to_str()).take(ASKED));
        self.tracks_notes = git(folder, &arguments).is_some_and(|files| !files.is_empty());
    }
}

fn git(folder: &Path, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    // A checkout's own settings could name a program for git to run.
    command.args(["-c", "core.fsmonitor=false", "--literal-pathspecs"]);
    command.args(arguments).current_dir(folder);
    let output = command.stdin(Stdio::null()).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout).trim().to_owned();
    output.status.success().then_some(text)
}

/// Only the host and the path of a remote are kept, so that no credential is published.
fn web_address(remote: &str) -> Option<String> {
    let as_for_scp = pattern!("^(?:[^@/]+@)?([^:/]+):/?([^/].*)$");
    let url = Url::parse(&as_for_scp.replace(remote, "ssh://$1/$2")).ok()?;
    let host = url.host_str()?;
    let site = match url.scheme() {
        "http" | "https" => url.origin().ascii_serialization(),
        // A host without a dot is an alias in the user's own settings.
        _ if host.contains('.') => format!("https://{}", host.trim_start_matches("ssh.")),
        _ => return None,
    };
    Some(site + url.path().trim_end_matches('/').trim_end_matches(".git"))
}

#[test]
fn remotes_become_web_addresses() {
    for remote in [
        "git@code.test:acme/kiln.git",
        "ssh://git@code.test:2222/acme/kiln",
        "https://me:secret@code.test/acme/kiln.git?token=secret",
        "git://code.test/acme/kiln.git/",
    ] {
        assert_eq!(web_address(remote).unwrap(), "https://code.test/acme/kiln");
    }
    for remote in [
        "/srv/kiln.git",
        "../kiln",
        "file:///srv/kiln",
        "work:acme/kiln",
        "C:/kiln",
    ] {
        assert_eq!(web_address(remote), None, "{remote}");
    }
}
