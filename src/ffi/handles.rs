//! The table behind all handles. A handle is a slot number and, above it, how many objects have had that slot.

use std::any::Any;
use std::sync::Arc;

use parking_lot::RwLock;

use super::status::{Outcome, WW_INVALID_HANDLE, fail};
use crate::memory::TryGrow;
use crate::sync::{Bound, Shared};

struct Slot {
    generation: u32,
    object: Option<(&'static str, Arc<dyn Any + Send + Sync>)>,
}

struct Table {
    slots: Vec<Slot>,
    free: Vec<u32>,
}

static TABLE: RwLock<Table> = RwLock::new(Table { slots: Vec::new(), free: Vec::new() });

pub(super) trait Handle: Copy {
    type Object: Send + Sync + 'static;
    const NAME: &'static str;

    fn id(self) -> u64;

    /// Files an object and gives its id.
    fn register(object: Self::Object) -> Outcome<u64> {
        let mut table = TABLE.write();
        let Table { slots, free } = &mut *table;
        if free.is_empty() {
            free.make_room(slots.len() + 1)?;
            slots.try_push(Slot { generation: 0, object: None })?;
        }
        let number = free.pop().unwrap_or(slots.len() as u32 - 1);
        let slot = &mut slots[number as usize];
        *slot = Slot { generation: slot.generation + 1, object: Some((Self::NAME, Shared::new(object))) };
        Ok(u64::from(slot.generation) << 32 | u64::from(number))
    }

    /// The table is unlocked again before the object is used.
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
        let (object, number) = (find(&table, self)?, self.id() as u32);
        table.slots[number as usize].object = None;
        if table.slots[number as usize].generation < u32::MAX {
            table.free.push(number);
        }
        drop(table);
        drop(object);
        Ok(())
    }
}

fn find<H: Handle>(table: &Table, handle: H) -> Outcome<Arc<Shared<H::Object>>> {
    let (id, name) = (handle.id(), H::NAME);
    let slot = table.slots.get(id as u32 as usize).filter(|slot| u64::from(slot.generation) == id >> 32);
    match slot.and_then(|slot| slot.object.clone()) {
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
