//! Where a body can get to, found by trying moves tick by tick among the boxes. It shares nothing with the library.
//!
//! The body has a tenth of each power to spare, and is a tenth larger. It stands only where it has the further room that
//! the manual asks for, as a grid's floors lie a cell apart.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use wendway::{Body, Role, Vec2, Vec3};

use super::course::{Course, Ground};
use super::solid::{Solid, at_height, in_plan};

const SPARED: f32 = 0.9;
const TICK: f32 = 1.0 / 120.0;

/// Heights that differ by less than this are the same.
const HAIR: f32 = 0.001;

/// So many leaps are tried from one region to another.
const TRIES: usize = 24;

/// Places among which the body walks, or climbs.
pub struct Region {
    pub places: Vec<Vec3>,
    pub is_a_ladder: bool,
}

/// A move from one region to another.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub regions: [usize; 2],
    pub ends: [Vec3; 2],
}

pub struct Survey {
    pub regions: Vec<Region>,
    pub moves: Vec<Move>,
}

impl Survey {
    pub fn of(course: &Course) -> Self {
        let simulation = Simulation::new(course);
        let mut regions = simulation.walkable_regions();
        regions.extend(simulation.climbable_regions());
        let pairs = (0..regions.len()).flat_map(|from| (0..regions.len()).map(move |to| [from, to]));
        let find = |[from, to]: [usize; 2]| {
            simulation.move_between(&regions[from], &regions[to]).map(|ends| Move { regions: [from, to], ends })
        };
        let moves = pairs.filter(|[from, to]| from != to).filter_map(find).collect();
        Self { regions, moves }
    }

    /// From the ground to the ground: across each region, by each move, and by each ladder.
    pub fn trips(&self) -> Vec<[Vec3; 2]> {
        let is_ground = |region: usize| !self.regions[region].is_a_ladder;
        let grounds = self.regions.iter().filter(|region| !region.is_a_ladder);
        let mut trips: Vec<_> = grounds.map(|it| [it.places[0], it.places[it.places.len() - 1]]).collect();
        for first in self.moves.iter().filter(|first| is_ground(first.regions[0])) {
            if is_ground(first.regions[1]) {
                trips.push(first.ends);
                continue;
            }
            let goes_on = |next: &&Move| next.regions[0] == first.regions[1] && is_ground(next.regions[1]);
            let onward = self.moves.iter().filter(goes_on).filter(|next| next.regions[1] != first.regions[0]);
            trips.extend(onward.map(|next| [first.ends[0], next.ends[1]]));
        }
        trips
    }
}

struct Simulation<'a> {
    ground: Ground,
    solids: &'a [Solid],
    body: Body,
    /// The radius of the room in which it stands or climbs.
    berth: f32,
    /// Between the places at which it is tried.
    spacing: f32,
}

impl<'a> Simulation<'a> {
    fn new(&Course { ground, body, ref solids }: &'a Course) -> Self {
        let weaker = Body {
            radius: body.radius / SPARED,
            height: body.height / SPARED,
            step_height: body.step_height * SPARED,
            jump_height: body.jump_height * SPARED,
            drop_height: body.drop_height * SPARED,
            run_speed: body.run_speed * SPARED,
            ..body
        };
        match ground.is_of_cells() {
            true => Self { ground, solids, body: weaker, berth: weaker.radius - HAIR, spacing: 1.0 },
            false => Self { ground, solids, body: weaker, berth: 1.36 * body.radius, spacing: body.radius / 2.0 },
        }
    }

    fn near(&self, point: Vec2, range: f32) -> Vec<Solid> {
        self.solids.iter().copied().filter(|solid| solid.bears() && solid.distance_to(point) < range).collect()
    }

    fn walkable_regions(&self) -> Vec<Region> {
        let mut columns = BTreeMap::<[i32; 2], Vec<Vec3>>::new();
        for solid in self.solids.iter().filter(|solid| solid.bears()) {
            let reach = solid.half.length();
            let [min, max] = [-reach, reach].map(|way| ((solid.middle + way) / self.spacing).floor().as_ivec2());
            let rows = if self.ground == Ground::Side { 0..=0 } else { min.y..=max.y };
            for (x, z) in rows.flat_map(|z| (min.x..=max.x).map(move |x| (x, z))) {
                let point = (Vec2::new(x as f32, z as f32) + 0.5) * self.spacing;
                let place = at_height(if self.ground == Ground::Side { point.with_y(0.0) } else { point }, solid.top);
                if solid.distance_to(in_plan(place)) == 0.0 && self.can_stand_at(place) {
                    columns.entry([x, z]).or_default().push(place);
                }
            }
        }
        let mut regions = Vec::new();
        while let Some(mut first) = columns.first_entry() {
            let column = *first.key();
            match first.get_mut().pop() {
                Some(place) => regions.push(self.walk_from(column, place, &mut columns)),
                None => drop(first.remove()),
            }
        }
        regions
    }

