//! Baking one chunk of columns, which needs no level and so can be done on any thread, and laying it into a level.

use super::brinks::trace_brinks;
use super::even::EvenTiles;
use super::mend::mend;
use super::probe::{Probes, Work};
use super::solids::Solid;
use super::soup::Soup;
use super::tiles::{Probed, TileSpans};
use super::tracer::trace_wall;
use super::walls::Walls;
use super::{Recipe, Scope, solids};
use crate::Result;
use crate::level::{Change, Contour, ContourKind, Side, Tracing};
use crate::lists::Lists;
use crate::memory::TryGrow;
use crate::space::{Column, Dir, Height, Rect, Tile};

/// A square of 4 × 4 tiles: small enough for its work to stay in the cache, and for a slice of a bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Chunk {
    z: i32,
    x: i32,
}

impl Chunk {
    const SHIFT: u32 = 6;
    pub const SIDE: i32 = 1 << Self::SHIFT;
    pub const AREA: u64 = 1 << (2 * Self::SHIFT);

    /// What stands this many columns beside a chunk bears on it.
    pub const MARGIN: i32 = 3;

    pub fn rect(self) -> Rect {
        let min = Column { x: self.x << Self::SHIFT, z: self.z << Self::SHIFT };
        Rect { min, max: min.offset(Self::SIDE - 1, Self::SIDE - 1) }
    }

    fn lattice(rect: Rect) -> Rect {
        let [min, max] =
            [rect.min, rect.max].map(|Column { x, z }| Column { x: x >> Self::SHIFT, z: z >> Self::SHIFT });
        if rect.area() == 0 { rect } else { Rect { min, max } }
    }

    pub fn all_in(rect: Rect) -> impl Iterator<Item = Self> {
        Self::lattice(rect).columns().map(|Column { x, z }| Self { x, z })
    }

    pub fn count_in(rect: Rect) -> u64 {
        Self::lattice(rect).area()
    }
}

/// What a chunk's triangles make.
pub(crate) struct Baked {
    /// The columns that it bears on.
    pub rect: Rect,
    tiles: Vec<TileSpans>,
    /// Each with its slot.
    contours: Vec<TileContours>,
    walls: Walls,
    suspects: Vec<Side>,
    face_count: usize,
}

impl Baked {
    pub fn new(soup: &Soup, chunk: Chunk, scope: Scope, recipe: &Recipe, work: &mut Work) -> Result<Self> {
        let (own, traced) = (chunk.rect().clipped(scope.rect), chunk.rect().clipped(scope.traced));
        let rect = traced.grown(Chunk::MARGIN);
        let faces = soup.faces(chunk, rect, recipe, work)?;
        let count = if faces.is_empty() { 0 } else { rect.area() as usize };
        let even = EvenTiles::find(&faces, own, rect);
        let mut probes = Probes::new(rect, &even.probed, work);
        probes.hits.make_room(count + count / 2)?;
        faces.iter().enumerate().try_for_each(|(index, face)| probes.add(index, face, recipe.makes_fences))?;
        let Probes { hits, wall_hits, .. } = probes;
        let mut solids = solids::pair_up(Lists::deal(count, &hits)?, if hits.is_empty() { 0 } else { count }, &faces)?;
        let mut walls = Walls::new(rect, recipe.kerb, &wall_hits)?;
        if !recipe.is_for_bodies {
            walls = walls.free_thin_columns(&mut solids, wall_hits)?;
        }
        solids::merge(&mut solids);
        let gentlest = recipe.gentlest.filter(|_| !hits.is_empty());
        let cracks = gentlest.map(|slope| mend(&mut solids, rect, slope, recipe)).transpose()?;
        let cracks = Lists::deal(count, &cracks.unwrap_or_default())?;

        let mut contours = Vec::new();
        for face in faces.iter().filter(|face| face.is_a_wall()) {
            trace_wall(face, traced.grown(1), work, &mut contours)?;
        }
        let mut suspects = Vec::new();
        if recipe.makes_fences {
            suspects = walls.suspects(&solids, own, narrows(&contours, &solids, rect, recipe)?, recipe.headroom)?;
        }
        trace_brinks(&faces, traced, recipe, work, &mut contours)?;
        soup.ladders_in(traced).try_for_each(|ladder| contours.try_push(ladder))?;

        let tiles = Probed { rect, solids: &solids, cracks: &cracks }.by_tile(own, &even, scope)?;
        let contours = by_tile(&contours, traced, scope)?;
        Ok(Self { rect: traced, tiles, contours, walls, suspects, face_count: faces.len() })
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty() && self.contours.is_empty() && self.suspects.is_empty()
    }

