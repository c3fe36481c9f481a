//! Keeps a feature of the grid in step with a node of the scene.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use wendway::sync::Shared;
use wendway::{Error, Feature, FeatureId, Grid, Result};

use crate::report::is_unchanged;
use crate::shapes::Wish;
use crate::tenancy::Tenancy;

/// A grid, with what the scene's nodes have put on it.
pub struct Host {
    pub grid: Arc<Shared<Grid>>,
    pub tenancy: Tenancy,
    slots: RefCell<Vec<Weak<RefCell<Slot>>>>,
    /// The features that nodes had in a save, and that no node has now.
    orphans: RefCell<BTreeSet<FeatureId>>,
}

struct Slot {
    host: Weak<Host>,
    wish: Result<Wish>,
    placed: Result<FeatureId>,
    has_set_breakable: bool,
    /// Whether the grid has been put back since, and may not be as the node wishes.
    is_in_doubt: bool,
}

/// The features of the nodes that were ready before their grid's first bake, in that order.
#[derive(Default)]
pub struct Queue(Vec<Weak<RefCell<Slot>>>);

impl Slot {
    fn new(host: Weak<Host>, wish: Result<Wish>) -> Rc<RefCell<Self>> {
        Rc::new(RefCell::new(Self {
            host,
            wish,
            placed: Err(Error::OwnerDestroyed),
            has_set_breakable: false,
            is_in_doubt: false,
        }))
    }

    fn feature_on(&self, grid: &Grid) -> Result<Feature> {
        self.wish.clone().and_then(|wish| wish.on(grid)).map(marked)
    }

    fn place(&mut self, host: &Host, old: Option<FeatureId>) {
        let is_in_doubt = std::mem::take(&mut self.is_in_doubt) || old.is_none();
        let breakable = self.wish.as_ref().ok().and_then(Wish::breakable);
        // What a script has said of a node's feature holds until the node says otherwise.
        let sets_breakable = std::mem::replace(&mut self.has_set_breakable, breakable.is_some()) || breakable.is_some();
        self.placed = host.grid.write(|grid| {
            // The game may have removed it.
            let old = old.filter(|&id| grid.feature(id).is_ok());
            let feature = self.feature_on(grid);
            let old = old.or_else(|| host.claim(grid, feature.as_ref().ok()?));
            let placed = feature.and_then(|feature| match old {
                Some(id) if is_in_doubt && grid.feature(id) == Ok(feature) => Ok(id),
                Some(id) => grid.replace(id, feature).map(|()| id),
                None => grid.add(feature),
            });
            let placed = placed.and_then(|id| match sets_breakable {
                true if grid.breakable(id) != Ok(breakable) => grid.set_breakable(id, breakable).map(|()| id),
                _ => Ok(id),
            });
            placed.inspect_err(|_| old.into_iter().for_each(|id| drop(grid.remove(id))))
        });
    }
}

impl Host {
    pub fn new(grid: Grid) -> Rc<Self> {
        Rc::new(Self {
            grid: Shared::new(grid),
            tenancy: Tenancy::default(),
            slots: RefCell::default(),
            orphans: RefCell::default(),
        })
    }

    /// Puts a grid that has no features in the place of its own, whose features that takes on. Also gives those that were
    /// made from code and found no floor.
    pub fn replace(self: &Rc<Self>, mut grid: Grid) -> Result<(Rc<Self>, Vec<FeatureId>)> {
        let (mut lost, is_in_place) = self.grid.write(|old| {
            if (old.options().cell_size, old.is_side_view()) == (grid.options().cell_size, grid.is_side_view()) {
                // The level has been moved, and all on it goes along.
                old.set_transform(grid.transform())?;
            }
            let lost = grid.adopt_features(old)?;
            // In place, even routes and fields carry on.
            Result::<_>::Ok((lost, old.restore(&grid.save()?).is_ok()))
        })?;
        let of_nodes = self.feature_ids();
        lost.retain(|id| !of_nodes.contains(id));
        let host = if is_in_place { self.clone() } else { self.hand_over_to(Shared::new(grid))? };
        host.place_again();
        Ok((host, lost))
    }

