//! Steps and kerbs, which few character controllers climb by themselves.
//!
//! The body is lifted as it nears a riser, and held at that height until its middle is over the tread. So it goes up a flight
//! of stairs as it would up a ramp, without slowing.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Footing, Moment};
use crate::level::{Node, grade_of};
use crate::links::Flow;
use crate::space::{Column, Dir};

/// The grade of the line along which it is lifted.
const STEEPNESS: f64 = 1.5;
/// It is lifted no faster than so many times its speed.
const QUICKEST: f64 = 2.5;
/// The share of its step height by which it clears a riser. Lesser ones are not minded.
const CLEARANCE: f64 = 0.04;
/// Beside its heading it looks this far to each side, as a cosine and a sine.
const ASIDE: DVec2 = DVec2::new(0.6, 0.8);
/// After so many seconds without headway, it takes any rise for a riser.
const FELT_AFTER: f64 = 0.06;
/// After so many it tries without for the rest of a second, as it may be lifted against a roof.
const IN_VAIN_AFTER: f64 = 0.4;

#[derive(Clone, Copy, Default)]
pub(super) struct Stepping {
    pub is_lifted: bool,
    /// How much farther it takes any rise for a riser. A navmesh or a tile map does not tell stairs from ramps.
    pub wary_for: f64,
}

impl Stepping {
    /// The upward speed for a level move, if that leads up a step.
    pub fn climb(&mut self, aim: DVec3, stalled: f64, now: &Moment) -> Option<f64> {
        self.wary_for = if stalled > FELT_AFTER { 2.0 * now.leeway } else { (self.wary_for - aim.length()).max(0.0) };
        let body = now.body.filter(|_| now.footing == Footing::Grounded && stalled % 1.0 < IN_VAIN_AFTER)?;
        let (heading, floor) = (aim.xz().try_normalize()?, now.scout.floor_under(now.position)?);
        let (radius, step) = (f64::from(body.radius), f64::from(body.step_height));
        let ahead = (heading, radius + now.cell + aim.length() + step / STEEPNESS);
        let beside = [1.0, -1.0].map(|hand| (heading.rotate(ASIDE * DVec2::new(1.0, hand)), radius));
        let needs = [ahead, beside[0], beside[1]].map(|ray| self.height_needed(floor, ray, aim.length(), now));
        let lift = needs.into_iter().flatten().reduce(f64::max)? + CLEARANCE * step - now.here.y;
        let quickest = QUICKEST * now.speed;
        (lift > 0.0 || self.is_lifted).then(|| (lift / now.seconds).clamp(-quickest, quickest))
    }

    /// The height that the feet need by the end of a stride, for the risers within a range along a heading.
    fn height_needed(&self, mut floor: Node, (heading, range): (DVec2, f64), stride: f64, now: &Moment) -> Option<f64> {
        let (level, links) = (&now.grid.level, now.scout.links());
        let (cell, mut needed) = (level.rules.cell_size.xz(), None::<f64>);
        let count = (2.0 * range / now.cell).ceil() as u32;
        for distance in (1..=count).map(|sample| range * f64::from(sample) / f64::from(count)) {
            let (from, to) = (links.column(floor), Column::holding((now.here.xz() + heading * distance) / cell));
            let dirs = [Dir::from_offset((to.x - from.x).signum(), 0), Dir::from_offset(0, (to.z - from.z).signum())];
            for next in dirs.into_iter().flatten() {
                let Some(next) = links.step_toward(floor, next, Flow::Forward) else { continue };
                if self.is_a_riser([floor, next], now) {
                    let to_go = (distance - now.radius() - now.cell - stride).max(0.0);
                    let height = level.world_height(links.height(next)) - STEEPNESS * to_go;
                    needed = Some(needed.map_or(height, |other| other.max(height)));
                }
                floor = next;
            }
        }
        needed
    }

    fn is_a_riser(&self, floors: [Node; 2], now: &Moment) -> bool {
        let (level, links) = (&now.grid.level, now.scout.links());
        let rise = level.world_height(links.height(floors[1]) - links.height(floors[0]));
        let least = CLEARANCE * now.body.map_or(0.0, |body| f64::from(body.step_height));
        if rise <= least || self.wary_for > 0.0 {
            return rise > least;
        }
        let [from, to] = floors.map(|floor| level.terrain.attributes(floor));
        let by_the_slope = grade_of(from.slope.max(to.slope)) * level.rules.cell_size.xz().max_element();
        // A body would fall through a one-way platform, where a solid one stops it and is felt.
        let unfelt = if to.is_one_way() && !from.is_one_way() { least } else { 4.0 * least };
        from.is_baked() && to.is_baked() && rise > by_the_slope + unfelt
    }
}
