//! The fields in use and those that are half built, the crowd costs, and the edits that the swarm has yet to hear of.
//!
//! Version 1 has no fields, which are then built afresh, and crowd costs only for movers one cell wide.

use serde::{Deserialize, Serialize};

use super::codes::REQUESTS;
use super::floors::Floors;
use super::groups::RecipeRecord;
use crate::grid::{Listener, Touch};
use crate::level::{Cost, MAX_COST, MoverRecord, Node};
use crate::memory::{TryRoom, try_collect};
use crate::save::{Many, Reader, Writer, damaged, load_count, number_of, numbered, sound};
use crate::search::Pages;
use crate::space::Tile;
use crate::swarm::Swarm;
use crate::swarm::goal::field::{Build, Entry, FieldSlot, FlowField, Plan, Request, Stage, Upkeep};
use crate::{Grid, Result};

#[derive(Serialize, Deserialize)]
struct UpkeepRecord {
    request: u8,
    answers: u8,
    is_doubtful: bool,
    builds_trusted: u8,
    last_work: u64,
    credit: u64,
    /// The field in use follows, and then that of the build if there is one.
    build: Option<BuildRecord>,
}

#[derive(Serialize, Deserialize)]
enum StageRecord {
    Spreading,
    Routing(u32),
    InCorridor,
    Dry,
    Done,
}

#[derive(Serialize, Deserialize)]
struct BuildRecord {
    stage: StageRecord,
    mover: MoverRecord,
    free_floors: u64,
    margin: u64,
    rings: u8,
    doubts: bool,
    settled_below: u64,
    reached: u64,
    wanted: Many<u32>,
    unsettled: u64,
    corridor: Many<(i32, i32)>,
    keeps_to_corridor: bool,
    ends_at: Option<u64>,
    work: u64,
}

/// The sources, whether it is fled, the cost below which it is exact, the mover and the start of a route. Its pages follow.
type FieldRecord = (Many<u32>, bool, u64, MoverRecord, Option<[u32; 4]>);

/// The sheet, and for each floor 0 if it has no cost. Else the way on is the lowest four bits, plus 1, and above those is
/// how the cost differs from the one before, with the sign in the lowest bit.
type PageRecord = (u32, Many<u64>);

pub(super) fn save(swarm: &Swarm, grid: &Grid, writer: &mut Writer) -> Result<()> {
    swarm.edits.listener.save(grid, writer);
    let current = &swarm.fields.current;
    for costs in &current.crowd_costs.0 {
        writer.put(&crowded_floors(costs));
    }
    writer.list(current.sharing.owners.iter());
    for slot in swarm.field_slots()? {
        let upkeep = swarm.fields.upkeep_at(slot);
        writer.put(&UpkeepRecord::of(upkeep));
        save_field(current.at(slot), writer)?;
        if upkeep.build.stage != Stage::Idle {
            save_field(&upkeep.build.field, writer)?;
        }
    }
    Ok(())
}

pub(super) fn load(swarm: &mut Swarm, reader: &mut Reader, version: u32, grid: &Grid, floors: &Floors) -> Result<()> {
    if version == 1 {
        return load_first_format(swarm, reader, grid, floors);
    }
    swarm.edits.listener = Listener::load(grid, reader)?;
    let current = &mut swarm.fields.current;
    current.crowd_costs.0.iter_mut().try_for_each(|costs| load_costs(costs, reader, floors))?;
    let owners: Vec<u16> = reader.list(Ok)?;
    let are_sound =
        owners.len() == current.sharing.owners.len() && owners.iter().all(|&owner| usize::from(owner) < owners.len());
    sound(are_sound, "its fields are at odds with its groups")?;
    current.sharing.owners = owners;
    for slot in swarm.field_slots()? {
        let mut upkeep = reader.take::<UpkeepRecord>()?.load(floors)?;
        let field = load_field(reader, floors)?;
        if upkeep.build.stage != Stage::Idle {
            upkeep.build.field = load_field(reader, floors)?;
            upkeep.build.wavefront.resume(upkeep.build.field.entries())?;
        }
        swarm.fields.put(slot, field, upkeep);
    }
    Ok(())
}

