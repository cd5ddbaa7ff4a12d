//! The preview: a site in memory that is swapped whole on each save.

mod http;
mod preview;
mod respond;
mod watch;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::preview::Preview;
use self::watch::Watch;
use crate::diagnostic::{Diagnostic, Report, has_errors};
use crate::disk;
use crate::find::Source;
use crate::inputs::Inputs;
use crate::model::Changelog;
use crate::pipeline::{self, Audience, Built};
use crate::read::Memo;
use crate::routes::Route;

pub struct Options<'a> {
    pub source: &'a Path,
    pub host: &'a str,
    /// `None` is the default port, or the next one that is free.
    pub port: Option<u16>,
    pub poll: bool,
}

pub enum News<'a> {
    Listening(&'a str),
    Read(&'a [Source]),
    /// Without a changelog, the last good site stays up.
    Loaded {
        changelog: Option<&'a Changelog>,
        report: &'a [Diagnostic],
        took: Duration,
    },
}

/// Runs until the process is stopped.
pub fn run(options: &Options<'_>, mut tell: impl FnMut(News<'_>)) -> Result<(), Diagnostic> {
    std::fs::metadata(options.source)
        .map_err(|error| disk::failure("read", options.source, &error))?;
    let server = http::Server::bind(options.host, options.port)?;
    let preview = Arc::new(Preview::new());
    let mut loader = Loader {
        source: options.source,
        origin: server.origin(),
        watch: Watch::new(options.poll),
        reader: disk::Reader::default(),
        memo: Memo::default(),
        preview: &preview,
    };
    let home = loader.load(&mut tell);
    server.start(preview.clone(), respond::respond);
    tell(News::Listening(&home));
    loop {
        loader.watch.wait();
        loader.load(&mut tell);
    }
}

struct Loader<'a> {
    source: &'a Path,
    origin: String,
    watch: Watch,
    reader: disk::Reader,
    memo: Memo,
    preview: &'a Preview,
}

impl Loader<'_> {
    /// Publishes the site or its errors, and returns the address of its home page.
    fn load(&mut self, tell: &mut impl FnMut(News<'_>)) -> String {
        let started = Instant::now();
        let (inputs, mut report) = self.read();
        if let Some(inputs) = &inputs {
            tell(News::Read(&inputs.sources));
        }
        let routes = inputs
            .as_ref()
            .map(|inputs| inputs.config.routes())
            .unwrap_or_default()
            .served_from(&self.origin);
        let home = routes.absolute(Route::Home);
        let has_templates = inputs
            .as_ref()
            .is_some_and(|inputs| !inputs.theme.templates.is_empty());
        let built = inputs.and_then(|inputs| {
            pipeline::prepare(
                inputs,
                routes,
                Audience::Author(&mut self.memo),
                &mut report,
            )
        });
        report.extend(
            built
                .iter()
                .filter(|_| has_templates)
                .flat_map(Built::try_templates),
        );
        let built = built.filter(|_| !has_errors(&report));
        tell(News::Loaded {
            changelog: built.as_ref().map(|built| &built.site.changelog),
            report: &report,
            took: started.elapsed(),
        });
        self.preview.publish(built, &report);
        home
    }

    /// What changed before it was watched raised no event, so after new watches all is read again.
    fn read(&mut self) -> (Option<Inputs>, Report) {
        let mut watch_problems = Report::new();
        loop {
            let mut report = Report::new();
            let (inputs, footprint) = self.reader.read(self.source, &mut report);
            if !self.watch.cover(&footprint, &mut watch_problems) {
                report.append(&mut watch_problems);
                return (inputs, report);
            }
        }
    }
}
