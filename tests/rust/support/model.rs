//! A slow, plain model of a level, written from the manual and sharing no code with the library.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use wendway::{Cell, Diagonals, Effect, FeatureId, GridOptions, Hexagons, Mover, Price, Reach, Surface, TagCost, Vec3};

/// A box of whole columns, with heights in cells.
#[derive(Clone, Copy, Debug)]
pub struct Slab {
    pub x: [i32; 2],
    pub z: [i32; 2],
    pub y: [f64; 2],
}

impl Slab {
    fn holds(&self, x: i32, z: i32) -> bool {
        (self.x[0]..self.x[1]).contains(&x) && (self.z[0]..self.z[1]).contains(&z)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Thing {
    Edge { from: Cell, to: Cell, price: Price, two_way: bool, enabled: bool, tags: u32 },
    Fence { from: Cell, to: Cell, one_way: bool, tags: u32 },
    Platform(Slab, Surface),
    Area(Slab, Effect),
}

#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub height: f64,
    ceiling: f64,
    surface: Surface,
}

/// The bottom and the top of a block or a thin floor, and its surface.
type Solid = (f64, f64, Option<Surface>);

#[derive(Clone, Debug)]
pub struct Model {
    pub options: GridOptions,
    /// By column and cell height.
    pub ground: BTreeMap<(i32, i32, i32), Solid>,
    pub things: BTreeMap<FeatureId, Thing>,
    pub tag_costs: Vec<TagCost>,
    pub size: [i32; 2],
    pub corner: [i32; 2],
}

pub type Link = (Cell, f64, Option<FeatureId>);

/// Every floor that one mover can stand on, and its links with their times.
#[derive(Clone)]
pub struct Graph {
    pub links: BTreeMap<Cell, Vec<Link>>,
    pub heights: BTreeMap<Cell, f64>,
}

/// In cells: where the middle of a square or a hexagon lies in x and z.
pub fn middle(hexagons: Option<Hexagons>, x: i32, z: i32) -> [f64; 2] {
    let (odd_x, odd_z) = (f64::from(x & 1) / 2.0, f64::from(z & 1) / 2.0);
    let (x, z, row) = (f64::from(x), f64::from(z), 0.75f64.sqrt());
    let from_the_first = match hexagons {
        None => [x, z],
        Some(Hexagons::OddRows) => [x + odd_z, z * row],
        Some(Hexagons::EvenRows) => [x - odd_z, z * row],
        Some(Hexagons::AxialRows) => [x + z / 2.0, z * row],
        Some(Hexagons::OddColumns) => [x * row, z + odd_x],
        Some(Hexagons::EvenColumns) => [x * row, z - odd_x],
        Some(Hexagons::AxialColumns) => [x * row, z + x / 2.0],
    };
    from_the_first.map(|part| part + 0.5)
}

impl Model {
    fn cells_apart(&self, from: (i32, i32), to: (i32, i32)) -> f64 {
        let [from, to] = [from, to].map(|(x, z)| middle(self.options.hexagons, x, z));
        (to[0] - from[0]).hypot(to[1] - from[1])
    }

    pub fn share_a_side(&self, from: (i32, i32), to: (i32, i32)) -> bool {
        (self.cells_apart(from, to) - 1.0).abs() < 1e-6
    }

    /// Between two hexagons, with nothing in the way.
    fn steps_apart(&self, from: Cell, to: Cell) -> f64 {
        let [from, to] = [from, to].map(|cell| middle(self.options.hexagons, cell.x, cell.z));
        let is_flat = middle(self.options.hexagons, 1, 0)[0] < 1.5;
        let [along, across] = if is_flat { [1, 0] } else { [0, 1] }.map(|axis| (to[axis] - from[axis]).abs());
        let rows = across / 0.75f64.sqrt();
        rows.max(along + rows / 2.0)
    }

    fn cells(&self, length: f32) -> f64 {
        f64::from(length / self.options.cell_size.y)
    }

