//! Work that stops when its budget is spent, and goes on from there.
//!
//! A plan is searches within loops within loops, so it is written as `async` functions and the compiler keeps its place.
//! Nothing waits or wakes: each slice polls it once.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

use crate::Budget;

/// What is left of the present slice.
#[derive(Clone, Default)]
pub(super) struct Meter(Arc<AtomicU64>);

impl Meter {
    /// Waits for a slice that has anything left, and charges it.
    pub fn spend(&self, work: usize) -> impl Future<Output = ()> {
        std::future::poll_fn(move |_| match self.0.load(Ordering::Relaxed) {
            0 => Poll::Pending,
            left => {
                self.0.store(left.saturating_sub(work as u64), Ordering::Relaxed);
                Poll::Ready(())
            }
        })
    }
}

pub(super) struct Sliced<T> {
    meter: Meter,
    work: Pin<Box<dyn Future<Output = T> + Send + Sync>>,
}

impl<T> Sliced<T> {
    pub fn new<F: Future<Output = T> + Send + Sync + 'static>(work: impl FnOnce(Meter) -> F) -> Self {
        let meter = Meter::default();
        Self { work: Box::pin(work(meter.clone())), meter }
    }

    /// Once it has given its result, it may not be advanced again.
    pub fn advance(&mut self, budget: &mut Budget) -> Option<T> {
        self.meter.0.store(budget.left(), Ordering::Relaxed);
        let poll = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        *budget = Budget::new(self.meter.0.load(Ordering::Relaxed));
        if let Poll::Ready(result) = poll { Some(result) } else { None }
    }
}
