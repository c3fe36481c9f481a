//! Notices edits to resources that are too large to hash again and again, such as tile sets and meshes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::prelude::*;

#[derive(Default)]
pub struct Revisions(RefCell<HashMap<InstanceId, Listener>>);

struct Listener {
    resource: InstanceId,
    count: Arc<AtomicU32>,
    callable: Callable,
}

impl Revisions {
    /// How often a resource has changed since this was first asked of it.
    pub fn of(&self, resource: Gd<Resource>) -> u32 {
        let mut listeners = self.0.borrow_mut();
        if listeners.len() == listeners.capacity() {
            listeners.retain(|id, _| id.lookup_validity());
        }
        listeners.entry(resource.instance_id()).or_insert_with(|| Listener::to(resource)).count.load(Ordering::Relaxed)
    }
}

impl Listener {
    fn to(mut resource: Gd<Resource>) -> Self {
        let count = Arc::new(AtomicU32::new(0));
        let counted = count.clone();
        let note = move |_: &[&Variant]| _ = counted.fetch_add(1, Ordering::Relaxed);
        #[cfg(feature = "threads")]
        let callable = Callable::from_sync_fn("wendway", note);
        #[cfg(not(feature = "threads"))]
        let callable = Callable::from_fn("wendway", note);
        // The bindings' own `connect` has the editor warn as it quits, though this is disconnected in time.
        resource.call("connect", &["changed".to_variant(), callable.to_variant()]);
        Self { resource: resource.instance_id(), count, callable }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Ok(mut resource) = Gd::<Resource>::try_from_instance_id(self.resource)
            && resource.is_connected("changed", &self.callable)
        {
            resource.disconnect("changed", &self.callable);
        }
    }
}

/// A NaN equals nothing, so `==` alone would see a change in every frame. Two values that each hold one count as the same.
pub fn is_unchanged<T: PartialEq>(old: &T, new: &T) -> bool {
    let holds_a_nan = |value: &T| value.ne(value);
    old == new || holds_a_nan(old) && holds_a_nan(new)
}