fn load_first_format(swarm: &mut Swarm, reader: &mut Reader, grid: &Grid, floors: &Floors) -> Result<()> {
    let has_heard_of_all_edits: bool = reader.take()?;
    swarm.edits.listener =
        Listener::behind(grid, Vec::from_iter((!has_heard_of_all_edits).then_some(Touch::EVERYTHING)));
    reader.each(|_: RecipeRecord| Ok(()))?;
    // The second list is the later.
    for _ in 0..2 {
        let costs = &mut swarm.fields.current.crowd_costs.0[0];
        costs.clear();
        reader.take::<bool>().and_then(|_| load_costs(costs, reader, floors))?;
    }
    swarm.field_slots()?.into_iter().for_each(|slot| swarm.fields.request(slot, Request::Stray));
    Ok(())
}

impl Swarm {
    pub(super) fn field_slots(&self) -> Result<Vec<FieldSlot>> {
        let groups = self.groups.arena.iter().map(|(id, _)| FieldSlot::of_group(id as u16));
        try_collect(groups.chain(self.squads.0.iter().map(|(id, _)| FieldSlot::of_squad(id as u32))))
    }
}

fn load_cost(cost: u64) -> Result<Cost> {
    sound(cost <= 4 * MAX_COST, "a field's cost is too great").map(|()| cost)
}

fn load_costs(costs: &mut Pages<u8>, reader: &mut Reader, floors: &Floors) -> Result<()> {
    reader.each(|(floor, cost): (u32, u8)| {
        floors.node(floor).map_or(Ok(()), |node| costs.get_mut(node, 0).map(|own| *own = cost))
    })
}

fn crowded_floors(costs: &Pages<u8>) -> Many<(u32, u8)> {
    let floors = costs.iter().flat_map(|(sheet, page)| (Node::new(sheet, 0).0..).zip(page.iter().copied()));
    floors.filter(|&(_, cost)| cost != 0).collect::<Many<_>>().sorted()
}

fn save_field(field: &FlowField, writer: &mut Writer) -> Result<()> {
    let sources = field.sources.iter().map(|source| source.0).collect();
    let route_start = field.route_start.map(|route_start| route_start.map(|corner| corner.0));
    let record: FieldRecord = (sources, field.flees, field.exact_below, MoverRecord::of(field.mover), route_start);
    writer.put(&record);
    let mut pages = try_collect(field.entries().iter())?;
    pages.sort_unstable_by_key(|page| page.0);
    writer.list(pages.into_iter().map(|(sheet, page)| -> PageRecord {
        let mut last = 0;
        let record = |&entry: &Entry| {
            if entry == Entry::BLANK {
                return 0;
            }
            let cost = std::mem::replace(&mut last, entry.cost());
            (entry.cost().abs_diff(cost) << 1 | u64::from(entry.cost() < cost)) << 4 | u64::from(entry.way() + 1)
        };
        (sheet, page.iter().map(record).collect())
    }));
    Ok(())
}

fn load_field(reader: &mut Reader, floors: &Floors) -> Result<FlowField> {
    let (sources, flees, exact_below, mover, route_start): FieldRecord = reader.take()?;
    let mut field = FlowField::default();
    field.sources = floors.nodes(sources)?;
    field.flees = flees;
    field.exact_below = exact_below;
    field.mover = mover.load()?;
    field.route_start = floors.nodes(route_start.into_iter().flatten().collect())?.try_into().ok();
    reader.each(|(sheet, records): PageRecord| {
        let records = records.items()?;
        sound(records.len() == Tile::SLOTS, "a field's page has the wrong size")?;
        let Some(first) = floors.node(Node::new(sheet, 0).0) else { return Ok(()) };
        let mut cost: Cost = 0;
        for (entry, record) in field.entries_mut().page_mut(first.sheet(), Entry::BLANK)?.iter_mut().zip(records) {
            let Some(way) = (record as u8 & 15).checked_sub(1) else { continue };
            let next = if record & 16 == 0 { cost.checked_add(record >> 5) } else { cost.checked_sub(record >> 5) };
            cost = next
                .filter(|&cost| cost <= MAX_COST && way <= Entry::RIDE)
                .ok_or_else(|| damaged("a field cannot be read"))?;
            *entry = Entry::new(cost, way);
        }
        Ok(())
    })?;
    Ok(field)
}