    pub fn floors(&self) -> BTreeMap<Cell, Floor> {
        let mut floors = BTreeMap::new();
        for x in self.corner[0]..self.corner[0] + self.size[0] {
            for z in self.corner[1]..self.corner[1] + self.size[1] {
                let ground = self.ground.range((x, z, i32::MIN)..(x, z, i32::MAX));
                let mut solids: Vec<_> = ground.map(|(_, &(bottom, top, surface))| (bottom, top, 0, surface)).collect();
                for (id, thing) in &self.things {
                    if let Thing::Platform(slab, surface) = thing
                        && slab.holds(x, z)
                    {
                        solids.push((slab.y[0], slab.y[1], id.0, Some(*surface)));
                    }
                }
                for &(_, top, owner, surface) in &solids {
                    let higher = || solids.iter().filter(|other| (other.1, other.2) > (top, owner));
                    let ceiling = higher().map(|other| other.0).fold(f64::INFINITY, f64::min);
                    let is_free = ceiling - top >= self.cells(self.options.headroom)
                        && higher().all(|other| other.1.floor() != top.floor());
                    if let Some(surface) = surface.filter(|_| is_free) {
                        floors.insert(Cell::new(x, top.floor() as i32, z), Floor { height: top, ceiling, surface });
                    }
                }
            }
        }
        floors
    }

    fn usable_floors(&self, mover: &Mover) -> BTreeMap<Cell, Floor> {
        let mut floors = self.floors();
        floors.retain(|cell, floor| {
            for thing in self.things.values() {
                let Thing::Area(slab, effect) = thing else { continue };
                if slab.holds(cell.x, cell.z)
                    && slab.y[1] > floor.height
                    && slab.y[0] < floor.height + self.cells(self.options.headroom)
                {
                    let Effect::Cover(cover) = effect else { return false };
                    let cost = (floor.surface.cost.get() * cover.cost.get()).clamp(0.001, 10_000.0);
                    floor.surface =
                        Surface { tags: floor.surface.tags | cover.tags, ..Surface::costing(cost).unwrap() };
                }
            }
            floor.surface.tags & mover.barred == 0
        });
        floors
    }

    fn length(&self, from: Cell, to: Cell, rise: f64) -> f64 {
        let size = self.options.cell_size.as_dvec3();
        let (x, z) = (f64::from(to.x - from.x) * size.x, f64::from(to.z - from.z) * size.z);
        let level = if self.options.diagonal_counts_as_straight { x.abs().max(z.abs()) } else { x.hypot(z) };
        let level = if self.options.hexagons.is_some() { self.steps_apart(from, to) * size.x } else { level };
        level.hypot(rise * size.y)
    }

    /// The steps of a mover one cell wide.
    fn narrow_steps(&self, floors: &BTreeMap<Cell, Floor>, keys: u32) -> BTreeMap<Cell, Vec<Cell>> {
        let mut columns = BTreeMap::<_, Vec<Cell>>::new();
        floors.keys().for_each(|&cell| columns.entry((cell.x, cell.z)).or_default().push(cell));
        let column = |at: (i32, i32)| columns.get(&at).into_iter().flatten().copied();
        let mut fences = BTreeMap::<_, Vec<i32>>::new();
        for thing in self.things.values() {
            if let Thing::Fence { from, to, one_way, tags } = *thing
                && tags & keys == 0
            {
                for (a, b) in [(from, to), (to, from)].into_iter().take(if one_way { 1 } else { 2 }) {
                    fences.entry(((a.x, a.z), (b.x, b.z))).or_default().push(a.y.max(b.y));
                }
            }
        }
        let fenced = |a, b, y: i32| fences.get(&(a, b)).is_some_and(|levels| levels.contains(&y));
        let passes = |a: Cell, b: Cell| {
            let (a, b) = (floors[&a], floors[&b]);
            b.height - a.height <= self.cells(self.options.jump_height)
                && a.height - b.height <= self.cells(self.options.drop_height)
                && a.ceiling.min(b.ceiling) - a.height.max(b.height) >= self.cells(self.options.headroom)
        };
        let straight = |a: Cell, b: Cell| passes(a, b) && !fenced((a.x, a.z), (b.x, b.z), a.y.max(b.y));
        let allowed = |a: Cell, b: Cell| {
            if self.share_a_side((a.x, a.z), (b.x, b.z)) {
                return straight(a, b);
            } else if self.options.hexagons.is_some() {
                return false;
            }
            let sides = [(b.x, a.z), (a.x, b.z)];
            let open = sides.iter().filter(|&&side| column(side).any(|c| straight(a, c) && straight(c, b))).count();
            let post = sides
                .iter()
                .any(|&side| [a.y, b.y].iter().any(|&y| fenced((a.x, a.z), side, y) || fenced(side, (b.x, b.z), y)));
            let needed = match self.options.diagonals {
                Diagonals::Never => 3,
                Diagonals::BothSidesOpen => 2,
                Diagonals::OneSideOpen => 1,
                Diagonals::Always => 0,
            };
            passes(a, b) && !post && open >= needed
        };
        let around = |a: Cell| (0..9).filter(|&n| n != 4).flat_map(move |n| column((a.x + n % 3 - 1, a.z + n / 3 - 1)));
        floors.keys().map(|&a| (a, around(a).filter(|&b| allowed(a, b)).collect())).collect()
    }

