using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>Finds the grid that a component works on, and keeps to it while it is enabled.</summary>
    internal sealed class GridFinder
    {
        private WendwayGrid found;

        /// <summary>The grids that are enabled, in the order in which they were.</summary>
        public static List<WendwayGrid> Enabled { get; } = new List<WendwayGrid>();

        /// <summary>The chosen grid, or else the one above the component, or else the last to be enabled. Null means to wait.</summary>
        public WendwayGrid Find(Component user, WendwayGrid chosen)
        {
            if (chosen != null)
            {
                return Stage.IsOn(chosen) ? chosen : null;
            }
            if (!Stage.IsOn(found))
            {
                var above = user.GetComponentInParent<WendwayGrid>();
                found = Stage.IsOn(above) ? above : Enabled.Count > 0 ? Enabled[Enabled.Count - 1] : null;
            }
            return found;
        }

        /// <summary>The same for a call that cannot wait. A chosen grid answers even while it is disabled.</summary>
        public WendwayGrid Require(Component user, WendwayGrid chosen)
        {
            var grid = chosen != null ? chosen : Find(user, null);
            return grid != null ? grid : throw new InvalidOperationException($"{user.name} needs an enabled grid in the scene");
        }
    }
}
