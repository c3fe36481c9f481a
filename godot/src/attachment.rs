//! Keeps a feature of the grid in step with a node of the scene.

use std::sync::{Arc, Weak};

use wendway::sync::Shared;
use wendway::{Error, Feature, FeatureId, Grid, Result};

use crate::shapes::turned_with;

/// A grid as one bake left it. Another bake drops all features, and makes a new host.
pub struct Host {
    pub grid: Arc<Shared<Grid>>,
}

#[derive(Default)]
pub struct Attachment {
    host: Weak<Host>,
    wanted: Option<Result<Feature>>,
    pub id: Option<FeatureId>,
    /// Why the feature is not on the grid.
    pub failure: Option<Error>,
}

impl Attachment {
    /// Edits the grid only if something has changed, and says whether it has.
    pub fn put(&mut self, host: &Arc<Host>, wanted: Result<Feature>) -> bool {
        let is_same_host = std::ptr::eq(self.host.as_ptr(), Arc::as_ptr(host));
        // Debug text tells one NaN from no other, where `==` would see a change in every frame.
        let is_same = |old: &Result<Feature>| {
            *old == wanted || self.failure.is_some() && format!("{old:?}") == format!("{wanted:?}")
        };
        if is_same_host && self.wanted.as_ref().is_some_and(is_same) {
            return false;
        }
        if !is_same_host {
            self.remove();
        }
        let placed = host.grid.write(|grid| match self.id.filter(|&id| grid.feature(id).is_ok()) {
            Some(id) => grid.replace(id, turned_with(grid, wanted.clone()?)).map(|()| id),
            None => grid.add(turned_with(grid, wanted.clone()?)),
        });
        if placed.is_err() {
            self.remove();
        }
        *self =
            Self { host: Arc::downgrade(host), wanted: Some(wanted), id: placed.clone().ok(), failure: placed.err() };
        true
    }

    pub fn remove(&mut self) {
        if let (Some(host), Some(id)) = (self.host.upgrade(), self.id) {
            // The game may have removed it already.
            drop(host.grid.write(|grid| grid.remove(id)));
        }
        *self = Self::default();
    }
}
