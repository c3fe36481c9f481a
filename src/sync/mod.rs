//! Lockable owners for objects that several threads or a scripting language share.
//!
//! Locks are always taken in one order, a dependent object and then its grid or graph, so no order of calls deadlocks.

mod route_slot;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::RwLock;

pub use self::route_slot::RouteSlot;
use crate::{BakeJob, Budget, Error, Grid, Progress, RegionJob, Result};

/// An object behind a lock. If a call on it panics, it refuses all later calls rather than answer from a broken state.
#[derive(Default)]
pub struct Shared<T> {
    object: RwLock<T>,
    is_poisoned: AtomicBool,
}

/// Poisons an object unless it is forgotten, which only a call that returns gets to do.
struct Tripwire<'a>(&'a AtomicBool);

impl Drop for Tripwire<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The tripwire comes first, so that a panic poisons the object before it is unlocked.
struct Held<'a, Guard> {
    tripwire: Tripwire<'a>,
    object: Guard,
}

impl<Guard> Held<'_, Guard> {
    #[inline(never)]
    fn release(self) {
        std::mem::forget(self.tripwire);
    }
}

impl<T> Shared<T> {
    /// Takes ownership of `object`.
    pub fn new(object: T) -> Arc<Self> {
        Arc::new(Self { object: RwLock::new(object), is_poisoned: AtomicBool::new(false) })
    }

    /// Runs `call` beside other readers. It must not lock this object again.
    pub fn read<R, E: From<Error>>(&self, call: impl FnOnce(&T) -> Result<R, E>) -> Result<R, E> {
        let Some(held) = self.hold(RwLock::read) else { return Err(Error::Poisoned.into()) };
        let answer = call(&held.object);
        held.release();
        answer
    }

    /// Runs `call` alone. It must not lock this object again.
    pub fn write<R, E: From<Error>>(&self, call: impl FnOnce(&mut T) -> Result<R, E>) -> Result<R, E> {
        let Some(mut held) = self.hold(RwLock::write) else { return Err(Error::Poisoned.into()) };
        let answer = call(&mut held.object);
        held.release();
        answer
    }

    /// Every export locks and releases, so both stay out of line.
    #[inline(never)]
    fn hold<'a, Guard>(&'a self, lock: impl FnOnce(&'a RwLock<T>) -> Guard) -> Option<Held<'a, Guard>> {
        let object = lock(&self.object);
        (!self.is_poisoned.load(Ordering::Relaxed)).then(|| Held { tripwire: Tripwire(&self.is_poisoned), object })
    }
}

/// An object that works on a grid or a graph, its owner, without keeping that alive.
pub struct Bound<T, Owner = Grid> {
    /// The object itself, for calls that need no owner.
    pub object: T,
    owner: Weak<Shared<Owner>>,
}

impl<T, Owner> Bound<T, Owner> {
    /// Binds `object` to `owner`.
    pub fn new(object: T, owner: &Arc<Shared<Owner>>) -> Self {
        Self { object, owner: Arc::downgrade(owner) }
    }

    /// Whether the owner is still there.
    pub fn has_owner(&self) -> bool {
        self.owner.strong_count() > 0
    }

    /// Runs `call` with the owner locked for reading.
    pub fn with_owner<R, E: From<Error>>(&mut self, call: impl FnOnce(&mut T, &Owner) -> Result<R, E>) -> Result<R, E> {
        self.owner.upgrade().ok_or(Error::OwnerDestroyed)?.read(|owner| call(&mut self.object, owner))
    }

    /// Binds it to another owner, if `call`, which has that locked for reading, succeeds.
    pub fn rebind(
        &mut self,
        owner: &Arc<Shared<Owner>>,
        call: impl FnOnce(&mut T, &Owner) -> Result<()>,
    ) -> Result<()> {
        owner.read(|owner| call(&mut self.object, owner))?;
        self.owner = Arc::downgrade(owner);
        Ok(())
    }

    /// Makes another object from this one, bound to the same owner.
    #[cfg(feature = "ffi")]
    pub(crate) fn beget<U>(&self, make: impl FnOnce(&T, &Owner) -> Result<U>) -> Result<Bound<U, Owner>> {
        let owner = self.owner.upgrade().ok_or(Error::OwnerDestroyed)?;
        Ok(Bound::new(owner.read(|owner| make(&self.object, owner))?, &owner))
    }
}

impl Bound<RegionJob> {
    /// As [`RegionJob::advance`].
    pub fn advance(&mut self, budget: Budget) -> Result<Progress> {
        self.owner.upgrade().ok_or(Error::OwnerDestroyed)?.write(|grid| self.object.advance(grid, budget))
    }
}

impl Bound<BakeJob> {
    /// As [`BakeJob::finish`]. The grid is locked only once the work is done.
    pub fn finish(&mut self) -> Result<()> {
        let grid = self.owner.upgrade().ok_or(Error::OwnerDestroyed)?;
        self.object.advance(Budget::UNLIMITED)?;
        grid.write(|grid| self.object.finish(grid))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_poisons_the_object() {
        let shared = Shared::new(0);
        let panicking = || shared.write(|_| -> Result<()> { std::panic::resume_unwind(Box::new(())) });
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(panicking)).is_err());
        assert_eq!(shared.read(|&value| Ok(value)), Err(Error::Poisoned));
    }
}
