//! Replaces one of the user's own files, whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::failure;
use crate::cut::{Cut, Move, saved_with};
use crate::diagnostic::Diagnostic;
use crate::read::decode;

/// All that can be told without writing. Returns the file's new bytes.
pub fn check(cut: &Cut) -> Result<Vec<u8>, Diagnostic> {
    let (location, file) = (&cut.document.location, &cut.document.file);
    let failed = |error| failure("read", Path::new(&file.name), &error);
    let refused = |message: &str| Diagnostic::error(message).in_file(&file.name);
    let bytes = fs::read(location).map_err(failed)?;
    if decode(file.name.clone(), &bytes)?.text != file.text {
        return Err(refused("this file changed while it was read").hint("try again"));
    }
    let permissions = fs::metadata(location).map_err(failed)?.permissions();
    if permissions.readonly() {
        return Err(refused("this file is read-only").hint("make it writable"));
    }
    if let Some(Move { from, to, .. }) = &cut.moved {
        if to.symlink_metadata().is_ok() {
            let problem = Diagnostic::error(format!("{} is in the way", to.display()));
            return Err(problem.hint("move it elsewhere, or choose another id"));
        }
        if from.is_symlink() {
            let problem = refused("the upcoming entry is a symbolic link");
            return Err(problem.hint("run the command where its target lies"));
        }
    }
    Ok(saved_with(&bytes, &cut.edits))
}

pub fn apply(cut: &Cut) -> Result<(), Diagnostic> {
    let bytes = check(cut)?;
    let name = &cut.document.file.name;
    let failed = |error| failure("write", Path::new(name), &error);
    // A symbolic link stays one.
    let real = cut.document.location.canonicalize().map_err(failed)?;
    let beside = cut.moved.as_ref().map_or(&real, |it| &it.from);
    let staged = stage(&bytes, &real, beside).map_err(failed)?;

    let written = fs::read(staged.path()).map_err(failed)?;
    if decode(name.clone(), &written)?.text != cut.text() {
        let problem = Diagnostic::error("the new text did not read back as it was written");
        return Err(problem.in_file(name).hint("nothing was changed"));
    }
    match &cut.moved {
        Some(moved) => move_and_replace(moved, staged, &cut.location()),
        None => staged.persist(real).map(drop).map_err(|it| it.error),
    }
    .map_err(failed)
}

/// A hidden file in the folder of `beside`, with the permissions of `original`.
fn stage(bytes: &[u8], original: &Path, beside: &Path) -> io::Result<NamedTempFile> {
    let metadata = fs::metadata(original)?;
    let mut staged = NamedTempFile::new_in(beside.parent().unwrap_or(beside))?;
    staged.write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and a container's root should.
        let _ = fchown(staged.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    }
    staged.as_file().set_permissions(metadata.permissions())?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

fn move_and_replace(moved: &Move, staged: NamedTempFile, location: &Path) -> io::Result<()> {
    fs::create_dir_all(moved.to.parent().unwrap_or(&moved.to))?;
    fs::rename(&moved.from, &moved.to)?;
    if let Err(failed) = staged.persist(location) {
        fs::rename(&moved.to, &moved.from)?;
        return Err(failed.error);
    }
    Ok(())
}
