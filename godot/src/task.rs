//! Work off the main thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;

use wendway::{Error, Result};

/// What a task and its owner tell each other.
#[derive(Default)]
pub struct Line {
    progress: AtomicU32,
    is_unwanted: AtomicBool,
}

impl Line {
    /// Gives an error once nobody waits for the answer.
    pub fn report(&self, progress: f32) -> Result<()> {
        self.progress.store(progress.to_bits(), Ordering::Relaxed);
        if self.is_unwanted.load(Ordering::Relaxed) { Err(Error::OwnerDestroyed) } else { Ok(()) }
    }
}

/// Dropping it waits for the thread, which must not outlive the extension.
pub struct Task<T> {
    line: Arc<Line>,
    thread: Option<JoinHandle<Result<T>>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce(&Line) -> Result<T> + Send + 'static) -> Result<Self> {
        let line = Arc::new(Line::default());
        let far_end = line.clone();
        let thread = std::thread::Builder::new().name("wendway".into()).spawn(move || work(&far_end));
        let thread = thread.map_err(|cause| Error::Limit(format!("the system refused a thread: {cause}")))?;
        Ok(Self { line, thread: Some(thread) })
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.line.progress.load(Ordering::Relaxed))
    }

    pub fn is_done(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Whether it is running, and has reported no progress yet.
    pub fn is_starting(&self) -> bool {
        self.progress() == 0.0 && !self.is_done()
    }

    pub fn wait(mut self) -> Result<T> {
        self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or(Err(Error::Poisoned))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.line.is_unwanted.store(true, Ordering::Relaxed);
        drop(self.thread.take().map(JoinHandle::join));
    }
}
