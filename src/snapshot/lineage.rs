//! The versions of one object, as a tree of differences whose root is the present (Baker, 1978).
//!
//! Every version but the present holds what undoes the edit after it. Going back applies those, and turns the path round,
//! so that the versions left behind can still be reached. One that no snapshot leads through is freed.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::error::ensure;
use crate::memory::TryGrow;
use crate::{Result, memory};

pub(crate) struct Version<Undo> {
    /// The version that is one edit nearer to the present, and what leads from there to here.
    hop: Mutex<Option<(Arc<Self>, Undo)>>,
}

impl<Undo> Version<Undo> {
    fn new() -> Arc<Self> {
        Arc::new(Self { hop: Mutex::new(None) })
    }
}

impl<Undo> Drop for Version<Undo> {
    /// A long chain would overflow the stack if each dropped the next.
    fn drop(&mut self) {
        let mut hop = self.hop.get_mut().take();
        while let Some(mut next) = hop.and_then(|(next, _)| Arc::into_inner(next)) {
            hop = next.hop.get_mut().take();
        }
    }
}

pub(crate) struct Lineage<Undo> {
    present: Mutex<Weak<Version<Undo>>>,
    edits: usize,
}

impl<Undo> Default for Lineage<Undo> {
    fn default() -> Self {
        Self { present: Mutex::default(), edits: 0 }
    }
}

/// The versions from an old one to the present.
pub(crate) struct Path<Undo>(Vec<Arc<Version<Undo>>>);

impl<Undo> Lineage<Undo> {
    /// Whether any snapshot needs edits to be recorded.
    pub fn is_watched(&self) -> bool {
        self.present.lock().strong_count() > 0
    }

    pub fn present(&self) -> Arc<Version<Undo>> {
        let mut present = self.present.lock();
        let version = present.upgrade().unwrap_or_else(Version::new);
        *present = Arc::downgrade(&version);
        version
    }

    /// Comes before an edit.
    pub fn make_room(&self) -> Result<()> {
        if self.is_watched() { memory::probe_batch(self.edits, 2048) } else { Ok(()) }
    }

    pub fn record(&mut self, undo: impl FnOnce() -> Undo) {
        let present = self.present.get_mut();
        if let Some(before) = present.upgrade() {
            let after = Version::new();
            *present = Arc::downgrade(&after);
            *before.hop.lock() = Some((after, undo()));
            self.edits += 1;
        }
    }

    /// `name` is what messages call the object.
    pub fn path_from(&self, name: &str, version: &Arc<Version<Undo>>) -> Result<Path<Undo>> {
        let next = |version: &Arc<Version<Undo>>| version.hop.lock().as_ref().map(|(next, _)| next.clone());
        let (mut path, present) = (Vec::new(), self.present.lock().as_ptr());
        // Another object may be turning its own paths round meanwhile, but never into a ring.
        path.try_extend(std::iter::successors(Some(version.clone()), next))?;
        ensure!(
            path.last().is_some_and(|last| Arc::as_ptr(last) == present),
            "the snapshot is of another {name}, or of this one from before a save was restored"
        );
        Ok(Path(path))
    }

    /// Makes the start of a path the present. `redos` undo its hops again, in the order in which those were applied.
    pub fn turn_round(&mut self, Path(versions): Path<Undo>, redos: Vec<Undo>) {
        versions.iter().for_each(|version| *version.hop.lock() = None);
        for (pair, redo) in versions.windows(2).rev().zip(redos) {
            *pair[1].hop.lock() = Some((pair[0].clone(), redo));
        }
        *self.present.get_mut() = Arc::downgrade(&versions[0]);
    }
}

impl<Undo> Path<Undo> {
    pub fn hop_count(&self) -> usize {
        self.0.len() - 1
    }

    /// Visits what has to be undone, the latest first.
    pub fn each_undo(&self, mut visit: impl FnMut(&mut Undo) -> Result<()>) -> Result<()> {
        let hops = self.0.iter().rev().skip(1);
        { hops }.try_for_each(|version| version.hop.lock().as_mut().map_or(Ok(()), |(_, undo)| visit(undo)))
    }
}
