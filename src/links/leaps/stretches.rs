//! The ground that lies along a heading, piece by piece.

use glam::IVec2;
use smallvec::SmallVec;

use super::headings::LONGEST_HEADING;
use crate::level::{BodyInCells, Level, Node};
use crate::links::{Flow, Links};
use crate::space::{Column, Dir, Dirs, Height};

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

/// The straight steps that lead nearer to what is so many columns off. A floor with none of them is the nearest around.
#[inline]
pub(super) fn sides_toward(offset: IVec2) -> Dirs {
    Dirs::of_sides([offset.x > 0, offset.y > 0], [offset.x < 0, offset.y < 0])
}

pub(super) struct Lookout<'a> {
    pub level: &'a Level,
    pub links: &'a Links,
    pub body: &'a BodyInCells,
}

impl Lookout<'_> {
    /// Lists what lies within `most` steps, nearest first. The first is the ground that it stands on.
    pub fn scan(&self, here: Spot, step: IVec2, most: i32, all: &mut Vec<Stretch>) {
        let Self { level, links, body } = *self;
        let cells = step.abs().max_element();
        let rise = body.step + level.smooth_rise(body.slope) * cells;
        // A body that is no wider than a cell stands on both sides of a ledge, and only its steps tell that from a slope.
        let follows = |last: &Spot, next: Spot| {
            let climb = (last.height - next.height).abs();
            climb <= body.step
                || climb <= rise && (body.radius_in_cells > 1 || self.is_a_short_walk(last.node, next.node))
        };
        let reach = body.jump.max(body.drop).max(body.step) + body.step;
        let origin = links.column(here.node);
        let mut near = (origin.tile(), level.terrain.sheets_of(origin.tile()));
        let mut spots = SmallVec::<[Spot; 4]>::new();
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
                let leads_here = |Stretch { last, .. }: &Stretch| last.steps == steps - 1 && follows(last, spot);
                let place = all.iter().position(leads_here).unwrap_or_else(|| {
                    all.push(Stretch { spots: SmallVec::new(), last: spot });
                    all.len() - 1
                });
                let stretch = &mut all[place];
                stretch.last = spot;
                if place > 0 && stretch.spots.len() < 3 * body.size as usize {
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
            let (mut node, mut sidesteps) = (before.last.node, 0..2 * self.body.size);
            while place(node)[axis] != goal[axis] {
                node = go(node, onward).or_else(|| sidesteps.next().and_then(|_| go(node, aside)))?;
            }
            let off = (goal - place(node))[1 - axis];
            (0..off.abs()).try_fold(node, |node, _| go(node, Dir::along(1 - axis, off > 0)))
        };
        before.last.steps < after.steps
            && [true, false].into_iter().any(|hand| round_by(Dir::along(1 - axis, hand)) == Some(after.node))
    }

    /// Whether steps that each lead nearer get from one floor to another within a few widths of the body.
    pub fn is_a_short_walk(&self, from: Node, to: Node) -> bool {
        let (links, goal) = (self.links, self.links.column(to));
        let offset = |node| IVec2::new(goal.x - links.column(node).x, goal.z - links.column(node).z);
        let nearer = |&node: &Node| {
            let IVec2 { x, y } = offset(node).signum();
            let dirs = [(x, y), (x, 0), (0, y)].into_iter().filter_map(|(dx, dz)| Dir::from_offset(dx, dz));
            { dirs }.find_map(|dir| links.step_toward(node, dir, Flow::Forward))
        };
        offset(from).abs().max_element() <= (3 * self.body.size).max(LONGEST_HEADING)
            && std::iter::successors(Some(from), nearer).last() == Some(to)
    }
}
