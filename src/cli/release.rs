//! `milepost release`.

use std::path::Path;

use super::{Failed, args, console, opening};
use crate::cut::{self, Cut};
use crate::diagnostic::{Diagnostic, Report, has_errors};
use crate::disk::rewrite;
use crate::inputs::Inputs;
use crate::paths;

pub fn run(arguments: &args::Release) -> Result<(), Failed> {
    let inputs = local_inputs(&arguments.source)?;
    let request = cut::Request {
        id: &arguments.id,
        date: arguments.date,
        today: jiff::ZonedDateTime::now().date(),
    };
    let cut = opening::with_progress(|| cut::prepare(inputs, &request)).map_err(|report| {
        console::problems(&report);
        Failed
    })?;
    if let Some(newer) = &cut.overtaken_by {
        let problem = Diagnostic::warning(format!("`{}` is older than `{newer}`", cut.id));
        console::problems(&[problem.hint("that is right only for a fix to an older series")]);
    }
    if arguments.dry_run {
        rewrite::check(&cut)?;
        console::remark(&format!("This would release {}:", cut.id));
        return console::result(&difference(&cut));
    }
    rewrite::apply(&cut)?;
    let file = shown(&cut.location());
    console::result(&format!("Released {} in {file}", cut.id))
}

fn local_inputs(source: &Path) -> Result<Inputs, Failed> {
    if source.to_str().is_some_and(paths::is_url) {
        let problem = Diagnostic::error("`release` edits files, so its source cannot be a URL");
        return Err(problem.hint("run it in a clone of the repository").into());
    }
    let mut report = Report::new();
    let inputs = opening::inputs(source, &mut report).0;
    inputs.filter(|_| !has_errors(&report)).ok_or_else(|| {
        console::problems(&report);
        Failed
    })
}

fn difference(cut: &Cut) -> String {
    let mut out = String::new();
    if let Some(moved) = &cut.moved {
        let (from, to) = (shown(&moved.from), shown(&moved.to));
        out = format!("rename from {from}\nrename to {to}\n");
    }
    let (old, new) = (&cut.document.file.text, &cut.text());
    let lines = similar::TextDiff::from_lines(old, new);
    let (from, to) = (shown(&cut.document.location), shown(&cut.location()));
    out + &lines.unified_diff().header(&from, &to).to_string()
}

fn shown(location: &Path) -> String {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    paths::relative(location, &here)
}
