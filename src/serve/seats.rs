//! A limit on how many of something there are at once.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

#[derive(Clone)]
pub struct Seats {
    state: Arc<Mutex<State>>,
    freed: Arc<Condvar>,
}

#[derive(Default)]
struct State {
    free: usize,
    waiting: usize,
    /// When the last wait ended.
    waited: Option<Instant>,
}

/// It is free again once it is dropped.
pub struct Seat(Seats);

impl Seats {
    pub fn new(free: usize) -> Self {
        let state = State {
            free,
            ..State::default()
        };
        Self {
            state: Arc::new(Mutex::new(state)),
            freed: Arc::default(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> Option<Seat> {
        let mut state = self.lock();
        state.free = state.free.checked_sub(1)?;
        Some(Seat(self.clone()))
    }

    pub fn wait_for_one(&self) -> Seat {
        let mut state = self.lock();
        if state.free == 0 {
            state.waiting += 1;
            let woken = self.freed.wait_while(state, |state| state.free == 0);
            state = woken.unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
            state.waited = Some(Instant::now());
        }
        state.free -= 1;
        Seat(self.clone())
    }

    /// Whether anyone waits for a seat, or did a moment ago.
    pub fn lacked_within(&self, moment: Duration) -> bool {
        let state = self.lock();
        state.waiting > 0 || state.waited.is_some_and(|it| it.elapsed() < moment)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.lock().free += 1;
        self.0.freed.notify_one();
    }
}
