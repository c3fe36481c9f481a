using System;
using System.Threading.Tasks;

namespace Wendway.Scenes
{
    /// <summary>Keeps a grid baked from a scene. It bakes only what differs from the last scenery, on another thread.</summary>
    public sealed class LevelBaker : IDisposable
    {
        private const ulong Budget = 20_000;

        private (NavGrid Grid, Scenery Scenery, BakeRequest Request)? baked, wanted;

        /// <summary>The checksum of the empty grid that the level was last read with, if that is known.</summary>
        private ulong? layout;
        private (NavGrid Grid, LevelReading Level, bool OnAThread)? reading;
        private NavGrid? watched;
        private int readingThread;
        private Task<BakeJob>? job;
        private Task? work;
        private volatile bool isUnwanted;
        private volatile float progress = 1;

        /// <summary>Whether a bake waits to be finished by <see cref="Poll"/>.</summary>
        public bool IsBaking => job != null || reading != null;

        /// <summary>Whether its thread is comparing the level with the last. An edit of the grid would wait for that.</summary>
        public bool IsComparing => job is { IsCompleted: false };

        /// <summary>How far it has got, from 0 to 1.</summary>
        public float Progress => progress;

        /// <summary>How many vast level planes the last bake cut down to the ground around the other colliders.</summary>
        public uint Trimmed { get; private set; }

        /// <summary>How many features found no floor in the last rebake, as its cells were new.</summary>
        public uint Lost { get; private set; }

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

        /// <summary>Takes a grid that was loaded from a bake of the level instead, and takes the reading over. Later bakes redo only what has changed.</summary>
        public NavGrid Adopt(NavGrid grid, LevelReading level)
        {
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
            Cancel();
            TakeOver(grid, level, onAThread);
            AwaitTheJob();
            return Lost;
        }

        /// <summary>
        /// As <see cref="Rebake"/>, but each <see cref="Poll"/> first reads a little of the level. One with no colliders leaves
        /// the grid as it is. An edit of the ground on this thread has the rest read at once, so that the edit holds.
        /// </summary>
        public void RebakeInSlices(NavGrid grid, LevelReading level, bool onAThread = true)
        {
            Cancel();
            reading = (grid, level, onAThread);
            progress = 0;
            watched = grid;
            readingThread = Environment.CurrentManagedThreadId;
            grid.EditingGround += HurryToTheJob;
        }

        /// <summary>
        /// Begins a bake in place of any that is under way, and takes the scenery over. Without a thread, as in a browser,
        /// each <see cref="Poll"/> does a slice.
        /// </summary>
        public void Begin(NavGrid grid, Scenery scenery, BakeRequest request, bool onAThread = true)
        {
            Cancel();
            Start(grid, scenery, request, onAThread);
            AwaitTheJob();
        }

        /// <summary>Puts the bake into the grid if it is done, and says whether it has. One that has failed throws.</summary>
        public bool Poll()
        {
            var isDone = IsBaking && (reading != null ? Read(Slice.OfAFrame) && job == null : IsJobDone());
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
                Read(Slice.Endless);
                StopTheThread();
                if (job?.GetAwaiter().GetResult() is BakeJob made)
                {
                    made.Finish();
                    Trimmed = made.GetTrimmed();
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

        /// <summary>Gives whether the level has been read to its end, and then begins its bake.</summary>
        private bool Read(Slice slice)
        {
            if (reading is not var (grid, level, onAThread))
            {
                return true;
            }
            try
            {
                if (!level.Advance(slice))
                {
                    return false;
                }
                if (level.IsEmpty)
                {
                    Cancel();
                    return true;
                }
                reading = null;
                TakeOver(grid, level, onAThread);
                return true;
            }
            catch
            {
                Cancel();
                throw;
            }
        }

        private void TakeOver(NavGrid grid, LevelReading level, bool onAThread)
        {
            Lost = 0;
            if (layout != null && layout != level.Blank.Checksum())
            {
                Lost = grid.Become(Bake(level));
                baked = baked is var (_, scenery, request) ? (grid, scenery, request) : null;
                return;
            }
            layout = level.Blank.Checksum();
            level.Blank.Dispose();
            Start(grid, level.Scenery, level.Request, onAThread);
        }

        /// <summary>Making the job compares every collider with the last bake's, so that goes on the thread too.</summary>
        private void Start(NavGrid grid, Scenery scenery, BakeRequest request, bool onAThread)
        {
            var earlier = baked is var (oldGrid, oldScenery, oldRequest) && oldGrid == grid && oldRequest.Equals(request) ? oldScenery : null;
            var made = new TaskCompletionSource<BakeJob>();
            BakeJob? Make()
            {
                try
                {
                    made.SetResult(earlier != null ? BakeJob.CreateUpdate(grid, earlier, scenery, request) : BakeJob.Create(grid, scenery, request));
                    return made.Task.Result;
                }
                catch (Exception error)
                {
                    made.SetException(error);
                    return null;
                }
            }
            wanted = (grid, scenery, request);
            job = made.Task;
            isUnwanted = false;
            progress = 0;
            if (onAThread)
            {
                work = Task.Run(() => AdvanceToTheEnd(Make()));
            }
            else
            {
                Make();
            }
        }

        /// <summary>A job keeps the edits that are made after it is, and no others.</summary>
        private void HurryToTheJob()
        {
            if (Environment.CurrentManagedThreadId == readingThread)
            {
                Read(Slice.Endless);
                AwaitTheJob();
            }
        }

        private void AwaitTheJob()
        {
            try
            {
                job?.GetAwaiter().GetResult();
            }
            catch
            {
                Cancel();
                throw;
            }
        }

        private bool IsJobDone() => work?.IsCompleted ?? (job!.IsFaulted || Advance(job.Result));

        private void AdvanceToTheEnd(BakeJob? running)
        {
            while (running != null && !isUnwanted && !Advance(running))
            {
            }
        }

        private bool Advance(BakeJob running)
        {
            try
            {
                var isDone = running.Advance(Budget);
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

        /// <summary>On a large level, this takes milliseconds too.</summary>
        private static void Free(BakeJob? spent, Scenery? scenery, bool onAThread)
        {
            if (onAThread)
            {
                Task.Run(() => Free(spent, scenery, onAThread: false));
                return;
            }
            spent?.Dispose();
            scenery?.Dispose();
        }

        private void Cancel()
        {
            StopTheThread();
            reading?.Level.Dispose();
            reading = null;
            if (watched != null)
            {
                watched.EditingGround -= HurryToTheJob;
                watched = null;
            }
            Free(job is { IsCompletedSuccessfully: true } ? job.Result : null, wanted?.Scenery, onAThread: work != null);
            job = null;
            work = null;
            wanted = null;
            progress = 1;
        }
    }
}
