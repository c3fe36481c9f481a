//! From a district's links to its polygons: runs, outlines, triangles, and convex polygons.
//!
//! Ground that winds over itself cannot be laid flat. Its rectangle is then halved until it can, and the halves are sewn
//! together. Every step goes by where floors lie, and never by the decks that they are stored on.

mod outline;
mod plane;
mod runs;
mod simplify;
mod sweep;

use self::outline::Tracer;
use self::plane::{GONE, Plane};
use self::runs::Runs;
use self::simplify::Simplifier;
use self::sweep::Sweep;
use super::district::{District, Edge, Polygon, Twin};
use super::joins::Joins;
use super::storey::Storey;
use crate::Result;
use crate::level::{Level, Node};
use crate::links::Links;
use crate::memory::{TryGrow, try_collect};
use crate::space::{Column, Dir, Rect};

/// An edge on a rectangle's border, with the floors at its start and its end.
#[derive(Clone, Copy)]
struct Seam {
    edge: u32,
    side: Dir,
    floors: [Node; 2],
}

struct Mesher<'a> {
    joins: &'a Joins<'a>,
    district: District,
    simplifier: Simplifier,
    plane: Plane,
    sweep: Sweep,
    /// The edge that each half-edge of the plane has become.
    numbers: Vec<u32>,
    /// Those that are not sewn up yet.
    seams: Vec<Seam>,
}

/// `rect` reaches from the middles of the district's first floors to those of the next districts'.
pub(super) fn mesh(level: &Level, links: &Links, number: u32, rect: Rect) -> Result<District> {
    let joins = &Joins::new(level, links, rect)?;
    let mut mesher = Mesher {
        joins,
        district: District::empty(number, rect),
        simplifier: Simplifier::new(links.body.as_ref())?,
        plane: Plane::default(),
        sweep: Sweep::default(),
        numbers: Vec::new(),
        seams: Vec::new(),
    };
    mesher.seams.make_room(16)?;
    mesher.mesh_rect(rect, &Runs::within(level, joins, rect)?, true)?;
    let Mesher { mut district, mut seams, .. } = mesher;
    // The district beyond lists them in the same order.
    let lesser = |seam: &Seam| seam.floors.into_iter().map(|floor| (links.column(floor), links.height(floor))).min();
    seams.sort_unstable_by(|a, b| a.side.cmp(&b.side).then_with(|| lesser(a).cmp(&lesser(b))));
    district.seams.make_room(seams.len())?;
    district.finish(seams.iter().map(|seam| (seam.side, seam.edge)))?;
    Ok(district)
}

