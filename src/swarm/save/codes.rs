//! The numbers that stand for an agent's mode and flags, the kinds of event and the like. They are part of the format, so the
//! lists only grow at their ends, while the types themselves may change as they like.

use crate::swarm::SwarmEventKind;
use crate::swarm::agent::{Flags, Mode};
use crate::swarm::goal::agent_path::Priority;
use crate::swarm::goal::field::Request;
use crate::swarm::orders::Status;

pub(super) const MODES: [Mode; 10] = [
    Mode::Idle,
    Mode::Going,
    Mode::Arrived,
    Mode::AtEnd,
    Mode::Boarding,
    Mode::Riding,
    Mode::Planning,
    Mode::Stranded,
    Mode::OffGrid,
    Mode::Breaking,
];

pub(super) const EVENT_KINDS: [SwarmEventKind; 13] = [
    SwarmEventKind::Arrived,
    SwarmEventKind::Unreachable,
    SwarmEventKind::Noticed,
    SwarmEventKind::Lost,
    SwarmEventKind::RideStarted,
    SwarmEventKind::RideEnded,
    SwarmEventKind::Squeezed,
    SwarmEventKind::Stuck,
    SwarmEventKind::Breaking,
    SwarmEventKind::OrderDone,
    SwarmEventKind::OrderFailed,
    SwarmEventKind::LeapStarted,
    SwarmEventKind::LeapEnded,
];

pub(super) const REQUESTS: [Request; 4] = [Request::None, Request::Stray, Request::Edited, Request::NewTargets];

pub(super) const STATUSES: [Status; 6] =
    [Status::Queued, Status::Unsent, Status::Going, Status::Interrupted, Status::AtItsSlot, Status::Gone];

pub(super) const PRIORITIES: [Priority; 4] = [Priority::Sent, Priority::Ordered, Priority::Mending, Priority::Review];

/// From the lowest bit up. The bits are a variable-length integer, so a longer list reads the shorter ones.
const FLAGS: [Flags; 29] = [
    Flags::PAUSED,
    Flags::DRIVEN,
    Flags::DRIVEN_FAR,
    Flags::ALERT,
    Flags::CUT_OFF,
    Flags::TRACKS,
    Flags::NEAR,
    Flags::DETOUR,
    Flags::YIELDING,
    Flags::FOREIGN,
    Flags::HELD_UP,
    Flags::BLOCKED,
    Flags::SETTLED,
    Flags::STOPPED,
    Flags::SQUEEZING,
    Flags::OVERLAPS,
    Flags::HOLDING,
    Flags::BOUND,
    Flags::STUCK,
    Flags::WIDE,
    Flags::SLOTTED,
    Flags::TURNING,
    Flags::UNLOADED,
    Flags::GROUPS_RADIUS,
    Flags::GROUPS_SPEED,
    Flags::AWAITS_GROUND,
    Flags::SEEKS_A_WAY,
    Flags::WADES,
    Flags::ASLEEP,
];

pub(super) fn save_flags(flags: Flags) -> u64 {
    FLAGS.iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(flags.contains(flag)))
}

pub(super) fn load_flags(bits: u64) -> Flags {
    FLAGS.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, flag)| flag).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flag_has_a_bit_of_its_own() {
        // These follow from other records.
        for flag in Flags::all() - (Flags::HAS_IMPULSE | Flags::SLUGGISH | Flags::CLEAR_OF_DOORWAYS) {
            assert_eq!(load_flags(save_flags(flag)), flag);
        }
    }
}
