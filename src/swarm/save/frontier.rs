//! The section with what waits for ground that is not loaded. A swarm in which nothing does has none.

use super::agents::load_point;
use crate::save::{Many, Reader, Writer, damaged};
use crate::swarm::Swarm;
use crate::swarm::orders::Unfitted;
use crate::{Result, check};

/// The order, the index of its stop, the place and the spacing.
type UnfittedRecord = (u64, u32, [f64; 3], f32);

pub(super) fn save(swarm: &Swarm, writer: &mut Writer) {
    if stand_ins(swarm).next().is_some() || unfitted_stops(swarm).next().is_some() {
        writer.section(b"WAIT");
        writer.put(&stand_ins(swarm).collect::<Many<_>>().sorted());
        writer.put(&unfitted_stops(swarm).collect::<Many<_>>());
    }
}

/// The slots of the agents whose routes lead to one.
fn stand_ins(swarm: &Swarm) -> impl Iterator<Item = u32> {
    swarm.paths.by_slot.iter().filter(|(_, path)| path.has_a_stand_in()).map(|(&slot, _)| slot)
}

fn unfitted_stops(swarm: &Swarm) -> impl Iterator<Item = UnfittedRecord> {
    swarm.orders.arena.iter().flat_map(|(id, order)| {
        let stops = (0..).zip(&order.stops);
        stops.filter_map(move |(index, stop)| stop.unfitted.map(|own| (id, index, own.place.into(), own.spacing)))
    })
}

pub(super) fn load(swarm: &mut Swarm, reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"WAIT", 1)?.is_none() {
        return Ok(());
    }
    reader.each(|slot: u32| {
        let path = swarm.paths.by_slot.get_mut(&slot).ok_or_else(|| damaged("a stand-in has no destination"))?;
        if let Some(target) = &mut path.target {
            target.is_stand_in = true;
        }
        Ok(())
    })?;
    reader.each(|(order, index, place, spacing): UnfittedRecord| {
        let order = swarm.orders.arena.get_mut(order)?;
        let stop = order.stops.get_mut(index as usize).filter(|_| !order.is_a_heap);
        let stop = stop.ok_or_else(|| damaged("an order lacks a formation that is to be fitted"))?;
        let spacing = check::within("spacing", spacing, 1.0..=100.0)?;
        stop.unfitted = Some(Unfitted { place: load_point(place)?, spacing });
        Ok(())
    })
}
