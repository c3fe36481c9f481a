using System;
using System.Collections.Generic;

namespace Wendway
{
    /// <summary>An object of the native library. Any thread may use or dispose it, in any order.</summary>
    public abstract class NativeObject : IDisposable
    {
        private static readonly Dictionary<ulong, Func<ulong, int>> Alive = new();

        private protected NativeObject(ulong id, NativeObject? owner, Func<ulong, int> destroy)
        {
            (Id, Owner) = (id, owner);
            lock (Alive)
            {
                Alive.Add(id, destroy);
            }
        }

        /// <summary>Frees an object that was never disposed.</summary>
        ~NativeObject() => Destroy(Id);

        /// <summary>The grid or graph that it works on, which it keeps from being collected.</summary>
        public NativeObject? Owner { get; }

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

        private protected ulong Id { get; }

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

        private protected void Check(int status)
        {
            Library.Check(status);
            GC.KeepAlive(this);
        }

        private protected bool Succeeded(int status, Status expectedFailure)
        {
            Check(status == (int)expectedFailure ? (int)Status.Ok : status);
            return status == (int)Status.Ok;
        }

        private static void Destroy(ulong id)
        {
            Func<ulong, int>? destroy;
            lock (Alive)
            {
                Alive.Remove(id, out destroy);
            }
            destroy?.Invoke(id);
        }
    }
}
