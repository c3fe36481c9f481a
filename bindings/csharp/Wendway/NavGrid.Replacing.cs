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
        /// </summary>
        public uint Become(NavGrid other)
        {
            if (other == this)
            {
                return 0;
            }
            var lost = other.AdoptFeatures(this);
            SwapHandlesWith(other);
            Generation++;
            using (other)
            {
                Movables.MoveTo(this);
            }
            return lost;
        }
    }
}
