//! The agents, packed in one array and found by id.

use std::num::NonZeroU32;

use super::{Agent, Flags};
use crate::arena::{Arena, slot_of};
use crate::limits::MAX_AGENTS;
use crate::memory::TryGrow;
use crate::snapshot::Replica;
use crate::space::Rect;
use crate::swarm::ids::AgentId;
use crate::{Result, check};

/// In pitches: how far off an agent that goes is missed.
const STIRRED: i32 = 8;

/// Where an agent is in the array. Counting from 1 lets an empty slot take no extra room.
#[derive(Clone, Copy)]
pub(crate) struct Place(NonZeroU32);

impl Place {
    pub fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

pub(crate) struct Crowd {
    /// Kept roughly in order of place, so that neighbours share cache lines.
    pub agents: Vec<Agent>,
    pub slots: Arena<Place>,
    /// Whether the bins still say where everybody is.
    pub is_binned: bool,
    /// The columns round those who have been taken from their rest since the last step. Sleepers there wake.
    pub vacated: Option<Rect>,
}

impl Default for Crowd {
    fn default() -> Self {
        Self { agents: Vec::new(), slots: Arena::new("agent"), is_binned: false, vacated: None }
    }
}

impl Crowd {
    pub fn add(&mut self, count: usize, make: impl Fn(usize) -> Result<Agent>) -> Result<Vec<AgentId>> {
        let first = self.agents.len();
        check::at_most("agents in one swarm", (first as u64).saturating_add(count as u64), MAX_AGENTS)?;
        let mut ids = Vec::new();
        ids.make_room(count)?;
        self.agents.make_room(count)?;
        self.slots.reserve(count)?;
        (0..count)
            .try_for_each(|index| make(index).map(|agent| self.agents.push(agent)))
            .inspect_err(|_| self.agents.truncate(first))?;
        for (index, agent) in self.agents.iter_mut().enumerate().skip(first) {
            let id = self.slots.insert(Place::new(index))?;
            agent.slot = slot_of(id) as u32;
            ids.push(AgentId(id));
        }
        self.is_binned = false;
        Ok(ids)
    }

    #[inline]
    pub fn id_of(&self, agent: &Agent) -> AgentId {
        AgentId(self.slots.id_at(agent.slot as usize))
    }

    #[inline]
    pub fn index_of(&self, id: AgentId) -> Result<usize> {
        self.slots.get(id.0).map(|place| place.index())
    }

    pub fn index_in(&self, slot: u32) -> usize {
        self.slots.at(slot as usize).expect("rides and paths end with their agents").index()
    }

    pub fn check(&self, ids: &[AgentId]) -> Result<()> {
        ids.iter()
            .enumerate()
            .try_for_each(|(place, &id)| self.index_of(id).map(drop).map_err(|error| error.at("ids", place)))
    }

    /// For one that is about to be removed or teleported.
    pub fn note_vacancy(&mut self, index: usize) {
        let agent = &self.agents[index];
        if agent.stands() && agent.is_afoot() && !agent.is(Flags::DRIVEN) {
            let around = Rect::of(agent.position.column()).grown(STIRRED * i32::from(agent.pitch));
            self.vacated = Some(self.vacated.map_or(around, |others| others.union(around)));
        }
    }

    pub fn remove_at(&mut self, index: usize) -> Agent {
        self.note_vacancy(index);
        let agent = self.agents.swap_remove(index);
        self.slots.remove(self.id_of(&agent).0).expect("every agent has a slot");
        if index < self.agents.len() {
            self.note_place(index);
        }
        self.is_binned = false;
        agent
    }

    fn note_place(&mut self, index: usize) {
        *self.slots.at_mut(self.agents[index].slot as usize).expect("every agent has a slot") = Place::new(index);
    }

    /// Puts the agent at `order[n]` in place `n`, without a second array. That leaves `order` counting up.
    pub fn reorder(&mut self, order: &mut [u32]) {
        for start in 0..order.len() {
            if order[start] as usize == start {
                continue;
            }
            let first = self.agents[start];
            let mut place = start;
            loop {
                let from = std::mem::replace(&mut order[place], place as u32) as usize;
                self.agents[place] = if from == start { first } else { self.agents[from] };
                self.note_place(place);
                if from == start {
                    break;
                }
                place = from;
            }
        }
    }
}

impl Replica for Crowd {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.is_binned = false;
        self.vacated = source.vacated;
        self.agents.copy_from(&source.agents)?;
        self.slots.copy_from(&source.slots)
    }
}
