//! Turns walls too thin to fill a cell into fences, and so too gaps that are narrower than a cell.

use super::Scope;
use super::probe::{RIM, WallHit, side_index};
use super::solids::Solid;
use crate::Result;
use crate::level::{GROUND, Level, PROBE, Panel, Side};
use crate::lists::Lists;
use crate::memory::TryGrow;
use crate::space::{Column, Dir, Height, Rect, Segment};

/// A solid thinner than this share of a cell is a wall between cells, not a cell of wall.
const THIN: f32 = 0.5;

/// The hits on the sides of a rectangle's columns.
pub(super) struct Walls {
    rect: Rect,
    kerb: Height,
    hits: Lists<WallHit>,
}

impl WallHit {
    fn meets(&self, low: Height, high: Height) -> bool {
        self.high > low && self.low < high
    }

    fn distance_from(&self, column: Column, side: Side) -> f32 {
        if side.column == column { self.along } else { 1.0 - self.along }
    }

    fn is_beside(&self, solid: &Solid, kerb: Height) -> bool {
        self.meets(solid.bottom + kerb / 2, solid.top - kerb / 2)
    }
}

impl Walls {
    pub fn new(rect: Rect, kerb: Height, hits: &[(u32, WallHit)]) -> Result<Self> {
        Ok(Self { rect, kerb, hits: Lists::deal(2 * rect.area() as usize, hits)? })
    }

    #[inline]
    fn on(&self, side: Side) -> &[WallHit] {
        side_index(self.rect, side).map_or(&[], |index| self.hits.get(index))
    }

    /// The distances from its probe of a solid's own faces, on one side of its column.
    fn faces<'a>(&'a self, column: Column, dir: Dir, solid: &'a Solid) -> impl Iterator<Item = f32> + 'a {
        let side = Side::crossed(column, dir);
        let is_its_own = |hit: &&WallHit| solid.shell.is_none_or(|shell| shell == hit.shell);
        let beside = self.on(side).iter().filter(is_its_own).filter(|hit| hit.is_beside(solid, self.kerb));
        beside.map(move |hit| hit.distance_from(column, side))
    }

    /// If a solid is a thin wall, the direction of its nearer face.
    fn nearer_face(&self, solids: &Lists<Solid>, column: Column, solid: &Solid) -> Option<Dir> {
        let has = |column: Column, test: &dyn Fn(&Solid) -> bool| {
            self.rect.contains(column) && solids.get(self.rect.index(column)).iter().any(test)
        };
        let (low, high) = (solid.bottom + self.kerb / 2, solid.top - self.kerb / 2);
        [Dir::East, Dir::South].into_iter().find_map(|dir| {
            let behind = self.faces(column, dir.opposite(), solid).map(|distance| -distance);
            let near = self.faces(column, dir, solid).chain(behind).filter(|offset| offset.abs() < THIN);
            let (back, front) = near.fold((THIN, -THIN), |(back, front), offset| (back.min(offset), front.max(offset)));
            let holds_the_probe = back <= 3.0 * RIM as f32 && front >= -3.0 * RIM as f32;
            let is_thin = holds_the_probe && (0.0..THIN).contains(&(front - back));
            // Faces that touch, with more solid beyond them, are the seam between two boxes.
            let beyond = column.step(if back + front < 0.0 { dir.opposite() } else { dir });
            let is_seam = || front - back < RIM as f32 && has(beyond, &|other| other.top > low && other.bottom < high);
            let reaches_its_top = |dir| has(column.step(dir), &|other| other.top > high && other.bottom < solid.top);
            let is_embedded = || reaches_its_top(dir) && reaches_its_top(dir.opposite());
            let nearer = if back.abs() <= front.abs() { dir.opposite() } else { dir };
            (is_thin && !is_seam() && !is_embedded()).then_some(nearer)
        })
    }