    /// As [`replace`](Self::replace), with only the features of the scene's nodes.
    pub fn start_afresh(self: &Rc<Self>, grid: Grid) -> Result<Rc<Self>> {
        let is_in_place = self.grid.write(|old| old.restore(&grid.save()?)).is_ok();
        let host = if is_in_place { self.clone() } else { self.hand_over_to(Shared::new(grid))? };
        for slot in host.slots() {
            slot.borrow_mut().place(&host, None);
        }
        Ok(host)
    }

    /// Puts a saved grid with other cells or bodies in the place of its own. That has the nodes' features already.
    pub fn give_way_to(&self, grid: Grid) -> Result<Rc<Self>> {
        self.hand_over_to(Shared::new(grid))
    }

    /// After a restore or a rollback, gives each node the feature that is as it wishes, or else the one with its id. A door
    /// has a new id each time that it is shut, so the ids alone do not say.
    pub fn find_its_features_again(&self) -> Result<()> {
        self.grid.read(|grid| {
            let all = (1..).filter_map(|id| Some((FeatureId(id), grid.feature(FeatureId(id)).ok()?)));
            let of_nodes = all.take(grid.stats().features).filter(|(_, feature)| feature.user_data() == OF_A_NODE);
            self.orphans.replace(of_nodes.map(|(id, _)| id).collect());
            let mut waiting = self.slots();
            for pass in 0..3 {
                waiting.retain(|slot| {
                    let mut slot = slot.borrow_mut();
                    let (own, wished) = (slot.placed.clone().ok(), slot.feature_on(grid).ok());
                    let found = match pass {
                        // The saves of release 0.1 have no marks.
                        0 => own.filter(|&id| wished.is_some() && grid.feature(id).ok().map(marked) == wished),
                        1 => wished.and_then(|wished| self.claim(grid, &wished)),
                        _ => own.filter(|id| self.orphans.borrow().contains(id)),
                    };
                    if let Some(id) = found {
                        self.orphans.borrow_mut().remove(&id);
                        slot.placed = Ok(id);
                    }
                    slot.is_in_doubt = true;
                    found.is_none()
                });
            }
            for slot in waiting {
                slot.borrow_mut().placed = Err(Error::Invalid("it was not there when the grid was saved".into()));
            }
            Ok(())
        })
    }

    fn claim(&self, grid: &Grid, feature: &Feature) -> Option<FeatureId> {
        let mut orphans = self.orphans.borrow_mut();
        let id = orphans.iter().copied().find(|&id| grid.feature(id).as_ref() == Ok(feature))?;
        orphans.take(&id)
    }

    /// By now the game has shown the nodes that it wants back.
    pub fn remove_orphans(&self) {
        for id in self.orphans.take() {
            // The game may have removed it already.
            drop(self.grid.write(|grid| grid.remove(id)));
        }
    }

    pub fn admit(self: &Rc<Self>, queue: Queue) {
        for slot in queue.0.iter().filter_map(Weak::upgrade) {
            slot.borrow_mut().host = Rc::downgrade(self);
            slot.borrow_mut().place(self, None);
            self.keep(&slot);
        }
    }

    fn hand_over_to(&self, grid: Arc<Shared<Grid>>) -> Result<Rc<Self>> {
        let tenancy = self.grid.read(|old| self.tenancy.end(old, &grid))?;
        let host = Rc::new(Self { grid, tenancy, slots: RefCell::new(self.slots.take()), orphans: RefCell::default() });
        for slot in host.slots() {
            slot.borrow_mut().host = Rc::downgrade(&host);
        }
        Ok(host)
    }

