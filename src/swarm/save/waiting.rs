//! The section with the paths that wait before a long route. A swarm with none of those has none.

use crate::Result;
use crate::level::load_amount;
use crate::memory::TryGrow;
use crate::save::{Many, Reader, Writer, damaged};
use crate::swarm::Swarm;

pub(super) fn save(Swarm { paths, .. }: &Swarm, writer: &mut Writer) {
    let waits = || paths.waiting.iter().filter_map(|&slot| Some((slot, paths.by_slot.get(&slot)?.waits_since?)));
    if waits().next().is_some() {
        writer.section(b"WARM").put(&waits().collect::<Many<_>>());
    }
}

pub(super) fn load(Swarm { paths, .. }: &mut Swarm, reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"WARM", 1)?.is_none() {
        return Ok(());
    }
    reader.each(|(slot, since): (u32, f64)| {
        let path = paths.by_slot.get_mut(&slot).ok_or_else(|| damaged("a wait has no destination"))?;
        path.waits_since = Some(load_amount(since)?);
        paths.waiting.try_push(slot)
    })
}
