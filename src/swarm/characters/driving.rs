//! Running the characters' motors, once the swarm has decided where each should walk.

use glam::{DVec3, Vec3Swizzles};

use super::Character;
use crate::character::{BLOCKED_AFTER, Errand, Moment, Motion, level};
use crate::swarm::agent::{Agent, Flags, Half, Mode, Role};
use crate::swarm::event::News;
use crate::swarm::step::Step;
use crate::swarm::{Swarm, SwarmEventKind};
use crate::{AgentState, FollowerEvents, Footing, Mover, Speed};

/// A body that makes less than this share of the move that it meant to is held up.
const HEADWAY: f64 = 0.25;

/// One that is held up within so many of its radii of a leap only waits for its turn.
const QUEUE: f32 = 16.0;

/// The cosine of the angle beyond which an aim is against a move.
const ABOUT_TURN: f32 = -0.9;

/// The events that a character shares with any agent.
const SHARED_NEWS: [(News, FollowerEvents); 3] = [
    (News::ARRIVED, FollowerEvents::ARRIVED),
    (News::UNREACHABLE, FollowerEvents::UNREACHABLE),
    (News::STUCK, FollowerEvents::STUCK),
];

impl Swarm {
    /// Comes before routes are planned.
    pub(in crate::swarm) fn brief_characters(&mut self) {
        for character in self.characters.0.iter().filter(|character| !character.is_on_loan) {
            if let Some(path) = self.paths.by_slot.get_mut(&character.slot) {
                path.stop_distance = character.motor.options.stop_distance;
            }
        }
    }

    /// Comes after that, and before anybody moves.
    pub(in crate::swarm) fn note_routes_of_characters(&mut self) {
        for character in &mut self.characters.0 {
            let index = self.crowd.index_in(character.slot);
            let agent = &mut self.crowd.agents[index];
            let path = self.paths.by_slot.get_mut(&character.slot).filter(|_| !character.is_on_loan);
            character.corners_left = path.as_ref().map_or(0, |path| path.corners_left(agent));
            agent.role.set(Role::IS_CONTENT, path.is_some() && character.motor.errand == Errand::Over);
            if path.is_some_and(|path| std::mem::take(&mut path.has_changed)) {
                character.motor.events |= FollowerEvents::ROUTE_CHANGED;
            }
        }
    }

    /// Gives the news that the swarm is to report now. A destination's end is the motor's to report.
    pub(in crate::swarm) fn tell_character(&mut self, index: usize, mut news: News, step: &Step) -> News {
        if news.contains(News::STUCK) && !self.lanes.0.is_empty() && self.link_within(index, QUEUE, step).is_some() {
            news -= News::STUCK;
            self.crowd.agents[index].timers.stuck = 0;
        }
        let agent = &self.crowd.agents[index];
        let is_on_an_errand = self.is_on_an_errand(agent);
        let Some(character) = self.characters.of_mut(agent.slot) else { return news };
        if is_on_an_errand && news.contains(News::UNREACHABLE) && character.motor.errand == Errand::Over {
            character.motor.errand = Errand::Open;
        }
        let news = if is_on_an_errand { news - (News::ARRIVED | News::UNREACHABLE) } else { news };
        character.motor.events.extend(SHARED_NEWS.into_iter().filter(|it| news.contains(it.0)).map(|it| it.1));
        news
    }

    fn is_on_an_errand(&self, agent: &Agent) -> bool {
        self.paths.of(agent).is_some_and(|path| path.formation_slot.is_none())
    }

    pub(in crate::swarm) fn drive_characters(&mut self, step: &Step) {
        self.lanes.advance(step.time.0, &self.crowd);
        for place in 0..self.characters.0.len() {
            let mut character = self.characters.0[place];
            self.drive(&mut character, step);
            self.characters.0[place] = character;
        }
        let crowd = &self.crowd;
        let is_boarding = |slot| crowd.agents[crowd.index_in(slot)].mode == Mode::Boarding;
        self.characters.0.retain(|it| !it.is_on_loan || it.motor.crossing.is_some() || is_boarding(it.slot));
    }

