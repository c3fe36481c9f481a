//! Wears one route into the ground.

use crate::grid::{Link, Links, Node};
use crate::memory::TryGrow;
use crate::search::Flood;
use crate::{Cell, Result};

#[derive(Default)]
pub(super) struct Tread {
    /// Each floor's value, and the number of the last route that added to it.
    floors: Vec<(f64, u64)>,
    routes: u64,
    route: Vec<Node>,
}

impl Tread {
    pub fn reset(&mut self, links: &Links) -> Result<()> {
        self.floors.clear();
        self.floors.grow_to(links.node_count(), (0.0, 0))
    }

    pub fn value(&self, node: Node) -> f64 {
        self.floors.get(node.index()).map_or(0.0, |floor| floor.0)
    }

    /// Walks from `end` to the flood's source, and gives the number of floors. Of the steps that keep the route
    /// quickest, it takes the one that lands nearest to the straight line, and then the one into the least cell.
    pub fn walk(&mut self, links: &Links, flood: &Flood, end: Node, [a, b]: [Cell; 2], value: f32, fuzz: f32) -> usize {
        let rank = |link: &Link| {
            let cell = links.cell(link.to);
            (
                (i64::from(cell.x - a.x) * i64::from(b.z - a.z) - i64::from(cell.z - a.z) * i64::from(b.x - a.x)).abs(),
                cell,
            )
        };
        let back = |&node: &Node| flood.link_to_source_by(links, node, rank).map(|link| link.to);
        self.route.clear();
        self.route.extend(std::iter::successors(Some(end), back));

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
