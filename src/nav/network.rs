//! The links and indexes of each class of mover that a grid has been asked about.

use std::sync::Arc;

use parking_lot::RwLock;

use crate::grid::{Class, Level, Links, Rect, Turns};
use crate::search::Index;
use crate::{Budget, Progress, Result};

/// Past this many classes, the oldest that was never prepared makes room. That costs time, never an answer.
const MAX_CLASSES: usize = 32;

/// Work units for linking one sheet, for each cell of the mover's width.
const SHEET_WORK: usize = 2000;

pub(crate) struct Network {
    pub links: Links,
    pub index: Index,
    /// While the links are first being built: how many sheets are done.
    linked: Option<usize>,
}

impl Network {
    fn link(&mut self, level: &Level, budget: &mut Budget) -> Result<Progress> {
        while let Some(done) = self.linked {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            self.links.reserve(level)?;
            let work = SHEET_WORK * self.links.class.size as usize;
            let end = (done as u64)
                .saturating_add(budget.left() / work as u64 + 1)
                .min(level.terrain.sheet_count() as u64) as usize;
            // All of a tile's sheets are linked along with its first.
            let opened_by = |sheet| {
                let tile = level.terrain.sheet_place(sheet).0;
                (level.terrain.sheets_of(tile)[0] as usize == sheet).then(|| tile.rect())
            };
            let tiles: Vec<Rect> = (done..end).filter_map(opened_by).collect();
            self.links.refresh(level, &tiles);
            self.links.journal.forget();
            budget.spend(work * (end - done));
            self.linked = Some(end).filter(|&end| end < level.terrain.sheet_count());
        }
        Ok(Progress::Done)
    }
}

/// Queries share a network by cloning its `Arc`. Changing one takes `&mut Grid`, when no query can hold a clone.
pub(crate) struct Networks {
    turns: Arc<Turns>,
    list: RwLock<Vec<Arc<Network>>>,
}

impl Networks {
    /// The plain class is always there, so the first query after building a level has nothing to wait for.
    pub fn new(level: &Level) -> Result<Self> {
        let mut networks = Self { turns: Arc::new(Turns::new(&level.rules)), list: RwLock::default() };
        networks.get_mut(level, Class::default(), &mut { Budget::UNLIMITED })?;
        Ok(networks)
    }

    /// A network with the links of `class`, or `None` if it is new and the budget ran out while linking it. Tags that
    /// nothing on the level has make no class of their own.
    pub fn get(&self, level: &Level, class: Class, budget: &mut Budget) -> Result<Option<Arc<Network>>> {
        let list = self.list.read();
        let shared = class.among(list[0].links.tags_met());
        let ready = |class| list.iter().find(|network| network.links.class == class && network.linked.is_none());
        if let Some(network) = ready(class).or_else(|| ready(shared)) {
            return Ok(Some(network.clone()));
        }
        drop(list);
        self.get_own(level, shared, budget)
    }

    /// The network of this very class, which stays ready when one of its tags comes into use.
    pub fn get_own(&self, level: &Level, class: Class, budget: &mut Budget) -> Result<Option<Arc<Network>>> {
        let mut list = self.list.write();
        let network = find_or_add(&mut list, level, &self.turns, class);
        let is_done = network.linked.is_none() || exclusive(network).link(level, budget)?.is_done();
        Ok(is_done.then(|| network.clone()))
    }

    /// The network of a mover one cell wide with no tags.
    pub fn plain(&self) -> Arc<Network> {
        self.list.read()[0].clone()
    }

    pub fn get_mut(&mut self, level: &Level, class: Class, budget: &mut Budget) -> Result<Option<&mut Network>> {
        let network = exclusive(find_or_add(self.list.get_mut(), level, &self.turns, class));
        Ok(network.link(level, budget)?.is_done().then_some(network))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Network> {
        self.list.get_mut().iter_mut().map(exclusive)
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&[Arc<Network>]) -> T) -> T {
        look(&self.list.read())
    }
}

fn exclusive(network: &mut Arc<Network>) -> &mut Network {
    Arc::get_mut(network).expect("a network is shared only during a query, and only once it is linked")
}

fn find_or_add<'a>(
    list: &'a mut Vec<Arc<Network>>,
    level: &Level,
    turns: &Arc<Turns>,
    class: Class,
) -> &'a mut Arc<Network> {
    let place = list.iter().position(|network| network.links.class == class).unwrap_or_else(|| {
        if list.len() == MAX_CLASSES {
            list.remove((1..MAX_CLASSES).find(|&place| !list[place].index.is_in_use()).unwrap_or(1));
        }
        let links = Links::new(level, turns.clone(), class);
        list.push(Arc::new(Network { links, index: Index::default(), linked: Some(0) }));
        list.len() - 1
    });
    &mut list[place]
}
