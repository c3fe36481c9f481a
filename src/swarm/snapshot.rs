//! A swarm's snapshots: copies of it, into memory that the last one left. A field that has not changed is not copied again.

use super::Swarm;
use super::options::SwarmOptions;
use crate::grid::{Listener, Touch};
use crate::snapshot::{Replica, Stamp, copy_map};
use crate::{Grid, Result, Snapshot};

const NAME: &str = "a swarm";

struct Moment {
    /// Its lease is that of the snapshot.
    swarm: Swarm,
    unheard: Vec<Touch>,
    grid: Stamp,
}

impl Swarm {
    /// Copies all that affects what it does next. If memory runs out, the snapshot is left empty.
    pub fn take_snapshot(&self, grid: &Grid, snapshot: &mut Snapshot) -> Result<()> {
        let mut moment = match snapshot.take() {
            Some(moment) => moment,
            None => Box::new(Moment { swarm: Self::new(self.options)?, unheard: Vec::new(), grid: grid.stamp() }),
        };
        moment.swarm.copy_from(self)?;
        grid.copy_lease(&mut moment.swarm.edits.lease, &self.edits.lease);
        moment.grid = grid.stamp();
        self.edits.listener.unheard(grid, &mut moment.unheard);
        snapshot.put(NAME, moment);
        Ok(())
    }

    /// Puts it back as it was in a snapshot. The grid must have been rolled back first, unless it has not been edited.
    pub fn roll_back(&mut self, grid: &Grid, snapshot: &Snapshot) -> Result<()> {
        let moment: &Moment = snapshot.get(NAME)?;
        moment.grid.check("grid", grid.stamp())?;
        let mut spare = self.spare.take().map_or_else(|| Self::new(SwarmOptions::default()).map(Box::new), Ok)?;
        spare.copy_from(&moment.swarm)?;
        grid.copy_lease(&mut self.edits.lease, &moment.swarm.edits.lease);
        self.edits.listener = Listener::behind(grid, moment.unheard.clone());
        self.edits.tidied_at = None;
        self.edits.leased_at = None;
        self.scratch.warming.forget();
        self.swap_state(&mut spare);
        self.spare = Some(spare);
        Ok(())
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> usize {
        let stats = self.stats();
        stats.agent_bytes + stats.field_bytes
    }

    /// If it is a swarm's.
    #[cfg(feature = "ffi")]
    pub(crate) fn bytes_in(snapshot: &Snapshot) -> Option<usize> {
        snapshot.get::<Moment>(NAME).ok().map(|moment| moment.swarm.bytes())
    }

    /// Each keeps what [`Replica::copy_from`] leaves out.
    fn swap_state(&mut self, other: &mut Self) {
        std::mem::swap(self, other);
        std::mem::swap(&mut self.edits, &mut other.edits);
        std::mem::swap(&mut self.setbacks, &mut other.setbacks);
        std::mem::swap(&mut self.scratch, &mut other.scratch);
        std::mem::swap(&mut self.found, &mut other.found);
    }
}

impl Replica for Swarm {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        // A new field will not compile until it is named here.
        let Self {
            options,
            clock,
            groups,
            fields,
            crowd,
            paths,
            orders,
            squads,
            breaking,
            rides,
            characters,
            lanes,
            passengers,
            impulses,
            teams,
            traffic,
            discs,
            events,
            squeezes,
            edits: _,
            setbacks: _,
            scratch: _,
            found: _,
            spare: _,
        } = source;
        self.options = *options;
        self.clock = *clock;
        self.teams.0 = teams.0;
        self.squeezes = *squeezes;
        self.groups.copy_from(groups)?;
        self.fields.copy_from(fields)?;
        self.crowd.copy_from(crowd)?;
        self.paths.copy_from(paths)?;
        self.orders.copy_from(orders)?;
        self.squads.copy_from(squads)?;
        self.rides.copy_from(rides)?;
        self.characters.0.copy_from(&characters.0)?;
        self.lanes.0.copy_from(&lanes.0)?;
        self.passengers.0.copy_from(&passengers.0)?;
        self.impulses.list.copy_from(&impulses.list)?;
        self.discs.copy_from(discs)?;
        self.events.copy_from(events)?;
        copy_map(&mut self.breaking, breaking)?;
        copy_map(&mut self.traffic.reservations, &traffic.reservations)
    }
}
