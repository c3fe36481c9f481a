//! The fields in use and those that are half built, the crowd costs, and the edits that the swarm has yet to hear of.
//!
//! Version 1 has no fields, which are then built afresh, and crowd costs only for movers one cell wide.

use serde::{Deserialize, Serialize};

use super::codes::{CALLS, number_of};
use super::floors::Floors;
use super::groups::RecipeRecord;
use crate::grid::{Column, Cost, MAX_COST, Node, Rect, Tile};
use crate::limits::MAX_COORDINATE;
use crate::nav::Touch;
use crate::save::{MoverRecord, Reader, Writer, damaged, load_count, numbered, sound};
use crate::search::Pages;
use crate::swarm::Swarm;
use crate::swarm::goal::field::{Build, Call, Entry, FieldSlot, FlowField, Plan, Stage, Upkeep};
use crate::{Grid, Result};

/// The least and the greatest column, and whether a way may have opened.
type TouchRecord = ([i32; 4], bool);

#[derive(Serialize, Deserialize)]
struct UpkeepRecord {
    call: u8,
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
    Scouting(u32),
    Confined,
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
    horizon: u64,
    reached: u64,
    wanted: Vec<u32>,
    unsettled: u64,
    range: Vec<(i32, i32)>,
    is_confined: bool,
    ends_at: Option<u64>,
    work: u64,
}

/// The sources, whether it is fled, the cost below which it is exact, the mover and the outset. Its pages follow.
type FieldRecord = (Vec<u32>, bool, u64, MoverRecord, Option<[u32; 4]>);

/// The sheet, and for each floor 0 if it has no cost. Else the way on is the lowest four bits, plus 1, and above those is
/// how the cost differs from the one before, with the sign in the lowest bit.
type PageRecord = (u32, Vec<u64>);

pub(super) fn save(swarm: &Swarm, grid: &Grid, writer: &mut Writer) {
    let mut touches = Vec::new();
    swarm.edits.unheard(grid, &mut touches);
    let record =
        |Touch { rect: Rect { min, max }, may_open }| -> TouchRecord { ([min.x, min.z, max.x, max.z], may_open) };
    writer.list(touches.into_iter().map(record));
    let current = &swarm.fields.current;
    for costs in &current.crowd_costs.0 {
        writer.list(crowded_floors(costs).iter());
    }
    writer.list(current.sharing.owners.iter());
    for slot in swarm.field_slots() {
        let upkeep = swarm.fields.upkeep_at(slot);
        writer.put(&UpkeepRecord::of(upkeep));
        save_field(current.at(slot), writer);
        if upkeep.build.stage != Stage::Idle {
            save_field(&upkeep.build.field, writer);
        }
    }
}

pub(super) fn load(swarm: &mut Swarm, reader: &mut Reader, version: u32, grid: &Grid, floors: &Floors) -> Result<()> {
    swarm.edits.revision = Some(grid.revision());
    if version == 1 {
        return load_first_format(swarm, reader, floors);
    }
    swarm.edits.pending = reader.list(|([min_x, min_z, max_x, max_z], may_open): TouchRecord| {
        Ok(Touch { rect: Rect { min: load_column(min_x, min_z)?, max: load_column(max_x, max_z)? }, may_open })
    })?;
    let current = &mut swarm.fields.current;
    current.crowd_costs.0.iter_mut().try_for_each(|costs| load_costs(costs, reader, floors))?;
    let owners: Vec<u16> = reader.list(Ok)?;
    let are_sound =
        owners.len() == current.sharing.owners.len() && owners.iter().all(|&owner| usize::from(owner) < owners.len());
    sound(are_sound, "its fields are at odds with its groups")?;
    current.sharing.owners = owners;
    for slot in swarm.field_slots() {
        let mut upkeep = reader.take::<UpkeepRecord>()?.load(floors)?;
        let field = load_field(reader, floors)?;
        if upkeep.build.stage != Stage::Idle {
            upkeep.build.field = load_field(reader, floors)?;
            upkeep.build.front.resume(&upkeep.build.field.entries);
        }
        swarm.fields.put(slot, field, upkeep);
    }
    Ok(())
}

fn load_first_format(swarm: &mut Swarm, reader: &mut Reader, floors: &Floors) -> Result<()> {
    let has_heard_of_all_edits: bool = reader.take()?;
    swarm.edits.pending.extend((!has_heard_of_all_edits).then_some(Touch::EVERYTHING));
    reader.each(|_: RecipeRecord| Ok(()))?;
    // The second list is the later.
    for _ in 0..2 {
        let costs = &mut swarm.fields.current.crowd_costs.0[0];
        costs.clear();
        reader.take::<bool>().and_then(|_| load_costs(costs, reader, floors))?;
    }
    swarm.field_slots().into_iter().for_each(|slot| swarm.fields.call(slot, Call::Stray));
    Ok(())
}

impl Swarm {
    fn field_slots(&self) -> Vec<FieldSlot> {
        let groups = self.groups.arena.iter().map(|(id, _)| FieldSlot::of_group(id as u16));
        groups.chain(self.parties.0.iter().map(|(id, _)| FieldSlot::of_party(id as u32))).collect()
    }
}

fn load_column(x: i32, z: i32) -> Result<Column> {
    let is_sound = x.unsigned_abs().max(z.unsigned_abs()) <= 2 * MAX_COORDINATE as u32;
    sound(is_sound, "an edit lies outside any grid").map(|()| Column { x, z })
}

