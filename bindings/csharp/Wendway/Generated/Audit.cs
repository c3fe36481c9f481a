// Generated from wendway.h by `cargo xtask header`.
using System;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    /// <summary>Holds the findings of an audit.</summary>
    public sealed unsafe partial class Audit : NativeObject
    {
        private Audit(ulong id, NativeObject? owner)
            : base(id, owner, static id => ww_audit_destroy(new WwAudit { id = id }))
        {
        }

        internal WwAudit Handle => new WwAudit { id = Id };

        /// <summary>Makes an audit with no findings.</summary>
        public static Audit Create()
        {
            Library.CheckVersion();
            WwAudit made;
            Library.Check(ww_audit_create(&made));
            return new Audit(made.id, null);
        }

        /// <summary>As <c>Run</c>, for a graph. Each finding's <c>Feature</c> is the node at fault.</summary>
        public void RunOnGraph(Graph graph)
        {
            Check(ww_audit_run_on_graph(Handle, graph.Handle));
            GC.KeepAlive(graph);
        }

        /// <summary>
        /// Lists the findings: features by id, then islands and pits, largest first, then near misses, then places.
        /// Gives how many there are; an empty span only counts them.
        /// </summary>
        public int ListFindings(Span<Finding> into)
        {
            uint count;
            fixed (Finding* intoAt = into)
            {
                Check(
                    ww_audit_list_findings(Handle, (WwFinding*)intoAt, (uint)sizeof(Finding), (uint)into.Length,
                    &count));
            }
            return (int)count;
        }

        /// <summary>
        /// Lists the findings: features by id, then islands and pits, largest first, then near misses, then places.
        /// </summary>
        public Finding[] ListFindings()
        {
            return Library.ReadAll<Finding>(into => ListFindings(into));
        }

        /// <summary>
        /// Copies out the sentence that tells a designer what to do about a finding. Gives how many there are; an empty
        /// span only counts them.
        /// </summary>
        private int GetMessage(uint index, Span<byte> into)
        {
            uint count;
            fixed (byte* intoAt = into)
            {
                Check(ww_audit_get_message(Handle, index, intoAt, (uint)into.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Copies out the sentence that tells a designer what to do about a finding.</summary>
        public string GetMessage(uint index)
        {
            return Library.ReadText(into => GetMessage(index, into));
        }
    }
}
