//! Stairs and ramps that a body would get up if its limits were a little wider.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Finding, FindingKind, rounded};
use crate::level::{BodyInCells, Level, Node, Span, half_degrees};
use crate::links::{Flow, Links};
use crate::memory::{TryGrow, TryRoom};
use crate::search::Lands;
use crate::space::{CELL_HEIGHT, Column, Dir, Height, Rect};
use crate::{Cell, Grid, Result};

/// What counts as a near miss: a step this many times the limit, so many more degrees, and this share of the height.
const TALLER: f64 = 1.5;
const STEEPER: f64 = 10.0;
const LOWER: f64 = 0.8;

/// No ramp is followed for more cells than this.
const LONGEST: i32 = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Fault {
    Step,
    Slope,
    Headroom,
    Width,
}

/// The worst that a climb meets.
#[derive(Clone, Copy)]
struct Climb {
    foot: Node,
    top: Node,
    step: Height,
    slope: u8,
    headroom: Height,
}

pub(super) fn report(grid: &Grid, links: &Links, lands: &Lands, findings: &mut Vec<Finding>) -> Result<()> {
    let Some(body) = &links.body else { return Ok(()) };
    let mut misses = Vec::new();
    for node in links.floors() {
        for dir in Dir::STRAIGHT.into_iter().filter(|&dir| !links.exits(node).has(dir)) {
            if let Some((fault, climb)) = follow(&grid.level, links, body, node, dir)
                .and_then(|climb| climb.fault(body, !lands.are_joined(node, climb.top)).map(|fault| (fault, climb)))
            {
                misses.try_push((fault, links.cell(node), dir, climb))?;
            }
        }
    }
    misses.sort_unstable_by_key(|&(fault, cell, dir, _)| (fault, cell, dir));

    // Those that lie together are of one stair, which is named at its lowest.
    let block = |cell: Cell| Column { x: cell.x.div_euclid(2 * body.size), z: cell.z.div_euclid(2 * body.size) };
    let mut blocks = FxHashMap::<_, Vec<usize>>::default();
    for (index, &(fault, cell, ..)) in misses.iter().enumerate() {
        blocks.make_room(1)?;
        blocks.entry((fault, block(cell))).or_default().try_push(index)?;
    }
    for &(fault, cell, ..) in &misses {
        let (mut open, mut together) = (vec![block(cell)], Vec::new());
        while let Some(next) = open.pop() {
            if let Some(indices) = blocks.remove(&(fault, next)) {
                together.try_extend(indices)?;
                open.try_extend(Rect::of(next).grown(1).columns())?;
            }
        }
        together.sort_unstable_by_key(|&index| (misses[index].1.y, index));
        let lowest = together.chunk_by(|&a, &b| misses[a].1.y == misses[b].1.y).next();
        if let Some(climb) =
            lowest.map(|lowest| misses[lowest[lowest.len() / 2]].3).filter(|climb| !climb.has_a_way_round(links, body))
        {
            findings.try_push(climb.finding(grid, links, body, fault))?;
        }
    }
    Ok(())
}

/// Follows the ground from a floor on the rim, to a higher one on which the body fits.
fn follow(level: &Level, links: &Links, body: &BodyInCells, foot: Node, dir: Dir) -> Option<Climb> {
    let (tallest, steepest) = ((TALLER * f64::from(body.step)) as Height, body.slope + half_degrees(STEEPER));
    let (mut column, mut ground) = (links.column(foot), level.terrain.span(foot));
    let mut climb = Climb { foot, top: foot, step: 0, slope: 0, headroom: Height::MAX };
    let mut level_for = 0;
    for _ in 0..LONGEST {
        let next = column.step(dir);
        let (node, span) =
            level.terrain.spans(next).min_by_key(|(_, span)| ((span.top - ground.top).abs(), span.top))?;
        let (rise, slope) = (span.top - ground.top, span.attributes.slope.max(ground.attributes.slope));
        let is_baked = span.attributes.is_baked() && ground.attributes.is_baked();
        let is_too_steep = |span: Span| span.surface.is_none() && span.attributes.slope > body.slope;
        let leeway = level.rise_across(slope) + CELL_HEIGHT / 16;
        let step = if is_baked && !is_too_steep(span) && !is_too_steep(ground) {
            level
                .contours
                .deepest_brink([column, next], [span.top - leeway, span.top + leeway])
                .min(rise.abs() + leeway)
        } else {
            rise.abs() - if is_baked { leeway } else { 0 }
        };
        let above =
            level.terrain.spans(next).filter(|(_, other)| other.top > span.top && !other.attributes.is_one_way());
        let headroom = above.map(|(_, other)| other.bottom - span.top).min().unwrap_or(Height::MAX);
        climb = Climb {
            foot,
            top: node,
            step: climb.step.max(step),
            slope: climb.slope.max(slope),
            headroom: climb.headroom.min(headroom),
        };
        level_for = if rise > 0 { 0 } else { level_for + 1 };
        let is_far_off = climb.step > tallest
            || climb.slope > steepest
            || f64::from(headroom) < LOWER * f64::from(body.height)
            || rise.abs() > tallest + level.smooth_rise(slope);
        if is_far_off
            || rise < -CELL_HEIGHT / 16
            || level_for > 2 * body.size
            || span.surface.is_none() && !is_too_steep(span)
        {
            return None;
        }
        if links.way(node).stands() {
            return (span.top - links.height(foot) > body.step).then_some(climb);
        }
        column = next;
        ground = span;
    }
    None
}

impl Climb {
    /// The side of a good stair is a step too tall, and no mistake.
    fn has_a_way_round(&self, links: &Links, body: &BodyInCells) -> bool {
        let near = Rect::of(links.column(self.foot)).union(Rect::of(links.column(self.top))).grown(3 * body.size);
        let (mut open, mut seen) = (vec![self.foot], FxHashSet::default());
        while let Some(node) = open.pop() {
            let steps = links.exits(node).filter_map(|dir| links.step_toward(node, dir, Flow::Forward));
            open.extend(steps.filter(|&next| near.contains(links.column(next)) && seen.insert(next)));
        }
        seen.contains(&self.top)
    }

    fn fault(&self, body: &BodyInCells, is_cut_off: bool) -> Option<Fault> {
        let faults = [
            (self.step > body.step, Fault::Step),
            (self.slope > body.slope, Fault::Slope),
            (self.headroom < body.height, Fault::Headroom),
            (is_cut_off, Fault::Width),
        ];
        faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
    }

    fn finding(&self, grid: &Grid, links: &Links, body: &BodyInCells, fault: Fault) -> Finding {
        let (body, length) = (body.in_world, |height| grid.level.world_height(height));
        let position = grid.level.frame.to_world(links.point(self.foot));
        let place = rounded(position);
        let message = match fault {
            Fault::Step => format!(
                "A step at {place} is {:.2} high, and the body's step_height is {:?}. Lower the one or raise the other.",
                length(self.step),
                body.step_height
            ),
            Fault::Slope => format!(
                "A ramp at {place} rises at {:.1}°, and the body's max_slope is {:?}°. Ease the one or raise the other.",
                f64::from(self.slope) / 2.0,
                body.max_slope
            ),
            Fault::Headroom => format!(
                "A stair or ramp at {place} has {:.2} of headroom, and the body's height is {:?}. Raise its ceiling.",
                length(self.headroom),
                body.height
            ),
            Fault::Width => format!(
                "A stair or ramp at {place} has too little room for a body of radius {:?}. Widen it, or use smaller cells.",
                body.radius
            ),
        };
        Finding::new(FindingKind::NearMiss, position, None, message)
    }
}
