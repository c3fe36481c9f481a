// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Wanderers on a graph that draw their next edge by weight.</summary>
    public sealed unsafe partial class Walkers : NativeObject
    {
        private Walkers(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_walkers_destroy(new WwWalkers { id = id }))
        {
        }

        internal WwWalkers Handle => new WwWalkers { id = Id };

        /// <summary>How many events a full queue had lost by the last <c>PollEvents</c>.</summary>
        public ulong DroppedEvents { get; private set; }

        /// <summary>Makes a flock on a graph, with no walkers yet.</summary>
        public static Walkers Create(Graph graph, WalkerOptions? options = null)
        {
            Library.CheckVersion();
            var optionsValue = options.GetValueOrDefault();
            WwWalkers made;
            Library.Check(
                ww_walkers_create(graph.Handle, options.HasValue ? Options.AsNative(&optionsValue) : null, &made));
            GC.KeepAlive(graph);
            return new Walkers(made.id, graph);
        }

        /// <summary>Adds <c>count</c> walkers, each with its first edge chosen.</summary>
        public void Spawn(Spawn? spawn, uint count, Span<ulong> ids = default)
        {
            var spawnValue = spawn.GetValueOrDefault();
            Library.CheckRoom(ids.Length, (int)count, nameof(ids), isOptional: true);
            fixed (ulong* idsAt = ids)
            {
                Check(ww_walkers_spawn(Handle, spawn.HasValue ? Options.AsNative(&spawnValue) : null, count, idsAt));
            }
        }

        /// <summary>Moves the walkers that the game does not steer, and lets what was learnt fade.</summary>
        public void Step(double seconds)
        {
            Check(ww_walkers_step(Handle, seconds));
        }

        /// <summary>
        /// Says that these walkers have got to their next waypoints. Each chooses another, or finishes.
        /// </summary>
        public void ReportArrivals(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* idsAt = ids.Items())
            {
                Check(ww_walkers_report_arrivals(Handle, idsAt, (uint)ids.Length));
            }
        }

        /// <summary>
        /// Removes a walker, and makes the edge that it was on less likely, and the one that it took at its last fork.
        /// </summary>
        public void ReportDeath(ulong id)
        {
            Check(ww_walkers_report_death(Handle, id));
        }

        /// <summary>Removes a walker, and learns nothing from it.</summary>
        public void Remove(ulong id)
        {
            Check(ww_walkers_remove(Handle, id));
        }

        /// <summary>Changes how fast the library moves a walker, or with 0 hands it to the game.</summary>
        public void SetSpeed(ulong id, float speed)
        {
            Check(ww_walkers_set_speed(Handle, id, speed));
        }

        /// <summary>Lists every walker. Gives how many there are; an empty span only counts them.</summary>
        public int List(Span<Walker> into)
        {
            uint count;
            fixed (Walker* intoAt = into)
            {
                Check(ww_walkers_list(Handle, (WwWalker*)intoAt, (uint)sizeof(Walker), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Lists every walker.</summary>
        public Walker[] List()
        {
            return Library.ReadAll<Walker>(into => List(into));
        }

        /// <summary>Reads one walker.</summary>
        public Walker Get(ulong id)
        {
            Walker walkerFound = default;
            Check(ww_walkers_get(Handle, id, (WwWalker*)&walkerFound, (uint)sizeof(Walker)));
            return walkerFound;
        }

        /// <summary>An edge's weight now, with what has been learnt.</summary>
        public float GetWeight(ulong edge)
        {
            float weightFound = default;
            Check(ww_walkers_get_weight(Handle, edge, &weightFound));
            return weightFound;
        }

        /// <summary>
        /// Works out where walkers would go, if those from <c>starts</c> (or with none, from every start node) each
        /// made <c>crossings</c> crossings or finished first. Lists every edge, in the order of <c>ListEdges</c>. Gives
        /// how many there are; an empty span only counts them.
        /// </summary>
        public int PreviewFlow(ReadOnlySpan<ulong> starts, uint crossings, Span<Flow> into)
        {
            uint count;
            fixed (ulong* startsAt = starts.Items())
            fixed (Flow* intoAt = into)
            {
                Check(
                    ww_walkers_preview_flow(Handle, startsAt, (uint)starts.Length, crossings, (WwFlow*)intoAt,
                    (uint)sizeof(Flow), (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Works out where walkers would go, if those from <c>starts</c> (or with none, from every start node) each
        /// made <c>crossings</c> crossings or finished first. Lists every edge, in the order of <c>ListEdges</c>.
        /// </summary>
        public Flow[] PreviewFlow(ReadOnlySpan<ulong> starts, uint crossings)
        {
            var startsCopy = starts.ToArray();
            return Library.ReadAll<Flow>(into => PreviewFlow(startsCopy, crossings, into));
        }

        /// <summary>Takes the oldest events, as many as fit. Gives how many it took.</summary>
        public int PollEvents(Span<WalkerEvent> into)
        {
            uint count;
            ulong dropped;
            fixed (WalkerEvent* intoAt = into)
            {
                Check(
                    ww_walkers_poll_events(Handle, (WwWalkerEvent*)intoAt, (uint)sizeof(WalkerEvent),
                    (uint)into.Length, &count, &dropped));
            }
            DroppedEvents = dropped;
            return (int)count;
        }

        /// <summary>
        /// A hash of the walkers and what they have learnt. Two games that differ here have gone out of step.
        /// </summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_walkers_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>Notes how walkers are now.</summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_walkers_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts walkers back as they were in a snapshot. Roll the graph back first, if it has been edited.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_walkers_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Saves walkers. Gives how many there are; an empty span only counts them.</summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_walkers_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves walkers.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>Makes a new object from a save of walkers. The graph must be as it was then.</summary>
        public static Walkers Load(Graph graph, ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwWalkers made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_walkers_load(graph.Handle, bytesAt, (uint)bytes.Length, &made));
            }
            GC.KeepAlive(graph);
            return new Walkers(made.id, graph);
        }

        /// <summary>Puts walkers back as saved, keeping the handle. Restore the graph first.</summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_walkers_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }
    }
}