    /// Takes the places that it gets to out of `columns`.
    fn walk_from(&self, column: [i32; 2], start: Vec3, columns: &mut BTreeMap<[i32; 2], Vec<Vec3>>) -> Region {
        let (mut open, mut places) = (vec![(column, start)], Vec::new());
        while let Some(([x, z], place)) = open.pop() {
            places.push(place);
            for next in [[x - 1, z], [x + 1, z], [x, z - 1], [x, z + 1]] {
                let Some(others) = columns.get_mut(&next) else { continue };
                let steps = others.extract_if(.., |other| (other.y - place.y).abs() <= self.body.step_height);
                open.extend(steps.map(|other| (next, other)));
            }
        }
        Region { places, is_a_ladder: false }
    }

    /// All round, the ground goes on by steps to the rim of its berth, and there is headroom over it.
    fn can_stand_at(&self, place: Vec3) -> bool {
        let (near, step) = (self.near(in_plan(place), self.berth), self.body.step_height);
        let rays = if self.ground == Ground::Side { 2 } else { 16 };
        let mut trodden = vec![place.y];
        for ray in 0..rays {
            let way = Vec2::from_angle(TAU * ray as f32 / rays as f32) * self.berth / 4.0;
            let mut behind = [place.y; 2];
            for stride in 0..=4 {
                let point = in_plan(place) + way * stride as f32;
                let is_beneath = |solid: &&Solid| solid.top <= behind[1] + step && solid.distance_to(point) < HAIR;
                let top = near.iter().filter(is_beneath).map(|solid| solid.top).fold(f32::MIN, f32::max);
                let is_buried =
                    near.iter().any(|it| it.fills(top, top + self.body.height) && it.distance_to(point) < HAIR);
                if is_buried || behind.iter().any(|height| (top - height).abs() > step) || stride == 0 && top > place.y
                {
                    return false;
                }
                behind = [behind[1], top];
                trodden.push(top);
            }
        }
        // Whether a body steps onto so low a one-way platform, or walks through it, is for the game to say.
        let lies_on = |it: &Solid, other: &Solid| (HAIR..step / SPARED / SPARED).contains(&(it.top - other.top));
        let mut one_ways = near.iter().filter(|it| it.role == Role::OneWay && trodden.contains(&it.top));
        if one_ways.any(|it| near.iter().any(|other| lies_on(it, other))) {
            return false;
        }
        let head = trodden.iter().copied().fold(place.y, f32::max) + self.body.height;
        !near.iter().any(|solid| solid.fills(place.y, head) && !trodden.contains(&solid.top))
    }

    /// It climbs on a ladder's middle or just before it, wherever it has room.
    fn climbable_regions(&self) -> Vec<Region> {
        let mut regions = Vec::new();
        for ladder in self.solids.iter().filter(|solid| solid.role == Role::Ladder) {
            let rungs = ((ladder.top - ladder.bottom) / 0.2).ceil();
            let is_sunk = |height: f32| self.near(ladder.middle, 0.03).iter().any(|it| it.fills(height, height + 0.1));
            for out in [0.0, -self.berth, self.berth] {
                let point = ladder.point(Vec2::X * out);
                let near = self.near(point, self.berth);
                let rung = |rung| at_height(point, ladder.bottom + (ladder.top - ladder.bottom) * rung as f32 / rungs);
                let places: Vec<_> = (0..=rungs as i32).map(rung).collect();
                let is_taken = |place: &Vec3| {
                    is_sunk(place.y) || near.iter().any(|it| it.fills(place.y + HAIR, place.y + self.body.height))
                };
                let parts = places.split(is_taken).filter(|part| part.len() > 2);
                regions.extend(parts.map(|part| Region { places: part.to_vec(), is_a_ladder: true }));
            }
        }
        regions
    }

    /// It tries the places that lie nearest to each other, and some that are spread over the rest.
    fn move_between(&self, from: &Region, to: &Region) -> Option<[Vec3; 2]> {
        if from.is_a_ladder && to.is_a_ladder {
            return None;
        }
        let Body { jump_height, drop_height, step_height, gravity, run_speed, .. } = self.body;
        let range = 2.0 * run_speed * (2.0 * jump_height.max(drop_height) / gravity).sqrt();
        let length = |[start, end]: &[Vec3; 2]| in_plan(*end - *start).length();
        let nearest_to = |start: Vec3, ends: &[Vec3]| {
            let in_reach = |end: &&Vec3| (-drop_height - step_height..=jump_height + HAIR).contains(&(end.y - start.y));
            let pairs = ends.iter().filter(in_reach).map(|&end| [start, end]);
            pairs.min_by_key(|pair| pair[0].distance_squared(pair[1]).to_bits())
        };
        let facing = |own: &Region, other: &Region| -> Vec<Vec3> {
            let [min, max] = [Vec3::min, Vec3::max].map(|pick| other.places.iter().copied().reduce(pick).unwrap());
            let is_in_range = |place: &&Vec3| place.distance(place.clamp(min, max)) < range + drop_height;
            let places: Vec<_> = own.places.iter().filter(is_in_range).collect();
            places.iter().step_by(1 + places.len() / 400).map(|place| **place).collect()
        };
        let ends = facing(to, from);
        let mut pairs: Vec<_> = facing(from, to).into_iter().filter_map(|start| nearest_to(start, &ends)).collect();
        pairs.retain(|pair| length(pair) < range);
        pairs.sort_by_key(|pair| length(pair).to_bits());
        let mut tries = pairs.iter().take(TRIES / 2).chain(pairs.iter().step_by(1 + 2 * pairs.len() / TRIES)).copied();
        tries.find(|&ends| self.can_move(ends, [from.is_a_ladder, to.is_a_ladder]))
    }