    /// The time that it took to bake and takes to lay, counted in spans. A face or a contour is worth two.
    pub fn effort(&self) -> usize {
        let spans: usize = self.tiles.iter().map(TileSpans::effort).sum();
        let contours: usize = self.contours.iter().map(|(_, contours)| contours.len()).sum();
        spans + 2 * (self.face_count + contours)
    }
}

/// Tells the sides that have floors on both ends and walls near them on both hands, where there may be too narrow a gap.
fn narrows(
    walls: &[(Column, Contour)],
    solids: &Lists<Solid>,
    rect: Rect,
    recipe: &Recipe,
) -> Result<impl Fn(Side) -> bool + use<>> {
    // For each column, a bit for each neighbour that holds a wall in the way of one of its floors, and one for itself.
    const OWN: u16 = 1 << Dir::COUNT;
    let mut near = Vec::new();
    near.grow_to(rect.area() as usize, 0u16)?;
    for (column, wall) in walls {
        let around = Dir::ALL.map(|dir| (column.step(dir.opposite()), 1 << dir as u8));
        for (beside, bit) in around.into_iter().chain([(*column, OWN)]) {
            let is_barred = |solid: &Solid| {
                solid.is_walkable && wall.high > solid.top + recipe.step && wall.low < solid.top + recipe.headroom
            };
            if solids.get(rect.index(beside)).iter().any(is_barred) {
                near[rect.index(beside)] |= bit;
            }
        }
    }
    Ok(move |side: Side| {
        let [first, second] = [side.column, side.rect().max].map(|column| near[rect.index(column)]);
        let [left, right] = if side.is_south() { [Dir::East, Dir::West] } else { [Dir::South, Dir::North] };
        // Walls less than a cell apart cannot both lie outside the columns between them.
        first != 0
            && second != 0
            && (first | second) & OWN != 0
            && (first | second) & (1 << left as u8 | 1 << right as u8 | OWN) != 0
    })
}

fn by_tile(contours: &[(Column, Contour)], rect: Rect, scope: Scope) -> Result<Vec<TileContours>> {
    let mut tiles: Vec<_> = rect.tiles().map(|tile| (tile, Vec::new())).collect();
    let (first, width) = (rect.min.tile(), rect.max.tile().x - rect.min.tile().x + 1);
    for &(column, contour) in contours.iter().filter(|(column, _)| rect.contains(*column)) {
        let [low, high]: [Height; 2] = contour.extent();
        let part = match contour.kind {
            ContourKind::Wall | ContourKind::Ladder => {
                Contour { low: low.max(scope.low), high: high.min(scope.high), ..contour }
            }
            ContourKind::Brink | ContourKind::OneWayBrink => contour,
        };
        if low <= scope.high && high >= scope.low {
            let place = (column.tile().z - first.z) * width + column.tile().x - first.x;
            tiles[place as usize].1.try_push((column.slot().into(), part))?;
        }
    }
    tiles.retain(|(_, contours)| !contours.is_empty());
    Ok(tiles)
}

impl Change<'_> {
    /// The scope has been cleared.
    pub fn lay(&mut self, baked: Baked, scope: Scope) -> Result<()> {
        baked.tiles.iter().try_for_each(|spans| self.lay_tile(spans))?;
        for (tile, mut contours) in baked.contours {
            let kept = self.level.contours.of(tile).into_iter().flat_map(Tracing::all);
            { kept }.try_for_each(|(slot, contour)| contours.try_push((slot.into(), contour)))?;
            self.set_tracing(tile, Tracing::new(&mut contours)?)?;
        }
        let mut panels = Vec::new();
        for side in baked.suspects {
            baked.walls.panels(self.level, side, scope, &mut panels)?;
            panels.drain(..).try_for_each(|panel| self.add_panel(panel))?;
        }
        Ok(())
    }
}

/// A tile, and its contours with their slots.
type TileContours = (Tile, Vec<(u32, Contour)>);