    /// What the tag costs make of a factor.
    fn factor(&self, mover: &Mover, own: f32, tags: u32, with_dislikes: bool) -> f64 {
        let holding = self.tag_costs.iter().filter(|cost| cost.keys & mover.keys != 0 && cost.ground & tags != 0);
        let dislikes = holding.clone().filter(|_| with_dislikes).map(|cost| cost.dislike);
        let all = holding.map(|cost| cost.factor.get()).chain(dislikes);
        all.fold(own.into(), |product, factor| (product * f64::from(factor)).clamp(0.001, 10_000.0))
    }

    pub fn has_dislikes(&self, mover: &Mover) -> bool {
        self.tag_costs.iter().any(|cost| cost.keys & mover.keys != 0 && cost.dislike != 1.0)
    }

    /// Each link has its time.
    pub fn graph(&self, mover: &Mover) -> Graph {
        self.graph_with(mover, false)
    }

    /// With dislikes, each link has what it counts in the choice of a route.
    pub fn graph_with(&self, mover: &Mover, with_dislikes: bool) -> Graph {
        let floors = self.usable_floors(mover);
        let narrow = self.narrow_steps(&floors, mover.keys);
        let size = side_of(mover);
        let mut joined = narrow.clone();
        narrow.iter().for_each(|(a, steps)| steps.iter().for_each(|b| joined.get_mut(b).unwrap().push(*a)));
        let next = |a: Cell, dx, dz| {
            let rank = |b: &Cell| ((floors[b].height - floors[&a].height).abs(), floors[b].height);
            let beside = joined[&a].iter().copied().filter(|b| (b.x - a.x, b.z - a.z) == (dx, dz));
            beside.min_by(|b, c| rank(b).partial_cmp(&rank(c)).unwrap())
        };
        let body = |cell: Cell| {
            let before = (size - 1) / 2;
            let mut cells = vec![(0..before).try_fold(cell, |at, _| next(next(at, -1, 0)?, 0, -1))?];
            for place in 1..(size * size) as usize {
                let mut ways = Vec::new();
                ways.extend((place % size as usize > 0).then(|| next(cells[place - 1], 1, 0)));
                ways.extend((place >= size as usize).then(|| next(cells[place - size as usize], 0, 1)));
                cells.push(ways[0].filter(|_| ways[0] == ways[ways.len() - 1])?);
            }
            (cells[(before * size + before) as usize] == cell).then_some(cells)
        };
        let bodies: BTreeMap<Cell, Vec<Cell>> = floors.keys().filter_map(|&cell| Some((cell, body(cell)?))).collect();

        let speed = f64::from(mover.speed.get());
        let walk = |a: Cell, b: Cell| self.length(a, b, floors[&b].height - floors[&a].height) / speed;
        let mut links = BTreeMap::new();
        for (&a, body) in &bodies {
            let moves = |b: &&Cell| {
                body.iter()
                    .all(|part| narrow[part].iter().any(|to| (to.x - part.x, to.z - part.z) == (b.x - a.x, b.z - a.z)))
            };
            let own =
                |cell| self.factor(mover, floors[&cell].surface.cost.get(), floors[&cell].surface.tags, with_dislikes);
            let factor = |b: Cell| (own(a) + own(b)) / 2.0;
            let steps = narrow[&a].iter().filter(|b| bodies.contains_key(b)).filter(moves);
            links.insert(a, steps.map(|&b| (b, walk(a, b) * factor(b), None)).collect::<Vec<Link>>());
        }
        for (&id, thing) in &self.things {
            if let Thing::Edge { from, to, price, two_way, enabled: true, tags } = *thing
                && tags & mover.barred == 0
                && bodies.contains_key(&from)
                && bodies.contains_key(&to)
            {
                let time = match price {
                    Price::Seconds(time) => time.get(),
                    Price::WalkingFactor(factor) => walk(from, to) * f64::from(factor.get()),
                } * self.factor(mover, 1.0, tags, with_dislikes);
                for (a, b) in [(from, to), (to, from)].into_iter().take(if two_way { 2 } else { 1 }) {
                    links.get_mut(&a).unwrap().push((b, time, Some(id)));
                }
            }
        }
        Graph { links, heights: floors.iter().map(|(&cell, floor)| (cell, floor.height)).collect() }
    }