    /// After the ground has changed, under features that snap to it or that had none.
    pub fn place_again(&self) {
        for slot in self.slots() {
            let id = slot.borrow().placed.clone().ok();
            slot.borrow_mut().place(self, id);
        }
    }

    pub fn feature_ids(&self) -> Vec<FeatureId> {
        self.slots().iter().filter_map(|slot| slot.borrow().placed.clone().ok()).collect()
    }

    fn slots(&self) -> Vec<Rc<RefCell<Slot>>> {
        self.slots.borrow().iter().filter_map(Weak::upgrade).collect()
    }

    fn keep(&self, slot: &Rc<RefCell<Slot>>) {
        let mut slots = self.slots.borrow_mut();
        if slots.len() == slots.capacity() {
            slots.retain(|slot| slot.strong_count() > 0);
        }
        slots.push(Rc::downgrade(slot));
    }
}

/// The user data of a node's feature. Scripts can give theirs none.
const OF_A_NODE: u64 = 1;

fn marked(mut feature: Feature) -> Feature {
    match &mut feature {
        Feature::HelperEdge(edge) => edge.user_data = OF_A_NODE,
        Feature::Fence(fence) => fence.user_data = OF_A_NODE,
        Feature::ExtraFloor(floor) => floor.user_data = OF_A_NODE,
        Feature::Area(area) => area.user_data = OF_A_NODE,
        _ => {}
    }
    feature
}

#[derive(Default)]
pub struct Attachment {
    slot: Option<Rc<RefCell<Slot>>>,
    /// The ids that it had lately, of which a rollback may bring one back.
    former_ids: Vec<FeatureId>,
}

impl Attachment {
    pub fn id(&self) -> Option<FeatureId> {
        self.slot.as_ref()?.borrow().placed.clone().ok()
    }

    /// Why the feature is not on the grid.
    pub fn failure(&self) -> Option<Error> {
        self.slot.as_ref()?.borrow().placed.clone().err()
    }

    /// Edits the grid only if something has changed, and says whether it has.
    pub fn put(&mut self, host: &Rc<Host>, wish: Result<Wish>) -> bool {
        let id = self.id();
        if let Some(mut slot) =
            self.slot.as_deref().map(RefCell::borrow_mut).filter(|slot| slot.host.as_ptr() == Rc::as_ptr(host))
        {
            let is_same = if id.is_some() { slot.wish == wish } else { is_unchanged(&slot.wish, &wish) };
            let is_same = is_same && !slot.is_in_doubt;
            if !is_same {
                slot.wish = wish;
                slot.place(host, id);
            }
            return !is_same;
        }
        self.remove();
        let slot = self.slot.insert(Slot::new(Rc::downgrade(host), wish));
        let own = self.former_ids.iter().rev().find_map(|id| host.orphans.borrow_mut().take(id));
        slot.borrow_mut().is_in_doubt = true;
        slot.borrow_mut().place(host, own);
        host.keep(slot);
        true
    }

    /// Has it put on the grid as soon as there is one.
    pub fn wait_in(&mut self, queue: &mut Queue, wish: Result<Wish>) {
        match &self.slot {
            Some(slot) if slot.borrow().host.strong_count() == 0 && Rc::weak_count(slot) > 0 => {
                slot.borrow_mut().wish = wish
            }
            _ => {
                self.remove();
                queue.0.push(Rc::downgrade(self.slot.insert(Slot::new(Weak::new(), wish))));
            }
        }
    }

    pub fn remove(&mut self) {
        if let (Some(id), Some(host)) = (self.id(), self.slot.take().and_then(|slot| slot.borrow().host.upgrade())) {
            const MOST_FORMER_IDS: usize = 16;
            self.former_ids.push(id);
            self.former_ids.drain(..self.former_ids.len().saturating_sub(MOST_FORMER_IDS));
            // The game may have removed it already.
            drop(host.grid.write(|grid| grid.remove(id)));
        }
    }
}
