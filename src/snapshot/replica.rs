//! Copying into memory that is already there.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Result;
use crate::memory::{TryGrow, TryRoom};

/// As `Clone::clone_from`, but it fails softly, and leaves out scratch memory. After a failure it can only be copied into.
pub(crate) trait Replica {
    fn copy_from(&mut self, source: &Self) -> Result<()>;
}

impl<T: Copy> Replica for Vec<T> {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.clear();
        self.make_room(source.len())?;
        self.extend_from_slice(source);
        Ok(())
    }
}

impl<T: Copy> Replica for VecDeque<T> {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.clear();
        self.make_room(source.len())?;
        self.extend(source);
        Ok(())
    }
}

impl<T: Copy + Eq + Hash> Replica for FxHashSet<T> {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.clear();
        self.make_room(source.len())?;
        self.extend(source);
        Ok(())
    }
}

pub(crate) fn copy_replicas<T: Replica + Default>(list: &mut Vec<T>, source: &[T]) -> Result<()> {
    list.make_room(source.len().saturating_sub(list.len()))?;
    list.resize_with(source.len(), T::default);
    list.iter_mut().zip(source).try_for_each(|(own, source)| own.copy_from(source))
}

pub(crate) fn copy_map<K: Copy + Eq + Hash, V: Copy>(
    map: &mut FxHashMap<K, V>,
    source: &FxHashMap<K, V>,
) -> Result<()> {
    map.clear();
    map.make_room(source.len())?;
    map.extend(source);
    Ok(())
}

pub(crate) fn copy_map_of_replicas<K: Copy + Eq + Hash, V: Replica + Default>(
    map: &mut FxHashMap<K, V>,
    source: &FxHashMap<K, V>,
) -> Result<()> {
    for (&key, value) in source {
        map.make_room(1)?;
        map.entry(key).or_default().copy_from(value)?;
    }
    if map.len() > source.len() {
        map.retain(|key, _| source.contains_key(key));
    }
    Ok(())
}
