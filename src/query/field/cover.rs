//! Cover: the places in a field that some eyes do not see, or from which a target is seen.

use glam::{DVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Field, Reached};
use crate::limits::MAX_LENGTH;
use crate::memory::{TryGrow, TryRoom, try_collect, try_collect_all};
use crate::space::cells_of;
use crate::{Cell, Grid, Result, Seconds, Sight, check};

/// The share of a body's height at which its eyes are.
const EYES: f64 = 0.9;

/// What makes a good place. Everybody is given by their feet.
#[derive(Clone, Copy, Debug)]
pub struct CoverQuery<'a> {
    /// None of these may see it.
    pub hidden_from: &'a [Vec3],
    /// If there are any, one of them must be seen from it.
    pub targets: &'a [Vec3],
    /// How near that one must be, in world units.
    pub range: f32,
    /// How far above their feet all of them have their eyes. With `None`, that is near the top of the mover's body, or half
    /// the grid's headroom.
    pub eye_height: Option<f32>,
    /// How many places are wanted at most. The default is 16.
    pub most: u32,
}

impl Default for CoverQuery<'_> {
    fn default() -> Self {
        Self { hidden_from: &[], targets: &[], range: MAX_LENGTH, eye_height: None, most: 16 }
    }
}

/// A place that will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cover {
    /// Its floor's cell.
    pub cell: Cell,
    /// Where the middle of the mover's body is there.
    pub position: Vec3,
    /// The field's time there.
    pub seconds: Seconds,
}

impl Field {
    /// The places that it reaches and that will do, nearest first. A body gets about one for each width of itself. Start
    /// the field outward from the mover, within the seconds that it may take.
    pub fn cover(&mut self, grid: &Grid, query: &CoverQuery) -> Result<Vec<Cover>> {
        let range = f64::from(check::within("range", query.range, 0.0..=MAX_LENGTH)?);
        check::within("eye_height", query.eye_height.unwrap_or_default(), 0.0..=MAX_LENGTH)?;
        let links = &self.finish(grid)?.links;
        let usual = links.body.map_or(cells_of(links.rules.headroom) / 2.0, |body| EYES * cells_of(body.height));
        let lift = DVec3::Y * query.eye_height.map_or(usual, |height| f64::from(height) / links.rules.cell_size.y);
        let eyes_of = |list: &'static str, feet: &[Vec3]| {
            let eye = |(index, &feet)| grid.level.point("position", feet).map_err(|error| error.at(list, index));
            try_collect_all(feet.iter().enumerate().map(|place| eye(place).map(|point| point + lift)))
        };
        let (watchers, targets) = (eyes_of("hidden_from", query.hidden_from)?, eyes_of("targets", query.targets)?);
        let will_do = |eye: DVec3| {
            let is_in_shot = |&target: &DVec3| {
                links.rules.distance_between(eye, target) <= range * (1.0 + 1e-6) && grid.level.is_clear(eye, target)
            };
            (targets.is_empty() || targets.iter().any(is_in_shot))
                && !watchers.iter().any(|&watcher| grid.level.is_clear(watcher, eye))
        };
        let mut floors = try_collect(self.reached(grid)?.iter().copied())?;
        floors.sort_unstable_by(|a, b| a.seconds.0.total_cmp(&b.seconds.0).then(a.cell.cmp(&b.cell)));
        // A game of cells goes by fields of view, which see a little more than lines do.
        let has_views = links.body.is_none() && query.eye_height.is_none();
        let in_view = seen_from(if has_views { query.hidden_from } else { &[] }, &floors, grid)?;
        let width = links.body.map_or(1, |body| body.size);
        let storey = links.body.map_or(1, |body| cells_of(body.height).ceil() as i32);
        let mut found = Vec::new();
        let mut taken = FxHashMap::<[i32; 3], Cell>::default();
        for floor in floors {
            if found.len() >= query.most as usize {
                break;
            }
            let Cell { x, y, z } = floor.cell;
            let square = [x.div_euclid(width), y.div_euclid(storey), z.div_euclid(width)];
            let point = links.point(grid.stand(links, "floor", floor.cell)?);
            let mut near = (0..9).filter_map(|n| taken.get(&[square[0] + n % 3 - 1, square[1], square[2] + n / 3 - 1]));
            let overlaps = near.any(|other| (other.x - x).abs() < width && (other.z - z).abs() < width);
            if !overlaps && !in_view.contains(&floor.cell) && will_do(point + lift) {
                taken.make_room(1)?;
                taken.insert(square, floor.cell);
                found.try_push(Cover {
                    cell: floor.cell,
                    position: grid.frame().to_world(point),
                    seconds: floor.seconds,
                })?;
            }
        }
        Ok(found)
    }
}

/// The cells in the fields of view from some positions, as far as the farthest of some floors.
fn seen_from(positions: &[Vec3], floors: &[Reached], grid: &Grid) -> Result<FxHashSet<Cell>> {
    let (mut all, mut seen) = (FxHashSet::default(), Vec::new());
    for &position in positions {
        let sight = Sight::from(grid.cell_at(position)?);
        let farthest = floors.iter().map(|floor| floor.cell.column().cells_to(sight.eye.column())).max();
        grid.field_of_view(&sight.within(sight.range.min(farthest.unwrap_or(0) as f32)), &mut seen)?;
        all.make_room(seen.len())?;
        all.extend(seen.iter().copied());
    }
    Ok(all)
}
