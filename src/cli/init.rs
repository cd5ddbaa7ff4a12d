//! `milepost init`.

use std::path::Path;

use super::{Failed, console, new};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::disk;

const SETTINGS: &str = r##"# Every key is optional. `milepost schema site` describes them all.

# title = "Acme"                                # the product's name
# base_url = "https://acme.test/changelog"      # where public/ will be served
# repository = "https://github.com/acme/acme"   # links #123, commits and files
# accent = "#0b6e4f"
"##;

pub fn run(folder: &Path) -> Result<(), Failed> {
    let folder = folder.strip_prefix(".").unwrap_or(folder);
    let (config, content) = (folder.join(Config::FILE_NAME), folder.join(disk::CONTENT));
    if config.exists() {
        let problem = Diagnostic::error(format!(
            "{} exists, so this is a site already",
            config.display()
        ));
        return Err(problem
            .hint("`milepost new ID` adds a release to it")
            .into());
    }
    let changelog =
        disk::find_changelog(&Path::new(".").join(folder)).filter(|_| !content.is_dir());
    let adopted = changelog
        .as_deref()
        .and_then(Path::file_name)
        .map(|name| name.to_string_lossy());
    let settings = adopted.as_ref().map_or(SETTINGS.to_owned(), |name| {
        format!("{SETTINGS}\ncontent = \"{name}\"\n")
    });
    disk::create(&config, &settings)?;
    let has_content = content
        .read_dir()
        .is_ok_and(|mut files| files.next().is_some());
    let outcome = match adopted {
        Some(name) => format!("Created {}, which reads {name}", config.display()),
        None if has_content => format!(
            "Created {}, which reads {}",
            config.display(),
            content.display()
        ),
        None => {
            let first = content.join("0.1.0.md");
            disk::create(&first, &new::markdown_skeleton(&new::date_field("0.1.0")))?;
            format!("Created {} and {}", config.display(), first.display())
        }
    };
    for name in ["templates", "static"]
        .into_iter()
        .filter(|name| folder.join(name).is_dir())
    {
        console::remark(&format!(
            "{name}/ now counts as part of the site. If it is your application's, move site.toml to a folder of its own."
        ));
    }
    console::result(&format!(
        "{outcome}\nPreview it with: {}",
        format!("milepost serve {}", folder.display()).trim_end()
    ))
}
