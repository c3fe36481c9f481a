//! From the library's events to Godot's signals.

use godot::prelude::*;
use wendway::{DeliveryEvent, DeliveryEventKind, SwarmEvent, SwarmEventKind, Vec3, WalkerEvent, WalkerEventKind};

/// A signal's name and arguments.
pub type Emission = (&'static str, Vec<Variant>);

fn id(id: u64) -> Variant {
    (id as i64).to_variant()
}

/// `outward` makes a vector of the right dimension.
pub fn of_swarm(event: &SwarmEvent, outward: fn(Vec3) -> Variant) -> Option<Emission> {
    let agent = || vec![id(event.agent.0)];
    let agent_and_edge = || vec![id(event.agent.0), id(event.helper_edge.map_or(0, |edge| edge.0))];
    let agent_and_order = || vec![id(event.agent.0), id(event.order.map_or(0, |order| order.0))];
    Some(match event.kind {
        SwarmEventKind::Arrived => ("arrived", agent()),
        SwarmEventKind::Unreachable => ("unreachable", agent()),
        SwarmEventKind::Noticed => ("noticed", agent()),
        SwarmEventKind::Lost => ("lost", agent()),
        SwarmEventKind::RideStarted => ("ride_started", agent_and_edge()),
        SwarmEventKind::RideEnded => ("ride_ended", agent_and_edge()),
        SwarmEventKind::LeapStarted => {
            ("leap_started", vec![id(event.agent.0), id(event.gait as u64), outward(event.launch)])
        }
        SwarmEventKind::LeapEnded => ("leap_ended", agent()),
        SwarmEventKind::Squeezed => ("squeezed", agent()),
        SwarmEventKind::Stuck => ("stuck", agent()),
        SwarmEventKind::Breaking => ("breaking", vec![id(event.agent.0), id(event.breakable?.0)]),
        SwarmEventKind::OrderDone => ("order_done", agent_and_order()),
        SwarmEventKind::OrderFailed => ("order_failed", agent_and_order()),
        _ => return None,
    })
}

/// A signal cannot gain an argument, so those that name a target come after the ones that do not.
pub fn of_swarm_target(event: &SwarmEvent) -> Option<Emission> {
    let name = match event.kind {
        SwarmEventKind::Arrived => "target_reached",
        SwarmEventKind::Unreachable => "target_unreachable",
        SwarmEventKind::Noticed => "target_noticed",
        SwarmEventKind::Lost => "target_lost",
        _ => return None,
    };
    Some((name, vec![id(event.agent.0), id(event.target?.into())]))
}

pub fn of_delivery(event: &DeliveryEvent) -> Option<Emission> {
    let delivery = || vec![id(event.delivery.0)];
    let delivery_and_seconds = || vec![id(event.delivery.0), event.seconds.to_variant()];
    Some(match event.kind {
        DeliveryEventKind::Delivered => ("delivered", delivery_and_seconds()),
        DeliveryEventKind::Expired => ("expired", delivery()),
        DeliveryEventKind::Overtime => ("overtime", delivery_and_seconds()),
        DeliveryEventKind::Requoted => ("requoted", delivery_and_seconds()),
        DeliveryEventKind::Impossible => ("impossible", delivery()),
        DeliveryEventKind::Possible => ("possible", delivery()),
        _ => return None,
    })
}

pub fn of_walker(event: &WalkerEvent) -> Option<Emission> {
    let name = match event.kind {
        WalkerEventKind::Finished => "finished",
        WalkerEventKind::Stopped => "stopped",
        WalkerEventKind::Diverted => "diverted",
        WalkerEventKind::Lost => "lost",
        _ => return None,
    };
    Some((name, vec![id(event.walker.0), id(event.node.0)]))
}
