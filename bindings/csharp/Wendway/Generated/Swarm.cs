// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Agents in groups, each group chasing its targets without entering walls or each other.</summary>
    public sealed unsafe partial class Swarm : NativeObject, IMovable
    {
        private Swarm(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_swarm_destroy(new WwSwarm { id = id }))
        {
        }

        internal WwSwarm Handle => new WwSwarm { id = Id };

        /// <summary>How many events a full queue had lost by the last <c>PollEvents</c>.</summary>
        public ulong DroppedEvents { get; private set; }

        /// <summary>Makes a swarm on a grid, with no groups or agents.</summary>
        public static Swarm Create(NavGrid grid, SwarmOptions? options = null)
        {
            Library.CheckVersion();
            var optionsValue = options.GetValueOrDefault();
            WwSwarm made;
            Library.Check(
                ww_swarm_create(grid.Handle, options.HasValue ? Options.AsNative(&optionsValue) : null, &made));
            GC.KeepAlive(grid);
            return new Swarm(made.id, grid);
        }

        /// <summary>Reads how a swarm behaves.</summary>
        public SwarmOptions GetOptions()
        {
            var optionsFound = new SwarmOptions { size = (uint)sizeof(SwarmOptions) };
            Check(ww_swarm_get_options(Handle, (WwSwarmOptions*)&optionsFound));
            return optionsFound;
        }

        /// <summary>Changes how a swarm behaves, from the next step.</summary>
        public void SetOptions(SwarmOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(ww_swarm_set_options(Handle, options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>
        /// Replaces the moving discs. Call it as often as they move. An agent that touches a disc over its target has
        /// arrived.
        /// </summary>
        public void SetDiscs(ReadOnlySpan<Disc> discs)
        {
            fixed (Disc* discsAt = discs.Items())
            {
                Check(ww_swarm_set_discs(Handle, (WwDisc*)discsAt, (uint)discs.Length));
            }
        }

        /// <summary>
        /// Moves every agent by <c>seconds</c>. A long step is made in several parts, so it is as safe as a short one.
        /// </summary>
        public void Step(double seconds)
        {
            Check(ww_swarm_step(Handle, seconds));
        }

        /// <summary>
        /// As <c>Step</c>, with the work spread over threads. The result is the same to the last bit.
        /// </summary>
        public void StepOn(Workers workers, double seconds)
        {
            Check(ww_swarm_step_on(Handle, workers.Handle, seconds));
            GC.KeepAlive(workers);
        }

        /// <summary>Takes the oldest events, as many as fit. Gives how many it took.</summary>
        public int PollEvents(Span<SwarmEvent> into)
        {
            uint count;
            ulong dropped;
            fixed (SwarmEvent* intoAt = into)
            {
                Check(
                    ww_swarm_poll_events(Handle, (WwSwarmEvent*)intoAt, (uint)sizeof(SwarmEvent), (uint)into.Length,
                    &count, &dropped));
            }
            DroppedEvents = dropped;
            return (int)count;
        }

        /// <summary>
        /// Lists the traffic stamps, in no particular order. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListTraffic(Span<TrafficArrow> into)
        {
            uint count;
            fixed (TrafficArrow* intoAt = into)
            {
                Check(
                    ww_swarm_list_traffic(Handle, (WwTrafficArrow*)intoAt, (uint)sizeof(TrafficArrow),
                    (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lists the traffic stamps, in no particular order.</summary>
        public TrafficArrow[] ListTraffic()
        {
            return Library.ReadAll<TrafficArrow>(into => ListTraffic(into));
        }

        /// <summary>Counts a swarm's agents, squeezes and memory.</summary>
        public SwarmInfo GetInfo()
        {
            var infoFound = new SwarmInfo { size = (uint)sizeof(SwarmInfo) };
            Check(ww_swarm_get_info(Handle, (WwSwarmInfo*)&infoFound));
            return infoFound;
        }

        /// <summary>
        /// A hash of a swarm's agents, groups and targets. Two games that differ here have gone out of step.
        /// </summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_swarm_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>
        /// Adds a group, with no target yet. <c>mover</c> gives its agents their body or size, their tags and their
        /// speed, which also decides between a lift and the stairs. With no mover, it has a speed of 4.
        /// </summary>
        public ulong AddGroup(GroupOptions? options = null, Mover? mover = null)
        {
            var optionsValue = options.GetValueOrDefault();
            var moverValue = mover.GetValueOrDefault();
            ulong groupFound = default;
            Check(
                ww_swarm_add_group(Handle, options.HasValue ? Options.AsNative(&optionsValue) : null,
                mover.HasValue ? Options.AsNative(&moverValue) : null, &groupFound));
            return groupFound;
        }

        /// <summary>Reads what a group is like.</summary>
        public GroupOptions GetGroupOptions(ulong group)
        {
            var optionsFound = new GroupOptions { size = (uint)sizeof(GroupOptions) };
            Check(ww_swarm_get_group_options(Handle, group, (WwGroupOptions*)&optionsFound));
            return optionsFound;
        }

        /// <summary>Changes what a group is like.</summary>
        public void SetGroupOptions(ulong group, GroupOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            Check(ww_swarm_set_group_options(Handle, group, options.HasValue ? Options.AsNative(&optionsValue) : null));
        }

        /// <summary>Removes a group and its agents.</summary>
        public void RemoveGroup(ulong group)
        {
            Check(ww_swarm_remove_group(Handle, group));
        }

        /// <summary>
        /// Says what a group chases or flees; each agent minds the nearest. Call it as often as the targets move. A
        /// target in the air counts as on the floor beneath it. With none, the agents stand still.
        /// </summary>
        public void SetTargets(ulong group, ReadOnlySpan<Vec3> targets)
        {
            fixed (Vec3* targetsAt = targets.Items())
            {
                Check(ww_swarm_set_targets(Handle, group, (WwVec3*)targetsAt, (uint)targets.Length));
            }
        }

        /// <summary>
        /// Reads a group's field at these cells, for drawing: the time to a target, with crowd weights included.
        /// </summary>
        public void FieldTimes(ulong group, ReadOnlySpan<Cell> cells, Span<TripTime> times)
        {
            Library.CheckRoom(times.Length, cells.Length, nameof(times));
            fixed (Cell* cellsAt = cells.Items())
            fixed (TripTime* timesAt = times)
            {
                Check(ww_swarm_field_times(Handle, group, (WwCell*)cellsAt, (uint)cells.Length, (WwTime*)timesAt));
            }
        }

        /// <summary>
        /// Adds an agent to a group at each position. If one cannot be placed, none is added. One that the game drives
        /// may start in the air above a floor.
        /// </summary>
        public void AddAgents(
            ulong group, ReadOnlySpan<Vec3> positions, AgentOptions? options = null, Span<ulong> ids = default)
        {
            var optionsValue = options.GetValueOrDefault();
            Library.CheckRoom(ids.Length, positions.Length, nameof(ids), isOptional: true);
            fixed (Vec3* positionsAt = positions.Items())
            fixed (ulong* idsAt = ids)
            {
                Check(
                    ww_swarm_add_agents(Handle, group, (WwVec3*)positionsAt, (uint)positions.Length,
                    options.HasValue ? Options.AsNative(&optionsValue) : null, idsAt));
            }
        }

        /// <summary>Removes agents. If one id or value is bad, nothing changes.</summary>
        public void RemoveAgents(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_swarm_remove_agents(Handle, idsAt, (uint)ids.Length));
            }
        }

        /// <summary>Gives each of these agents a speed of its own.</summary>
        public void SetSpeeds(ReadOnlySpan<ulong> ids, ReadOnlySpan<float> speeds)
        {
            Library.CheckLengths(ids.Length, speeds.Length, nameof(speeds));
            fixed (ulong* idsAt = ids.Items())
            fixed (float* speedsAt = speeds.Items())
            {
                Check(ww_swarm_set_speeds(Handle, idsAt, speedsAt, (uint)ids.Length));
            }
        }

        /// <summary>Gives agents the speed of their group's mover again.</summary>
        public void ClearSpeeds(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_swarm_clear_speeds(Handle, idsAt, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Gives each of these agents a value of the game's own, which comes back in every read-out and event.
        /// </summary>
        public void SetUserData(ReadOnlySpan<ulong> ids, ReadOnlySpan<ulong> values)
        {
            Library.CheckLengths(ids.Length, values.Length, nameof(values));
            fixed (ulong* idsAt = ids.Items())
            fixed (ulong* valuesAt = values.Items())
            {
                Check(ww_swarm_set_user_data(Handle, idsAt, valuesAt, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Pauses agents or lets them go on. A paused agent stands in the others' way and yields to nobody.
        /// </summary>
        public void SetPaused(ReadOnlySpan<ulong> ids, bool isPaused)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_swarm_set_paused(Handle, idsAt, (uint)ids.Length, isPaused ? 1u : 0u));
            }
        }

        /// <summary>Hands agents to the game's physics, or takes them back.</summary>
        public void SetDriven(ReadOnlySpan<ulong> ids, bool isDriven)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_swarm_set_driven(Handle, idsAt, (uint)ids.Length, isDriven ? 1u : 0u));
            }
        }

        /// <summary>
        /// Moves agents to another group. Each takes on its speed and radius, unless it has been given its own.
        /// </summary>
        public void SetGroup(ReadOnlySpan<ulong> ids, ulong group)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_swarm_set_group(Handle, idsAt, (uint)ids.Length, group));
            }
        }

        /// <summary>
        /// Says where agents really are: before each step for those that the game drives, or to teleport any other. One
        /// with no floor under it is off the grid until it lands. One on a helper edge stays on it.
        /// </summary>
        public void SetPositions(ReadOnlySpan<ulong> ids, ReadOnlySpan<Vec3> positions)
        {
            Library.CheckLengths(ids.Length, positions.Length, nameof(positions));
            fixed (ulong* idsAt = ids.Items())
            fixed (Vec3* positionsAt = positions.Items())
            {
                Check(ww_swarm_set_positions(Handle, idsAt, (WwVec3*)positionsAt, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Sends each agent to a destination of its own, which it goes to instead of its group's targets or its orders.
        /// </summary>
        public void SetDestinations(ReadOnlySpan<ulong> ids, ReadOnlySpan<Vec3> destinations)
        {
            Library.CheckLengths(ids.Length, destinations.Length, nameof(destinations));
            fixed (ulong* idsAt = ids.Items())
            fixed (Vec3* destinationsAt = destinations.Items())
            {
                Check(ww_swarm_set_destinations(Handle, idsAt, (WwVec3*)destinationsAt, (uint)ids.Length));
            }
        }

        /// <summary>Sends agents back to their groups' targets. That ends their orders too.</summary>
        public void ClearDestinations(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_swarm_clear_destinations(Handle, idsAt, (uint)ids.Length));
            }
        }

        /// <summary>Puts agents that are on a helper edge down at its far end. Others are left as they are.</summary>
        public void EndRides(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_swarm_end_rides(Handle, idsAt, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Lists every agent. The order never changes, except that new ones take the places of those removed. Gives how
        /// many there are; an empty span only counts them.
        /// </summary>
        public int ListAgents(Span<Agent> into)
        {
            uint count;
            fixed (Agent* intoAt = into)
            {
                Check(ww_swarm_list_agents(Handle, (WwAgent*)intoAt, (uint)sizeof(Agent), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists every agent. The order never changes, except that new ones take the places of those removed.
        /// </summary>
        public Agent[] ListAgents()
        {
            return Library.ReadAll<Agent>(into => ListAgents(into));
        }

        /// <summary>
        /// As <c>ListAgents</c>, for drawing between two fixed steps: <c>share</c> runs from 0, where the last step
        /// began, to 1, where it ended. Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListAgentsBetween(float share, Span<Agent> into)
        {
            uint count;
            fixed (Agent* intoAt = into)
            {
                Check(
                    ww_swarm_list_agents_between(Handle, share, (WwAgent*)intoAt, (uint)sizeof(Agent),
                    (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// As <c>ListAgents</c>, for drawing between two fixed steps: <c>share</c> runs from 0, where the last step
        /// began, to 1, where it ended.
        /// </summary>
        public Agent[] ListAgentsBetween(float share)
        {
            return Library.ReadAll<Agent>(into => ListAgentsBetween(share, into));
        }

        /// <summary>
        /// As <c>ListAgentsBetween</c>, with the work spread over threads. Gives how many there are; an empty span only
        /// counts them.
        /// </summary>
        public int ListAgentsOn(Workers workers, float share, Span<Agent> into)
        {
            uint count;
            fixed (Agent* intoAt = into)
            {
                Check(
                    ww_swarm_list_agents_on(Handle, workers.Handle, share, (WwAgent*)intoAt, (uint)sizeof(Agent),
                    (uint)into.Length, &count));
            }
            GC.KeepAlive(workers);
            return (int)count;
        }

        /// <summary>As <c>ListAgentsBetween</c>, with the work spread over threads.</summary>
        public Agent[] ListAgentsOn(Workers workers, float share)
        {
            return Library.ReadAll<Agent>(into => ListAgentsOn(workers, share, into));
        }

        /// <summary>
        /// Lists the agents whose middles are within <c>radius</c> of <c>center</c>, nearest first. Gives how many
        /// there are; an empty span only counts them.
        /// </summary>
        public int ListAgentsNear(Vec3 center, float radius, Span<Agent> into)
        {
            uint count;
            fixed (Agent* intoAt = into)
            {
                Check(
                    ww_swarm_list_agents_near(Handle, center.Native, radius, (WwAgent*)intoAt, (uint)sizeof(Agent),
                    (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lists the agents whose middles are within <c>radius</c> of <c>center</c>, nearest first.</summary>
        public Agent[] ListAgentsNear(Vec3 center, float radius)
        {
            return Library.ReadAll<Agent>(into => ListAgentsNear(center, radius, into));
        }

        /// <summary>Reads one agent.</summary>
        public Agent GetAgent(ulong id)
        {
            Agent agentFound = default;
            Check(ww_swarm_get_agent(Handle, id, (WwAgent*)&agentFound, (uint)sizeof(Agent)));
            return agentFound;
        }

        /// <summary>
        /// Makes agents characters, or changes their options. The game drives a character: before each step it calls
        /// <c>SetPositions</c> and <c>SetFootings</c>, and after it reads the steering. <c>SetDriven</c> with 0 undoes
        /// it.
        /// </summary>
        public void SetFollowerOptions(ReadOnlySpan<ulong> ids, FollowerOptions? options = null)
        {
            var optionsValue = options.GetValueOrDefault();
            fixed (ulong* idsAt = ids.Items())
            {
                Check(
                    ww_swarm_set_follower_options(Handle, idsAt, (uint)ids.Length,
                    options.HasValue ? Options.AsNative(&optionsValue) : null));
            }
        }

        /// <summary>
        /// Says how characters' bodies stand, with a <c>Footing</c> value for each. At first they are weightless.
        /// </summary>
        public void SetFootings(ReadOnlySpan<ulong> ids, ReadOnlySpan<uint> footings)
        {
            Library.CheckLengths(ids.Length, footings.Length, nameof(footings));
            fixed (ulong* idsAt = ids.Items())
            fixed (uint* footingsAt = footings.Items())
            {
                Check(ww_swarm_set_footings(Handle, idsAt, footingsAt, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Reads how a character should move after the last step. Its events are those since this was last called, and
        /// its next point is always 0.
        /// </summary>
        public Steering TakeSteering(ulong id)
        {
            Steering steeringFound = default;
            Check(ww_swarm_take_steering(Handle, id, (WwSteering*)&steeringFound, (uint)sizeof(Steering)));
            return steeringFound;
        }

        /// <summary>
        /// As <c>Steer</c>, for characters: given each body's velocity with gravity applied, gives the one to move it
        /// by.
        /// </summary>
        public void Steer(ReadOnlySpan<ulong> ids, ReadOnlySpan<Vec3> velocities, Span<Vec3> steered)
        {
            Library.CheckLengths(ids.Length, velocities.Length, nameof(velocities));
            Library.CheckRoom(steered.Length, ids.Length, nameof(steered));
            fixed (ulong* idsAt = ids.Items())
            fixed (Vec3* velocitiesAt = velocities.Items())
            fixed (Vec3* steeredAt = steered)
            {
                Check(ww_swarm_steer(Handle, idsAt, (WwVec3*)velocitiesAt, (uint)ids.Length, (WwVec3*)steeredAt));
            }
        }

        /// <summary>Gives all of these agents one acceleration, turn rate, mass, team and stop distance.</summary>
        public void SetHandling(ReadOnlySpan<ulong> ids, Handling handling)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_swarm_set_handling(Handle, idsAt, (uint)ids.Length, Options.AsNative(&handling)));
            }
        }

        /// <summary>Reads how an agent handles.</summary>
        public Handling GetHandling(ulong id)
        {
            var handlingFound = new Handling { size = (uint)sizeof(Handling) };
            Check(ww_swarm_get_handling(Handle, id, (WwHandling*)&handlingFound));
            return handlingFound;
        }

        /// <summary>Says whom a team's agents may push, and squeeze through.</summary>
        public void SetTeamRules(uint team, TeamRules rules)
        {
            Check(ww_swarm_set_team_rules(Handle, team, Options.AsNative(&rules)));
        }

        /// <summary>Reads what a team's agents may do to others.</summary>
        public TeamRules GetTeamRules(uint team)
        {
            var rulesFound = new TeamRules { size = (uint)sizeof(TeamRules) };
            Check(ww_swarm_get_team_rules(Handle, team, (WwTeamRules*)&rulesFound));
            return rulesFound;
        }

        /// <summary>
        /// Has agents hold their positions, or lets them go on. Nothing moves one that does, and routes go round it.
        /// Unlike a paused agent, it still turns toward its goal and notices targets.
        /// </summary>
        public void SetHolding(ReadOnlySpan<ulong> ids, bool isHolding)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_swarm_set_holding(Handle, idsAt, (uint)ids.Length, isHolding ? 1u : 0u));
            }
        }

        /// <summary>
        /// Knocks agents back. Each gains its impulse over its mass as a velocity, and slides as far as that would take
        /// it in a quarter of a second, unless a wall or fence stops it. It shoves those that it runs into. The upward
        /// part counts for nothing.
        /// </summary>
        public void AddImpulses(ReadOnlySpan<ulong> ids, ReadOnlySpan<Vec3> impulses)
        {
            Library.CheckLengths(ids.Length, impulses.Length, nameof(impulses));
            fixed (ulong* idsAt = ids.Items())
            fixed (Vec3* impulsesAt = impulses.Items())
            {
                Check(ww_swarm_add_impulses(Handle, idsAt, (WwVec3*)impulsesAt, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Reads how far an agent has got. For one that follows its group or marches in an order, this costs a route.
        /// </summary>
        public AgentProgress GetProgress(ulong id)
        {
            AgentProgress progressFound = default;
            Check(ww_swarm_get_progress(Handle, id, (WwAgentProgress*)&progressFound, (uint)sizeof(AgentProgress)));
            return progressFound;
        }

        /// <summary>
        /// Lists the corners that an agent has yet to pass, ending at its goal. There are none if it has no route, or
        /// flees. For one that follows its group this is the quickest route, from which a crowd may turn it aside.
        /// Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListRouteAhead(ulong id, Span<AgentCorner> into)
        {
            uint count;
            fixed (AgentCorner* intoAt = into)
            {
                Check(
                    ww_swarm_list_route_ahead(Handle, id, (WwAgentCorner*)intoAt, (uint)sizeof(AgentCorner),
                    (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the corners that an agent has yet to pass, ending at its goal. There are none if it has no route, or
        /// flees. For one that follows its group this is the quickest route, from which a crowd may turn it aside.
        /// </summary>
        public AgentCorner[] ListRouteAhead(ulong id)
        {
            return Library.ReadAll<AgentCorner>(into => ListRouteAhead(id, into));
        }

        /// <summary>
        /// As <c>SetTargets</c>, with one extent for all of them or one for each. Agents take the nearest free place
        /// round a target, and the rest wait behind. A group that flees minds only the positions.
        /// </summary>
        public void SetSizedTargets(ulong group, ReadOnlySpan<Vec3> targets, ReadOnlySpan<Extent> extents)
        {
            fixed (Vec3* targetsAt = targets.Items())
            fixed (Extent* extentsAt = extents.Items())
            {
                Check(
                    ww_swarm_set_sized_targets(Handle, group, (WwVec3*)targetsAt, (uint)targets.Length,
                    (WwExtent*)extentsAt, (uint)extents.Length));
            }
        }

        /// <summary>
        /// As <c>SetDestinations</c>, with one extent for all of them or one for each. Agents take the nearest free
        /// place round a destination, and the rest wait behind.
        /// </summary>
        public void SetSizedDestinations(
            ReadOnlySpan<ulong> ids, ReadOnlySpan<Vec3> destinations, ReadOnlySpan<Extent> extents)
        {
            Library.CheckLengths(ids.Length, destinations.Length, nameof(destinations));
            fixed (ulong* idsAt = ids.Items())
            fixed (Vec3* destinationsAt = destinations.Items())
            fixed (Extent* extentsAt = extents.Items())
            {
                Check(
                    ww_swarm_set_sized_destinations(Handle, idsAt, (WwVec3*)destinationsAt, (uint)ids.Length,
                    (WwExtent*)extentsAt, (uint)extents.Length));
            }
        }

        /// <summary>
        /// Reads an agent's order. One that is done stays until there is another, and the agent keeps its slot.
        /// <c>ClearDestinations</c> ends all of its orders.
        /// </summary>
        public AgentOrder GetOrder(ulong id)
        {
            AgentOrder orderFound = default;
            Check(ww_swarm_get_order(Handle, id, (WwAgentOrder*)&orderFound, (uint)sizeof(AgentOrder)));
            return orderFound;
        }

        /// <summary>Notes how a swarm is now.</summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_swarm_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts a swarm back as it was in a snapshot. Roll the grid back first, if it has been edited.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_swarm_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Saves a swarm. Gives how many there are; an empty span only counts them.</summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_swarm_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves a swarm.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>Makes a new object from a save of a swarm. The grid must be as it was then.</summary>
        public static Swarm Load(NavGrid grid, ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwSwarm made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_swarm_load(grid.Handle, bytesAt, (uint)bytes.Length, &made));
            }
            GC.KeepAlive(grid);
            return new Swarm(made.id, grid);
        }

        /// <summary>Puts a swarm back as saved, keeping the handle. Restore the grid first.</summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_swarm_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }

        /// <summary>
        /// Goes over to a grid that replaces its own, which must still be there. Agents keep their ids, their places in
        /// the world, their destinations and their orders. Rides end, and an agent that is too wide for its mover there
        /// shrinks to fit. It is refused if the grid lacks the body of a group.
        /// </summary>
        public void MoveTo(NavGrid grid)
        {
            Check(ww_swarm_move_to(Handle, grid.Handle));
            GC.KeepAlive(grid);
            BindTo(grid);
        }
    }
}
