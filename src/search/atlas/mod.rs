//! The ground that a class can walk on, merged into rectangles, for searches that do not go floor by floor.
//!
//! The level is cut into *districts* of 64 × 64 columns, each into *lots*, which meet at *portals*. A district is
//! worked out when it is first needed, and again after an edit. What it holds follows from the links alone, whatever decks
//! its floors are stored on, so no answer depends on when that was.

mod carve;
mod district;
mod nooks;
mod portals;
mod storeys;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use parking_lot::{RwLock, RwLockReadGuard};

use self::district::Workshop;
pub(crate) use self::district::{District, Lot, Passage, Portal, SLIVER};
use crate::level::{Layer, Level, Node};
use crate::links::{Links, Mark};
use crate::memory::TryGrow;
use crate::space::{Column, Dir, Rect};
use crate::{Budget, Progress, Result};

/// Of a district, in columns.
const SIDE: i32 = 64;

/// An edit to a floor's links changes no lot that is farther from it than this.
const REACH: i32 = 2;

/// Names a lot for as long as its district stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LotId {
    pub district: u32,
    pub lot: u16,
}

/// What is known of one sheet.
#[derive(Clone, Default)]
struct Leaf {
    /// Meaningful only while it has floors.
    district: u32,
    floors: u16,
    /// The least and the greatest.
    factors: [f32; 2],
    /// Which storey of its district each floor is on, if that has been cut.
    storeys: Layer<u16>,
}

#[derive(Default)]
pub(crate) struct Atlas {
    mark: Mark,
    leaves: Vec<Leaf>,
    districts: Vec<District>,
    by_corner: BTreeMap<Column, u32>,
    /// The districts that have lost their last floor, and lie nowhere.
    vacant: Vec<u32>,
    /// How often each cost factor is a sheet's least or greatest, by its bits.
    factors: BTreeMap<u32, u32>,
    /// Districts that an edit has spoilt.
    waiting: Vec<u32>,
    /// The first so many districts have all been worked out, if not since.
    prepared: u32,
    /// Counts the times that it has heard of edits.
    clock: u64,
    workshop: Workshop,
}

fn corner_of(column: Column) -> Column {
    Column { x: column.x & -SIDE, z: column.z & -SIDE }
}

impl Atlas {
    pub fn is_in_use(&self) -> bool {
        self.clock > 0
    }

    fn is_current(&self, links: &Links) -> bool {
        self.mark == links.journal.now() && self.leaves.len() == links.sheet_count()
    }

    /// Hears of edits before the journal forgets them, if anything has been worked out.
    pub fn follow(&mut self, links: &Links) {
        if self.is_in_use() && !self.is_current(links) {
            // After a failure it starts afresh.
            self.catch_up(links, &mut Budget::new(0)).ok();
        }
    }

    fn catch_up(&mut self, links: &Links, budget: &mut Budget) -> Result<Progress> {
        self.take_in(links, budget).inspect_err(|_| self.mark = Mark::default())
    }

