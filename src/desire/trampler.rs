//! Wears one route into the ground.

use glam::IVec2;

use crate::level::Node;
use crate::links::{Link, Links};
use crate::memory::TryGrow;
use crate::search::{Flood, Place};
use crate::{Cell, Grid, Result, Route};

#[derive(Default)]
pub(super) struct Trampler {
    /// Each floor's value, and the number of the last route that added to it.
    floors: Vec<(f64, u64)>,
    routes: u64,
    route: Vec<Node>,
}

impl Trampler {
    pub fn reset(&mut self, links: &Links) -> Result<()> {
        self.floors.clear();
        self.floors.grow_to(links.node_count(), (0.0, 0))
    }

    pub fn value(&self, node: Node) -> f64 {
        self.floors.get(node.index()).map_or(0.0, |floor| floor.0)
    }

    /// Walks from `end` to the flood's source, and gives that. Of the steps that keep the route
    /// quickest, it takes the one that lands nearest to the straight line, and then the one into the least cell.
    pub fn follow_flood(&mut self, links: &Links, flood: &Flood, end: Node, [a, b]: [Cell; 2]) -> Result<Node> {
        let on_the_lattice = |cell: Cell| IVec2::from(links.rules.tiling().lattice(cell.column())).as_dvec2();
        let [start, line] = [on_the_lattice(a), on_the_lattice(b) - on_the_lattice(a)];
        let rank = |link: &Link| {
            let cell = links.cell(link.to);
            (line.perp_dot(on_the_lattice(cell) - start).abs() as u64, cell)
        };
        let back = |&node: &Node| flood.link_to_source_by(links, node, rank).map(|link| link.to);
        self.route.clear();
        self.route.try_extend(std::iter::successors(Some(end), back))?;
        Ok(self.route[self.route.len() - 1])
    }

    /// Walks a route at any angle instead.
    pub fn follow_line(&mut self, grid: &Grid, links: &Links, route: &Route) -> Result<()> {
        let nav_graph = grid.nav_graph(links.class)?;
        let (reader, mut before) = (nav_graph.reader(&grid.level)?, None::<Place>);
        self.route.clear();
        for point in route.points() {
            let corner = point.place(links, grid.stand(links, "corner", point.cell)?);
            if let Some(start) = before.replace(corner).filter(|_| point.link().is_none()) {
                let steps = (corner.at - start.at).abs().max_element().ceil();
                let mut place = start;
                for step in 1..steps as u32 {
                    let walked = reader.walk(place, start.at.lerp(corner.at, f64::from(step) / steps));
                    place = walked.unwrap_or_else(|halt| halt.place);
                    self.tread(place.node)?;
                }
            }
            self.tread(corner.node)?;
        }
        reader.vouch_for(())
    }

    fn tread(&mut self, floor: Node) -> Result<()> {
        if self.route.last() == Some(&floor) { Ok(()) } else { self.route.try_push(floor) }
    }

    /// Wears the route that it last walked, and gives the number of its floors.
    pub fn wear(&mut self, links: &Links, value: f32, fuzz: f32) -> usize {
        self.routes += 1;
        let mut add = |node: Node, value: f32| {
            let floor = &mut self.floors[node.index()];
            if floor.1 != self.routes {
                *floor = (floor.0 + f64::from(value), self.routes);
            }
        };
        self.route.iter().for_each(|&node| add(node, value));
        for &node in &self.route {
            links.each_neighbour(node, |beside| add(beside, value * fuzz));
        }
        self.route.len()
    }
}
