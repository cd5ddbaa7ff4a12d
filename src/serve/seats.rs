//! A limit on how many of something there are at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Clone)]
pub struct Seats {
    free: Arc<AtomicUsize>,
}

/// It is free again once it is dropped.
pub struct Seat(Seats);

impl Seats {
    pub fn new(count: usize) -> Self {
        Self {
            free: Arc::new(count.into()),
        }
    }

    pub fn take(&self) -> Option<Seat> {
        let one_less = |free: usize| free.checked_sub(1);
        self.free.fetch_update(Relaxed, Relaxed, one_less).ok()?;
        Some(Seat(self.clone()))
    }

    pub fn are_all_taken(&self) -> bool {
        self.free.load(Relaxed) == 0
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.free.fetch_add(1, Relaxed);
    }
}
