//! The nearest free floor for an agent that has been built over, on its own side of every wall and fence.

use glam::DVec3;
use smallvec::SmallVec;

use crate::Grid;
use crate::level::Node;
use crate::links::Links;
use crate::space::{Column, Dir, Dirs, Height, Rect, height_of};
use crate::swarm::agent::pitch_of;

/// How many pitches away it looks, and how many cells at most.
const RANGE: i32 = 8;
pub(crate) const FARTHEST: i32 = 32;
const SIDE: usize = 2 * FARTHEST as usize + 1;

/// Floods through what is blocked, and stops at the floors that are free. It goes not much farther than to the first, or it
/// might come round the end of a wall to a floor that is near only as the crow flies.
///
/// Floors under blockers show where the walls are. Where the floors themselves have gone, new walls look like old ones, so
/// it goes on only in the directions that were `open` from the agent's floor. It crosses one face of a baked wall at most, and
/// only out of a solid: every way out of that crosses a face of its own, so a way that crosses no more meets no other wall.
pub(super) fn nearest_free_floor(grid: &Grid, links: &Links, point: DVec3, open: Dirs) -> Option<Node> {
    let start = Column::under(point);
    let window = Rect::of(start).grown((RANGE * i32::from(pitch_of(links))).min(FARTHEST));
    let mut is_seen = [false; SIDE * SIDE];
    is_seen[window.index(start)] = true;
    let faces_to_cross = u8::from(grid.is_built_over(start, height_of(point.y)));
    let first = (start, height_of(point.y), 0, faces_to_cross);
    let mut waiting = SmallVec::<[(Column, Height, i32, u8); SIDE * SIDE]>::from_slice(&[first]);
    let mut best: Option<(f64, crate::Cell, Node)> = None;
    let mut most_steps = i32::MAX;
    for place in 0.. {
        let Some(&(column, height, steps, faces_to_cross)) = waiting.get(place).filter(|next| next.2 <= most_steps)
        else {
            break;
        };
        let floor = grid.floor_near(column, height);
        // With its floor gone, it may come down on another storey.
        let free = grid.nodes_in(links, column).filter(|&node| floor.is_none_or(|floor| links.height(node) == floor));
        for node in free {
            let candidate = (grid.distance_to_floor(point, column, links.height(node)), links.cell(node), node);
            most_steps = most_steps.min(steps + steps / 2 + RANGE);
            best = best.filter(|best| *best < candidate).or(Some(candidate));
        }
        if floor.is_some_and(|floor| grid.node_in(links, column.cell_at(floor)).is_some()) {
            continue;
        }
        let height = floor.unwrap_or(height);
        for dir in Dir::STRAIGHT {
            let next = column.step(dir);
            let beyond = grid.floor_near(next, height);
            let is_passable = if floor.is_some() { beyond.is_some() } else { open.has(dir) };
            let top = beyond.map_or(height, |beyond| beyond.max(height));
            if !window.contains(next) || is_seen[window.index(next)] || !is_passable || grid.is_fenced(column, dir, top)
            {
                continue;
            }
            let allowed = if floor.is_some() { 0 } else { faces_to_cross };
            if let Some(left) = allowed.checked_sub(grid.faces_across(column, dir, top)) {
                is_seen[window.index(next)] = true;
                waiting.push((next, height, steps + 1, left));
            }
        }
    }
    best.map(|(.., node)| node)
}
