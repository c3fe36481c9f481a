using System;
using System.Linq;
using System.Text;
using Wendway.Native;
using static Wendway.Native.NativeMethods;

namespace Wendway
{
    public sealed unsafe partial class Audit
    {
        /// <summary>
        /// Looks for what would silently spoil a level, in place of the last findings. Each of the named places should be
        /// reachable from every other.
        /// </summary>
        public void Run(NavGrid grid, AuditOptions? options = null, Mover? mover = null, params (string Name, Vec3 Position)[] places)
        {
            var (optionsValue, moverValue) = (options ?? AuditOptions.Default, mover ?? Mover.Default);
            var (linked, start) = (new WwPlace[places.Length], 0);
            fixed (byte* names = Encoding.UTF8.GetBytes(string.Concat(places.Select(place => place.Name + '\0'))))
            fixed (WwPlace* linkedAt = linked)
            {
                for (var index = 0; index < places.Length; index++)
                {
                    linked[index] = new WwPlace { position = places[index].Position.Native, name = names + start };
                    start += Encoding.UTF8.GetByteCount(places[index].Name) + 1;
                }
                var native = Options.AsNative(&optionsValue);
                native->place_count = (uint)places.Length;
                native->place_stride = (uint)sizeof(WwPlace);
                native->places = linkedAt;
                Check(ww_audit_run(Handle, grid.Handle, native, Options.AsNative(&moverValue)));
            }
            GC.KeepAlive(grid);
        }
    }
}
