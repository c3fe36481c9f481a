using System.Collections.Generic;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>The scenes that a component is among. In the editor, a prefab that is open for editing has a stage of its own.</summary>
    internal static class Stage
    {
        /// <summary>Those on active objects. The engine's own search for them has changed its name twice.</summary>
        public static IEnumerable<T> Find<T>(Component beside)
            where T : Component
        {
            foreach (var found in Resources.FindObjectsOfTypeAll<T>())
            {
                // A search that is spread over frames may come to one that has been destroyed since.
                if (found != null && found.gameObject.activeInHierarchy && AreTogether(found, beside))
                {
                    yield return found;
                }
            }
        }

        /// <summary>Unlike <c>isActiveAndEnabled</c>, this holds before <c>OnEnable</c> is called, and outside play mode.</summary>
        public static bool IsOn(Behaviour part) => part != null && part.enabled && part.gameObject.activeInHierarchy;

        private static bool AreTogether(Component first, Component second)
        {
#if UNITY_EDITOR
            var stage = UnityEditor.SceneManagement.StageUtility.GetStageHandle(first.gameObject);
            return stage == UnityEditor.SceneManagement.StageUtility.GetStageHandle(second.gameObject);
#else
            return true;
#endif
        }
    }
}