impl Mesher<'_> {
    fn mesh_rect(&mut self, rect: Rect, runs: &Runs, has_corners: bool) -> Result<()> {
        let origin = self.district.rect.min;
        let outlines =
            Tracer { joins: self.joins, origin, rect, has_corners, simplifier: &mut self.simplifier }.trace(runs)?;
        for (rings, members) in outlines.pieces() {
            if rect == self.district.rect {
                self.district.islands.try_push(self.district.polygons.len() as u32)?;
            }
            self.plane.lay_out(rings)?;
            if self.sweep.triangulate(&mut self.plane)? {
                self.plane.flip()?;
                self.plane.merge()?;
                self.add_polygons()?;
                self.add_storey(runs, members)?;
            } else if rect.area() > 4 {
                self.mesh_halves(rect, runs, members)?;
            } else if has_corners {
                self.mesh_rect(rect, &runs.clipped(members, rect)?, false)?;
            }
        }
        Ok(())
    }

    fn mesh_halves(&mut self, rect: Rect, runs: &Runs, members: impl Iterator<Item = usize> + Clone) -> Result<()> {
        let Rect { min, max } = rect;
        let middle = min.offset((max.x - min.x) / 2, (max.z - min.z) / 2);
        let (cut, halves) = if rect.width() > rect.depth() {
            (
                Dir::East,
                [Rect { min, max: Column { z: max.z, ..middle } }, Rect { min: Column { z: min.z, ..middle }, max }],
            )
        } else {
            (
                Dir::South,
                [Rect { min, max: Column { x: max.x, ..middle } }, Rect { min: Column { x: min.x, ..middle }, max }],
            )
        };
        let mut seams = [Vec::new(), Vec::new()];
        for (half, seams) in halves.into_iter().zip(&mut seams) {
            let first = self.seams.len();
            self.mesh_rect(half, &runs.clipped(members.clone(), half)?, true)?;
            *seams = try_collect(self.seams.drain(first..))?;
        }
        self.sew(cut, seams)
    }

    /// Joins two halves, and leaves the seams that their rectangle would have had if it had been meshed whole.
    fn sew(&mut self, cut: Dir, [first, mut second]: [Vec<Seam>; 2]) -> Result<()> {
        for seam in first {
            let mut take =
                |is_it: &dyn Fn(&Seam) -> bool| second.iter().position(is_it).map(|place| second.remove(place));
            if seam.side == cut {
                if let Some(other) = take(&|other| other.side == cut.opposite() && other.floors[0] == seam.floors[1]) {
                    self.pair(seam.edge, other.edge);
                }
                continue;
            }
            let end = usize::from(seam.side.turned() == cut);
            let whole = match take(&|other| other.side == seam.side && other.floors[1 - end] == seam.floors[end]) {
                Some(other) if end == 1 => self.add_adapter([seam, other])?,
                Some(other) => self.add_adapter([other, seam])?,
                None => seam,
            };
            self.seams.try_push(whole)?;
        }
        self.seams.try_extend(second.into_iter().filter(|seam| seam.side != cut.opposite()))
    }

    fn pair(&mut self, first: u32, second: u32) {
        self.district.edges[first as usize].twin = Twin::edge(second);
        self.district.edges[second as usize].twin = Twin::edge(first);
    }

    /// Makes one seam of two in a row, by a triangle with no area.
    fn add_adapter(&mut self, [before, after]: [Seam; 2]) -> Result<Seam> {
        let District { edges, polygons, islands, .. } = &mut self.district;
        let corners =
            [edges[before.edge as usize].start, edges[after.edge as usize].end, edges[after.edge as usize].start];
        let (first, polygon) = (edges.len() as u32, polygons.len() as u32);
        edges.try_extend((0..3).map(|place| Edge {
            start: corners[place],
            end: corners[(place + 1) % 3],
            polygon,
            twin: Twin::WALL,
        }))?;
        polygons.try_push(Polygon {
            first,
            end: first + 3,
            storey: Polygon::ADAPTER,
            island: islands.len() as u32 - 1,
            bounds: Default::default(),
        })?;
        self.pair(first + 1, after.edge);
        self.pair(first + 2, before.edge);
        Ok(Seam { edge: first, side: before.side, floors: [before.floors[0], after.floors[1]] })
    }

    fn add_polygons(&mut self) -> Result<()> {
        let (plane, District { edges, polygons, storeys, islands, .. }) = (&self.plane, &mut self.district);
        self.numbers.clear();
        self.numbers.grow_to(plane.halves.len(), u32::MAX)?;
        let gone = plane.halves.iter().filter(|half| half.next == GONE).count();
        edges.make_room(plane.halves.len() - gone)?;
        // Each diagonal that is taken out makes one polygon of two.
        polygons.make_room(plane.halves.len() / 3 - gone / 2)?;
        for start in (0..plane.halves.len()).filter(|&half| plane.next(half) != GONE) {
            let (first, polygon, mut half) = (edges.len() as u32, polygons.len() as u32, start);
            while self.numbers[half] == u32::MAX {
                let (edge, next) = (edges.len() as u32, plane.next(half));
                let twin = plane.twin(half).map(|twin| self.numbers[twin]).filter(|&twin| twin != u32::MAX);
                let [start, end] = [half, next].map(|half| plane.start(half).as_vec2());
                edges.push(Edge { start, end, polygon, twin: twin.map_or(Twin::WALL, Twin::edge) });
                if let Some(twin) = twin {
                    edges[twin as usize].twin = Twin::edge(edge);
                }
                self.numbers[half] = edge;
                half = next;
            }
            if edges.len() as u32 > first {
                let (storey, island) = (storeys.len() as u32, islands.len() as u32 - 1);
                polygons.try_push(Polygon {
                    first,
                    end: edges.len() as u32,
                    storey,
                    island,
                    bounds: Default::default(),
                })?;
            }
        }
        for (half, vertex) in plane.vertices.iter().enumerate() {
            if let Some(side) = vertex.side {
                self.seams.try_push(Seam {
                    edge: self.numbers[half],
                    side,
                    floors: [vertex.floor, plane.vertex_after(half).floor],
                })?;
            }
        }
        Ok(())
    }

    fn add_storey(&mut self, runs: &Runs, members: impl Iterator<Item = usize>) -> Result<()> {
        let mut storey = Storey::default();
        for stretch in members.flat_map(|run| runs.stretches_of(run)) {
            let origin = self.district.rect.min;
            storey.add(self.joins.links, stretch.first, stretch.start.offset(-origin.x, -origin.z), stretch.count)?;
        }
        self.district.storeys.try_push(storey)
    }
}
