// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>
    /// Steers one character along a route at any angle, through its jumps and rides, and finds a new route whenever it
    /// must. It takes no notice of others: that is what a swarm is for.
    /// </summary>
    public sealed unsafe partial class Follower : NativeObject
    {
        private Follower(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_follower_destroy(new WwFollower { id = id }))
        {
        }

        internal WwFollower Handle => new WwFollower { id = Id };

        /// <summary>Makes a follower on a grid, with nowhere to go.</summary>
        public static Follower Create(NavGrid grid, FollowerOptions? options = null, Mover? mover = null)
        {
            Library.CheckVersion();
            var optionsValue = options.GetValueOrDefault();
            var moverValue = mover.GetValueOrDefault();
            WwFollower made;
            Library.Check(
                ww_follower_create(grid.Handle, options.HasValue ? Options.AsNative(&optionsValue) : null,
                mover.HasValue ? Options.AsNative(&moverValue) : null, &made));
            GC.KeepAlive(grid);
            return new Follower(made.id, grid);
        }

        /// <summary>Changes who follows, and how. Another body or other tags bring a new route.</summary>
        public void SetOptions(FollowerOptions? options = null, Mover? mover = null)
        {
            var optionsValue = options.GetValueOrDefault();
            var moverValue = mover.GetValueOrDefault();
            Check(
                ww_follower_set_options(Handle, options.HasValue ? Options.AsNative(&optionsValue) : null,
                mover.HasValue ? Options.AsNative(&moverValue) : null));
        }

        /// <summary>
        /// Sends it somewhere, or as near to there as it can get. It may be called in every frame: a new route is found
        /// only once the destination has moved by a tenth of the way that is left.
        /// </summary>
        public void SetDestination(Vec3 destination)
        {
            Check(ww_follower_set_destination(Handle, destination.Native));
        }

        /// <summary>Has it stand still, once any leap or ride is over.</summary>
        public void ClearDestination()
        {
            Check(ww_follower_clear_destination(Handle));
        }

        /// <summary>Takes a ride for done. Call it once the body has been put at the far end.</summary>
        public void EndRide()
        {
            Check(ww_follower_end_ride(Handle));
        }

        /// <summary>
        /// Given where its feet are and a <c>Footing</c> value, says how it should move for the next seconds, in a
        /// record of <c>size</c> bytes. With 0 seconds it only finds its route.
        /// </summary>
        public Steering Step(Vec3 position, Footing footing, double seconds)
        {
            Steering steeringFound = default;
            Check(
                ww_follower_step(Handle, position.Native, (uint)footing, seconds, (WwSteering*)&steeringFound,
                (uint)sizeof(Steering)));
            return steeringFound;
        }

        /// <summary>
        /// Given the body's velocity with gravity applied, gives the one to move it by after the last step. It keeps
        /// the falling speed unless gravity is overridden, and leaves a body that has been knocked off its feet alone
        /// until it has landed.
        /// </summary>
        public Vec3 Steer(Vec3 velocity)
        {
            Vec3 velocityFound = default;
            Check(ww_follower_steer(Handle, velocity.Native, (WwVec3*)&velocityFound));
            return velocityFound;
        }

        /// <summary>
        /// Lists the points of the route that it follows, which are none if it has none. Gives how many there are; an
        /// empty span only counts them.
        /// </summary>
        public int ListPoints(Span<RoutePoint> into)
        {
            uint count;
            fixed (RoutePoint* intoAt = into)
            {
                Check(
                    ww_follower_list_points(Handle, (WwRoutePoint*)intoAt, (uint)sizeof(RoutePoint), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>Lists the points of the route that it follows, which are none if it has none.</summary>
        public RoutePoint[] ListPoints()
        {
            return Library.ReadAll<RoutePoint>(into => ListPoints(into));
        }

        /// <summary>
        /// A hash of a follower's options, its route and how far it has got. Two games that differ here have gone out
        /// of step.
        /// </summary>
        public ulong Checksum()
        {
            ulong checksumFound = default;
            Check(ww_follower_checksum(Handle, &checksumFound));
            return checksumFound;
        }

        /// <summary>Notes how a follower is now.</summary>
        public void TakeSnapshot(Snapshot snapshot)
        {
            Check(ww_follower_take_snapshot(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// Puts a follower back as it was in a snapshot. Roll the grid back first, if it has been edited.
        /// </summary>
        public void RollBack(Snapshot snapshot)
        {
            Check(ww_follower_roll_back(Handle, snapshot.Handle));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Saves a follower. Gives how many there are; an empty span only counts them.</summary>
        public int Save(Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_follower_save(Handle, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Saves a follower.</summary>
        public byte[] Save()
        {
            return Library.ReadAll<byte>(into => Save(into));
        }

        /// <summary>Makes a new object from a save of a follower. The grid must be as it was then.</summary>
        public static Follower Load(NavGrid grid, ReadOnlySpan<byte> bytes)
        {
            Library.CheckVersion();
            WwFollower made;
            fixed (byte* bytesAt = bytes.Items())
            {
                Library.Check(ww_follower_load(grid.Handle, bytesAt, (uint)bytes.Length, &made));
            }
            GC.KeepAlive(grid);
            return new Follower(made.id, grid);
        }

        /// <summary>Puts a follower back as saved, keeping the handle. Restore the grid first.</summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* bytesAt = bytes.Items())
            {
                Check(ww_follower_restore(Handle, bytesAt, (uint)bytes.Length));
            }
        }
    }
}
