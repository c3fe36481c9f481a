using System;
using System.Collections.Generic;

namespace Wendway
{
    /// <summary>An object of the native library. Any thread may use or dispose it, in any order.</summary>
    public abstract class NativeObject : IDisposable
    {
        private static readonly Dictionary<ulong, Allocation> Alive = new();

        private Allocation allocation;

        private protected NativeObject(ulong id, NativeObject? owner, Func<ulong, int> destroy)
        {
            allocation = new Allocation(id, destroy);
            lock (Alive)
            {
                Alive.Add(id, allocation);
            }
            BindTo(owner);
            allocation.TellTheCollector();
        }

        /// <summary>Frees an object that was never disposed.</summary>
        ~NativeObject() => Destroy(Id);

        /// <summary>The grid or graph that it works on, which it keeps from being collected.</summary>
        public NativeObject? Owner { get; private set; }

        /// <summary>Whether it has been freed.</summary>
        public bool IsDisposed
        {
            get
            {
                lock (Alive)
                {
                    return !Alive.ContainsKey(Id);
                }
            }
        }

        /// <summary>About how much native memory it holds, as the collector was last told.</summary>
        public long NativeBytes => allocation.Bytes;

        private protected ulong Id => allocation.Id;

        /// <summary>Frees it. Later calls on it throw.</summary>
        public void Dispose()
        {
            Destroy(Id);
            GC.SuppressFinalize(this);
        }

        internal static void DestroyAll()
        {
            List<ulong> ids;
            lock (Alive)
            {
                ids = new List<ulong>(Alive.Keys);
            }
            ids.ForEach(Destroy);
        }

        private protected void BindTo(NativeObject? owner)
        {
            if (owner != Owner && this is IMovable movable)
            {
                (Owner as NavGrid)?.Movables.Remove(movable);
                (owner as NavGrid)?.Movables.Add(movable);
            }
            Owner = owner;
        }

        private protected void SwapHandlesWith(NativeObject other) => (allocation, other.allocation) = (other.allocation, allocation);

        private protected void Check(int status)
        {
            Library.Check(status);
            allocation.TellTheCollector();
            // A job or a query makes its grid grow.
            Owner?.allocation.TellTheCollector();
            GC.KeepAlive(this);
        }

        private protected bool Succeeded(int status, Status expectedFailure)
        {
            Check(status == (int)expectedFailure ? (int)Status.Ok : status);
            return status == (int)Status.Ok;
        }

        private static void Destroy(ulong id)
        {
            Allocation? allocation;
            lock (Alive)
            {
                Alive.Remove(id, out allocation);
            }
            allocation?.Free();
        }
    }
}
