//! Hears of edits to resources, and of the nodes that enter and leave the tree.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::prelude::*;

/// A connection to a signal, for as long as it is kept.
struct Listener {
    object: InstanceId,
    signal: &'static str,
    callable: Callable,
}

impl Listener {
    fn to(mut object: Gd<Object>, signal: &'static str, note: impl Fn(&[&Variant]) + Send + Sync + 'static) -> Self {
        #[cfg(feature = "threads")]
        let callable = Callable::from_sync_fn("wendway", note);
        #[cfg(not(feature = "threads"))]
        let callable = Callable::from_fn("wendway", note);
        // The bindings' own `connect` has the editor warn as it quits, though this is disconnected in time.
        object.call("connect", &[signal.to_variant(), callable.to_variant()]);
        Self { object: object.instance_id(), signal, callable }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Ok(mut object) = Gd::<Object>::try_from_instance_id(self.object)
            && object.is_connected(self.signal, &self.callable)
        {
            object.disconnect(self.signal, &self.callable);
        }
    }
}

/// Spares hashing shapes, tile sets and meshes again and again.
#[derive(Default)]
pub struct Revisions(RefCell<HashMap<InstanceId, (Arc<AtomicU32>, Listener)>>);

impl Revisions {
    /// Which resource it is, and how often it has changed since this was first asked of it.
    pub fn of(&self, resource: Gd<impl Inherits<Object>>) -> [u32; 3] {
        let (id, mut listeners) = (resource.instance_id(), self.0.borrow_mut());
        if listeners.len() == listeners.capacity() && !listeners.contains_key(&id) {
            listeners.retain(|id, _| id.lookup_validity());
            let room = listeners.len();
            listeners.reserve(room);
        }
        let (count, _) = listeners.entry(id).or_insert_with(|| {
            let count = Arc::new(AtomicU32::new(0));
            let counted = count.clone();
            (count, Listener::to(resource.upcast(), "changed", move |_| _ = counted.fetch_add(1, Ordering::Relaxed)))
        });
        [id.to_i64() as u32, (id.to_i64() >> 32) as u32, count.load(Ordering::Relaxed)]
    }
}

/// The nodes that have entered or left a tree. A collision shape is told of as its body.
pub struct Comings {
    nodes: Arc<Mutex<Vec<InstanceId>>>,
    _listeners: [Listener; 2],
}

impl Comings {
    pub fn to(tree: Gd<SceneTree>) -> Self {
        let nodes = Arc::new(Mutex::new(Vec::new()));
        let listen = |signal| {
            let nodes = nodes.clone();
            Listener::to(tree.clone().upcast(), signal, move |arguments| {
                let node = arguments.first().and_then(|node| node.try_to::<Gd<Node>>().ok());
                let is_a_shape = |node: &Gd<Node>| node.get_class().begins_with("Collision");
                let told = node.and_then(|node| if is_a_shape(&node) { node.get_parent() } else { Some(node) });
                nodes.lock().unwrap_or_else(PoisonError::into_inner).extend(told.map(|node| node.instance_id()));
            })
        };
        Self { _listeners: ["node_added", "node_removed"].map(listen), nodes }
    }

    pub fn take(&self) -> Vec<InstanceId> {
        std::mem::take(&mut self.nodes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
