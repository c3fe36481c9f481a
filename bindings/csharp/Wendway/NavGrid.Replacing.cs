namespace Wendway
{
    public sealed partial class NavGrid
    {
        internal Movables Movables { get; } = new Movables();

        /// <summary>How often it has become another grid.</summary>
        internal int Generation { get; private set; }

        /// <summary>
        /// Takes the cells and the ground of a grid that has no features, and disposes that. Its own features, swarms,
        /// deliveries, desire paths and navigators carry on where they are in the world; routes, fields, followers and jobs
        /// have to be made again. Gives how many features found no floor. No other thread may be using it.
        /// If the other lacks a body that is in use, it throws and stays the grid that it was.
        /// </summary>
        public uint Become(NavGrid other)
        {
            if (other == this)
            {
                return 0;
            }
            var lost = other.AdoptFeatures(this);
            SwapHandlesWith(other);
            try
            {
                Movables.MoveTo(this);
            }
            catch (WendwayException)
            {
                SwapHandlesWith(other);
                Movables.MoveTo(this);
                throw;
            }
            Generation++;
            other.Dispose();
            return lost;
        }
    }
}
