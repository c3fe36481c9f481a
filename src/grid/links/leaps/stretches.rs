//! The ground that lies along a heading, piece by piece.

use glam::IVec2;
use smallvec::SmallVec;

use crate::grid::lie::Marks;
use crate::grid::{Column, Dir, Flow, Gauge, Height, Level, Links, Node};

/// A floor so many steps along a heading.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub steps: i32,
    pub node: Node,
    pub height: Height,
}

/// Floors that follow one another along a heading.
pub(super) struct Stretch {
    /// The nearest of those that a leap may end on.
    pub spots: SmallVec<[Spot; 16]>,
    last: Spot,
}

pub(super) struct Lookout<'a> {
    pub level: &'a Level,
    pub links: &'a Links,
    pub gauge: &'a Gauge,
}

impl Lookout<'_> {
    /// Lists what lies within `most` steps, nearest first. The first is the ground that it stands on.
    pub fn survey(&self, here: Spot, step: IVec2, most: i32, all: &mut Vec<Stretch>) {
        let Self { level, links, gauge } = *self;
        let rise = gauge.step + level.smooth_rise(gauge.slope) * step.abs().max_element();
        let reach = gauge.jump.max(gauge.drop).max(gauge.step) + gauge.step;
        let origin = links.column(here.node);
        let (mut near, mut spots) =
            ((origin.tile(), level.terrain.sheets_of(origin.tile())), SmallVec::<[Spot; 4]>::new());
        all.clear();
        all.push(Stretch { spots: SmallVec::new(), last: here });
        for steps in 1..=most {
            let column = origin.offset(step.x * steps, step.y * steps);
            if near.0 != column.tile() {
                near = (column.tile(), level.terrain.sheets_of(column.tile()));
            }
            spots.clear();
            for node in near.1.iter().map(|&sheet| Node::new(sheet, column.slot())) {
                if links.way(node).stands() && (links.height(node) - here.height).abs() <= reach {
                    spots.push(Spot { steps, node, height: links.height(node) });
                }
            }
            spots.sort_unstable_by_key(|spot| spot.height);
            for &spot in &spots {
                let leads_here = |Stretch { last, .. }: &Stretch| {
                    last.steps == steps - 1 && (last.height - spot.height).abs() <= rise
                };
                let place = all.iter().position(leads_here).unwrap_or_else(|| {
                    all.push(Stretch { spots: SmallVec::new(), last: spot });
                    all.len() - 1
                });
                let stretch = &mut all[place];
                stretch.last = spot;
                let is_wanted = place > 0 && stretch.spots.len() < 3 * gauge.size as usize;
                if is_wanted && !level.terrain.lie(spot.node).marks.contains(Marks::NAVMESH) {
                    stretch.spots.push(spot);
                }
            }
        }
    }

    /// Whether one stretch is only the far side of another, with something between them that is soon walked round.
    pub fn is_round_from(&self, before: &Stretch, after: Spot, step: IVec2) -> bool {
        let axis = usize::from(step.y.abs() > step.x.abs());
        let place = |node: Node| {
            let Column { x, z } = self.links.column(node);
            IVec2::new(x, z)
        };
        let (onward, goal) = (Dir::along(axis, step[axis] > 0), place(after.node));
        let go = |node, dir| self.links.step_toward(node, dir, Flow::Forward);
        let round_by = |aside: Dir| {
            let (mut node, mut sidesteps) = (before.last.node, 0..2 * self.gauge.size);
            while place(node)[axis] != goal[axis] {
                node = go(node, onward).or_else(|| sidesteps.next().and_then(|_| go(node, aside)))?;
            }
            let off = (goal - place(node))[1 - axis];
            (0..off.abs()).try_fold(node, |node, _| go(node, Dir::along(1 - axis, off > 0)))
        };
        before.last.steps < after.steps
            && [true, false].into_iter().any(|hand| round_by(Dir::along(1 - axis, hand)) == Some(after.node))
    }

    /// Whether a stretch is near, and of ground so wide that any heading thereabouts would meet it.
    pub fn is_near_and_wide(&self, Stretch { spots, last }: &Stretch, step: IVec2) -> bool {
        let (size, major) = (self.gauge.size, step.abs().max_element());
        let Some(inner) = spots.iter().find(|spot| (spot.steps - spots[0].steps) * major >= size) else { return false };
        let is_open =
            |dir| (0..size).try_fold(inner.node, |node, _| self.links.step_toward(node, dir, Flow::Forward)).is_some();
        let across = usize::from(step.y.abs() <= step.x.abs());
        spots[0].steps * major <= 2 * size
            && last.steps > inner.steps
            && [true, false].into_iter().all(|hand| is_open(Dir::along(across, hand)))
    }
}
