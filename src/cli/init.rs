//! `milepost init`.

use std::path::Path;

use super::{Failed, console, found_settings, new, reading};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Report};
use crate::disk;

const SETTINGS: &str = r##"# Every key is optional. `milepost schema site` describes them all.

# title = "Acme"                                # the product's name
# base_url = "https://acme.test/changelog"      # where public/ will be served
# repository = "https://github.com/acme/acme"   # links #123, commits and files
# accent = "#0b6e4f"
"##;

pub fn run(folder: &Path) -> Result<(), Failed> {
    let shown = folder.strip_prefix(".").unwrap_or(folder);
    let config = shown.join(Config::FILE_NAME);
    if config.exists() {
        let message = format!("{} exists, so this is a site already", config.display());
        let hint = "`milepost new ID` adds a release to it";
        return Err(Diagnostic::error(message).hint(hint).into());
    }
    // A folder that is not there yet has nothing to find.
    let (inputs, _) = disk::read(folder, &mut Report::new());
    let inputs = inputs.filter(|inputs| !inputs.sources.is_empty());
    let content = shown.join(disk::CONTENT);
    let has_content = content
        .read_dir()
        .is_ok_and(|mut files| files.next().is_some());
    let outcome = match inputs.filter(|it| it.was_searched && !it.documents.is_empty()) {
        Some(found) => {
            disk::create(
                &config,
                &format!("{SETTINGS}\n{}", found_settings::write(&found)),
            )?;
            let read = reading::summary(&found.sources).unwrap_or_default();
            format!(
                "{read}\nCreated {}, which names what was found",
                config.display()
            )
        }
        None if has_content => {
            disk::create(&config, SETTINGS)?;
            format!(
                "Created {}, which reads {}",
                config.display(),
                content.display()
            )
        }
        None => {
            let first = content.join("0.1.0.md");
            disk::create(&config, SETTINGS)?;
            disk::create(&first, &new::markdown_skeleton(&new::date_field("0.1.0")))?;
            format!("Created {} and {}", config.display(), first.display())
        }
    };
    for name in ["templates", "static"] {
        if shown.join(name).is_dir() {
            console::remark(&format!(
                "{name}/ now counts as part of the site. \
                If it is your application's, move site.toml to a folder of its own."
            ));
        }
    }
    let command = format!("milepost serve {}", shown.display());
    console::result(&format!(
        "{}\nPreview it with: {}",
        outcome.trim_start(),
        command.trim_end()
    ))
}
