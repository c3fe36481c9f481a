using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>How a swarm behaves. The waits are seconds, 15 at most.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct SwarmOptions
    {
        internal uint size;
        /// <summary>The <c>Techniques</c> bits that are on. Default all.</summary>
        public Techniques Techniques;
        /// <summary>Every random draw follows from this, the agent's id and the step.</summary>
        public ulong Seed;
        /// <summary>How long an agent is blocked before it sidesteps. Default 1.</summary>
        public double SidestepAfter;
        /// <summary>How long an agent is blocked before it backs off. Default 2.</summary>
        public double UncrowdAfter;
        /// <summary>How long right of way may fail an agent before it squeezes past. Default 4.</summary>
        public double SqueezeAfter;
        /// <summary>How long a traffic stamp lasts unused. Default 1.</summary>
        public double StampLapsesAfter;
        /// <summary>How long an agent waits at a stamp before its own side gets a turn. Default 3.</summary>
        public double StampTurnsAfter;
        /// <summary>
        /// How many seconds a field may lag behind a moving target; its rebuilding is spread over them. Default 0.5.
        /// </summary>
        public double FieldLag;
        internal uint allowsSqueezes;
        /// <summary>How many plain steps more a floor costs with an agent on it, up to 255. Default 2.</summary>
        public uint OccupiedWeight;
        /// <summary>How many it costs instead when that agent is blocked or at rest. Default 5.</summary>
        public uint BlockedWeight;
        /// <summary>How many routes to agents' own destinations one step plans. Default 8.</summary>
        public uint RoutesPerStep;

        /// <summary>False forbids squeezes. Default true.</summary>
        public bool AllowsSqueezes { readonly get => allowsSqueezes != 0; set => allowsSqueezes = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static SwarmOptions Default
        {
            get
            {
                Library.CheckVersion();
                SwarmOptions value;
                Library.Check(ww_swarm_options_init((WwSwarmOptions*)&value, (uint)sizeof(SwarmOptions)));
                return value;
            }
        }
    }

    /// <summary>A body of the game's own, such as the player's, that pushes agents aside.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Disc
    {
        /// <summary>Its middle, at the height of its feet.</summary>
        public Vec3 Position;
        /// <summary>In world units.</summary>
        public float Radius;
    }

    /// <summary>Something that happened to an agent.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SwarmEvent
    {
        /// <summary>Which agent.</summary>
        public ulong Agent;
        /// <summary>Its own value.</summary>
        public ulong UserData;
        /// <summary>The helper edge when a ride starts or ends, else 0.</summary>
        public ulong HelperEdge;
        /// <summary>A <c>SwarmEventKind</c> value.</summary>
        public SwarmEventKind Kind;
        internal uint reserved;
    }

    /// <summary>A traffic stamp, for drawing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TrafficArrow
    {
        /// <summary>The middle of the floor that it is on.</summary>
        public Vec3 Position;
        /// <summary>The direction that has the way there.</summary>
        public Vec3 Heading;
    }

    /// <summary>How large a swarm is, and how often right of way has failed it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SwarmInfo
    {
        internal uint size;
        /// <summary>How many agents there are.</summary>
        public uint AgentCount;
        /// <summary>How often an agent has begun to squeeze past others.</summary>
        public ulong SqueezeCount;
        /// <summary>Bytes that follow the count of agents.</summary>
        public ulong AgentBytes;
        /// <summary>Bytes that follow the size of the grid: the fields, crowd weights and stamps.</summary>
        public ulong FieldBytes;
    }

    /// <summary>What a group is like. Distances are straight lines, in world units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct GroupOptions
    {
        internal uint size;
        internal uint flees;
        /// <summary>An agent minds a target only this near. Default 0, which is any distance.</summary>
        public float AggroRange;
        internal uint aggroNeedsSight;
        /// <summary>An agent has arrived when its edge is this near a target. Default 0.25.</summary>
        public float StopDistance;
        internal uint stopNeedsSight;
        internal uint gameEndsRides;

        /// <summary>Whether its agents run from the targets instead. Default false.</summary>
        public bool Flees { readonly get => flees != 0; set => flees = value ? 1u : 0u; }
        /// <summary>
        /// Whether an agent must see a target to notice it; it then keeps after it while it is in range. Default
        /// false.
        /// </summary>
        public bool AggroNeedsSight { readonly get => aggroNeedsSight != 0; set => aggroNeedsSight = value ? 1u : 0u; }
        /// <summary>
        /// Whether it must also see the target, with no wall, fence or storey between. Default true.
        /// </summary>
        public bool StopNeedsSight { readonly get => stopNeedsSight != 0; set => stopNeedsSight = value ? 1u : 0u; }
        /// <summary>
        /// Whether a ride lasts until <c>EndRides</c>, instead of for the helper edge's time. Default false.
        /// </summary>
        public bool GameEndsRides { readonly get => gameEndsRides != 0; set => gameEndsRides = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static GroupOptions Default
        {
            get
            {
                Library.CheckVersion();
                GroupOptions value;
                Library.Check(ww_group_options_init((WwGroupOptions*)&value, (uint)sizeof(GroupOptions)));
                return value;
            }
        }
    }

    /// <summary>What new agents are like.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct AgentOptions
    {
        internal uint size;
        /// <summary>At most half the width of the group's mover. Default 0.3.</summary>
        public float Radius;
        /// <summary>World units a second on plain ground. Default 4.</summary>
        public float Speed;
        internal uint isDriven;
        /// <summary>The game's own value.</summary>
        public ulong UserData;

        /// <summary>
        /// Whether the game moves them: it writes their real positions and reads the velocities that they want.
        /// Default false.
        /// </summary>
        public bool IsDriven { readonly get => isDriven != 0; set => isDriven = value ? 1u : 0u; }

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static AgentOptions Default
        {
            get
            {
                Library.CheckVersion();
                AgentOptions value;
                Library.Check(ww_agent_options_init((WwAgentOptions*)&value, (uint)sizeof(AgentOptions)));
                return value;
            }
        }
    }

    /// <summary>An agent, as it is after the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Agent
    {
        /// <summary>Its id.</summary>
        public ulong Id;
        /// <summary>Its group.</summary>
        public ulong Group;
        /// <summary>The game's own value.</summary>
        public ulong UserData;
        /// <summary>Its middle, at the height of the ground.</summary>
        public Vec3 Position;
        /// <summary>
        /// World units a second, over the last step. For an agent that the game drives, the velocity that it wants.
        /// </summary>
        public Vec3 Velocity;
        /// <summary>The direction that it looks in, which turns smoothly.</summary>
        public Vec3 Facing;
        /// <summary>A <c>AgentState</c> value.</summary>
        public AgentState State;
    }
}
