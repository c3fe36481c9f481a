using System;
using System.Threading.Tasks;

namespace Wendway.Scenes
{
    /// <summary>Keeps a grid baked from a scene. It bakes only what differs from the last scenery, on another thread.</summary>
    public sealed class LevelBaker : IDisposable
    {
        private const ulong Slice = 20_000;

        private (NavGrid Grid, Scenery Scenery, BakeRequest Request)? baked, wanted;

        /// <summary>The checksum of the empty grid that the level was last read with, if that is known.</summary>
        private ulong? layout;
        private BakeJob? job;
        private Task? work;
        private volatile bool isUnwanted;
        private volatile float progress = 1;

        /// <summary>Whether a bake waits to be finished by <see cref="Poll"/>.</summary>
        public bool IsBaking => job != null;

        /// <summary>How far it has got, from 0 to 1.</summary>
        public float Progress => progress;

        /// <summary>How many vast level planes the last bake cut down to the ground around the other colliders.</summary>
        public uint Trimmed { get; private set; }

        /// <summary>Bakes a level into a new grid, and takes the reading over.</summary>
        public NavGrid Bake(LevelReading level)
        {
            layout = level.Blank.Checksum();
            if (level.IsEmpty)
            {
                level.Scenery.Dispose();
                return level.Blank;
            }
            Begin(level.Blank, level.Scenery, level.Request, onAThread: false);
            Finish();
            return level.Blank;
        }

        /// <summary>Loads the bake of a level instead, and takes the reading over. Later bakes redo only what has changed.</summary>
        public NavGrid Load(byte[] save, LevelReading level)
        {
            var grid = NavGrid.Load(save);
            Dispose();
            layout = level.Blank.Checksum();
            level.Blank.Dispose();
            baked = (grid, level.Scenery, level.Request);
            return grid;
        }

        /// <summary>
        /// Begins to bring a grid up to date, and takes the reading over. If the cells, the bodies or the place have changed,
        /// the grid <see cref="NavGrid.Become"/>s a new one at once. Gives how many features found no floor in that.
        /// </summary>
        public uint Rebake(NavGrid grid, LevelReading level, bool onAThread = true)
        {
            if (layout != null && layout != level.Blank.Checksum())
            {
                var lost = grid.Become(Bake(level));
                baked = baked is var (_, scenery, request) ? (grid, scenery, request) : null;
                return lost;
            }
            layout = level.Blank.Checksum();
            level.Blank.Dispose();
            Begin(grid, level.Scenery, level.Request, onAThread);
            return 0;
        }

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
            isUnwanted = false;
            progress = 0;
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
                    Trimmed = job.GetTrimmed();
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
            job = null;
            work = null;
            wanted = null;
            progress = 1;
        }
    }
}