impl UpkeepRecord {
    fn of(upkeep: &Upkeep) -> Self {
        Self {
            request: number_of(upkeep.request, &REQUESTS),
            answers: number_of(upkeep.answers, &REQUESTS),
            is_doubtful: upkeep.is_doubtful,
            builds_trusted: upkeep.builds_trusted,
            last_work: upkeep.last_work,
            credit: upkeep.credit,
            build: BuildRecord::of(&upkeep.build),
        }
    }

    fn load(self, floors: &Floors) -> Result<Upkeep> {
        let mut upkeep = Upkeep::default();
        upkeep.request = numbered(self.request, &REQUESTS)?;
        upkeep.answers = numbered(self.answers, &REQUESTS)?;
        upkeep.is_doubtful = self.is_doubtful;
        upkeep.builds_trusted = self.builds_trusted;
        upkeep.last_work = load_count(self.last_work)?;
        upkeep.credit = load_count(self.credit)?;
        self.build.map_or(Ok(()), |build| build.load(&mut upkeep.build, floors)).map(|()| upkeep)
    }
}

impl BuildRecord {
    fn of(build: &Build) -> Option<Self> {
        let stage = match build.stage {
            Stage::Idle => return None,
            Stage::Spreading => StageRecord::Spreading,
            Stage::Routing(seen) => StageRecord::Routing(seen),
            Stage::InCorridor => StageRecord::InCorridor,
            Stage::Dry => StageRecord::Dry,
            Stage::Done => StageRecord::Done,
        };
        let Plan { mover, free_floors, margin, rings, doubts, .. } = build.plan;
        Some(Self {
            stage,
            mover: MoverRecord::of(mover),
            free_floors,
            margin,
            rings,
            doubts,
            settled_below: build.wavefront.settled_below,
            reached: build.wavefront.reached,
            wanted: build.wanted.iter().map(|node| node.0).collect(),
            unsettled: build.unsettled as u64,
            corridor: build.corridor.tiles.iter().map(|tile| (tile.x, tile.z)).collect::<Many<_>>().sorted(),
            keeps_to_corridor: build.keeps_to_corridor,
            ends_at: build.ends_at,
            work: build.work,
        })
    }

    fn load(self, build: &mut Build, floors: &Floors) -> Result<()> {
        build.stage = match self.stage {
            StageRecord::Spreading => Stage::Spreading,
            StageRecord::Routing(seen) => Stage::Routing(seen),
            StageRecord::InCorridor => Stage::InCorridor,
            StageRecord::Dry => Stage::Dry,
            StageRecord::Done => Stage::Done,
        };
        let Self { rings, doubts, .. } = self;
        let free_floors = load_count(self.free_floors)?;
        let margin = load_cost(self.margin)?;
        build.plan = Plan { mover: self.mover.load()?, free_floors, margin, rings, doubts, is_a_patch: false };
        build.wavefront.settled_below = load_cost(self.settled_below)?;
        build.wavefront.reached = load_count(self.reached)?;
        build.wanted = floors.nodes(self.wanted)?;
        build.unsettled = self.unsettled.min(build.wanted.len() as u64) as usize;
        let corridor = self.corridor.items()?;
        build.corridor.tiles.make_room(corridor.len())?;
        build.corridor.tiles.extend(corridor.into_iter().map(|(x, z)| Tile { x, z }));
        build.keeps_to_corridor = self.keeps_to_corridor;
        build.ends_at = self.ends_at;
        build.work = load_count(self.work)?;
        Ok(())
    }
}
