//! Orders for any set of a swarm's agents.

use glam::Vec3;

use super::agents::read_ids;
use super::extents::WwExtent;
use super::handles::with;
use super::pointers::{self, Plain, choice, flag};
use super::status::{Outcome, WwStatus, guard};
use super::swarm::WwSwarm;
use super::values::{WwId, WwVec3};
use crate::{AgentId, AgentOrder, Formation, OrderOptions};

/// In ranks, a little wider than deep, with the fastest agents in front, then the widest.
pub const WW_FORMATION_BLOCK: u32 = 0;
/// As near to the place as each can get.
pub const WW_FORMATION_HEAP: u32 = 1;
/// Side by side. Past 128 agents there is another rank.
pub const WW_FORMATION_LINE: u32 = 2;
/// In the shape that they stand in now. With a facing, that turns from the way that they look.
pub const WW_FORMATION_AS_THEY_STAND: u32 = 3;
/// On the first of the game's own slots.
pub const WW_FORMATION_SLOTS: u32 = 4;

/// How an order is carried out.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwOrderOptions {
    /// Set by `ww_order_options_init`.
    pub size: u32,
    /// A `WW_FORMATION_` value, by default a block. Slots that a wall is in the way of move to the nearest free ground.
    pub formation: u32,
    /// The direction that the formation faces. Default zero, which is away from where they set out.
    pub facing: WwVec3,
    /// In a line or a block, neighbours stand this many times as far apart as if they touched. From 1 to 100; default 1.75.
    pub spacing: f32,
    /// 1 if they all go at the speed of the slowest that is still under way.
    pub keeps_pace: u32,
    /// 1 if an agent turns on a target of its group that it notices, and goes on when that is lost.
    pub is_interruptible: u32,
    /// 1 if each agent first finishes the orders that it has, instead of dropping them.
    pub is_queued: u32,
    /// How many `slots` there are: at least as many as agents.
    pub slot_count: u32,
    /// For `WW_FORMATION_SLOTS`: offsets from the place, given for a squad that faces +z.
    pub slots: *const WwVec3,
    /// Keeps the next field in line where a pointer has 32 bits.
    pub reserved: *const u32,
    /// The size of the place, or of the one that is followed, and how near it they come. With one they form no formation:
    /// each takes the nearest free place round it, and the rest wait behind.
    pub extent: WwExtent,
    /// How far an agent that turns on a target goes from where it left the order. Default -1, which is twice as far as the
    /// range at which a chase ends.
    pub leash: f32,
    /// Always 0.
    pub reserved_last: u32,
}

unsafe impl Plain for WwOrderOptions {}

/// Fills a `WwOrderOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_order_options_init(options: *mut WwOrderOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwOrderOptions {
    fn default() -> Self {
        let OrderOptions { spacing, keeps_pace, is_interruptible, is_queued, .. } = OrderOptions::default();
        Self {
            size: 0,
            formation: WW_FORMATION_BLOCK,
            facing: WwVec3::default(),
            spacing,
            keeps_pace: keeps_pace.into(),
            is_interruptible: is_interruptible.into(),
            is_queued: is_queued.into(),
            slot_count: 0,
            slots: std::ptr::null(),
            reserved: std::ptr::null(),
            extent: WwExtent::default(),
            leash: -1.0,
            reserved_last: 0,
        }
    }
}

unsafe fn read_options<'a>(options: *const WwOrderOptions) -> Outcome<OrderOptions<'a>> {
    let options = unsafe { pointers::options_or_default(options, "options") }?;
    let slots = unsafe { pointers::positions(options.slots, options.slot_count, "slots") }?;
    let formations =
        [Formation::Block, Formation::Heap, Formation::Line, Formation::AsTheyStand, Formation::Slots(slots)];
    Ok(OrderOptions {
        formation: choice(options.formation, "formation", &formations)?,
        facing: Some(options.facing.into()).filter(|&facing| facing != Vec3::ZERO),
        spacing: options.spacing,
        keeps_pace: flag(options.keeps_pace, "keeps_pace")?,
        is_interruptible: flag(options.is_interruptible, "is_interruptible")?,
        is_queued: flag(options.is_queued, "is_queued")?,
        extent: options.extent.read()?,
        leash: Some(options.leash).filter(|&leash| leash != -1.0),
    })
}