fn load_cost(cost: u64) -> Result<Cost> {
    sound(cost <= 4 * MAX_COST, "a field's cost is too great").map(|()| cost)
}

fn load_costs(costs: &mut Pages<u8>, reader: &mut Reader, floors: &Floors) -> Result<()> {
    reader.each(|(floor, cost): (u32, u8)| {
        floors.node(floor).map_or(Ok(()), |node| costs.get_mut(node, 0).map(|own| *own = cost))
    })
}

fn crowded_floors(costs: &Pages<u8>) -> Vec<(u32, u8)> {
    let floors = costs.iter().flat_map(|(sheet, page)| (Node::new(sheet, 0).0..).zip(page.iter().copied()));
    let mut floors: Vec<_> = floors.filter(|&(_, cost)| cost != 0).collect();
    floors.sort_unstable();
    floors
}

fn save_field(field: &FlowField, writer: &mut Writer) {
    let sources = field.sources.iter().map(|source| source.0).collect();
    let outset = field.outset.map(|outset| outset.map(|corner| corner.0));
    let record: FieldRecord = (sources, field.flees, field.exact_below, MoverRecord::of(field.mover), outset);
    writer.put(&record);
    let mut pages: Vec<_> = field.entries.iter().collect();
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
}

fn load_field(reader: &mut Reader, floors: &Floors) -> Result<FlowField> {
    let (sources, flees, exact_below, mover, outset): FieldRecord = reader.take()?;
    let (mover, outset) = (mover.load()?, outset.and_then(|outset| floors.nodes(outset.into()).try_into().ok()));
    let mut field =
        FlowField { entries: Pages::default(), sources: floors.nodes(sources), flees, exact_below, mover, outset };
    reader.each(|(sheet, records): PageRecord| {
        sound(records.len() == Tile::SLOTS, "a field's page has the wrong size")?;
        let Some(first) = floors.node(Node::new(sheet, 0).0) else { return Ok(()) };
        let mut cost: Cost = 0;
        for (entry, record) in field.entries.page_mut(first.sheet(), Entry::BLANK)?.iter_mut().zip(records) {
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
            call: number_of(upkeep.call, &CALLS),
            answers: number_of(upkeep.answers, &CALLS),
            is_doubtful: upkeep.is_doubtful,
            builds_trusted: upkeep.builds_trusted,
            last_work: upkeep.last_work,
            credit: upkeep.credit,
            build: BuildRecord::of(&upkeep.build),
        }
    }

    fn load(self, floors: &Floors) -> Result<Upkeep> {
        let mut upkeep = Upkeep::default();
        (upkeep.call, upkeep.answers) = (numbered(self.call, &CALLS)?, numbered(self.answers, &CALLS)?);
        (upkeep.is_doubtful, upkeep.builds_trusted) = (self.is_doubtful, self.builds_trusted);
        (upkeep.last_work, upkeep.credit) = (load_count(self.last_work)?, load_count(self.credit)?);
        self.build.map_or(Ok(()), |build| build.load(&mut upkeep.build, floors)).map(|()| upkeep)
    }
}

impl BuildRecord {
    fn of(build: &Build) -> Option<Self> {
        let stage = match build.stage {
            Stage::Idle => return None,
            Stage::Spreading => StageRecord::Spreading,
            Stage::Scouting(seen) => StageRecord::Scouting(seen),
            Stage::Confined => StageRecord::Confined,
            Stage::Dry => StageRecord::Dry,
            Stage::Done => StageRecord::Done,
        };
        let Plan { mover, free_floors, margin, rings, doubts } = build.plan;
        let mut range: Vec<_> = build.range.tiles.iter().map(|tile| (tile.x, tile.z)).collect();
        range.sort_unstable();
        Some(Self {
            stage,
            mover: MoverRecord::of(mover),
            free_floors,
            margin,
            rings,
            doubts,
            horizon: build.front.horizon,
            reached: build.front.reached,
            wanted: build.wanted.iter().map(|node| node.0).collect(),
            unsettled: build.unsettled as u64,
            range,
            is_confined: build.is_confined,
            ends_at: build.ends_at,
            work: build.work,
        })
    }

    fn load(self, build: &mut Build, floors: &Floors) -> Result<()> {
        build.stage = match self.stage {
            StageRecord::Spreading => Stage::Spreading,
            StageRecord::Scouting(seen) => Stage::Scouting(seen),
            StageRecord::Confined => Stage::Confined,
            StageRecord::Dry => Stage::Dry,
            StageRecord::Done => Stage::Done,
        };
        let Self { rings, doubts, .. } = self;
        let (free_floors, margin) = (load_count(self.free_floors)?, load_cost(self.margin)?);
        build.plan = Plan { mover: self.mover.load()?, free_floors, margin, rings, doubts };
        (build.front.horizon, build.front.reached) = (load_cost(self.horizon)?, load_count(self.reached)?);
        build.wanted = floors.nodes(self.wanted);
        build.unsettled = self.unsettled.min(build.wanted.len() as u64) as usize;
        build.range.tiles = self.range.into_iter().map(|(x, z)| Tile { x, z }).collect();
        (build.is_confined, build.ends_at, build.work) = (self.is_confined, self.ends_at, load_count(self.work)?);
        Ok(())
    }
}
