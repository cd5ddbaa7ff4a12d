//! The addresses of a repository's issues, commits, files and people, as its forge shapes them.

use url::Url;

/// What stands between a repository's address and a number, a hash or a path.
#[derive(Debug)]
struct Shapes {
    issue: &'static str,
    /// Where `!12` means something of its own.
    merge_request: Option<&'static str>,
    commit: &'static str,
    file: &'static str,
    raw_file: &'static str,
    /// Whether a name on its host is a person's page.
    has_profiles: bool,
}

const GITHUB: Shapes = Shapes {
    issue: "issues",
    merge_request: None,
    commit: "commit",
    file: "blob/HEAD",
    raw_file: "raw/HEAD",
    has_profiles: true,
};

const GITLAB: Shapes = Shapes {
    issue: "-/issues",
    merge_request: Some("-/merge_requests"),
    commit: "-/commit",
    file: "-/blob/HEAD",
    raw_file: "-/raw/HEAD",
    has_profiles: true,
};

const GITEA: Shapes = Shapes {
    file: "src/branch/HEAD",
    raw_file: "raw/branch/HEAD",
    ..GITHUB
};

const BITBUCKET: Shapes = Shapes {
    commit: "commits",
    file: "src/HEAD",
    has_profiles: false,
    ..GITHUB
};

/// Each forge by a word in its host's name. Any other host is taken to be like GitHub.
const FORGES: [(&str, &Shapes); 5] = [
    ("gitlab", &GITLAB),
    ("codeberg", &GITEA),
    ("gitea", &GITEA),
    ("forgejo", &GITEA),
    ("bitbucket", &BITBUCKET),
];

#[derive(Clone, Debug)]
pub struct Repository {
    /// Without a slash or `.git` at its end.
    url: String,
    origin: String,
    shapes: &'static Shapes,
}

impl Repository {
    pub fn new(url: &Url) -> Self {
        let host = url.host_str().unwrap_or_default();
        let is_named = |name| host.split(['.', '-']).any(|word| word == name);
        let forge = FORGES.into_iter().find(|(name, _)| is_named(*name));
        let address = url.as_str().trim_end_matches('/').trim_end_matches(".git");
        Self {
            url: address.to_owned(),
            origin: url.origin().ascii_serialization(),
            shapes: forge.map_or(&GITHUB, |(_, shapes)| shapes),
        }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// The repository `owner/name` on the same forge.
    pub fn neighbour(&self, path: &str) -> Self {
        Self {
            url: format!("{}/{path}", self.origin),
            ..self.clone()
        }
    }

    pub fn issue(&self, number: &str) -> String {
        self.below(self.shapes.issue, number)
    }

    pub fn merge_request(&self, number: &str) -> Option<String> {
        Some(self.below(self.shapes.merge_request?, number))
    }

    pub fn commit(&self, hash: &str) -> String {
        self.below(self.shapes.commit, hash)
    }

    /// The page of a file on the default branch, or with `raw` its bytes. `path` is encoded.
    pub fn file(&self, path: &str, raw: bool) -> String {
        let Shapes { file, raw_file, .. } = self.shapes;
        self.below(if raw { raw_file } else { file }, path)
    }

    pub fn user(&self, name: &str) -> Option<String> {
        let url = || format!("{}/{name}", self.origin);
        self.shapes.has_profiles.then(url)
    }

    fn below(&self, view: &str, name: &str) -> String {
        [&self.url, "/", view, "/", name].concat()
    }
}
