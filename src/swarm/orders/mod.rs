//! Orders: any set of agents goes to a place and forms up there, patrols, or follows another.
//!
//! Slots are laid out, fitted and dealt when an order is given. After that, `conduct` looks after it once a timer tick.

mod book;
mod conduct;
mod dealing;
mod exchange;
mod fitting;
mod following;
mod frontier;
mod headway;
mod interruption;
mod layout;
mod neighbours;
mod options;
mod update;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

pub(super) use self::book::{Duty, Member, Order, Orders, Status, Stop, Task, Train, Unfitted};
use self::layout::{Unit, lay_out, middle_of};
pub use self::options::{Formation, OrderOptions};
use super::Swarm;
use super::agent::{Agent, Half};
use super::goal::agent_path::Priority;
use super::goal::group_links::GroupLinks;
use super::goal::squad::FEWEST_IN_A_SQUAD;
use super::goal::target::{point_of, within_limits};
use super::ids::{AgentId, OrderId};
use crate::error::ensure;
use crate::limits::{MAX_ITEMS, MAX_QUEUED_ORDERS};
use crate::memory::{TryGrow, TryRoom, probe, try_collect, try_collect_all};
use crate::space::cells_of;
use crate::{Error, Grid, Result, check};

/// What a short queue of orders takes from the allocator.
const QUEUE_BYTES: usize = 64;

/// The order that an agent is carrying out, or has carried out last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentOrder {
    /// Its id.
    pub order: OrderId,
    /// Where the agent is to stand.
    pub slot: Vec3,
    /// How many more wait behind it.
    pub queued: u32,
    /// Whether it is done. A patrol never is, and nor is following.
    pub is_done: bool,
    /// Whether the agent has turned on a target for now.
    pub is_interrupted: bool,
}

impl Swarm {
    /// Orders agents of any groups and sizes to a place. An event tells when each is done, or cannot get there.
    pub fn order_move(&mut self, grid: &Grid, ids: &[AgentId], place: Vec3, options: &OrderOptions) -> Result<OrderId> {
        let ids = self.check_order(grid, ids, options)?;
        let stops = self.lay_out_stops(grid, &ids, &[point_of(grid, "place", place)?], options)?;
        self.give_order(grid, &ids, Task::Move, (stops, None), options)
    }

    /// Orders agents round these places for good, forming up at each. With one place, the other is where they set out from.
    pub fn order_patrol(
        &mut self,
        grid: &Grid,
        ids: &[AgentId],
        places: &[Vec3],
        options: &OrderOptions,
    ) -> Result<OrderId> {
        let ids = self.check_order(grid, ids, options)?;
        ensure!(!places.is_empty(), "places is empty; a patrol needs at least one");
        check::at_most("places in one patrol", places.len() as u64, MAX_QUEUED_ORDERS)?;
        check::at_most("slots in one patrol", places.len() as u64 * ids.len() as u64, MAX_ITEMS)?;
        let point = |(index, &place)| point_of(grid, "place", place).map_err(|error| error.at("places", index));
        let mut points = places.iter().enumerate().map(point).collect::<Result<Vec<_>>>()?;
        if points.len() == 1 {
            let starts = ids.iter().map(|&id| self.start_of(grid, id, options.is_queued).map(|start| start.0));
            points.push(starts.sum::<Result<DVec3>>()? / ids.len() as f64);
        }
        let stops = self.lay_out_stops(grid, &ids, &points, options)?;
        self.give_order(grid, &ids, Task::Patrol, (stops, None), options)
    }

    /// Orders agents to keep by another. A line or a block goes behind it, and the other formations lie round it. They face
    /// the way that it goes. That fails when it is removed.
    pub fn order_follow(
        &mut self,
        grid: &Grid,
        ids: &[AgentId],
        leader: AgentId,
        options: &OrderOptions,
    ) -> Result<OrderId> {
        let ids = self.check_order(grid, ids, options)?;
        let head = &self.crowd.agents[self.crowd.index_of(leader)?];
        ensure!(ids.binary_search(&leader).is_err(), "agent {} cannot follow itself", leader.0);
        let (stop, train) = following::lay_out_train(head, &self.units(grid, &ids, options)?, options, grid)?;
        self.give_order(grid, &ids, Task::Follow(leader), (vec![stop], train), options)
    }

