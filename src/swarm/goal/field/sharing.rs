//! Groups that would build the same field read that of the first.

use rustc_hash::FxHashMap;

use crate::Result;
use crate::level::Node;
use crate::memory::TryRoom;
use crate::swarm::goal::group::{Group, Groups};
use crate::swarm::ids::GroupSlot;

#[derive(Default)]
pub(crate) struct Sharing {
    /// For each group's slot, the one whose field is built and read.
    pub owners: Vec<GroupSlot>,
    /// While those are found: the last owner whose first target is on a floor, for each width of mover.
    owner_at: FxHashMap<(Node, i32), GroupSlot>,
}

impl Sharing {
    pub fn cover(&mut self, slots: usize) {
        self.owners.extend(self.owners.len() as GroupSlot..slots as GroupSlot);
    }

    /// Gives the heir to the field of a group that goes, if others shared it.
    pub fn forget(&mut self, group: GroupSlot) -> Option<GroupSlot> {
        let mut heir = None;
        for (slot, owner) in (0..).zip(&mut self.owners) {
            if slot == group {
                *owner = slot;
            } else if *owner == group {
                *owner = *heir.get_or_insert(slot);
            }
        }
        heir
    }

    /// Tells `moved` of each group's new owner.
    pub fn review(&mut self, groups: &Groups, mut moved: impl FnMut(GroupSlot)) -> Result<()> {
        self.owner_at.clear();
        self.owner_at.make_room(groups.arena.len())?;
        let terms = |slot: GroupSlot| (groups[slot].options.mover, groups[slot].options.flees);
        let floors = |slot: GroupSlot| groups[slot].sources();
        for (slot, owner) in (0..).zip(&mut self.owners) {
            let old = std::mem::replace(owner, slot);
            if let Some(Group { targets, class, .. }) = groups.arena.at(slot.into())
                && let Some(first) = targets.first()
            {
                let known = self.owner_at.entry((first.node, class.size)).or_insert(slot);
                if *known != slot && terms(*known) == terms(slot) && floors(*known).eq(floors(slot)) {
                    *owner = *known;
                }
                *known = *owner;
            }
            if *owner != old {
                moved(*owner);
            }
        }
        Ok(())
    }
}
