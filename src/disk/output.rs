//! Writes a site into its folder. New and changed files wait in a staging folder until all are
//! made, so a build that fails changes nothing.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::layout::Footprint;
use super::lock::Lock;
use super::{failure, file_list, obstacles};
use crate::diagnostic::{Diagnostic, Report};

pub struct OutputFolder {
    folder: PathBuf,
    staging: PathBuf,
    /// What earlier builds wrote, and what this one will.
    before: BTreeSet<String>,
    after: BTreeSet<String>,
    _lock: Lock,
}

impl OutputFolder {
    /// Checks that `files` can be written without harm.
    pub fn open(
        folder: &Path,
        files: impl Iterator<Item = String>,
        footprint: &Footprint,
        force: bool,
    ) -> Result<Self, Report> {
        if let Some(problem) = obstacles::overlaps_inputs(folder, footprint) {
            return Err(vec![problem]);
        }
        let failed = |error| vec![failure("write to", folder, &error)];
        let lock = Lock::acquire(folder).map_err(failed)?;
        let before = file_list::read(folder, force).map_err(|problem| vec![problem])?;
        let output = Self {
            folder: folder.to_owned(),
            staging: folder.join(".milepost-staging"),
            before,
            after: files.collect(),
            _lock: lock,
        };

        // In a fresh folder this spares a look at each path.
        let present = fs::read_dir(folder).map_err(failed)?.flatten();
        let present: HashSet<String> =
            present.map(|entry| entry.file_name().to_string_lossy().to_lowercase()).collect();
        let contested = output
            .after
            .iter()
            .filter(|file| present.contains(&file.split('/').next().unwrap_or_default().to_lowercase()));
        let problems = obstacles::in_the_way(folder, contested, &output.before, force);
        if !problems.is_empty() {
            return Err(problems);
        }
        output.clear_staging().and_then(|()| fs::create_dir_all(output.staged_site())).map_err(failed)?;
        Ok(output)
    }

    fn staged_site(&self) -> PathBuf {
        self.staging.join("site")
    }

    fn clear_staging(&self) -> io::Result<()> {
        ignore_missing(fs::remove_dir_all(&self.staging))
    }

    /// A file that is unchanged is left as it is, with its time.
    pub fn stage(&self, file: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let target = self.folder.join(file);
        let has_same_size =
            || target.symlink_metadata().is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64);
        if self.before.contains(file) && has_same_size() && fs::read(&target).is_ok_and(|current| current == bytes) {
            return Ok(());
        }
        let staged = self.staged_site().join(file);
        let written = fs::write(&staged, bytes).or_else(|error| match staged.parent() {
            Some(parent) if error.kind() == ErrorKind::NotFound => {
                fs::create_dir_all(parent).and_then(|()| fs::write(&staged, bytes))
            }
            _ => Err(error),
        });
        written.map_err(|error| failure("write", &target, &error))
    }

    /// Moves the staged files into place, and removes those that are stale.
    pub fn commit(self) -> Result<(), Diagnostic> {
        let list = self.folder.join(file_list::NAME);
        let (both, last) = (self.staging.join("both"), self.staging.join("last"));
        let on_list = |result: io::Result<()>| result.map_err(|error| failure("write", &list, &error));
        let list_changes = self.before != self.after;
        if list_changes {
            // While files move, the list names the old and the new, so a killed build strands none.
            on_list(fs::write(&last, file_list::encode(self.after.iter())))?;
            on_list(fs::write(&both, file_list::encode(self.before.union(&self.after))))?;
            on_list(fs::rename(&both, &list))?;
        }
        for file in self.before.difference(&self.after).filter(|file| !obstacles::is_outside(&self.folder, file)) {
            self.remove(file).map_err(|error| failure("remove", &self.folder.join(file), &error))?;
        }
        move_into(&self.staged_site(), &self.folder)?;
        if list_changes { on_list(fs::rename(&last, &list)) } else { Ok(()) }
    }

    /// Removes a file, and the folders that it leaves empty.
    fn remove(&self, file: &str) -> io::Result<()> {
        let path = self.folder.join(file);
        if path.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
            ignore_missing(fs::remove_file(&path))?;
        }
        let mut parents = file.rmatch_indices('/').map(|(end, _)| self.folder.join(&file[..end]));
        parents.all(|parent| ignore_missing(fs::remove_dir(parent)).is_ok());
        Ok(())
    }
}

impl Drop for OutputFolder {
    fn drop(&mut self) {
        // If this fails, the next build clears it.
        let _ = self.clear_staging();
    }
}

/// A folder that is new moves in one step.
fn move_into(source: &Path, target: &Path) -> Result<(), Diagnostic> {
    let entries = fs::read_dir(source).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    for entry in entries.map_err(|error| failure("read", source, &error))? {
        let destination = target.join(entry.file_name());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && destination.is_dir() {
            move_into(&entry.path(), &destination)?;
        } else {
            fs::rename(entry.path(), &destination).map_err(|error| failure("write", &destination, &error))?;
        }
    }
    Ok(())
}

fn ignore_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
