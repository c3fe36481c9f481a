//! Snapshots: an object's state kept in memory, to go back to a few frames later.

mod lineage;
mod replica;

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use self::lineage::{Lineage, Version};
pub(crate) use self::replica::{Replica, copy_map, copy_map_of_replicas, copy_replicas};
use crate::error::ensure;
use crate::{Error, Result};

/// One moment of a grid, a graph or a system. Unlike a save it cannot leave the process, and it is far quicker to take
/// and to go back to. Reuse one, and it reuses its memory.
#[derive(Default)]
pub struct Snapshot {
    held: Option<(&'static str, Box<dyn Any + Send + Sync>)>,
}

impl Snapshot {
    /// Puts in the state of an object that messages call `name`.
    pub(crate) fn put<T: Any + Send + Sync>(&mut self, name: &'static str, state: Box<T>) {
        self.held = Some((name, state));
    }

    /// Empties it. Gives what it held, if that was of this type.
    pub(crate) fn take<T: Any>(&mut self) -> Option<Box<T>> {
        self.held.take()?.1.downcast().ok()
    }

    pub(crate) fn get<T: Any>(&self, name: &'static str) -> Result<&T> {
        let (held, state) = self.held.as_ref().ok_or(Error::NotReady("the snapshot has not been taken"))?;
        let state = state.downcast_ref().filter(|_| *held == name);
        state.ok_or_else(|| Error::Invalid(format!("the snapshot is of {held}, not of {name}")))
    }

    /// What a grid or a graph keeps for its snapshots is not counted.
    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> usize {
        let Some((_, state)) = &self.held else { return 0 };
        let save = state.downcast_ref::<(Stamp, Vec<u8>)>().map(|(_, save)| save.len());
        save.unwrap_or(size_of_val(&**state))
    }

    /// For a system that is small enough to be kept as a save.
    pub(crate) fn put_save(&mut self, name: &'static str, owner: Stamp, save: Vec<u8>) {
        self.put(name, Box::new((owner, save)));
    }

    pub(crate) fn save_of(&self, name: &'static str, owner_name: &str, owner: Stamp) -> Result<&[u8]> {
        let (stamp, save) = self.get::<(Stamp, Vec<u8>)>(name)?;
        stamp.check(owner_name, owner).map(|()| &save[..])
    }
}

/// Tells one state of something from every other state of anything in the process. No result depends on its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(pub u64);

impl Default for Stamp {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Stamp {
    /// Refuses a system's snapshot unless its grid or graph, which is called `name`, is back in the state that it was in.
    pub fn check(self, name: &str, present: Self) -> Result<()> {
        ensure!(self == present, "the {name} is not as it was when the snapshot was taken; roll the {name} back first");
        Ok(())
    }
}