    fn drive(&mut self, character: &mut Character, step: &Step) {
        let (index, cell) = (self.crowd.index_in(character.slot), step.grid.rules().cell_size);
        let agent = &self.crowd.agents[index];
        if character.is_on_loan && character.motor.crossing.is_none() {
            character.place = agent.place(cell);
        }
        let mover = Mover { speed: Speed(agent.speed), ..self.groups[agent.group].options.mover };
        let position = step.grid.frame().to_world(character.place / cell);
        let Ok(mut now) = Moment::new(step.grid, &mover, position, character.footing, step.time.0) else {
            return character.motor.idle();
        };
        now.here = character.place;
        character.motor.sense(&mut now);
        character.watch_headway(step.start.last_step.into(), &now);
        character.rests_for = (character.rests_for - now.seconds).max(0.0);
        let motion = self.cross(character, index, step, &now).unwrap_or_else(|| self.walk(character, index, &now));
        if character.motor.crossing.is_some() {
            character.intent = motion.velocity;
        }
        character.motor.drive(motion, &now);
        let agent = &mut self.crowd.agents[index];
        agent.role -= Role::IS_CONTENT;
        if character.is_on_loan {
            character.place += character.motor.velocity() * now.seconds;
        } else if agent.is_afoot() {
            agent.velocity = character.motor.velocity().xz().as_vec2();
        }
        self.report_on(character, index, step);
    }

    fn walk(&mut self, character: &mut Character, index: usize, now: &Moment) -> Motion {
        let errand = self.is_on_an_errand(&self.crowd.agents[index]);
        let agent = &mut self.crowd.agents[index];
        character.intent = DVec3::ZERO;
        if !character.is_on_loan && agent.mode == Mode::OffGrid && !agent.is(Flags::UNLOADED) && !agent.is_fixed() {
            return character.make_for_the_ground(now);
        } else if character.is_on_loan || !agent.is_afoot() {
            return Motion::still(AgentState::Idle);
        }
        let goal = self.paths.of(agent).map_or_else(
            || self.groups[agent.group].targets.get(usize::from(agent.waypoint)).copied(),
            |path| path.target,
        );
        let is_in_sight = agent.is(Flags::TRACKS) || agent.mode == Mode::Arrived || character.motor.touch().is_some();
        let cell = now.grid.rules().cell_size;
        let to_the_goal = goal.filter(|_| is_in_sight).map(|goal| level(goal.place(cell) - now.here).length());
        let touches = character.motor.touches(to_the_goal, now);
        agent.role.set(Role::TOUCHES, touches);
        let stop_distance = if errand { character.motor.options.stop_distance.into() } else { 0.0 };
        let mut velocity = DVec3::new(agent.velocity.x.into(), 0.0, agent.velocity.y.into());
        if agent.is(Flags::TRACKS) && (touches || f64::from(agent.aim.length()) <= stop_distance) {
            agent.timers.aim = 0;
            velocity = DVec3::ZERO;
        } else if has_just_turned_about(agent) {
            velocity = DVec3::ZERO;
        }
        let speed = character.motor.pace(velocity.length(), to_the_goal.filter(|_| errand).unwrap_or(f64::MAX), now);
        let stride = velocity.clamp_length_max(speed) * now.seconds + way_back_to_its_floor(agent, now);
        let stride = stride.clamp_length_max(speed.max(now.speed) * now.seconds);
        character.intent = stride / now.seconds;
        if stride == DVec3::ZERO { Motion::still(AgentState::Idle) } else { character.motor.stride(stride, now) }
    }

