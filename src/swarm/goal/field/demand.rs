//! What a field's agents ask of it, and the plan that follows from that.

use super::build::Plan;
use crate::level::{CELL_COST, Cost, Node};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::space::{Column, Tile};
use crate::swarm::agent::{Agent, Flags, Mode, pitch_of};
use crate::swarm::options::SwarmOptions;
use crate::{Mover, Result, Seconds, Speed};

/// A route and the tiles along it are about as much work as a flood over so many floors.
const FLOORS_A_ROUTE: u64 = 8192;

/// A large crowd is worth an exact field.
const FLOORS_AN_AGENT: u64 = 64;

/// Agents in one square of this many cells, as a power of two, could share a route.
const SQUARE_BITS: u32 = 6;

/// One knot may lie across the corners of so many.
const ONE_KNOT: usize = 4;

/// A field goes on beyond its last agent by so many cells, and by as far as that could get before the next field.
const MARGIN: Cost = 12 * CELL_COST;

const MOST_RINGS: u32 = 8;

/// Distances are judged by so many targets at most.
const SAMPLED_TARGETS: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub agents: u32,
    pub moving: u32,
    /// Those at rest whom an edit could set going again.
    pub waiting: u32,
    pub held_up: u32,
    top_speed: f32,
}

impl Demand {
    #[inline]
    pub fn count(&mut self, agent: &Agent) {
        self.agents += 1;
        self.moving += u32::from(!agent.is_at_rest() && !agent.is_fixed() || agent.mode == Mode::Boarding);
        self.waiting += u32::from(agent.is(Flags::CUT_OFF) || matches!(agent.mode, Mode::AtEnd | Mode::Breaking));
        self.held_up += u32::from(agent.is(Flags::BLOCKED | Flags::STOPPED) && !agent.is(Flags::SETTLED));
        self.top_speed = self.top_speed.max(agent.speed);
    }

    pub fn plan(&self, links: &Links, mover: Mover, free_floors: u64, options: &SwarmOptions) -> Plan {
        let lag = Seconds(options.field_lag.0.min(1.0));
        // A jam is about as deep as wide, and a way round may go half its delay to the side.
        let pitch = pitch_of(links);
        let aside = self.held_up.isqrt() * u32::from(options.blocked_weight) * u32::from(pitch) / 2;
        Plan {
            mover,
            free_floors,
            margin: MARGIN + links.rules.pace(Speed(self.top_speed)).cost(lag),
            rings: (1 + aside / Tile::SIDE as u32).min(MOST_RINGS) as u8,
            doubts: false,
            is_a_patch: false,
        }
    }
}

/// Weighs one wide flood against a route for each knot of agents.
#[derive(Default)]
pub(super) struct FloodBudget {
    squares: Vec<(Column, u64)>,
}

impl FloodBudget {
    /// How many floors a free flood is worth: as many as the routes that it is likely to spare. A single knot that waits is
    /// better served by its route, which it can set off along at once.
    pub fn free_floors(&mut self, links: &Links, wanted: &[Node], sources: &[Node], is_awaited: bool) -> Result<u64> {
        let for_the_crowd = FLOORS_A_ROUTE + FLOORS_AN_AGENT * wanted.len() as u64;
        if links.floor_count() as u64 <= for_the_crowd + FLOORS_A_ROUTE {
            return Ok(for_the_crowd + FLOORS_A_ROUTE);
        }
        let square = |column: Column| Column { x: column.x >> SQUARE_BITS, z: column.z >> SQUARE_BITS };
        let floors_to = |from: Column| {
            let sources = sources.iter().step_by(sources.len().div_ceil(SAMPLED_TARGETS)).map(|&to| links.column(to));
            let squared =
                sources.map(|to| u64::from(to.x.abs_diff(from.x)).pow(2) + u64::from(to.z.abs_diff(from.z)).pow(2));
            (3 * squared.min().unwrap_or(0)).min(links.floor_count() as u64)
        };
        self.squares.clear();
        for column in wanted.iter().map(|&node| links.column(node)) {
            if self.squares.last().is_none_or(|last| last.0 != square(column)) {
                self.squares.try_push((square(column), floors_to(column)))?;
            }
        }
        self.squares.sort_unstable();
        self.squares.dedup_by_key(|square| square.0);
        self.squares.sort_unstable_by_key(|square| square.1);
        let is_in_haste = is_awaited && self.squares.len() <= ONE_KNOT;
        let worth = |place: usize| for_the_crowd + if is_in_haste { 0 } else { FLOORS_A_ROUTE * (place as u64 + 1) };
        Ok((0..self.squares.len()).rfind(|&place| self.squares[place].1 <= worth(place)).map_or(0, worth))
    }
}
