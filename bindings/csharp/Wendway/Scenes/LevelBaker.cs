using System;
using System.Threading.Tasks;

namespace Wendway.Scenes
{
    /// <summary>Keeps a grid baked from a scene. It bakes only what differs from the last scenery, on another thread.</summary>
    public sealed class LevelBaker : IDisposable
    {
        private const ulong Slice = 50_000;

        private (NavGrid Grid, Scenery Scenery, BakeRequest Request)? baked, wanted;
        private BakeJob? job;
        private Task? work;
        private volatile bool isUnwanted;
        private volatile float progress = 1;

        /// <summary>Whether a bake waits to be finished by <see cref="Poll"/>.</summary>
        public bool IsBaking => job != null;

        /// <summary>How far it has got, from 0 to 1.</summary>
        public float Progress => progress;

        /// <summary>
        /// Begins a bake in place of any that is under way, and takes the scenery over. Without a thread, as in a browser,
        /// each <see cref="Poll"/> does a slice.
        /// </summary>
        public void Begin(NavGrid grid, Scenery scenery, BakeRequest request, bool onAThread = true)
        {
            Cancel();
            wanted = (grid, scenery, request);
            var begun = job = baked is var (oldGrid, earlier, oldRequest) && oldGrid == grid && oldRequest.Equals(request)
                ? BakeJob.CreateUpdate(grid, earlier, scenery, request)
                : BakeJob.Create(grid, scenery, request);
            (isUnwanted, progress) = (false, 0);
            work = onAThread ? Task.Run(() => { while (!isUnwanted && !Advance(begun)) { } }) : null;
        }

        /// <summary>Puts the bake into the grid if it is done, and says whether it has. One that has failed throws.</summary>
        public bool Poll()
        {
            var isDone = job != null && (work?.IsCompleted ?? Advance(job));
            if (isDone)
            {
                Finish();
            }
            return isDone;
        }

        /// <summary>Does the rest of the bake now.</summary>
        public void Finish()
        {
            try
            {
                if (job != null)
                {
                    StopTheThread();
                    job.Finish();
                    (baked, wanted) = (wanted, baked);
                }
            }
            finally
            {
                Cancel();
            }
        }

        /// <summary>Drops any bake that is under way. The grid stays as it is.</summary>
        public void Dispose()
        {
            Cancel();
            baked?.Scenery.Dispose();
            baked = null;
        }

        private bool Advance(BakeJob running)
        {
            try
            {
                var isDone = running.Advance(Slice);
                progress = running.GetProgress();
                return isDone;
            }
            catch (Exception error) when (error is WendwayException or ObjectDisposedException)
            {
                // Finishing gives the error again, on the caller's thread.
                return true;
            }
        }

        private void StopTheThread()
        {
            isUnwanted = true;
            work?.Wait();
        }

        private void Cancel()
        {
            StopTheThread();
            job?.Dispose();
            wanted?.Scenery.Dispose();
            (job, work, wanted, progress) = (null, null, null, 1);
        }
    }
}
