//! True shortest lengths on a flat map, for a square one cell wide: A* over the corners that see each other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

type Place = [i64; 2];

pub struct Visibility {
    width: i64,
    is_open: Vec<bool>,
    corners: Vec<Place>,
}

impl Visibility {
    pub fn new(width: usize, is_open: Vec<bool>) -> Self {
        let mut map = Self { width: width as i64, is_open, corners: Vec::new() };
        let is_a_corner = |&[x, z]: &Place| {
            let wraps = |[dx, dz]: Place| map.has([x + dx, z]) && map.has([x, z + dz]) && !map.has([x + dx, z + dz]);
            map.has([x, z]) && [[1, 1], [1, -1], [-1, 1], [-1, -1]].into_iter().any(wraps)
        };
        map.corners =
            (0..map.is_open.len() as i64).map(|n| [n % map.width, n / map.width]).filter(is_a_corner).collect();
        map
    }

    fn has(&self, [x, z]: Place) -> bool {
        (0..self.width).contains(&x) && z >= 0 && self.is_open.get((z * self.width + x) as usize) == Some(&true)
    }

    /// Whether the square overlaps no wall on its way between two cells' middles.
    pub fn sees(&self, from: Place, to: Place) -> bool {
        let along = [to[0] - from[0], to[1] - from[1]];
        let major = usize::from(along[1].abs() > along[0].abs());
        let (length, breadth) = (along[major].abs(), along[0].abs() + along[1].abs());
        (1..=length).all(|step| {
            (-2..=2).all(|aside| {
                let mut cell = [0, 1].map(|axis| from[axis] + along[axis] * step / length);
                cell[1 - major] += aside;
                let off_the_line = along[0] * (cell[1] - from[1]) - along[1] * (cell[0] - from[0]);
                let is_beside_it = (from[1 - major].min(to[1 - major])..=from[1 - major].max(to[1 - major]))
                    .contains(&cell[1 - major]);
                off_the_line.abs() >= breadth || !is_beside_it || self.has(cell)
            })
        }) && (along[0] == 0 || along[1] == 0 || {
            let mut beside = from;
            beside[1 - major] += along[1 - major].signum();
            self.has(beside)
        })
    }

    pub fn shortest(&self, from: Place, to: Place) -> Option<f64> {
        let length = |a: Place, b: Place| (((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)) as f64).sqrt();
        let places: Vec<Place> = [from, to].into_iter().chain(self.corners.iter().copied()).collect();
        let (mut costs, mut open) = (vec![f64::MAX; places.len()], BinaryHeap::from([Reverse((0, 0))]));
        let mut is_done = vec![false; places.len()];
        costs[0] = 0.0;
        while let Some(Reverse((_, here))) = open.pop() {
            if here == 1 {
                return Some(costs[1]);
            }
            for next in (0..places.len()).filter(|_| !is_done[here]) {
                let cost = costs[here] + length(places[here], places[next]);
                if cost < costs[next] - 1e-9 && self.sees(places[here], places[next]) {
                    costs[next] = cost;
                    open.push(Reverse(((cost + length(places[next], to)).to_bits(), next)));
                }
            }
            is_done[here] = true;
        }
        None
    }
}