/// Orders agents of any groups and sizes to a place. An event tells when each is done, or cannot get there. `options` and
/// `out_id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_order_move(
    swarm: WwSwarm,
    ids: *const WwId,
    count: u32,
    place: WwVec3,
    options: *const WwOrderOptions,
    out_id: *mut WwId,
) -> WwStatus {
    guard(|| {
        let (ids, options) = unsafe { (read_ids(ids, count)?, read_options(options)?) };
        let out_id = unsafe { pointers::maybe_out(out_id, "out_id") }?;
        out_id.write(with(swarm, |swarm, grid| swarm.order_move(grid, ids, place.into(), &options))?.0);
        Ok(())
    })
}

/// Orders agents round these places for good, forming up at each. With one place, the other is where they set out from.
/// `options` and `out_id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_order_patrol(
    swarm: WwSwarm,
    ids: *const WwId,
    count: u32,
    places: *const WwVec3,
    place_count: u32,
    options: *const WwOrderOptions,
    out_id: *mut WwId,
) -> WwStatus {
    guard(|| {
        let (ids, options) = unsafe { (read_ids(ids, count)?, read_options(options)?) };
        let places = unsafe { pointers::positions(places, place_count, "places") }?;
        let out_id = unsafe { pointers::maybe_out(out_id, "out_id") }?;
        out_id.write(with(swarm, |swarm, grid| swarm.order_patrol(grid, ids, places, &options))?.0);
        Ok(())
    })
}

/// Orders agents to keep by another. A line or a block goes behind it, and the other formations lie round it. They face
/// the way that it goes. That fails when it is removed. `options` and `out_id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_order_follow(
    swarm: WwSwarm,
    ids: *const WwId,
    count: u32,
    leader: WwId,
    options: *const WwOrderOptions,
    out_id: *mut WwId,
) -> WwStatus {
    guard(|| {
        let (ids, options) = unsafe { (read_ids(ids, count)?, read_options(options)?) };
        let out_id = unsafe { pointers::maybe_out(out_id, "out_id") }?;
        out_id.write(with(swarm, |swarm, grid| swarm.order_follow(grid, ids, AgentId(leader), &options))?.0);
        Ok(())
    })
}

/// The order that an agent is carrying out, or has carried out last.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwAgentOrder {
    /// Its id, or 0 for none, and then the rest is 0 too.
    pub order: WwId,
    /// Where the agent is to stand.
    pub slot: WwVec3,
    /// How many more wait behind it.
    pub queued: u32,
    /// 1 if it is done. A patrol never is, and nor is following.
    pub is_done: u32,
    /// 1 if the agent has turned on a target for now.
    pub is_interrupted: u32,
}

unsafe impl Plain for WwAgentOrder {}

impl From<AgentOrder> for WwAgentOrder {
    fn from(AgentOrder { order, slot, queued, is_done, is_interrupted }: AgentOrder) -> Self {
        Self {
            order: order.0,
            slot: slot.into(),
            queued,
            is_done: is_done.into(),
            is_interrupted: is_interrupted.into(),
        }
    }
}

/// Reads an agent's order into a record of `size` bytes. One that is done stays until there is another, and the agent keeps
/// its slot. `ww_swarm_clear_destinations` ends all of its orders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_get_order(
    swarm: WwSwarm,
    id: WwId,
    out_order: *mut WwAgentOrder,
    size: u32,
) -> WwStatus {
    guard(|| {
        let out = unsafe { pointers::record_out(out_order, size, "out_order") }?;
        let order = with(swarm, |swarm, grid| swarm.order_of(grid, AgentId(id)))?;
        out.write(order.map(Into::into).unwrap_or_default());
        Ok(())
    })
}
