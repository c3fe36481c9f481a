//! Work off the main thread or, on the web, a slice in each frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;

use wendway::{Error, Result, Workers};

/// A browser may start a thread only after the main one has yielded, so waiting for one there could take for ever.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// None on the web, where a step that waited for a thread could hang the page.
pub fn workers(thread_count: u32) -> Result<Workers> {
    if thread_count == 0 || !HAS_THREADS { Ok(Workers::default()) } else { Workers::new(thread_count) }
}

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

type Slice<T> = Box<dyn FnMut(&Line) -> Option<Result<T>> + Send>;

enum State<T> {
    OnAThread(JoinHandle<Result<T>>),
    InSlices(Slice<T>),
    Done(Result<T>),
}

/// Dropping it waits for the thread, which must not outlive the extension.
pub struct Task<T> {
    line: Arc<Line>,
    state: Option<State<T>>,
}

impl<T: Send + 'static> Task<T> {
    /// For work that cannot stop half way.
    pub fn start(work: impl FnOnce(&Line) -> Result<T> + Send + 'static) -> Result<Self> {
        let mut work = Some(work);
        Self::start_in_slices(move |line| work.take().map(|work| work(line)))
    }

    /// `slice` is called until it gives an outcome.
    pub fn start_in_slices(mut slice: impl FnMut(&Line) -> Option<Result<T>> + Send + 'static) -> Result<Self> {
        let line = Arc::new(Line::default());
        if !HAS_THREADS {
            let mut task = Self { line, state: Some(State::InSlices(Box::new(slice))) };
            task.do_a_slice();
            return Ok(task);
        }
        let far_end = line.clone();
        let thread = std::thread::Builder::new().name("wendway".into()).spawn(move || finish(&mut slice, &far_end));
        let thread = thread.map_err(|cause| Error::Limit(format!("the system refused a thread: {cause}")))?;
        Ok(Self { line, state: Some(State::OnAThread(thread)) })
    }

    /// Unless a thread does them.
    pub fn do_a_slice(&mut self) {
        if let Some(State::InSlices(slice)) = &mut self.state
            && let Some(outcome) = slice(&self.line)
        {
            self.state = Some(State::Done(outcome));
        }
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.line.progress.load(Ordering::Relaxed))
    }

    pub fn is_done(&self) -> bool {
        match &self.state {
            Some(State::OnAThread(thread)) => thread.is_finished(),
            Some(State::InSlices(_)) => false,
            Some(State::Done(_)) | None => true,
        }
    }

    /// Whether it is running, and has reported no progress yet.
    pub fn is_starting(&self) -> bool {
        self.progress() == 0.0 && !self.is_done()
    }

    pub fn wait_until_it_has_started(&self) {
        while self.is_starting() && HAS_THREADS {
            std::thread::yield_now();
        }
    }

    pub fn wait(mut self) -> Result<T> {
        match self.state.take() {
            Some(State::OnAThread(thread)) => thread.join().unwrap_or(Err(Error::Poisoned)),
            Some(State::InSlices(mut slice)) => finish(&mut slice, &self.line),
            Some(State::Done(outcome)) => outcome,
            None => Err(Error::Poisoned),
        }
    }
}

fn finish<T>(slice: &mut dyn FnMut(&Line) -> Option<Result<T>>, line: &Line) -> Result<T> {
    loop {
        if let Some(outcome) = slice(line) {
            return outcome;
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.line.is_unwanted.store(true, Ordering::Relaxed);
        if let Some(State::OnAThread(thread)) = self.state.take() {
            drop(thread.join());
        }
    }
}