    /// Whether a mover on a floor has reached a goal that is not reached on its own floor.
    pub fn reaches(&self, cell: Cell, height: f64, mover: &Mover, goal: Vec3, reach: Reach) -> bool {
        if let Reach::Within(range) = reach {
            return self.standing(cell, height, mover).distance(goal) <= range;
        }
        let goal = ((goal - self.options.origin) / self.options.cell_size).as_dvec3();
        let off = |&(x, z): &(i32, i32)| {
            let [x, z] = middle(self.options.hexagons, x, z);
            (x - goal.x).hypot(z - goal.z).to_bits()
        };
        let around = (0..81).map(|n| (cell.x + n % 9 - 4, cell.z + n / 9 - 4));
        let (there, size) = (around.min_by_key(off).unwrap(), side_of(mover));
        let body: Vec<_> = (0..size * size)
            .map(|n| (cell.x + n % size - (size - 1) / 2, cell.z + n / size - (size - 1) / 2))
            .collect();
        let stops = |thing: &Thing, part| match *thing {
            Thing::Fence { from, to, one_way, tags } if tags & mover.keys == 0 && from.y.max(to.y) == cell.y => {
                let ends = ((from.x, from.z), (to.x, to.z));
                ends == (part, there) || !one_way && ends == (there, part)
            }
            _ => false,
        };
        let touches = |&part: &(i32, i32)| {
            self.share_a_side(part, there) && !self.things.values().any(|thing| stops(thing, part))
        };
        (-1.0..=self.cells(self.options.headroom)).contains(&(goal.y - height))
            && !body.contains(&there)
            && body.iter().any(touches)
    }

    /// The world position of a point given in cells.
    pub fn position(&self, x: f64, y: f64, z: f64) -> Vec3 {
        Vec3::new(x as f32, y as f32, z as f32) * self.options.cell_size + self.options.origin
    }

    /// The middle of a mover's body when it stands on a floor.
    pub fn standing(&self, cell: Cell, height: f64, mover: &Mover) -> Vec3 {
        let beyond = if side_of(mover) % 2 == 0 { 0.5 } else { 0.0 };
        let [x, z] = middle(self.options.hexagons, cell.x, cell.z);
        self.position(x + beyond, height, z + beyond)
    }
}

fn side_of(mover: &Mover) -> i32 {
    match mover.shape {
        wendway::MoverShape::Square(size) => size as i32,
        wendway::MoverShape::Body(_) => panic!("the model has no bodies"),
    }
}

impl Graph {
    /// Plain Dijkstra.
    pub fn times_from(&self, sources: &[Cell]) -> BTreeMap<Cell, f64> {
        self.times_starting_at(sources.iter().map(|&cell| (cell, 0.0)))
    }

    pub fn times_starting_at(&self, sources: impl Iterator<Item = (Cell, f64)>) -> BTreeMap<Cell, f64> {
        let mut times = BTreeMap::new();
        let mut open: BinaryHeap<_> = sources.map(|(cell, time)| Reverse((time.to_bits(), cell))).collect();
        while let Some(Reverse((bits, cell))) = open.pop() {
            if let std::collections::btree_map::Entry::Vacant(entry) = times.entry(cell) {
                let time = *entry.insert(f64::from_bits(bits));
                open.extend(self.links[&cell].iter().map(|&(to, step, _)| Reverse(((time + step).to_bits(), to))));
            }
        }
        times
    }

    pub fn reversed(&self) -> Graph {
        let mut links: BTreeMap<Cell, Vec<Link>> = self.links.keys().map(|&cell| (cell, Vec::new())).collect();
        for (&from, outs) in &self.links {
            outs.iter().for_each(|&(to, time, id)| links.get_mut(&to).unwrap().push((from, time, id)));
        }
        Graph { links, heights: self.heights.clone() }
    }

    pub fn link(&self, from: Cell, to: Cell, helper_edge: Option<FeatureId>) -> Option<f64> {
        self.links.get(&from)?.iter().find(|link| (link.0, link.2) == (to, helper_edge)).map(|link| link.1)
    }
}