    fn report_on(&mut self, character: &mut Character, index: usize, step: &Step) {
        let agent = &self.crowd.agents[index];
        let path = self.paths.of(agent).filter(|path| path.formation_slot.is_none() && path.is_planned);
        let Some(path) = path.filter(|_| !character.is_on_loan) else { return };
        if path.corners_left(agent) < character.corners_left {
            character.motor.events |= FollowerEvents::POINT_REACHED;
        }
        let has_a_wait_ahead = || step.fields.has_a_wait_ahead(agent, &self.paths, step.grid, step.links.of(agent));
        let has_settled = agent.mode == Mode::Going && agent.is(Flags::SETTLED) && !agent.is(Flags::AWAITS_GROUND);
        let is_crowded_out = has_settled
            && character.motor.errand != Errand::Over
            && !has_a_wait_ahead()
            && self.is_in_a_heap(agent, step);
        let is_there = agent.is_at_its_goal() || is_crowded_out;
        let kind = match agent.has_no_route() {
            true => character.motor.refuse(agent.stands()).then_some(SwarmEventKind::Unreachable),
            false => (is_there && character.motor.arrive()).then_some(SwarmEventKind::Arrived),
        };
        if let Some(kind) = kind {
            self.events.push(self.crowd.event(index, kind, None));
        }
    }

    /// Whether those behind whom an agent has settled are at their goal. They may as well be a queue that is in its way.
    fn is_in_a_heap(&self, agent: &Agent, step: &Step) -> bool {
        let (rules, agents) = (step.grid.rules(), &self.crowd.agents);
        let half = Half::of(rules.cell_size);
        let support_of = |&behind: &&Agent| {
            let touches = |other: &Agent| {
                let gap = behind.position.to(other.position, half).length() - behind.radius - other.radius;
                gap < behind.radius && (behind.height - other.height).abs() < rules.headroom
            };
            let supports = agents.iter().filter(|other| other.is_at_rest() && other.outranks(behind) && touches(other));
            supports.min_by_key(|other| other.rank.with_slot(other.slot))
        };
        let foremost = std::iter::successors(Some(agent), support_of).last().unwrap_or(agent);
        let is_kept_off_by =
            |other: &Agent| other.slot != foremost.slot && foremost.is_kept_from_goal_by(other, &self.teams, half);
        matches!(foremost.mode, Mode::Arrived | Mode::AtEnd) || agents.iter().any(is_kept_off_by)
    }
}

/// A move follows the last step's aim. Where two ways part back to back, a body that made it would cross over in every step.
fn has_just_turned_about(agent: &Agent) -> bool {
    let is_pushed = agent.is(Flags::YIELDING
        | Flags::FOREIGN
        | Flags::OVERLAPS
        | Flags::HAS_IMPULSE
        | Flags::SLUGGISH
        | Flags::DETOUR);
    let is_reversed = agent.velocity.dot(agent.aim) < ABOUT_TURN * agent.velocity.length() * agent.aim.length();
    agent.mode == Mode::Going && !is_pushed && is_reversed
}

/// The swarm takes a body that has been pushed toward a brink to be on the nearest floor.
fn way_back_to_its_floor(agent: &Agent, now: &Moment) -> DVec3 {
    let way = level(agent.place(now.grid.rules().cell_size) + now.carried - now.here);
    let is_off = way.length() > now.cell / 8.0 && now.footing != Footing::Airborne && !agent.is_fixed();
    if is_off { way } else { DVec3::ZERO }
}

impl Character {
    /// As a lone one does, when a blocker has landed on it or its vehicle has gone.
    fn make_for_the_ground(&mut self, now: &Moment) -> Motion {
        let may_walk = now.footing != Footing::Airborne && now.scout.is_walled_in(now.position) == Ok(false);
        let Some(ground) = may_walk.then(|| now.ground_at(now.position).ok()).flatten() else {
            return Motion::still(AgentState::Idle);
        };
        let stride = level(now.local(ground) - now.here).clamp_length_max(now.speed * now.seconds);
        self.intent = stride / now.seconds;
        self.motor.stride(stride, now)
    }

    pub(super) fn is_held_up(&self) -> bool {
        self.motor.stalled > BLOCKED_AFTER / 2.0
    }

    fn watch_headway(&mut self, last_step: f64, now: &Moment) {
        let moved = self.place - std::mem::replace(&mut self.last_place, self.place);
        let is_held_up = moved.dot(self.intent) < HEADWAY * self.intent.length_squared() * last_step;
        self.motor.stalled = if is_held_up { self.motor.stalled + now.seconds } else { 0.0 };
    }
}
