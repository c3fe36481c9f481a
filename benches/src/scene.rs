//! One level, built and edited for Wendway and for the peers alike.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::peer::Peer;

/// What the wrappers give the indexes in each frame.
pub const FRAME_BUDGET: Budget = Budget::new(4000);

pub fn rng() -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(7)
}

pub struct Scene {
    pub name: String,
    pub peer: Peer,
    pub grid: Grid,
    pub trips: Vec<[usize; 2]>,
    pub rng: Pcg64Mcg,
}

#[track_caller]
pub fn assert_same(ours: Option<f64>, theirs: Option<f64>) {
    let agree = ours.zip(theirs).map_or(ours == theirs, |(ours, theirs)| (ours - theirs).abs() <= 1e-3 + 1e-5 * theirs);
    assert!(agree, "Wendway says {ours:?} and the peer {theirs:?}");
}

impl Scene {
    pub fn new(name: &str, mut peer: Peer) -> Self {
        peer.work_out_moves();
        Self::with_rule(name, peer, Diagonals::default())
    }

    /// The peer keeps to the default rule.
    pub fn with_rule(name: &str, peer: Peer, diagonals: Diagonals) -> Self {
        let grid = Grid::new(GridOptions { diagonals, ..GridOptions::default() }).unwrap();
        let mut scene = Self { name: name.into(), peer, grid, trips: Vec::new(), rng: rng() };
        let Peer { width, depth, costs, heights, .. } = &scene.peer;
        if costs.len() == width * depth {
            let (width, depth) = (*width as u32, *depth as u32);
            let heights = Some(&heights[..]).filter(|heights| heights.iter().any(|&height| height != 0.0));
            scene
                .grid
                .set_floors(&FloorMap { width, depth, costs: Some(costs), heights, ..FloorMap::default() })
                .unwrap();
        } else {
            let floors: Vec<Edit> =
                (0..costs.len()).filter(|&cell| costs[cell] > 0.0).map(|cell| scene.edit_for(cell)).collect();
            scene.grid.apply(&floors).unwrap();
        }
        scene
    }

    pub fn with_random_trips(mut self, count: usize) -> Self {
        while self.trips.len() < count {
            let trip = [self.random_floor(), self.random_floor()];
            if self.grid.is_reachable(self.position(trip[0]), self.position(trip[1]), &Mover::default()).unwrap() {
                self.trips.push(trip);
            }
        }
        self
    }

    pub fn prepare(&mut self) {
        self.grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    }

    pub fn cell(&self, cell: usize) -> Cell {
        let (x, z) = self.peer.xz(cell);
        Cell::new(x as i32, self.peer.heights[cell].floor() as i32, z as i32)
    }

    pub fn position(&self, cell: usize) -> Vec3 {
        let (x, z) = self.peer.xz(cell);
        Vec3::new(x as f32 + 0.5, self.peer.heights[cell], z as f32 + 0.5)
    }

    /// A trip's whole route, as the peer's A* gives one too.
    pub fn route(&self, [from, to]: [usize; 2], route: &mut Route) -> Option<f64> {
        let ends = Ends::Between(self.position(from), self.position(to));
        self.grid.find_route(&RouteQuery::new(ends, Mover::default()), route).ok().map(|()| route.seconds().get())
    }

    pub fn random_floor(&mut self) -> usize {
        self.random_cell(|peer, cell| peer.costs[cell] > 0.0)
    }

    fn random_cell(&mut self, accept: impl Fn(&Peer, usize) -> bool) -> usize {
        std::iter::repeat_with(|| self.rng.random_range(0..self.peer.costs.len()))
            .find(|&cell| accept(&self.peer, cell))
            .unwrap()
    }

    /// The edit that makes the grid's cell what the peer's is.
    pub fn edit_for(&self, cell: usize) -> Edit {
        match Surface::costing(self.peer.costs[cell]) {
            Ok(surface) => {
                Edit::SetFloor { cell: self.cell(cell), lift: self.peer.heights[cell].rem_euclid(1.0), surface }
            }
            Err(_) => Edit::RemoveFloor(self.cell(cell)),
        }
    }

    /// Changes one cell for the peer, and gives the same edit for the grid.
    pub fn random_edit(&mut self, opens: bool) -> Edit {
        let cell = self.cell_to_edit(opens);
        self.peer.set_open(cell, opens);
        self.edit_for(cell)
    }

    /// An opening is a wall cell with floors on at least two sides, so it cuts a corner or goes through the wall.
    pub fn cell_to_edit(&mut self, opens: bool) -> usize {
        let ends = self.trips.concat();
        self.random_cell(|peer, cell| {
            let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)]
                .map(|by| peer.beside(cell, by).filter(|&side| peer.costs[side] > 0.0));
            let suits = if opens {
                peer.costs[cell] == 0.0 && sides.iter().flatten().count() >= 2
            } else {
                peer.costs[cell] > 0.0
            };
            suits && !ends.contains(&cell) && !peer.is_near_an_edge(cell)
        })
    }

    /// Adds 20 helper edges between random floors, 200 fences and 20 patches of mud.
    /// Half of the edges take five seconds, and the others half the time of walking.
    pub fn clutter(&mut self) {
        for number in 0..20 {
            let (from, to) = (self.random_floor(), self.random_floor());
            let (start, end) = (self.position(from), self.position(to));
            let (price, seconds) = match number % 2 {
                0 => (Price::Seconds(Seconds::new(5.0).unwrap()), 5.0),
                _ => (Price::WalkingFactor(CostFactor::new(0.5).unwrap()), f64::from(start.distance(end)) / 2.0),
            };
            let two_way = number % 4 < 2;
            self.grid.add(HelperEdge { two_way, ..HelperEdge::one_way(start, end, price) }).unwrap();
            self.peer.join(from, to, seconds, two_way);
        }
        while self.peer.fences.len() < 200 {
            let (from, by) = (self.random_floor(), [(1, 0), (0, 1)][self.peer.fences.len() % 2]);
            if let Some(to) = self.peer.beside(from, by).filter(|&to| self.peer.costs[to] > 0.0) {
                self.grid.add(Fence::between(self.cell(from), self.cell(to))).unwrap();
                self.peer.fences.insert((from, to));
            }
        }
        let radius = (self.peer.width.min(self.peer.depth) as isize / 32).max(2);
        for _ in 0..20 {
            let middle = self.random_floor();
            let disc = (-radius..=radius)
                .flat_map(|x| (-radius..=radius).map(move |z| (x, z)))
                .filter(|(x, z)| x * x + z * z <= radius * radius);
            let cells: Vec<usize> = disc
                .filter_map(|by| self.peer.beside(middle, by))
                .filter(|&cell| self.peer.costs[cell] > 0.0)
                .collect();
            cells.iter().for_each(|&cell| self.peer.costs[cell] = 3.0);
            self.grid.apply(&cells.iter().map(|&cell| self.edit_for(cell)).collect::<Vec<_>>()).unwrap();
        }
        self.peer.work_out_moves();
    }
}