    fn can_move(&self, [from, to]: [Vec3; 2], on_a_ladder: [bool; 2]) -> bool {
        let near = self.near(in_plan(from.midpoint(to)), in_plan(to - from).length() / 2.0 + self.berth);
        let trial = Trial { body: &self.body, near: &near, from, to, on_a_ladder };
        let is_a_stride = on_a_ladder != [false; 2] && from.distance(to) < 2.0 * self.berth;
        let peaks = [0.0, 1.0, 0.6, 0.3, 0.1].map(|share| share * self.body.jump_height);
        let leaps = |peak| [1.0, 0.6, 0.3].into_iter().any(|share| trial.leaps(peak, share * self.body.run_speed));
        is_a_stride && trial.strides() || peaks.into_iter().any(leaps)
    }
}

struct Trial<'a> {
    body: &'a Body,
    near: &'a [Solid],
    from: Vec3,
    to: Vec3,
    on_a_ladder: [bool; 2],
}

impl Trial<'_> {
    fn is_free(&self, feet: Vec3) -> bool {
        let fills = |solid: &&Solid| solid.fills(feet.y + HAIR, feet.y + self.body.height);
        self.near.iter().filter(fills).all(|solid| solid.distance_to(in_plan(feet)) >= self.body.radius - 2.0 * HAIR)
    }

    /// Level, between a ladder and a floor.
    fn strides(&self) -> bool {
        let [floor, hold] = if self.on_a_ladder[0] { [self.to, self.from] } else { [self.from, self.to] };
        (-HAIR..=self.body.step_height).contains(&(hold.y - floor.y))
            && (0..=16).all(|stride| self.is_free(floor.with_y(hold.y).lerp(hold, stride as f32 / 16.0)))
    }

    /// It makes for its end at one speed. A wall may hold it back while it rises, but it must touch nothing else.
    fn leaps(&self, peak: f32, speed: f32) -> bool {
        let Self { body, from, to, .. } = *self;
        let is_safe = from.y - to.y <= body.drop_height.max(body.step_height)
            && from.y + peak - to.y <= body.drop_height.max(body.jump_height);
        let can_catch_hold = peak > 0.0 || !self.on_a_ladder[1];
        // Only a jump gets over a gap with no more than a step down beyond it.
        let is_a_leap = peak > 0.0 || from.y - to.y > body.step_height / SPARED / SPARED;
        if !is_safe || !is_a_leap || !can_catch_hold || from.y + peak < to.y || !self.is_free(from) {
            return false;
        }
        let falls_through =
            peak == 0.0 && body.drops_through && in_plan(from) == in_plan(to) && from.y - to.y > 2.5 * body.step_height;
        let (mut feet, mut climb) = (from, (2.0 * body.gravity * peak).sqrt());
        let mut is_running_up = peak == 0.0 && !self.on_a_ladder[0];
        loop {
            let ahead = at_height(in_plan(feet).move_towards(in_plan(to), speed * TICK), feet.y);
            if self.is_free(ahead) {
                feet = ahead;
            } else if climb <= 0.0 {
                return false;
            }
            let trips_it = |solid: &Solid| {
                (HAIR..body.step_height / SPARED / SPARED).contains(&(solid.top - feet.y))
                    && solid.distance_to(in_plan(feet)) < body.radius
            };
            if is_running_up && self.near.iter().any(trips_it) {
                return false;
            }
            let is_over_the_end = in_plan(feet) == in_plan(to);
            let next = feet.y + (climb - body.gravity * TICK / 2.0) * TICK;
            let catches = |solid: &&Solid| {
                let is_passed = falls_through && solid.role == Role::OneWay && solid.top == from.y;
                (next..=feet.y + HAIR).contains(&solid.top)
                    && solid.distance_to(in_plan(feet)) < body.radius
                    && !is_passed
            };
            let floor =
                self.near.iter().filter(catches).map(|solid| solid.top).reduce(f32::max).filter(|_| climb <= 0.0);
            if is_running_up && floor == Some(from.y) && !is_over_the_end {
                continue;
            }
            is_running_up = false;
            if floor.is_some() || climb <= 0.0 && next <= to.y {
                return is_over_the_end && floor.is_none_or(|top| top <= to.y + HAIR);
            }
            feet.y = next;
            climb -= body.gravity * TICK;
            if !self.is_free(feet) {
                return false;
            }
        }
    }
}