    /// The order that an agent is carrying out. One that is done stays until there is another, and the agent keeps its slot.
    /// [`clear_destinations`](Self::clear_destinations) ends all of its orders.
    pub fn order_of(&self, grid: &Grid, id: AgentId) -> Result<Option<AgentOrder>> {
        Ok(self.duty_of(id)?.and_then(|duty| {
            let order = self.orders.arena.find(duty.queue.front()?.0)?;
            let place = order.place_of(id)?;
            Some(AgentOrder {
                order: duty.queue[0],
                slot: grid.frame().to_world(order.stop().slot(place)),
                queued: duty.queue.len() as u32 - 1,
                is_done: order.members[place].is_done,
                is_interrupted: order.members[place].status == Status::Interrupted,
            })
        }))
    }

    /// Gives the ids in rising order, each once.
    fn check_order(&self, grid: &Grid, ids: &[AgentId], options: &OrderOptions) -> Result<Vec<AgentId>> {
        ensure!(!ids.is_empty(), "ids is empty; an order needs at least one agent");
        self.crowd.check(ids)?;
        let mut sorted = Vec::new();
        sorted.make_room(ids.len())?;
        sorted.extend(ids);
        sorted.sort_unstable();
        sorted.dedup();
        options.check(sorted.len(), grid)?;
        for &id in sorted.iter().filter(|_| options.is_queued) {
            let queued = self.duty_of(id)?.map_or(0, |duty| duty.queue.len());
            check::at_most("orders in one agent's queue", queued as u64 + 1, MAX_QUEUED_ORDERS)?;
        }
        Ok(sorted)
    }

    fn duty_of(&self, id: AgentId) -> Result<Option<&Duty>> {
        Ok(self.orders.duties.get(&self.crowd.agents[self.crowd.index_of(id)?].slot))
    }

    /// Where an agent will be when it takes up a new order, in grid space, and the way that it will look.
    fn start_of(&self, grid: &Grid, id: AgentId, is_queued: bool) -> Result<(DVec3, DVec2)> {
        let agent = &self.crowd.agents[self.crowd.index_of(id)?];
        let last =
            self.duty_of(id)?.filter(|_| is_queued).and_then(|duty| self.orders.arena.find(duty.queue.back()?.0));
        let slot = last.and_then(|order| Some(order.stop().slot(order.place_of(id)?)));
        let facing = last.and_then(|order| order.stop().facing).unwrap_or(agent.facing());
        Ok((slot.unwrap_or(middle_in_cells(agent, grid)), facing.as_dvec2()))
    }

    fn units(&self, grid: &Grid, ids: &[AgentId], options: &OrderOptions) -> Result<Vec<Unit>> {
        let cell = grid.rules().cell_size.xz();
        let unit = |&id: &AgentId| {
            let agent = &self.crowd.agents[self.crowd.index_of(id)?];
            let (start, looks) = self.start_of(grid, id, options.is_queued)?;
            let own_speed = self.duty_of(id)?.and_then(|duty| duty.own_speed).unwrap_or(agent.speed);
            Ok(Unit {
                speed: if options.keeps_pace { 0.0 } else { own_speed },
                start: start.xz() * cell,
                looks,
                radius: agent.radius.into(),
                class: self.groups[agent.group].class,
            })
        };
        try_collect_all(ids.iter().map(unit))
    }

