//! Lanes: the room that a leap or a climb takes. No two cross, and all others keep out of a solid body's.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::level::Node;
use crate::links::{Links, Trajectory};
use crate::memory::TryGrow;
use crate::space::Segment;
use crate::swarm::agent::{Agent, Crowd, Mode, Role};
use crate::{FeatureId, Result};

/// Others are kept this share of a radius farther off than they must be for a lane to be clear.
const SLACK: f64 = 0.15;

/// In seconds. Longer ones are rare, and are not foreseen.
const LONGEST_FLIGHT: f32 = 1.5;

/// In world units along the grid's axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lane {
    pub slot: u32,
    /// In plan: its start, the ladder or else its start again, and its end.
    pub points: [DVec2; 3],
    /// Those of its ends.
    pub heights: [f64; 2],
    pub radius: f64,
    pub headroom: f64,
    /// On a ladder, the seconds after which another may follow.
    pub headway: Option<f64>,
    pub is_solid: bool,
    pub is_entered: bool,
    /// The seconds since it was claimed, or entered.
    pub age: f64,
    /// A cell's sides and its height.
    pub cell: DVec3,
}

impl Lane {
    pub fn of_a_gangway(agent: &Agent, [from, to]: [DVec3; 2], links: &Links) -> Self {
        Self {
            slot: agent.slot,
            points: [from.xz(), from.xz(), to.xz()],
            heights: [from.y, to.y],
            radius: agent.radius.into(),
            headroom: links.rules.options.headroom.into(),
            headway: None,
            is_solid: agent.role.contains(Role::CHARACTER),
            is_entered: true,
            age: 0.0,
            cell: links.rules.cell_size,
        }
    }

    /// That of a link between two floors, if it is a leap.
    pub fn over(agent: &Agent, link: FeatureId, [from, to]: [Node; 2], links: &Links) -> Option<Self> {
        let trajectory = links.helper_link(link, from, to)?.leap?.trajectory;
        let ends = [from, to].map(|node| links.point(node) * links.rules.cell_size);
        Some(Self::of_a_leap(agent, ends, trajectory, links))
    }

    pub fn of_a_leap(agent: &Agent, ends: [DVec3; 2], trajectory: Trajectory, links: &Links) -> Self {
        let mut lane = Self { is_entered: false, ..Self::of_a_gangway(agent, ends, links) };
        if let (Trajectory::Climb(climb), Some(body)) = (trajectory, links.body) {
            lane.points[1] = ends[1].xz() + climb.ladder.as_dvec2();
            // One who jumps on or off may come down where there is room for no other.
            let is_walked = lane.legs().iter().all(|leg| leg.0.distance(leg.1) <= 3.0 * lane.radius);
            lane.headway = is_walked.then_some(1.1 * f64::from(body.in_world.height / body.in_world.climb_speed));
        }
        lane
    }

    fn legs(&self) -> [Segment; 2] {
        [Segment(self.points[0], self.points[1]), Segment(self.points[1], self.points[2])]
    }

    fn spans(&self, [low, high]: [f64; 2]) -> bool {
        let [from, to] = self.heights;
        low < from.max(to) + self.headroom && high > from.min(to) - self.headroom
    }

    fn crosses(&self, other: &Self) -> bool {
        let [from, to] = other.heights;
        let is_near = |leg: Segment| other.legs().iter().any(|&it| leg.distance_to(it) < self.radius + other.radius);
        self.spans([from.min(to), from.max(to)]) && self.legs().into_iter().any(is_near)
    }

    /// Whether another climber may come after its own.
    fn may_be_followed_by(&self, other: &Self) -> bool {
        let goes_up = |lane: &Self| lane.heights[1] > lane.heights[0];
        self.is_well_ahead() && other.headway.is_some() && goes_up(self) == goes_up(other)
    }

    fn is_well_ahead(&self) -> bool {
        self.is_entered && self.headway.is_some_and(|headway| self.age >= headway)
    }

    /// From another agent to the nearest point of its middle line, unless that is on another storey.
    fn offset_from(&self, agent: &Agent) -> Option<DVec2> {
        let place = agent.place(self.cell);
        let [first, second] = self.legs().map(|leg| leg.nearest_to(place.xz()) - place.xz());
        let nearer = if first.length_squared() < second.length_squared() { first } else { second };
        (agent.slot != self.slot && agent.is_afoot() && self.spans([place.y; 2])).then_some(nearer)
    }

