//! Writes a site into its folder. New and changed files wait in a staging folder until all are
//! made, so a build that fails changes nothing. Where there is nothing to keep, files are written
//! in place, which is quicker, and a build that fails takes them away again.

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
    /// Files are being written in place, and the build has not finished.
    in_place: bool,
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
        let mut output = Self {
            folder: folder.to_owned(),
            staging: folder.join(".milepost-staging"),
            before,
            after: files.collect(),
            in_place: false,
            _lock: lock,
        };

        // In a fresh folder this spares a look at each path.
        let present = fs::read_dir(folder).map_err(failed)?.flatten();
        let present: HashSet<String> =
            present.map(|entry| entry.file_name().to_string_lossy().to_lowercase()).collect();
        let is_contested =
            |file: &&String| present.contains(&file.split('/').next().unwrap_or_default().to_lowercase());
        let contested: Vec<&String> = output.after.iter().filter(is_contested).collect();
        let problems = obstacles::in_the_way(folder, contested.iter().copied(), &output.before, force);
        if !problems.is_empty() {
            return Err(problems);
        }
        output.clear_staging().and_then(|()| fs::create_dir_all(output.staged_site())).map_err(failed)?;
        if contested.is_empty() && !present.contains(file_list::NAME) {
            output
                .replace_list("first", output.after.iter())
                .and_then(|publish| publish())
                .map_err(|problem| vec![problem])?;
            output.in_place = true;
        }
        Ok(output)
    }

    fn staged_site(&self) -> PathBuf {
        self.staging.join("site")
    }

    /// Writes a list of files aside, and returns the step that makes it the folder's list.
    fn replace_list<'a>(
        &self,
        name: &str,
        files: impl Iterator<Item = &'a String>,
    ) -> Result<impl FnOnce() -> Result<(), Diagnostic>, Diagnostic> {
        let (aside, list) = (self.staging.join(name), self.folder.join(file_list::NAME));
        fs::write(&aside, file_list::encode(files)).map_err(|error| failure("write", &list, &error))?;
        Ok(move || fs::rename(aside, &list).map_err(|error| failure("write", &list, &error)))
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
        let path = if self.in_place { target.clone() } else { self.staged_site().join(file) };
        let with_folder = || path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        // A page is usually the first file in its folder.
        let written = match file.ends_with("/index.html") {
            true => with_folder(),
            false => fs::write(&path, bytes)
                .or_else(|error| if error.kind() == ErrorKind::NotFound { with_folder() } else { Err(error) }),
        };
        written.map_err(|error| failure("write", &target, &error))
    }

    /// Moves the staged files into place, and removes those that are stale.
    pub fn commit(mut self) -> Result<(), Diagnostic> {
        if std::mem::take(&mut self.in_place) {
            return Ok(());
        }
        let last_list =
            (self.before != self.after).then(|| self.replace_list("last", self.after.iter())).transpose()?;
        if last_list.is_some() {
            // While files move, the list names the old and the new, so a killed build strands none.
            self.replace_list("both", self.before.union(&self.after))?()?;
        }
        for file in self.before.difference(&self.after).filter(|file| !obstacles::is_outside(&self.folder, file)) {
            self.remove(file).map_err(|error| failure("remove", &self.folder.join(file), &error))?;
        }
        move_into(&self.staged_site(), &self.folder)?;
        last_list.map_or(Ok(()), |publish| publish())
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
        // What cannot be removed now stays on the list, or in staging, for the next build.
        let _ = self.clear_staging();
        if self.in_place {
            let _ =
                self.after.iter().map(String::as_str).chain([file_list::NAME]).try_for_each(|file| self.remove(file));
        }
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
