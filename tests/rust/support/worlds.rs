//! Random levels and random edits, made to a grid and to the model alike.

use std::collections::BTreeMap;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use super::model::{Model, Slab, Thing, middle};
use super::{mover, seconds};

pub struct World {
    pub grid: Grid,
    pub model: Model,
    pub rng: Pcg64Mcg,
    /// Every edit so far, from which a twin with no indexes and another history of queries can be built.
    pub history: Vec<Edit>,
    /// Whether the ground is blocks, rather than thin floors at any height.
    is_voxel: bool,
    storeys: i32,
    is_weighted: bool,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self::of_size(seed, false, None)
    }

    /// Many squares wide, with hills or mud and long walls, so that routes need surveys and take classes far afield.
    pub fn large(seed: u64) -> Self {
        let mut world = Self::of_size(seed, true, None);
        world.change_tag_costs();
        world
    }

    /// As [`new`](Self::new), with tag costs half of the time.
    pub fn with_tag_costs(seed: u64) -> Self {
        let mut world = Self::new(seed);
        world.change_tag_costs();
        world
    }

    /// In any layout, with tag costs half of the time.
    pub fn of_hexagons(seed: u64, is_large: bool) -> Self {
        let mut world = Self::of_size(seed, is_large, Some(Hexagons::ALL[(seed % 6) as usize]));
        world.change_tag_costs();
        world
    }

    fn of_size(seed: u64, is_large: bool, hexagons: Option<Hexagons>) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let cell_size =
            *[Vec3::ONE, Vec3::ONE, Vec3::new(2.0, 1.0, 2.0), Vec3::new(1.0, 0.5, 1.5)].choose(&mut rng).unwrap();
        let cell_size = if hexagons.is_some() { cell_size.with_z(cell_size.x) } else { cell_size };
        let mut height = |choices: &[f32]| choices.choose(&mut rng).unwrap() * cell_size.y;
        let options = GridOptions {
            origin: Vec3::new(-3.0, 2.0, 8.0),
            cell_size,
            hexagons,
            jump_height: height(&[0.5, 1.0, 1.0, 2.0]),
            drop_height: height(&[1.0, 1.0, 4.0]),
            headroom: height(&[0.5, 1.0, 2.0]),
            diagonals: *[Diagonals::Never, Diagonals::BothSidesOpen, Diagonals::OneSideOpen, Diagonals::Always]
                .choose(&mut rng)
                .unwrap(),
            diagonal_counts_as_straight: rng.random_bool(0.25),
            ..GridOptions::default()
        };
        let size = [rng.random_range(4..40), rng.random_range(4..28)];
        let size = if is_large { [size[0] + 130, size[1] + 50] } else { size };
        let model = Model {
            options,
            ground: BTreeMap::new(),
            things: BTreeMap::new(),
            tag_costs: Vec::new(),
            size,
            corner: [-19, -6],
        };
        let is_voxel = rng.random();
        let storeys = rng.random_range(1..4);
        let is_weighted = rng.random();
        let mut world =
            Self { grid: Grid::new(options).unwrap(), model, rng, history: Vec::new(), is_voxel, storeys, is_weighted };
        world.lay_ground();
        if is_large {
            world.roughen();
        }
        let features = *[0, 3, 12, 150].choose(&mut world.rng).unwrap();
        world.add_features(features);
        world
    }

    fn lay_ground(&mut self) {
        let holes = *[0.0, 0.03, 0.15, 0.35].choose(&mut self.rng).unwrap();
        let whole = Slab { x: [-19, self.model.size[0] - 19], z: [-6, self.model.size[1] - 6], y: [0.0; 2] };
        let mut edits = Vec::new();
        for patch in 0..self.rng.random_range(1..8) {
            let (slab, y, surface) =
                if patch == 0 { (whole, 0, Surface::PLAIN) } else { (self.slab(24), self.level(), self.surface()) };
            let slope = if self.storeys > 1 && patch > 0 { *[0, 0, 1, 4].choose(&mut self.rng).unwrap() } else { 0 };
            for (x, z) in (slab.x[0]..slab.x[1]).flat_map(|x| (slab.z[0]..slab.z[1]).map(move |z| (x, z))) {
                if !self.rng.random_bool(holes) || (x, z) == (-19, -6) {
                    let quarters = 4 * y + slope * (x - slab.x[0]).min(8);
                    edits.push(self.put_ground(Cell::new(x, quarters / 4, z), (quarters % 4) as f32 / 4.0, surface));
                }
            }
        }
        self.grid.apply(&edits).unwrap();
        self.history.extend(edits);
    }

    /// Raises the ground floor in waves or muddies it, over most of the level, and cuts long walls through it.
    fn roughen(&mut self) {
        let (wavelength, is_hilly) = (self.rng.random_range(3.0..15.0), self.rng.random_bool(0.6) && !self.is_voxel);
        let (wall, calm) = (self.rng.random_range(9..50), self.rng.random_range(-60..120));
        let mut edits = Vec::new();
        for ((x, z, y), (.., surface)) in self.model.ground.clone().into_iter().filter(|((.., y), _)| *y == 0) {
            let wave = (x as f32 / wavelength).sin() * (z as f32 / wavelength).cos() / 2.0 + 0.5;
            let (cell, tags) = (Cell::new(x, y, z), surface.map_or(0, |surface| surface.tags));
            if x % wall == 0 && (z + 3 * x).rem_euclid(47) > 4 {
                edits.push(self.remove_ground(cell));
            } else if x > calm && is_hilly {
                edits.push(self.put_ground(cell, (wave * 63.0).round() / 64.0, Surface { tags, ..Surface::PLAIN }));
            } else if x > calm {
                edits.push(self.put_ground(
                    cell,
                    0.0,
                    Surface { tags, ..Surface::costing(1.0 + (wave * 8.0).floor() / 4.0).unwrap() },
                ));
            }
        }
        self.grid.apply(&edits).unwrap();
        self.history.extend(edits);
    }

    fn remove_ground(&mut self, cell: Cell) -> Edit {
        self.model.ground.remove(&(cell.x, cell.z, cell.y));
        if self.is_voxel { Edit::RemoveBlock(Cell { y: cell.y - 1, ..cell }) } else { Edit::RemoveFloor(cell) }
    }

    pub fn change_tag_costs(&mut self) {
        let count = *[0, 0, 1, 3].choose(&mut self.rng).unwrap();
        let mut cost = |_| {
            let [factor, dislike] = [(); 2].map(|()| *[0.25, 1.0, 1.0, 1.5, 7.0].choose(&mut self.rng).unwrap());
            let cost = TagCost::new(self.rng.random_range(1..4), self.rng.random_range(1..4));
            TagCost { factor: CostFactor::new(factor).unwrap(), ..cost }.with_dislike(dislike)
        };
        self.model.tag_costs = (0..count).map(&mut cost).collect();
        self.grid.set_tag_costs(&self.model.tag_costs).unwrap();
    }

    fn level(&mut self) -> i32 {
        self.rng.random_range(0..3 * self.storeys - 2)
    }

    fn surface(&mut self) -> Surface {
        let factor =
            if self.is_weighted { *[0.1, 0.5, 1.0, 1.0, 3.0, 50.0].choose(&mut self.rng).unwrap() } else { 1.0 };
        Surface { tags: self.tags(), ..Surface::costing(factor).unwrap() }
    }

    fn tags(&mut self) -> u32 {
        *[0, 0, 0, 1, 2].choose(&mut self.rng).unwrap()
    }

    fn slab(&mut self, widest: i32) -> Slab {
        let [x, z] = [0, 1].map(|axis| {
            let (corner, size) = (self.model.corner[axis], self.model.size[axis]);
            let start = self.rng.random_range(0..size);
            [corner + start, corner + size.min(start + self.rng.random_range(1..=widest))]
        });
        let y = f64::from(self.level());
        Slab { x, z, y: [y, y + 1.0] }
    }

    fn put_ground(&mut self, cell: Cell, lift: f32, surface: Surface) -> Edit {
        let top = f64::from(cell.y) + if self.is_voxel { 0.0 } else { f64::from(lift) };
        self.model.ground.insert((cell.x, cell.z, cell.y), (top - f64::from(self.is_voxel), top, Some(surface)));
        if self.is_voxel {
            Edit::SetBlock(Cell { y: cell.y - 1, ..cell }, Some(surface))
        } else {
            Edit::SetFloor { cell, lift, surface }
        }
    }

    pub fn mover(&mut self) -> Mover {
        let speed = *[0.5, 1.0, 4.0].choose(&mut self.rng).unwrap();
        let size = *[1, 1, 1, 1, 2, 3].choose(&mut self.rng).unwrap();
        let size = if self.model.options.hexagons.is_some() { 1 } else { size };
        Mover { shape: MoverShape::Square(size), barred: self.tags(), keys: self.tags(), ..mover(speed) }
    }

    /// A random feature, as the model and as the grid know it.
    pub fn feature(&mut self, kind: u32, floors: &[(Cell, f64)]) -> Option<(Thing, Feature)> {
        let (from, height) = *floors.choose(&mut self.rng)?;
        let tags = self.tags();
        let slab = self.slab(if self.model.options.hexagons.is_some() { 1 } else { 5 });
        let surface = self.surface();
        let shape = |model: &Model, slab: Slab| {
            let [min, max] = [0, 1].map(|end| model.position(slab.x[end].into(), slab.y[end], slab.z[end].into()));
            let [x, z] = middle(model.options.hexagons, slab.x[0], slab.z[0]);
            let on_a_hexagon = model.position(x, slab.y[0].midpoint(slab.y[1]), z);
            match model.options.hexagons {
                Some(_) => Shape::cuboid(on_a_hexagon, (max - min) * Vec3::new(0.6, 1.0, 0.6)),
                None => Shape::cuboid(min.midpoint(max), max - min),
            }
        };
        Some(match kind {
            0 => {
                let (to, to_height) = *floors.choose(&mut self.rng)?;
                let amount = *[0.0, 0.3, 1.0, 2.0, 15.0].choose(&mut self.rng).unwrap();
                let price = if self.rng.random() {
                    Price::Seconds(seconds(amount))
                } else {
                    Price::WalkingFactor(CostFactor::new(amount as f32 + 0.1).unwrap())
                };
                let (two_way, enabled) = (self.rng.random(), self.rng.random_bool(0.9));
                let [start, end] =
                    [(from, height), (to, to_height)].map(|(cell, y)| self.model.standing(cell, y, &Mover::default()));
                let edge = HelperEdge { two_way, enabled, tags, ..HelperEdge::one_way(start, end, price) };
                (Thing::Edge { from, to, price, two_way, enabled, tags }, edge.into())
            }
            1 => {
                let beside = floors.iter().filter(|(to, _)| self.model.share_a_side((from.x, from.z), (to.x, to.z)));
                let (to, one_way) = (beside.choose(&mut self.rng)?.0, self.rng.random_bool(0.3));
                (Thing::Fence { from, to, one_way, tags }, Fence { one_way, tags, ..Fence::between(from, to) }.into())
            }
            2 => {
                let slab =
                    Slab { y: [slab.y[1] - 0.75, slab.y[1] - *[0.0, 0.5].choose(&mut self.rng).unwrap()], ..slab };
                (
                    Thing::Platform(slab, surface),
                    ExtraFloor { surface, ..ExtraFloor::new(shape(&self.model, slab)) }.into(),
                )
            }
            _ => {
                let effect = if self.rng.random() { Effect::Block } else { Effect::Cover(surface) };
                (Thing::Area(slab, effect), Area { effect, ..Area::blocker(shape(&self.model, slab)) }.into())
            }
        })
    }

    pub fn floors(&self) -> Vec<(Cell, f64)> {
        self.model.floors().into_iter().map(|(cell, floor)| (cell, floor.height)).collect()
    }

    /// Many features are all helper edges and fences, which would otherwise be outnumbered by blockers.
    fn add_features(&mut self, count: usize) {
        let mut floors = self.floors();
        for _ in 0..count {
            let kind = self.rng.random_range(0..if count > 20 { 2 } else { 4 });
            self.add_feature(kind, &floors);
            if kind == 2 {
                floors = self.floors();
            }
        }
    }

    fn add_feature(&mut self, kind: u32, floors: &[(Cell, f64)]) {
        if let Some((thing, feature)) = self.feature(kind, floors) {
            self.model.things.insert(self.grid.add(feature).unwrap(), thing);
            self.history.push(Edit::Add(feature));
        }
    }

    pub fn edit(&mut self) {
        let existing = self.model.things.iter().map(|(&id, &thing)| (id, thing)).choose(&mut self.rng);
        let edit = match (self.rng.random_range(0..6), existing) {
            (0, _) => return self.add_features(1),
            (1, Some((id, _))) => {
                self.model.things.remove(&id);
                Edit::Remove(id)
            }
            (2, Some((id, old))) => {
                let kind = match old {
                    Thing::Edge { .. } => 0,
                    Thing::Fence { .. } => 1,
                    Thing::Platform(..) => 2,
                    Thing::Area(..) => 3,
                };
                let Some((thing, feature)) = self.feature(kind, &self.floors()) else { return };
                self.model.things.insert(id, thing);
                Edit::Replace(id, feature)
            }
            (3, _) => {
                let Some(&(x, z, y)) = self.model.ground.keys().choose(&mut self.rng) else { return };
                self.remove_ground(Cell::new(x, y, z))
            }
            _ => {
                let slab = self.slab(1);
                let surface = self.surface();
                let lift = *[0.0, 0.0, 0.5].choose(&mut self.rng).unwrap();
                self.put_ground(Cell::new(slab.x[0], slab.y[0] as i32, slab.z[0]), lift, surface)
            }
        };
        self.grid.edit(edit).unwrap();
        self.history.push(edit);
    }

    /// The same level, built in one batch and never prepared.
    pub fn twin(&self) -> Grid {
        let mut twin = Grid::new(self.model.options).unwrap();
        twin.apply(&self.history).unwrap();
        twin.set_tag_costs(&self.model.tag_costs).unwrap();
        twin
    }

    /// Does none, some or all of the work on the indexes, so that queries meet them in every state.
    pub fn prepare_at_random(&mut self, mover: &Mover) {
        let budget = *[0, 300, 4_000, 30_000, u64::MAX].choose(&mut self.rng).unwrap();
        // A class that is never prepared lives on what the plain one has.
        let mover = if self.rng.random_bool(0.4) { &Mover::default() } else { mover };
        self.grid.prepare(mover, Budget::new(budget)).unwrap();
    }
}
