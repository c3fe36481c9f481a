using System.Runtime.InteropServices;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>What an audit looks for.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct AuditOptions
    {
        internal uint size;
        /// <summary>
        /// A helper edge is proposed for an island or a pit this near the mainland, up to 32 cells. Default 3.
        /// </summary>
        public float Leap;
        /// <summary>A helper edge or fence that snapped farther than this is reported. Default 0.5.</summary>
        public float FarSnap;
        /// <summary>Islands and pits with fewer floors than this are passed over. Default 1.</summary>
        public uint LeastFloors;
        internal uint placeStride;
        internal uint placeCount;
        internal WwPlace* places;

        /// <summary>The defaults. Start from these, not from <c>new</c>.</summary>
        public static AuditOptions Default
        {
            get
            {
                Library.CheckVersion();
                AuditOptions value;
                Library.Check(ww_audit_options_init((WwAuditOptions*)&value, (uint)sizeof(AuditOptions)));
                return value;
            }
        }
    }

    /// <summary>One mistake in a level.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Finding
    {
        /// <summary>A <c>FindingKind</c> value.</summary>
        public FindingKind Kind;
        /// <summary>Where to look.</summary>
        public Vec3 Position;
        /// <summary>The feature at fault, or 0.</summary>
        public ulong Feature;
        /// <summary>For an island, a pit or a stranded floor: how many floors are cut off.</summary>
        public uint FloorCount;
        internal uint hasProposal;
        /// <summary>Its end on the cut-off floors.</summary>
        public Vec3 ProposalFrom;
        /// <summary>Its end on the mainland.</summary>
        public Vec3 ProposalTo;

        /// <summary>
        /// Whether a two-way helper edge between the next two positions would join them to the mainland.
        /// </summary>
        public bool HasProposal { readonly get => hasProposal != 0; set => hasProposal = value ? 1u : 0u; }
    }
}