    /// Where a thin wall happens to hold a column's probe, gives the column to the neighbour on the wall's nearer face
    /// and fences its other sides. It joins nothing that this neighbour was not joined to, so no wall can leak.
    pub fn free_thin_columns(self, solids: &mut Lists<Solid>, mut hits: Vec<(u32, WallHit)>) -> Result<Self> {
        let (rect, kerb) = (self.rect, self.kerb);
        let mut freed = Vec::new();
        for (index, column) in rect.columns().enumerate().filter(|_| !hits.is_empty()) {
            for solid in solids.get(index).iter().filter(|solid| solid.top - solid.bottom > kerb) {
                if let Some(dir) = self.nearer_face(solids, column, solid) {
                    freed.try_push((index as u32, (column, *solid, dir)))?;
                }
            }
        }
        if freed.is_empty() {
            return Ok(self);
        }
        let freed = Lists::deal(rect.area() as usize, &freed)?;
        let freed_in = |column| if rect.contains(column) { freed.get(rect.index(column)) } else { &[] };
        let opening = |among: &[(Column, Solid, Dir)], solid: &Solid| {
            let is_it = |(_, other, _): &&(_, Solid, _)| (other.bottom, other.top) == (solid.bottom, solid.top);
            among.iter().find(is_it).map(|&(.., open)| open)
        };
        solids.retain(|index, solid| opening(freed.get(index), solid).is_none());
        hits.retain(|(index, hit)| {
            let side = Side::straight(rect.column_at(*index as usize / 2), index % 2 == 1);
            !side.rect().columns().flat_map(freed_in).any(|&(column, solid, open)| {
                Side::crossed(column, open) == side
                    && hit.is_beside(&solid, kerb)
                    && hit.distance_from(column, side) < THIN
            })
        });
        for &(column, solid, open) in freed.items() {
            for dir in Dir::STRAIGHT.into_iter().filter(|&dir| dir != open) {
                let is_alike = opening(freed_in(column.step(dir)), &solid) == Some(open);
                let is_walled =
                    self.on(Side::crossed(column.step(open), dir)).iter().any(|hit| hit.is_beside(&solid, kerb));
                if let Some(index) = side_index(rect, Side::crossed(column, dir))
                    && (dir == open.opposite() || !is_alike || is_walled)
                {
                    hits.try_push((
                        index as u32,
                        WallHit { shell: 0, along: 0.5, low: solid.bottom, high: solid.top },
                    ))?;
                }
            }
        }
        Self::new(rect, kerb, &hits)
    }

    /// Whether a wall stands in the way of a step across a side, whose higher floor is at `height`.
    #[inline]
    fn bars(&self, side: Side, height: Height, headroom: Height) -> bool {
        let (knees, head) = (height + self.kerb.max(headroom / 32), height + headroom - headroom / 32);
        self.on(side).iter().any(|hit| hit.meets(knees, head))
    }

    /// The sides of `own` that may need a panel. Most faces are the sides of the floors themselves, and a look at the tops
    /// spares them the steps, which are dear.
    pub fn suspects(
        &self,
        solids: &Lists<Solid>,
        own: Rect,
        is_narrow: impl Fn(Side) -> bool,
        headroom: Height,
    ) -> Result<Vec<Side>> {
        let mut sides = Vec::new();
        for side in Side::all_of(own).filter(|_| !self.hits.items().is_empty()) {
            let mut tops = side.rect().columns().flat_map(|column| solids.get(self.rect.index(column)));
            let is_on_the_edge = side.rect().clipped(own).area() < 2;
            if !self.on(side).is_empty() && (is_on_the_edge || tops.any(|solid| self.bars(side, solid.top, headroom)))
                || is_narrow(side)
            {
                sides.try_push(side)?;
            }
        }
        Ok(sides)
    }

    /// A panel for each step across a side that a wall stands in the way of, or that leads through too narrow a gap.
    pub fn panels(&self, level: &Level, side: Side, scope: Scope, panels: &mut Vec<Panel>) -> Result<()> {
        let headroom = level.rules.headroom;
        let path = Segment(side.column.corner() + PROBE, side.rect().max.corner() + PROBE);
        for (_, height) in level.steps_across(side).filter(|(_, height)| (scope.low..=scope.high).contains(height)) {
            // It reaches almost to the next storey, so that it also stops diagonals past its ends on a slope.
            let (low, high) = (height - headroom + 1, height + headroom - 1);
            let panel = Panel { side, low, high, only: None, tags: 0, owner: GROUND };
            let is_new = !panels.contains(&panel) && !level.fences.on(side).contains(&panel);
            if is_new && (self.bars(side, height, headroom) || level.is_pinched(path, height, 1)) {
                panels.try_push(panel)?;
            }
        }
        Ok(())
    }
}
