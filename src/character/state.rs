//! What a lone follower or an agent of a swarm is doing.

/// What an agent is doing, or why it is not moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no target within range, or no technique that leads anywhere is on.
    Idle,
    /// It is under way.
    Moving,
    /// A wall or another agent holds it up.
    Blocked,
    /// It has reached its target or destination.
    Arrived,
    /// It is on a helper edge.
    Riding,
    /// No route leads to its target or destination. It gathers as near to a target as it can.
    NoRoute,
    /// There is no floor under it or nearby. It rejoins when there is.
    OffGrid,
    /// It stands behind another that is at rest, or has fled as far as it can.
    Settled,
    /// It is making way for another.
    Yielding,
    /// It waits at a traffic stamp that points the other way.
    Waiting,
    /// It is passing through other agents, or has yet to come free of them.
    Squeezing,
    /// It waits for a vehicle, for room on a helper edge, or for its turn at a leap.
    Queueing,
    /// It waits for its route, or for its field.
    Planning,
    /// The game has paused or stopped it.
    Paused,
    /// It holds its position.
    Holding,
    /// It waits for the game to remove a breakable blocker or fence.
    Breaking,
    /// It is in a jump or a drop.
    Leaping,
    /// It is on a ladder.
    Climbing,
    /// The ground under it or ahead of it is not loaded. It keeps its place and its orders until that is.
    Unloaded,
}
