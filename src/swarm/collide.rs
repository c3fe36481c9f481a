//! The move nearest to the wanted one that runs into nothing.
//!
//! Every obstacle limits how far an agent may move toward it: a wall by the gap, another agent by half of it. Each
//! therefore stays on its own side of a line between them (the buffered Voronoi cell of Zhou et al., 2017), whatever
//! the other does, so all agents can move at once. Standing still always fits, so the limits never contradict.

use glam::Vec2;

/// How fast an overlap is worked off, as a share of the agent's speed.
const PARTING: f32 = 0.5;

/// An agent that the game put inside another may press into its other neighbours by this share of that overlap. The
/// deepest overlap so never grows, and the pressure reaches the edge of a heap, which can give way.
const PRESSURE: f32 = 0.8;

/// An overlap below this share of a radius is only rounding.
const SLIGHT: f32 = 0.01;

#[derive(Default)]
pub(super) struct Limits {
    /// A direction, and how far along it the agent may move.
    lines: Vec<(Vec2, f32)>,
    /// The direction of each agent within reach, and the gap to it.
    agents: Vec<(Vec2, f32)>,
    /// Away from everything that the agent overlaps.
    escape: Vec2,
    /// The longest move of this tick. Obstacles beyond it do not count.
    reach: f32,
}

impl Limits {
    pub fn reset(&mut self, reach: f32) {
        self.lines.clear();
        self.agents.clear();
        (self.escape, self.reach) = (Vec2::ZERO, reach);
    }

    /// Here and below, a negative gap is an overlap.
    #[inline]
    pub fn add_wall(&mut self, toward: Vec2, gap: f32) {
        if gap < self.reach {
            self.lines.push((toward, gap.max(0.0)));
            self.escape += toward * gap.min(0.0);
        }
    }

    #[inline]
    pub fn add_agent(&mut self, toward: Vec2, gap: f32) {
        self.agents.push((toward, gap));
        self.escape += toward * gap.min(0.0) / 2.0;
    }

    pub fn resolve(&mut self, wanted: Vec2, radius: f32) -> Vec2 {
        let overlap = self.agents.iter().fold(0.0, |deepest: f32, &(_, gap)| deepest.max(-gap));
        let (wanted, give) = if overlap > SLIGHT * radius {
            (wanted.clamp_length_max(overlap / 4.0) / 4.0, PRESSURE * overlap)
        } else {
            (wanted, 0.0)
        };
        self.lines.extend(self.agents.iter().map(|&(toward, gap)| (toward, (gap + give).max(0.0) / 2.0)));
        self.nearest_to((wanted + self.escape.clamp_length_max(PARTING * self.reach)).clamp_length_max(self.reach))
    }

    /// The limits are taken in one at a time. When one is broken, the best move lies on its line.
    fn nearest_to(&self, wanted: Vec2) -> Vec2 {
        let mut best = wanted;
        for (index, &(toward, gap)) in self.lines.iter().enumerate() {
            if best.dot(toward) <= gap {
                continue;
            }
            let (foot, along) = (toward * gap, toward.perp());
            let (mut least, mut most) = (f32::MIN, f32::MAX);
            for &(other, other_gap) in &self.lines[..index] {
                let (slope, room) = (along.dot(other), other_gap - foot.dot(other));
                if slope > 1e-5 {
                    most = most.min(room / slope);
                } else if slope < -1e-5 {
                    least = least.max(room / slope);
                }
            }
            best = foot + along * wanted.dot(along).max(least).min(most);
        }
        // Rounding between nearly parallel lines can give a point outside them.
        let slack = 1e-4 * self.reach;
        if self.lines.iter().all(|&(toward, gap)| best.dot(toward) <= gap + slack) {
            best.clamp_length_max(self.reach)
        } else {
            Vec2::ZERO
        }
    }
}
