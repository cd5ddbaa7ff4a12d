//! What the watcher and the server share: the last good site, and the errors since.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Severity};
use crate::pipeline::Built;
use crate::render::Site;

pub struct Preview {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Clone, Default)]
pub struct State {
    pub good: Option<Arc<Good>>,
    pub status: Status,
}

/// What an open page compares itself with.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Status {
    /// It changes with each good site, and differs after a restart.
    pub version: u64,
    pub errors: String,
}

pub struct Good {
    built: Built,
    by_path: HashMap<String, usize>,
}

impl Good {
    pub fn site(&self) -> &Site {
        &self.built.site
    }

    /// The site's own spelling of a file's path, if it has that file.
    pub fn has(&self, file: &str) -> Option<&str> {
        self.by_path
            .get_key_value(file)
            .map(|(path, _)| path.as_str())
    }

    pub fn render(&self, file: &str) -> Option<Result<Vec<u8>, Diagnostic>> {
        Some(
            self.built
                .site
                .render(&self.built.outputs[*self.by_path.get(file)?]),
        )
    }
}

impl Preview {
    pub fn new() -> Self {
        let version = SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| time.as_millis() as u64 * 1000);
        Self {
            state: Mutex::new(State {
                good: None,
                status: Status {
                    version,
                    errors: String::new(),
                },
            }),
            changed: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn state(&self) -> State {
        self.lock().clone()
    }

    pub fn publish(&self, built: Option<Built>, report: &[Diagnostic]) {
        let errors: Vec<String> = report
            .iter()
            .filter(|problem| problem.severity == Severity::Error)
            .map(Diagnostic::plain)
            .collect();
        let good = built.map(|built| {
            let by_path = built
                .outputs
                .iter()
                .enumerate()
                .map(|(index, output)| (output.path.clone(), index))
                .collect();
            Arc::new(Good { built, by_path })
        });
        let mut state = self.lock();
        state.status = Status {
            version: state.status.version + u64::from(good.is_some()),
            errors: errors.join("\n\n"),
        };
        let replaced = good.and_then(|good| state.good.replace(good));
        drop(state);
        self.changed.notify_all();
        // Freeing a large site takes a moment that no request should wait for.
        drop(replaced);
    }

    /// The status once it differs from `known`, or after `patience`.
    pub fn next_status(&self, known: &Status, patience: Duration) -> Status {
        let waited = self
            .changed
            .wait_timeout_while(self.lock(), patience, |state| state.status == *known);
        waited
            .unwrap_or_else(PoisonError::into_inner)
            .0
            .status
            .clone()
    }
}