    /// The way from an agent to it, and the room between them, if the agent has to keep out of it.
    pub fn gap_to(&self, agent: &Agent) -> Option<(DVec2, f64)> {
        let [to_the_start, to_the_end] = self.heights.map(|height| (agent.place(self.cell).y - height).abs());
        let is_left_behind = self.is_well_ahead() && to_the_start < to_the_end;
        let offset = self.offset_from(agent).filter(|_| self.is_solid && !is_left_behind)?;
        let aside = (self.points[2] - self.points[0]).perp().normalize_or(DVec2::X);
        Some((offset.normalize_or(aside), offset.length() - self.radius - (1.0 + SLACK) * f64::from(agent.radius)))
    }

    /// Those who stand by its start are behind the body, or beside it, so only what comes nearer counts there.
    pub fn is_blocked_by(&self, agent: &Agent) -> bool {
        let Some(offset) = self.offset_from(agent) else { return false };
        let place = agent.place(self.cell);
        let is_by_the_start = (place.y - self.heights[0]).abs() < self.headroom
            && offset.length() >= (1.0 - SLACK / 4.0) * place.xz().distance(self.points[0]);
        offset.length() < self.radius + f64::from(agent.radius) && !is_by_the_start
    }

    /// Whether its own agent is in it on the way to the start, as where a leap goes back over that.
    pub fn holds(&self, owner: &Agent) -> bool {
        Self { slot: !owner.slot, ..*self }.is_blocked_by(owner)
    }

    fn distance_from_its_start(&self, agent: &Agent) -> f64 {
        agent.place(self.cell).distance(self.points[0].extend(self.heights[0]).xzy())
    }

    pub fn starts_with(&self, other: &Self) -> bool {
        self.points[0].extend(self.heights[0]).distance(other.points[0].extend(other.heights[0])) < self.radius
    }

    pub fn is_nearer_its_end(&self, agent: &Agent) -> bool {
        let to_the_end = agent.place(self.cell).distance(self.points[2].extend(self.heights[1]).xzy());
        to_the_end < self.distance_from_its_start(agent)
    }

    /// The way out for one who cannot step aside, as in a side view. It leads away from the start.
    pub fn way_along(&self, agent: &Agent) -> DVec2 {
        (agent.place(self.cell).xz() - self.points[0]).normalize_or_zero()
    }

    pub fn has_at_its_end(&self, agent: &Agent) -> bool {
        self.is_nearer_its_end(agent) && self.is_blocked_by(agent)
    }

    /// Whether a body that has come down at the end of another lane would be in its way.
    pub fn passes_the_end_of(&self, other: &Self) -> bool {
        let end = other.points[2];
        let is_near = |leg: &Segment| leg.nearest_to(end).distance(end) < self.radius + other.radius;
        self.spans([other.heights[1]; 2]) && self.legs().iter().any(is_near)
    }

    /// Whether an agent is near enough to its end for a leap of that agent's to pass there.
    pub fn ends_within_a_leap_of(&self, agent: &Agent, links: &Links) -> bool {
        let reach = links.body.map_or(0.0, |body| body.in_world.run_speed * LONGEST_FLIGHT);
        agent.place(self.cell).xz().distance(self.points[2]) < f64::from(reach) + 2.0 * self.radius
    }

    pub fn lies_above(&self, agent: &Agent) -> bool {
        self.heights.iter().all(|&height| height > agent.place(self.cell).y + SLACK * self.radius)
    }

    /// Whether it only goes down, from well below the floor that an agent is on.
    pub fn descends_below(&self, agent: &Agent) -> bool {
        let [from, to] = self.heights;
        to < from && from + self.headroom / 2.0 < agent.place(self.cell).y
    }
}

/// In the order in which they were claimed.
#[derive(Default)]
pub(crate) struct Lanes(pub Vec<Lane>);

impl Lanes {
    pub fn of(&self, slot: u32) -> Option<&Lane> {
        self.0.iter().find(|lane| lane.slot == slot)
    }

    pub fn admits(&self, lane: &Lane) -> bool {
        self.0.iter().all(|other| !other.crosses(lane) || other.may_be_followed_by(lane))
    }

    pub fn add(&mut self, lane: Lane) -> Result<()> {
        self.0.try_push(lane)
    }

    pub fn enter(&mut self, slot: u32) {
        if let Some(lane) = self.0.iter_mut().find(|lane| lane.slot == slot) {
            lane.is_entered = true;
            lane.age = 0.0;
        }
    }

    pub fn release(&mut self, slot: u32) {
        self.0.retain(|lane| lane.slot != slot);
    }

    /// Lets time pass, and frees those whose owners have gone on.
    pub fn advance(&mut self, seconds: f64, crowd: &Crowd) {
        self.0.retain_mut(|lane| {
            let agent = &crowd.agents[crowd.index_in(lane.slot)];
            lane.age += seconds;
            if lane.is_entered {
                !agent.is_afoot()
            } else {
                matches!(agent.mode, Mode::Going | Mode::Boarding) && !agent.is_fixed()
            }
        });
    }
}
