//! The table behind all handles.

use std::any::Any;
use std::sync::Arc;

use parking_lot::RwLock;

use super::status::{Outcome, WW_INVALID_HANDLE, fail};
use crate::arena::Arena;
use crate::sync::{Bound, Shared};

/// Each object, with the name of its kind.
type Table = Arena<(&'static str, Arc<dyn Any + Send + Sync>)>;

static TABLE: RwLock<Table> = RwLock::new(Arena::new("handle"));

pub(super) trait Handle: Copy {
    type Object: Send + Sync + 'static;
    const NAME: &'static str;

    fn id(self) -> u64;

    /// Files an object and gives its id.
    #[inline(never)]
    fn register(object: Self::Object) -> Outcome<u64> {
        Ok(TABLE.write().insert((Self::NAME, Shared::new(object)))?)
    }

    /// The table is unlocked again before the object is used.
    #[inline(never)]
    fn get(self) -> Outcome<Arc<Shared<Self::Object>>> {
        find(&TABLE.read(), self)
    }

    fn read<R>(self, call: impl FnOnce(&Self::Object) -> Outcome<R>) -> Outcome<R> {
        self.get()?.read(call)
    }

    fn write<R>(self, call: impl FnOnce(&mut Self::Object) -> Outcome<R>) -> Outcome<R> {
        self.get()?.write(call)
    }

    /// Calls that are under way finish first: the last of them frees the object.
    fn destroy(self) -> Outcome {
        let mut table = TABLE.write();
        let object = find(&table, self)?;
        table.remove(self.id())?;
        // Nothing frees a static when the host unloads the library.
        table.free_if_empty();
        drop(table);
        drop(object);
        Ok(())
    }
}

/// The name of the type of a live handle.
pub(super) fn kind_of(id: u64) -> Option<&'static str> {
    TABLE.read().find(id).map(|&(kind, _)| kind)
}

fn find<H: Handle>(table: &Table, handle: H) -> Outcome<Arc<Shared<H::Object>>> {
    let (id, name) = (handle.id(), H::NAME);
    match table.find(id).cloned() {
        Some((kind, object)) => object.downcast().map_err(|_| {
            fail(WW_INVALID_HANDLE, format_args!("the {name} handle {id:#x} is that of another type, {kind}"))
        }),
        None if id == 0 => Err(fail(WW_INVALID_HANDLE, format_args!("the {name} handle is zero"))),
        None => Err(fail(
            WW_INVALID_HANDLE,
            format_args!("the {name} handle {id:#x} is stale: it was destroyed, or never created"),
        )),
    }
}

/// Runs `call` on the object behind a handle, with its grid or graph.
pub(super) fn with<H, T, Owner, R>(handle: H, call: impl FnOnce(&mut T, &Owner) -> crate::Result<R>) -> Outcome<R>
where
    H: Handle<Object = Bound<T, Owner>>,
{
    handle.write(|bound| Ok(bound.with_owner(call)?))
}