    /// Hears of edits and of new sheets. The links are whole.
    fn take_in(&mut self, links: &Links, budget: &mut Budget) -> Result<Progress> {
        self.clock += 1;
        let changes = links.journal.since(std::mem::replace(&mut self.mark, links.journal.now()));
        if changes.is_none() {
            *self = Self { mark: self.mark, clock: self.clock, ..Self::default() };
        }
        for run in changes.unwrap_or_default().chunk_by(|a, b| a.node.sheet() == b.node.sheet()) {
            let columns = run.iter().map(|change| Rect::of(links.column(change.node)));
            let Rect { min, max } = columns.reduce(Rect::union).unwrap_or_default().grown(REACH);
            [min, max, Column { x: min.x, ..max }, Column { x: max.x, ..min }]
                .into_iter()
                .for_each(|column| self.spoil(corner_of(column)));
            if run[0].node.sheet() < self.leaves.len() {
                self.count(links, run[0].node.sheet())?;
            }
        }
        self.leaves.make_room(links.sheet_count() - self.leaves.len())?;
        while self.leaves.len() < links.sheet_count() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            self.leaves.push(Leaf::default());
            self.count(links, self.leaves.len() - 1)?;
            budget.spend(16);
        }
        Ok(Progress::Done)
    }

    /// The number of the district with this corner, which is added if there is none.
    fn district_at(&mut self, corner: Column) -> Result<u32> {
        if let Some(&number) = self.by_corner.get(&corner) {
            return Ok(number);
        }
        self.districts.make_room(1)?;
        self.waiting.make_room(2 * self.districts.len() + 1 - self.waiting.len().min(self.districts.len()))?;
        let (number, mut district) = (self.vacant.pop(), District::at(corner, self.clock));
        if let Some(number) = number {
            district.is_waiting = true;
            if !std::mem::replace(&mut self.districts[number as usize], district).is_waiting {
                self.waiting.push(number);
            }
        } else {
            self.districts.push(district);
        }
        let number = number.unwrap_or(self.districts.len() as u32 - 1);
        self.by_corner.insert(corner, number);
        Ok(number)
    }

    fn vacate(&mut self, number: u32) -> Result<()> {
        let (corner, is_waiting) = (self.districts[number as usize].corner, self.districts[number as usize].is_waiting);
        self.by_corner.remove(&corner);
        let district = &mut self.districts[number as usize];
        *district = District::at(corner, self.clock);
        (district.is_cut, district.is_joined, district.is_waiting) = (true, true, is_waiting);
        self.vacant.try_push(number)
    }

    fn count(&mut self, links: &Links, sheet: usize) -> Result<()> {
        let floors = links.floor_count_of(sheet) as u16;
        match (self.leaves[sheet].floors, floors) {
            (0, 0) => return Ok(()),
            (0, _) => {
                self.leaves[sheet].district = self.district_at(corner_of(links.column(Node::new(sheet as u32, 0))))?
            }
            _ => {}
        }
        let (leaf, factors) = (&mut self.leaves[sheet], links.factors_of(sheet));
        let (number, district) = (leaf.district, &mut self.districts[leaf.district as usize]);
        district.floors = district.floors + u32::from(floors) - u32::from(leaf.floors);
        for factor in factors.into_iter().filter(|_| floors > 0) {
            *self.factors.entry(factor.to_bits()).or_default() += 1;
        }
        for factor in leaf.factors.into_iter().filter(|_| leaf.floors > 0) {
            if let Entry::Occupied(count) = self.factors.entry(factor.to_bits()).and_modify(|count| *count -= 1)
                && *count.get() == 0
            {
                count.remove();
            }
        }
        (leaf.floors, leaf.factors) = (floors, factors);
        if floors == 0 {
            leaf.storeys = Layer::default();
        }
        if district.floors == 0 { self.vacate(number) } else { Ok(()) }
    }

    /// Its lots have to be cut again, and its neighbours' portals to them found again.
    fn spoil(&mut self, corner: Column) {
        let Some(&own) = self.by_corner.get(&corner).filter(|&&own| self.districts[own as usize].is_cut) else {
            return;
        };
        self.districts[own as usize].is_cut = false;
        let around = Dir::STRAIGHT.map(|dir| corner.offset(SIDE * dir.dx(), SIDE * dir.dz()));
        for &number in around.iter().filter_map(|corner| self.by_corner.get(corner)).chain([&own]) {
            let district = &mut self.districts[number as usize];
            district.changed_at = self.clock;
            if std::mem::take(&mut district.is_joined) && !std::mem::replace(&mut district.is_waiting, true) {
                self.waiting.push(number);
            }
        }
    }

    /// Works out every district, first those that edits have spoilt.
    pub fn prepare(&mut self, level: &Level, links: &Links, budget: &mut Budget) -> Result<Progress> {
        if !self.is_current(links) && !self.catch_up(links, budget)?.is_done() {
            return Ok(Progress::Working);
        }
        loop {
            let unprepared = ((self.prepared as usize) < self.districts.len()).then_some(self.prepared);
            let Some(number) = self.waiting.last().copied().or(unprepared) else { return Ok(Progress::Done) };
            if self.districts[number as usize].is_joined {
                self.districts[number as usize].is_waiting = false;
                self.prepared += u32::from(self.waiting.pop().is_none());
            } else if budget.is_spent() {
                return Ok(Progress::Working);
            } else {
                self.work_on(level, links, number, budget)?;
            }
        }
    }

    /// Takes the next step toward a district being ready: it cuts it or one neighbour, or joins it.
    fn work_on(&mut self, level: &Level, links: &Links, number: u32, budget: &mut Budget) -> Result<()> {
        let district = &self.districts[number as usize];
        let beyond = district.seams.iter().map(|seam| self.leaves[seam.beyond.sheet()].district);
        match std::iter::once(number).chain(beyond).find(|&number| !self.districts[number as usize].is_cut) {
            Some(number) => {
                let district = &mut self.districts[number as usize];
                budget.spend(district.floors as usize / 2);
                self.workshop.cut(level, links, (number, district), &mut self.leaves)?;
                budget.spend(8 * district.lots.len());
            }
            None => {
                budget.spend(8 + 4 * district.seams.len());
                self.join(level, links, number).inspect_err(|_| self.districts[number as usize].is_cut = false)?;
            }
        }
        Ok(())
    }

    /// No floor has a lower cost factor.
    pub fn least_factor(&self) -> f32 {
        self.factors.first_key_value().map_or(1.0, |(&bits, _)| f32::from_bits(bits))
    }

    pub fn has_one_factor(&self) -> bool {
        self.factors.len() <= 1
    }

    pub fn clock(&self) -> u64 {
        self.clock
    }

    #[inline]
    pub fn districts(&self) -> &[District] {
        &self.districts
    }

    #[inline]
    pub fn lot(&self, id: LotId) -> &Lot {
        &self.districts[id.district as usize].lots[usize::from(id.lot)]
    }

    pub fn district_of(&self, node: Node) -> u32 {
        self.leaves[node.sheet()].district
    }

    /// The columns of each district and how many floors it has, in an order that follows from where they lie.
    pub fn census(&self) -> impl Iterator<Item = (Rect, u32)> + Clone {
        self.by_corner.values().map(|&number| &self.districts[number as usize]).map(|it| (it.rect(), it.floors))
    }

    /// The lot that holds a floor's middle, or with `beyond` the step or square after it along x and z.
    #[inline]
    pub fn lot_at(&self, links: &Links, node: Node, beyond: [bool; 2]) -> LotId {
        let leaf = &self.leaves[node.sheet()];
        let (storey, district) = (leaf.storeys.get(node.slot()), &self.districts[leaf.district as usize]);
        let (Column { x, z }, corner) = (links.column(node), district.corner);
        let part = [2 * (x - corner.x) as u8 + u8::from(beyond[0]), 2 * (z - corner.z) as u8 + u8::from(beyond[1])];
        let lot = district.lots.iter().position(|lot| lot.holds(part) & (lot.storey == storey));
        LotId { district: leaf.district, lot: lot.expect("every part of the ground is in a lot") as u16 }
    }

    /// The floor at a column in or beside a lot.
    pub fn floor_by(&self, level: &Level, links: &Links, id: LotId, column: Column) -> Node {
        let (lot, district) = (self.lot(id), &self.districts[id.district as usize]);
        let last = district.corner.offset((lot.max[0] / 2).into(), (lot.max[1] / 2).into());
        let own = Column { x: column.x.min(last.x), z: column.z.min(last.z) };
        let is_its_own = |node: &Node| self.leaves[node.sheet()].storeys.get(node.slot()) == lot.storey;
        let onward = [(Dir::East, column.x > own.x), (Dir::South, column.z > own.z)].into_iter().filter(|step| step.1);
        let floor = links.nodes_in(level, own).find(is_its_own);
        let floor =
            floor.and_then(|floor| { onward }.try_fold(floor, |floor, (dir, _)| super::neighbour(links, floor, dir)));
        floor.expect("a lot has floors throughout")
    }

    pub fn bytes(&self) -> usize {
        let storeys: usize = self.leaves.iter().map(|leaf| leaf.storeys.bytes()).sum();
        let districts: usize = self.districts.iter().map(District::bytes).sum();
        let lists = self.leaves.bytes() + self.districts.bytes() + self.waiting.bytes();
        storeys + districts + lists + self.by_corner.len() * size_of::<(Column, u32)>() + self.workshop.bytes()
    }
}

