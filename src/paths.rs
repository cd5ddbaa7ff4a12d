//! Operations on paths that touch no disk.

use std::path::{Component, Path, PathBuf};

const IMAGE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif"];

/// A film or a sound that browsers play.
pub fn is_recording(location: &Path) -> bool {
    let extension = location.extension().unwrap_or_default();
    ["mp4", "mov", "webm", "mp3", "ogg", "wav"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn is_image(location: &Path) -> bool {
    let Some(extension) = location.extension() else {
        return false;
    };
    IMAGE_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether what a user typed is a web address, and no path.
pub fn is_url(typed: &str) -> bool {
    let scheme = typed.trim_start().split_once("://");
    scheme.is_some_and(|(it, _)| matches!(it.to_lowercase().as_str(), "http" | "https"))
}

/// Where a path that a user typed leads from `folder`. Either kind of slash divides its parts.
pub fn resolve(folder: &Path, typed: &str) -> PathBuf {
    normalized(&folder.join(typed.replace('\\', "/")))
}

/// An absolute path without `.` and `..`.
pub fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(result.pop()),
            _ => result.push(part),
        }
    }
    result
}

/// A relative path with `/` between its parts, on any system.
pub fn with_slashes(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// The way from a folder to a location, with `/` between its parts. Both are absolute.
pub fn relative(location: &Path, folder: &Path) -> String {
    let mut above = folder.ancestors().enumerate();
    match above.find_map(|(ups, above)| Some((ups, location.strip_prefix(above).ok()?))) {
        Some((ups, rest)) => "../".repeat(ups) + &with_slashes(rest),
        None => location.display().to_string(),
    }
}
