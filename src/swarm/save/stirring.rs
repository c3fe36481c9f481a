//! The section with what will wake sleepers in the next step, and with which builds are patches. It is left out if empty.

use crate::Result;
use crate::save::{Many, Reader, Writer, damaged};
use crate::space::{Column, Rect};
use crate::swarm::Swarm;
use crate::swarm::goal::field::{FieldSlot, Stage};

/// The groups whose targets have moved, the corners of the ground that has been vacated, and the places of the patches
/// among the fields.
type Record = (Many<u64>, Option<[[i32; 2]; 2]>, Many<u32>);

pub(super) fn save(swarm: &Swarm, writer: &mut Writer) -> Result<()> {
    let astir = swarm.groups.arena.iter().filter(|(_, group)| group.is_astir).map(|(id, _)| id);
    let vacated = swarm.crowd.vacated.map(|rect| [rect.min, rect.max].map(|corner| [corner.x, corner.z]));
    let is_a_patch = |slot: FieldSlot| {
        let build = &swarm.fields.upkeep_at(slot).build;
        build.stage != Stage::Idle && build.plan.is_a_patch
    };
    let patches = (0..).zip(swarm.field_slots()?).filter(|&(_, slot)| is_a_patch(slot)).map(|(place, _)| place);
    let record: Record = (astir.collect(), vacated, patches.collect());
    if record != Record::default() {
        writer.section(b"STIR");
        writer.put(&record);
    }
    Ok(())
}

pub(super) fn load(swarm: &mut Swarm, reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"STIR", 1)?.is_none() {
        return Ok(());
    }
    let (astir, vacated, patches): Record = reader.take()?;
    for id in astir.items()? {
        swarm.groups.arena.get_mut(id)?.is_astir = true;
    }
    let corners = vacated.map(|corners| corners.map(|[x, z]| Column { x, z }));
    swarm.crowd.vacated = corners.map(|[min, max]| Rect { min, max });
    let slots = swarm.field_slots()?;
    for place in patches.items()? {
        let slot = *slots.get(place as usize).ok_or_else(|| damaged("a patch has no field"))?;
        swarm.fields.upkeep_mut(slot).build.plan.is_a_patch = true;
    }
    Ok(())
}
