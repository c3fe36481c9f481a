//! How two agents stand to each other.

use glam::IVec2;

use super::{Agent, Flags, Half, Mode, PlanePosition, Rank, Teams};
use crate::space::{CELL_HEIGHT, Height};

/// Among agents of one mass, one that is this many times as wide as another counts as the heavier.
const GIANT: f32 = 1.5;

/// Goals this many half pitches apart are as good as one.
const SAME_PLACE: i32 = 2;

/// In half pitches.
const LAST_STRETCH: i32 = 48;

/// Roughly where an agent is bound: in half cells and, upward, in cells. It wraps round, as only differences count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CoarsePosition(pub [i16; 3]);

impl CoarsePosition {
    #[inline]
    pub fn of(position: PlanePosition, height: Height) -> Self {
        Self([position.middle.x as i16, height.div_euclid(CELL_HEIGHT) as i16, position.middle.y as i16])
    }

    #[inline]
    fn offset_to(self, other: Self) -> IVec2 {
        IVec2::new(other.0[0].wrapping_sub(self.0[0]).into(), other.0[2].wrapping_sub(self.0[2]).into())
    }

    /// In half cells, along the axis on which they are farthest apart. Another storey is far.
    #[inline]
    fn distance_to(self, other: Self) -> i32 {
        let rise = i32::from(other.0[1].wrapping_sub(self.0[1])).abs();
        self.offset_to(other).abs().max_element().max(4 * (rise - 1))
    }
}

impl Agent {
    /// Notes where it is bound for. Having rested at another goal counts for nothing.
    #[inline]
    pub fn set_out_for(&mut self, position: PlanePosition, height: Height) {
        let goal = CoarsePosition::of(position, height);
        if goal != self.bound_for {
            self.timers.rested = 0;
            self.timers.skirting = 0;
        }
        self.bound_for = goal;
        self.flags |= Flags::BOUND;
    }

    #[inline]
    fn coarse_position(&self) -> CoarsePosition {
        CoarsePosition::of(self.position, self.height)
    }

    /// Whether it is on the last stretch to its slot.
    #[inline]
    pub fn is_forming_up(&self) -> bool {
        self.flags.contains(Flags::SLOTTED | Flags::BOUND)
            && self.coarse_position().distance_to(self.bound_for) <= LAST_STRETCH * i32::from(self.pitch)
    }

    /// Whether it is bound for a place within a distance, on any storey.
    pub fn is_bound_within(&self, distance: f32, half: Half) -> bool {
        self.is(Flags::BOUND)
            && (self.bound_for.offset_to(self.coarse_position()).as_vec2() * half.0).length() < distance
    }

    /// Whether the two goals are nearer to each other than the other agent is to its own, divided by `share`.
    #[inline]
    fn is_bound_near(&self, other: &Agent, share: i32) -> bool {
        (self.flags & other.flags).contains(Flags::BOUND)
            && self.is(Flags::CUT_OFF) == other.is(Flags::CUT_OFF)
            && self.bound_for.distance_to(other.bound_for)
                <= SAME_PLACE * i32::from(self.pitch) + other.coarse_position().distance_to(other.bound_for) / share
    }

    /// Whether the other is going the same way, so that following it helps. It need not be of the same group.
    #[inline]
    pub fn goes_with(&self, other: &Agent) -> bool {
        !other.is_fixed() && (other.goal == self.goal || self.is_bound_near(other, 8))
    }

    /// Whether the other is at rest in a heap that this agent may as well join.
    #[inline]
    pub fn may_rest_behind(&self, other: &Agent) -> bool {
        // One that was pushed out of its place does not push back in, or two heaps that touch would never be still.
        let is_its_heap = || other.goal == self.goal || self.timers.rested > 0 || self.is_bound_near(other, 1);
        let has_a_place_ahead = self.is(Flags::SLOTTED) || self.is(Flags::TURNING) && self.mode == Mode::Going;
        other.is_at_rest() && !other.is_fixed() && !has_a_place_ahead && is_its_heap()
    }

    /// Whether the other stands on this agent's goal, and will not make way.
    pub fn is_kept_from_goal_by(&self, other: &Agent, teams: &Teams, half: Half) -> bool {
        let stands_firm =
            other.is(Flags::HOLDING) || other.stands() && !other.is(Flags::PAUSED) && !teams.may_push(self, other);
        let distance =
            || (self.bound_for.offset_to(other.coarse_position()).as_vec2() * half.0 + other.position.inside).length();
        stands_firm && self.is(Flags::BOUND) && distance() < other.radius + self.radius + half.cell()
    }

    /// Crowd weight can send groupmates into one corridor from both ends, and then following does not help.
    #[inline]
    pub fn meets_head_on(&self, other: &Agent) -> bool {
        let along = self.aim.dot(other.aim);
        let is_on_its_way = !other.is_at_rest() & !other.is(Flags::DETOUR | Flags::FOREIGN);
        is_on_its_way & (along < 0.0) & (along * along > 0.75 * self.aim.length_squared() * other.aim.length_squared())
    }

    #[inline]
    pub fn outranks(&self, other: &Agent) -> bool {
        self.rank.with_slot(self.slot) < other.rank.with_slot(other.slot)
    }

    #[inline]
    pub fn outweighs(&self, other: &Agent) -> bool {
        (self.mass > other.mass) | (self.mass == other.mass) & (self.radius >= GIANT * other.radius)
    }

    /// What it presses on others when it yields to nobody.
    #[inline]
    pub fn own_effective_rank(&self) -> Rank {
        if self.is(Flags::FOREIGN) { self.effective_rank } else { self.rank }
    }

    /// In a squeeze, agents with different goals ignore each other. Only the one that squeezes ignores groupmates.
    pub fn passes_through(&self, other: &Agent, teams: &Teams) -> bool {
        let is_squeezing = self.timers.squeeze > 0 && teams.may_squeeze(self, other);
        let may_pass = if self.goes_with(other) {
            is_squeezing && (self.outranks(other) || self.meets_head_on(other))
        } else {
            is_squeezing || other.timers.squeeze > 0 && teams.may_squeeze(other, self) && teams.may_squeeze(self, other)
        };
        self.mode == Mode::Going && may_pass
    }
}
