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
    /// Its start, the holds at which it gets on and off a ladder, and its end. With no ladder, both holds are the start,
    /// unless the first is where it [approaches](Lanes::add_approach) from.
    pub points: [DVec3; 4],
    pub radius: f64,
    /// Its body's height.
    pub headroom: f64,
    /// How far above the higher end its arc goes.
    pub rise: f64,
    /// On a ladder, the seconds after which another may follow.
    pub headway: Option<f64>,
    pub is_solid: bool,
    pub is_entered: bool,
    /// The seconds since it was claimed, or entered.
    pub age: f64,
    /// A cell's sides and its height.
    pub cell: DVec3,
}

/// A straight part of a lane.
#[derive(Clone, Copy)]
struct Leg {
    plan: Segment,
    /// The least and the greatest height of the feet.
    heights: [f64; 2],
}

impl Lane {
    pub fn of_a_gangway(agent: &Agent, [from, to]: [DVec3; 2], links: &Links) -> Self {
        Self {
            slot: agent.slot,
            points: [from, from, from, to],
            radius: agent.radius.into(),
            headroom: links.body.map_or(links.rules.options.headroom, |body| body.in_world.height).into(),
            rise: 0.0,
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
        if let Trajectory::Flight(flight) = trajectory {
            lane.rise = (ends[0].y + flight.apex() - ends[0].y.max(ends[1].y)).max(0.0);
        } else if let (Trajectory::Climb(climb), Some(body)) = (trajectory, links.body) {
            let [on, off] = climb.holds().map(|hold| ends[1] + hold);
            lane.points = [ends[0], on, off, ends[1]];
            // One who jumps on or off may come down where there is room for no other.
            let is_walked = lane.legs().iter().all(|leg| leg.plan.0.distance(leg.plan.1) <= 3.0 * lane.radius);
            lane.headway = is_walked.then_some(1.1 * f64::from(body.in_world.height / body.in_world.climb_speed));
        }
        lane
    }

    pub fn start(&self) -> DVec3 {
        self.points[0]
    }

    pub fn end(&self) -> DVec3 {
        self.points[3]
    }

    fn legs(&self) -> [Leg; 3] {
        std::array::from_fn(|index| {
            let (from, to) = (self.points[index], self.points[index + 1]);
            Leg { plan: Segment(from.xz(), to.xz()), heights: [from.y.min(to.y), from.y.max(to.y) + self.rise] }
        })
    }

    /// In plan, those in which its body could touch another whose feet are between these heights.
    fn legs_within(&self, [low, high]: [f64; 2]) -> impl Iterator<Item = Segment> {
        let is_level = move |leg: &Leg| low < leg.heights[1] + self.headroom && high > leg.heights[0] - self.headroom;
        self.legs().into_iter().filter(is_level).map(|leg| leg.plan)
    }

    fn crosses(&self, other: &Self) -> bool {
        let touching = self.radius + other.radius;
        self.legs().iter().any(|leg| other.legs_within(leg.heights).any(|it| leg.plan.distance_to(it) < touching))
    }

    /// Whether another climber may come after its own.
    fn may_be_followed_by(&self, other: &Self) -> bool {
        let goes_up = |lane: &Self| lane.end().y > lane.start().y;
        self.is_well_ahead() && other.headway.is_some() && goes_up(self) == goes_up(other)
    }

    fn is_well_ahead(&self) -> bool {
        self.is_entered && self.headway.is_some_and(|headway| self.age >= headway)
    }

    /// From another agent to the nearest point of its middle line, unless that is on another storey.
    fn offset_from(&self, agent: &Agent) -> Option<DVec2> {
        let place = (agent.slot != self.slot && agent.is_afoot()).then(|| agent.place(self.cell))?;
        let offsets = self.legs_within([place.y; 2]).map(|leg| leg.nearest_to(place.xz()) - place.xz());
        offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }

    /// The way from an agent to it, and the room between them, if the agent has to keep out of it.
    pub fn gap_to(&self, agent: &Agent) -> Option<(DVec2, f64)> {
        let [to_the_start, to_the_end] = [self.start(), self.end()].map(|it| (agent.place(self.cell).y - it.y).abs());
        let is_left_behind = self.is_well_ahead() && to_the_start < to_the_end;
        let offset = self.offset_from(agent).filter(|_| self.is_solid && !is_left_behind)?;
        let aside = (self.end() - self.start()).xz().perp().normalize_or(DVec2::X);
        Some((offset.normalize_or(aside), offset.length() - self.radius - (1.0 + SLACK) * f64::from(agent.radius)))
    }

    /// Those who stand by its start are behind the body, or beside it, so only what comes nearer counts there.
    pub fn is_blocked_by(&self, agent: &Agent) -> bool {
        let Some(offset) = self.offset_from(agent) else { return false };
        let place = agent.place(self.cell);
        let is_by_the_start = (place.y - self.start().y).abs() < self.headroom
            && offset.length() >= (1.0 - SLACK / 4.0) * place.xz().distance(self.start().xz());
        offset.length() < self.radius + f64::from(agent.radius) && !is_by_the_start
    }

    pub fn only_grazes(&self, agent: &Agent) -> bool {
        let deepest = (1.0 - SLACK) * self.radius + f64::from(agent.radius);
        self.offset_from(agent).is_none_or(|offset| offset.length() > deepest)
    }

    /// Whether its own agent is in it on the way to the start, as where a leap goes back over that.
    pub fn holds(&self, owner: &Agent) -> bool {
        Self { slot: !owner.slot, ..*self }.is_blocked_by(owner)
    }

    pub fn starts_with(&self, other: &Self) -> bool {
        self.start().distance(other.start()) < self.radius
    }

    pub fn is_nearer_its_end(&self, agent: &Agent) -> bool {
        let place = agent.place(self.cell);
        place.distance(self.end()) < place.distance(self.start())
    }

    /// The way out for one who cannot step aside, as in a side view. It leads away from the start.
    pub fn way_along(&self, agent: &Agent) -> DVec2 {
        (agent.place(self.cell) - self.start()).xz().normalize_or_zero()
    }

    pub fn has_at_its_end(&self, agent: &Agent) -> bool {
        self.is_nearer_its_end(agent) && self.is_blocked_by(agent)
    }

    /// Whether a body that has come down at the end of another lane would be in its way.
    pub fn passes_the_end_of(&self, other: &Self) -> bool {
        let (end, touching) = (other.end(), self.radius + other.radius);
        self.legs_within([end.y; 2]).any(|leg| leg.distance_squared(end.xz()) < touching * touching)
    }

    /// Whether an agent is near enough to its end for a leap of that agent's to pass there.
    pub fn ends_within_a_leap_of(&self, agent: &Agent, links: &Links) -> bool {
        let reach = links.body.map_or(0.0, |body| body.in_world.run_speed * LONGEST_FLIGHT);
        agent.place(self.cell).xz().distance(self.end().xz()) < f64::from(reach) + 2.0 * self.radius
    }

    pub fn lies_above(&self, agent: &Agent) -> bool {
        self.start().y.min(self.end().y) > agent.place(self.cell).y + SLACK * self.radius
    }
}

/// In the order in which they were claimed.
#[derive(Default)]
pub(crate) struct Lanes(pub Vec<Lane>);

impl Lanes {
    pub fn of(&self, slot: u32) -> Option<&Lane> {
        self.0.iter().find(|lane| lane.slot == slot)
    }

    fn of_mut(&mut self, slot: u32) -> Option<&mut Lane> {
        self.0.iter_mut().find(|lane| lane.slot == slot)
    }

    pub fn admits(&self, lane: &Lane) -> bool {
        self.0.iter().all(|other| !other.crosses(lane) || other.may_be_followed_by(lane))
    }

    /// Whether a body is on its way through the room that a lane needs.
    pub fn is_busy(&self, lane: &Lane) -> bool {
        self.0.iter().any(|other| other.is_entered && other.crosses(lane))
    }

    pub fn add(&mut self, lane: Lane) -> Result<()> {
        self.0.try_push(lane)
    }

    pub fn enter(&mut self, slot: u32) {
        if let Some(lane) = self.of_mut(slot) {
            lane.is_entered = true;
            lane.age = 0.0;
        }
    }

    /// Takes the way from a place to its start into the lane of a flight, so that others get out of that too.
    pub fn add_approach(&mut self, slot: u32, place: DVec3) {
        if let Some(lane) = self.of_mut(slot) {
            lane.points[1] = place;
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
