//! The agents, packed in one array and found by id.

use super::agent::{Agent, AgentId};
use crate::error::ensure;
use crate::limits::MAX_AGENTS;
use crate::memory::TryGrow;
use crate::{Error, Result, check};

/// An id is a seat number and, above it, how many agents have had that seat.
#[derive(Clone, Copy)]
struct Seat {
    occupants: u32,
    /// Where its present agent is in the array, if that agent's id agrees.
    index: u32,
}

#[derive(Default)]
pub(super) struct Crowd {
    pub agents: Vec<Agent>,
    seats: Vec<Seat>,
    free: Vec<u32>,
}

fn seat_of(id: AgentId) -> usize {
    id.0 as u32 as usize
}

impl Crowd {
    pub fn add(&mut self, count: usize, make: impl Fn(usize) -> Result<Agent>) -> Result<Vec<AgentId>> {
        let first = self.agents.len();
        check::at_most("agents in one swarm", (first as u64).saturating_add(count as u64), MAX_AGENTS)?;
        let mut ids = Vec::new();
        ids.make_room(count)?;
        self.agents.make_room(count)?;
        self.seats.make_room(count)?;
        self.free.make_room(first + count)?;
        (0..count)
            .try_for_each(|index| make(index).map(|agent| self.agents.push(agent)))
            .inspect_err(|_| self.agents.truncate(first))?;

        for (index, agent) in self.agents.iter_mut().enumerate().skip(first) {
            let number = self.free.pop().unwrap_or_else(|| {
                self.seats.push(Seat { occupants: 0, index: 0 });
                self.seats.len() as u32 - 1
            });
            let seat = &mut self.seats[number as usize];
            *seat = Seat { occupants: seat.occupants + 1, index: index as u32 };
            agent.id = AgentId(u64::from(seat.occupants) << 32 | u64::from(number));
            ids.push(agent.id);
        }
        Ok(ids)
    }

    pub fn index_of(&self, id: AgentId) -> Result<usize> {
        let index = self.seats.get(seat_of(id)).map(|seat| seat.index as usize);
        let is_it = |&index: &usize| self.agents.get(index).is_some_and(|agent| agent.id == id);
        index.filter(is_it).ok_or(Error::UnknownId { kind: "agent", id: id.0 })
    }

    fn check(&self, ids: &[AgentId]) -> Result<()> {
        ids.iter()
            .enumerate()
            .try_for_each(|(place, &id)| self.index_of(id).map(drop).map_err(|error| error.at("ids", place)))
    }

    pub fn update<T>(&mut self, ids: &[AgentId], values: &[T], set: impl Fn(&mut Agent, &T)) -> Result<()> {
        ensure!(ids.len() == values.len(), "there are {} ids, but {} values", ids.len(), values.len());
        self.check(ids)?;
        ids.iter()
            .zip(values)
            .try_for_each(|(&id, value)| self.index_of(id).map(|index| set(&mut self.agents[index], value)))
    }

    pub fn remove(&mut self, ids: &[AgentId]) -> Result<()> {
        self.check(ids)?;
        for &id in ids {
            // An id that is listed twice is gone the second time.
            if let Ok(index) = self.index_of(id) {
                self.remove_at(index);
            }
        }
        Ok(())
    }

    pub fn remove_where(&mut self, goes: impl Fn(&Agent) -> bool) {
        for index in (0..self.agents.len()).rev() {
            if goes(&self.agents[index]) {
                self.remove_at(index);
            }
        }
    }

    fn remove_at(&mut self, index: usize) {
        let seat = seat_of(self.agents.swap_remove(index).id);
        // A seat is retired before its ids would outgrow 63 bits.
        self.free.extend((self.seats[seat].occupants < i32::MAX as u32).then_some(seat as u32));
        if let Some(moved) = self.agents.get(index) {
            self.seats[seat_of(moved.id)].index = index as u32;
        }
    }
}
