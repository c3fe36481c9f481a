//! What a swarm tells the game.

use bitflags::bitflags;
use glam::Vec3;

use super::ids::{AgentId, OrderId};
use crate::{FeatureId, Gait};

/// Something that happened to an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwarmEvent {
    /// What happened.
    pub kind: SwarmEventKind,
    /// To whom.
    pub agent: AgentId,
    /// The game's own value for that agent.
    pub user_data: u64,
    /// The helper edge, when a ride starts or ends.
    pub helper_edge: Option<FeatureId>,
    /// Which of its group's targets it reached, noticed, lost or cannot reach, by its place in their list.
    pub target: Option<u32>,
    /// The order that is done or has failed.
    pub order: Option<OrderId>,
    /// The blocker or fence that it has stopped before.
    pub breakable: Option<FeatureId>,
    /// Of what kind a leap is, when it starts or ends.
    pub gait: Gait,
    /// The velocity that a leap starts with. A body that the game drives keeps its level part until the leap ends.
    pub launch: Vec3,
}

/// What can happen to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SwarmEventKind {
    /// It came within the stop distance of its target or destination.
    Arrived,
    /// It found that no route leads there.
    Unreachable,
    /// A target came within its group's aggro range, or into sight.
    Noticed,
    /// No target is within that range any more.
    Lost,
    /// It got on a helper edge.
    RideStarted,
    /// It got off.
    RideEnded,
    /// It began to squeeze past others.
    Squeezed,
    /// The game drives it, and it has made no headway for two seconds.
    Stuck,
    /// It has stopped before a breakable blocker or fence, and goes on when the game removes that.
    Breaking,
    /// It has carried out an order.
    OrderDone,
    /// It cannot carry out an order, as the place is cut off or the one that it follows is gone.
    OrderFailed,
    /// It began a jump, a drop or a climb.
    LeapStarted,
    /// It came to the end of one.
    LeapEnded,
}

impl SwarmEventKind {
    pub(super) fn is_about_a_target(self) -> bool {
        matches!(self, Self::Arrived | Self::Unreachable | Self::Noticed | Self::Lost)
    }
}

bitflags! {
    /// What an agent's substep leaves for the swarm to deal with.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct News: u16 {
        const NOTICED = 1;
        const LOST = 2;
        const UNREACHABLE = 4;
        const SQUEEZED = 8;
        const ARRIVED = 16;
        const NEEDS_ROUTE = 32;
        const WANTS_RIDE = 64;
        const STUCK = 128;
        const NEEDS_FIELD = 256;
        const BREAKS = 512;
        /// It has a destination, and others keep it from getting on.
        const JAMMED = 1024;
        /// It is not still, and there may be sleepers beside it.
        const ROUSES = 2048;
    }
}

impl News {
    pub fn events(self) -> impl Iterator<Item = SwarmEventKind> {
        let kinds = [
            (Self::NOTICED, SwarmEventKind::Noticed),
            (Self::LOST, SwarmEventKind::Lost),
            (Self::UNREACHABLE, SwarmEventKind::Unreachable),
            (Self::SQUEEZED, SwarmEventKind::Squeezed),
            (Self::STUCK, SwarmEventKind::Stuck),
            (Self::ARRIVED, SwarmEventKind::Arrived),
        ];
        kinds.into_iter().filter(move |&(news, _)| self.contains(news)).map(|(_, kind)| kind)
    }
}
