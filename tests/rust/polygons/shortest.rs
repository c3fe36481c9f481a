//! True shortest lengths for a disc among outlines: A* over a visibility graph.
//!
//! The disc's middle goes round each corner on an arc. The graph's nodes are the vertices of a polygon drawn round that arc,
//! whose sides are 0.3 % longer than it. Only lines that are tangent at both ends can be part of a shortest route.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::FRAC_PI_2;

use wendway::Vec2;

use super::outline::Outline;

const NODES_A_CORNER: usize = 8;

/// The angle from one node of a corner to the next.
const TURN: f32 = FRAC_PI_2 / NODES_A_CORNER as f32;

/// Allows for rounding, in world units.
const SLACK: f32 = 3e-4;

/// The side of a bucket, and the longest stride between the buckets that a line looks in.
const BUCKET: f32 = 1.5;

struct Node {
    place: Vec2,
    outward: Vec2,
    /// The nodes that it sees, worked out when first needed.
    neighbours: OnceCell<Vec<usize>>,
}

impl Node {
    fn is_tangent_toward(&self, point: Vec2) -> bool {
        let line = point - self.place;
        line.dot(self.outward).powi(2) <= (0.55 * TURN).powi(2) * line.length_squared()
    }
}

pub struct Shortest {
    radius: f32,
    least: Vec2,
    width: usize,
    /// The outlines that the disc can touch within half a stride of each bucket.
    buckets: Vec<Vec<Outline>>,
    nodes: Vec<Node>,
}

impl Shortest {
    /// The outlines must enclose the ground.
    pub fn new(outlines: &[Outline], radius: f32) -> Self {
        let reach = radius + 1.25 * BUCKET;
        let bounds = |outline: &Outline| {
            let (corners, margin) = (outline.corners().into_iter(), outline.rounding + reach);
            [corners.clone().fold(Vec2::MAX, Vec2::min) - margin, corners.fold(Vec2::MIN, Vec2::max) + margin]
        };
        let least = outlines.iter().map(|outline| bounds(outline)[0]).fold(Vec2::MAX, Vec2::min);
        let most = outlines.iter().map(|outline| bounds(outline)[1]).fold(Vec2::MIN, Vec2::max);
        let bucket_of = |point: Vec2| ((point - least) / BUCKET).to_array().map(|at| at as usize);
        let [width, depth] = bucket_of(most).map(|last| last + 1);
        let mut buckets = vec![Vec::new(); width * depth];
        for outline in outlines {
            let [[x0, z0], [x1, z1]] = bounds(outline).map(bucket_of);
            for (x, z) in (x0..=x1).flat_map(|x| (z0..=z1).map(move |z| (x, z))) {
                if outline.distance_to(least + (Vec2::new(x as f32, z as f32) + 0.5) * BUCKET) <= reach {
                    buckets[z * width + x].push(*outline);
                }
            }
        }
        let mut graph = Self { radius, least, width, buckets, nodes: Vec::new() };
        outlines.iter().for_each(|outline| graph.add_nodes_round(outline));
        graph
    }

    fn add_nodes_round(&mut self, outline: &Outline) {
        let radius = self.radius + outline.rounding;
        for number in 0..4 * NODES_A_CORNER {
            let corner = outline.corners()[number / NODES_A_CORNER];
            let outward = outline.along.rotate(Vec2::from_angle((number as f32 + 0.5) * TURN));
            let place = corner + outward * radius / (TURN / 2.0).cos();
            if self.has_room_at(place) {
                self.nodes.push(Node { place, outward, neighbours: OnceCell::new() });
            }
        }
    }

    fn near(&self, point: Vec2) -> &[Outline] {
        let [x, z] = ((point - self.least) / BUCKET).to_array().map(|at| at as usize);
        &self.buckets[z * self.width + x]
    }

    fn has_room_at(&self, point: Vec2) -> bool {
        self.near(point).iter().all(|outline| outline.distance_to(point) > self.radius + SLACK)
    }

    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let strides = (from.distance(to) / BUCKET) as usize + 1;
        let mut near = (0..=strides).flat_map(|stride| self.near(from.lerp(to, stride as f32 / strides as f32)));
        near.all(|outline| outline.distance_to_line([from, to]) >= self.radius - SLACK)
    }

    fn sees(&self, point: Vec2, node: &Node) -> bool {
        node.is_tangent_toward(point) && self.is_clear(point, node.place)
    }

    fn neighbours<'a>(&self, node: &'a Node) -> &'a [usize] {
        let is_joined = |other: &Node| node.is_tangent_toward(other.place) && self.sees(node.place, other);
        node.neighbours.get_or_init(|| (0..self.nodes.len()).filter(|&other| is_joined(&self.nodes[other])).collect())
    }

    /// `None` if the disc cannot get there.
    pub fn length(&self, from: Vec2, to: Vec2) -> Option<f32> {
        if self.is_clear(from, to) {
            return Some(from.distance(to));
        }
        let entry = |number: usize, length: f32| {
            Reverse(((length + self.nodes[number].place.distance(to)).to_bits(), length.to_bits(), number))
        };
        let firsts = (0..self.nodes.len()).filter(|&number| self.sees(from, &self.nodes[number]));
        let mut open: BinaryHeap<_> =
            firsts.map(|number| entry(number, from.distance(self.nodes[number].place))).collect();
        let mut is_done = vec![false; self.nodes.len()];
        while let Some(Reverse((estimate, length, number))) = open.pop() {
            if std::mem::replace(&mut is_done[number], true) {
                continue;
            }
            let node = &self.nodes[number];
            if self.sees(to, node) {
                return Some(f32::from_bits(estimate));
            }
            for &next in self.neighbours(node).iter().filter(|&&next| !is_done[next]) {
                open.push(entry(next, f32::from_bits(length) + node.place.distance(self.nodes[next].place)));
            }
        }
        None
    }
}