    fn lay_out_stops(
        &self,
        grid: &Grid,
        ids: &[AgentId],
        places: &[DVec3],
        options: &OrderOptions,
    ) -> Result<Vec<Stop>> {
        let cell = grid.rules().cell_size.xz();
        let facing = options.facing.map(|facing| {
            let flat = grid.frame().vector_to_local(facing).xz().try_normalize();
            flat.ok_or_else(|| Error::Invalid(format!("facing is {facing}, which points nowhere along the ground")))
        });
        let facing = facing.transpose()?;
        let mut units = self.units(grid, ids, options)?;
        let mut stops = Vec::new();
        for &place in places {
            if options.is_a_heap() {
                stops.push(Stop { facing: facing.map(|facing| facing.as_vec2()), slots: vec![place], unfitted: None });
                continue;
            }
            let facing = facing.unwrap_or_else(|| (place.xz() * cell - middle_of(&units)).normalize_or(DVec2::Y));
            let offsets = lay_out(&units, options, facing)?;
            let on_a_plain = |&offset: &DVec2| within_limits(place + (offset / cell).extend(0.0).xzy());
            let is_loaded = frontier::are_loaded(grid, offsets.iter().map(on_a_plain).chain([place]));
            let slots = if is_loaded {
                let others = self.slots_near(grid, place, &offsets, ids)?;
                fitting::fit(grid, &units, (&offsets, facing), place, options.spacing.into(), &others)?
            } else {
                try_collect(offsets.iter().map(on_a_plain))?
            };
            for (unit, slot) in units.iter_mut().zip(&slots) {
                unit.start = slot.xz() * cell;
                unit.looks = facing;
            }
            let unfitted = (!is_loaded).then_some(Unfitted { place, spacing: options.spacing });
            stops.push(Stop { facing: Some(facing.as_vec2()), slots, unfitted });
        }
        Ok(stops)
    }

    fn give_order(
        &mut self,
        grid: &Grid,
        ids: &[AgentId],
        task: Task,
        (stops, train): (Vec<Stop>, Option<Train>),
        options: &OrderOptions,
    ) -> Result<OrderId> {
        let indexes = try_collect_all(ids.iter().map(|&id| self.crowd.index_of(id)))?;
        let class = |&index: &usize| self.groups[self.crowd.agents[index].group].class;
        let mut counts = FxHashMap::<_, usize>::default();
        indexes.iter().for_each(|index| *counts.entry(class(index)).or_default() += 1);
        let member = |(&id, index)| Member {
            id,
            status: Status::Queued,
            marches: counts[&class(index)] >= FEWEST_IN_A_SQUAD,
            is_done: false,
            nearest: f32::MAX,
            in_vain: 0,
            post: None,
        };
        let order = Order {
            task,
            is_a_heap: options.is_a_heap(),
            keeps_pace: options.keeps_pace,
            is_interruptible: options.is_interruptible,
            extent: options.extent.if_any(),
            leash: options.leash,
            train,
            members: try_collect(ids.iter().zip(&indexes).map(member))?,
            present: ids.len(),
            stops,
            leg: 0,
            squads: Default::default(),
        };
        let newcomers = indexes.iter().filter(|&&index| !self.crowd.agents[index].has_destination()).count();
        self.paths.make_room(newcomers, Priority::Ordered, ids.len())?;
        self.orders.duties.make_room(ids.len())?;
        probe(ids.len() * QUEUE_BYTES)?;
        self.extend_lease(grid);
        self.with_links(grid, |swarm, links| swarm.hand_out(order, &indexes, options.is_queued, grid, links))
    }

    fn hand_out(
        &mut self,
        order: Order,
        indexes: &[usize],
        is_queued: bool,
        grid: &Grid,
        links: &GroupLinks,
    ) -> Result<OrderId> {
        let order = OrderId(self.orders.arena.insert(order)?);
        for &index in indexes {
            if !is_queued || self.has_done_its_orders(index) {
                self.drop_orders(index);
            }
            let queue = &mut self.orders.duties.entry(self.crowd.agents[index].slot).or_default().queue;
            queue.push_back(order);
            if queue.len() == 1 {
                self.take_up_order(index);
            }
        }
        self.conduct(grid, links, order, 0).map(|()| order)
    }
}

/// The middle of an agent's body, in grid space.
fn middle_in_cells(agent: &Agent, grid: &Grid) -> DVec3 {
    let flat = agent.position.in_cells(Half::of(grid.rules().cell_size));
    DVec3::new(flat.x, cells_of(agent.height), flat.y)
}
