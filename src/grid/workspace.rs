//! The working memory of finished queries, kept so that the next ones need not allocate.

use std::any::Any;

use parking_lot::Mutex;

/// A grid knows nothing of its queries but their size.
pub(crate) trait Workspace: Any + Send {
    fn bytes(&self) -> usize;
}

#[derive(Default)]
pub(crate) struct Workspaces(Mutex<Vec<Box<dyn Workspace>>>);

impl Workspaces {
    /// Each thread that asks at once gets one of its own.
    pub fn lend<W: Workspace + Default, T>(&self, query: impl FnOnce(&mut W) -> T) -> T {
        let mut spares = self.0.lock();
        let place = spares.iter().rposition(|spare| (&**spare as &dyn Any).is::<W>());
        let spare = place.and_then(|place| (spares.remove(place) as Box<dyn Any>).downcast().ok());
        drop(spares);
        let mut workspace: Box<W> = spare.unwrap_or_default();
        let answer = query(&mut workspace);
        self.0.lock().push(workspace);
        answer
    }

    pub fn bytes(&self) -> usize {
        self.0.lock().iter().map(|spare| spare.bytes()).sum()
    }
}
