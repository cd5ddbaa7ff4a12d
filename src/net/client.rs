//! One request: its redirects, its retries, its limits and its token.

use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::http::HeaderMap;
use ureq::tls::{RootCerts, TlsConfig};
use url::Url;

use super::refusal::{self, Failure, header, shown};
use crate::diagnostic::Diagnostic;
use crate::limits::DOCUMENT_MIB;
use crate::read::decode;
use crate::source::SourceFile;

const TRIES: u32 = 3;
const REDIRECTS: usize = 10;
/// How long a server may be silent.
const PATIENCE: Duration = Duration::from_secs(20);
/// For a whole answer, as a multiple of the patience.
const LONGEST_ANSWER: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(250);

/// A secret, with the start of every address that may be given it.
pub struct Token {
    pub prefix: String,
    pub secret: String,
}

pub struct Client {
    agent: Agent,
    token: Option<Token>,
}

pub struct Answer {
    /// Where it was found, after redirects.
    pub url: Url,
    pub headers: HeaderMap,
    pub file: Arc<SourceFile>,
}

impl Answer {
    pub fn json(&self) -> Result<serde_json::Value, Diagnostic> {
        self.parsed()
    }

    pub fn parsed<T: serde::de::DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        serde_json::from_str(&self.file.text).map_err(|error| {
            let name = &self.file.name;
            Diagnostic::error(format!("{name} is not the JSON that was expected: {error}"))
        })
    }
}

enum Reply {
    Answer(Answer),
    Moved(String),
}

impl Client {
    pub fn new(token: Option<Token>) -> Self {
        Self::with_patience(token, PATIENCE)
    }

    pub fn with_patience(token: Option<Token>, patience: Duration) -> Self {
        #[expect(
            deprecated,
            reason = "the post-quantum provider is a far larger C build"
        )]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(cryptography);
        let config = Agent::config_builder()
            .user_agent(concat!("milepost/", env!("CARGO_PKG_VERSION")))
            .accept("application/json, */*;q=0.5")
            .tls_config(tls.build())
            .http_status_as_error(false)
            // They are followed here, so that one rule says where the token goes.
            .max_redirects(0)
            .timeout_connect(Some(patience))
            .timeout_per_read(Some(patience))
            .timeout_global(Some(patience * LONGEST_ANSWER));
        Self {
            agent: config.build().into(),
            token,
        }
    }

    pub fn get(&self, url: &Url) -> Result<Answer, Diagnostic> {
        self.look_for(url).map_err(Failure::problem)
    }

    /// As [`Self::get`], for something that may well be missing.
    pub fn look_for(&self, first: &Url) -> Result<Answer, Failure> {
        let mut url = first.clone();
        for _ in 0..=REDIRECTS {
            match self.insist(&url)? {
                Reply::Answer(answer) => return Ok(answer),
                Reply::Moved(location) => url = onward(&url, &location)?,
            }
        }
        Err(refusal::because(first, "it redirects without end").into())
    }

    fn insist(&self, url: &Url) -> Result<Reply, Failure> {
        let mut tries = 1;
        loop {
            match self.ask(url) {
                Err(Failure::Passing(_, wait)) if tries < TRIES => {
                    std::thread::sleep(wait.max(FIRST_PAUSE * tries));
                    tries += 1;
                }
                outcome => return outcome,
            }
        }
    }

    fn ask(&self, url: &Url) -> Result<Reply, Failure> {
        let token = self.token.as_ref();
        let token = token.filter(|token| url.as_str().starts_with(&token.prefix));
        let mut request = self.agent.get(url.as_str());
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {}", token.secret));
        }
        let broken = |error| refusal::of_transport(url, &error);
        let (head, body) = request.call().map_err(broken)?.into_parts();
        let location = header(&head.headers, "location");
        if let Some(location) = location.filter(|_| head.status.is_redirection()) {
            return Ok(Reply::Moved(location.to_owned()));
        }
        if head.status != 200 {
            return Err(refusal::of_status(url, &head, token.is_some()));
        }
        let reader = body.into_with_config().limit(DOCUMENT_MIB << 20);
        let bytes = reader.read_to_vec().map_err(broken)?;
        Ok(Reply::Answer(Answer {
            file: decode(shown(url), &bytes)?,
            url: url.clone(),
            headers: head.headers,
        }))
    }
}

/// Where a redirect or a link leads. What began over HTTPS stays there.
pub fn onward(from: &Url, link: &str) -> Result<Url, Diagnostic> {
    let is_fit = |to: &Url| to.scheme() == "https" || to.scheme() == from.scheme();
    let to = from.join(link).ok().filter(is_fit);
    to.ok_or_else(|| refusal::because(from, "it leads on to an address that is not HTTPS"))
}