/// One query's hold on an atlas that is up to date. Other threads may work out districts meanwhile, but spoil none.
pub(crate) struct Reader<'a> {
    pub atlas: RwLockReadGuard<'a, Atlas>,
    pub level: &'a Level,
    pub links: &'a Links,
}

impl<'a> Reader<'a> {
    /// `None` if the budget ran out first.
    pub fn new(
        atlas: &'a RwLock<Atlas>,
        level: &'a Level,
        links: &'a Links,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let mut reader = Self { atlas: atlas.read(), level, links };
        if !reader.atlas.is_current(links) {
            reader.write(
                |atlas| if atlas.is_current(links) { Ok(()) } else { atlas.catch_up(links, budget).map(drop) },
            )?;
        }
        Ok(reader.atlas.is_current(links).then_some(reader))
    }

    /// Has a district worked out. Gives `false` if the budget ran out first.
    #[inline]
    pub fn make_ready(&mut self, district: u32, budget: &mut Budget) -> Result<bool> {
        while !self.atlas.districts[district as usize].is_joined {
            if budget.is_spent() {
                return Ok(false);
            }
            let Self { level, links, .. } = *self;
            self.write(|atlas| {
                let is_joined = atlas.districts[district as usize].is_joined;
                if is_joined { Ok(()) } else { atlas.work_on(level, links, district, budget) }
            })?;
        }
        Ok(true)
    }

    #[cold]
    fn write(&mut self, change: impl FnOnce(&mut Atlas) -> Result<()>) -> Result<()> {
        let lock = RwLockReadGuard::rwlock(&self.atlas);
        RwLockReadGuard::unlocked(&mut self.atlas, || change(&mut lock.write()))
    }
}
