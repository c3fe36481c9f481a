using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace Wendway.Unity.Editors
{
    /// <summary>The library uses WebAssembly's own exceptions and SIMD. Without them, a web build fails late, in the linker.</summary>
    internal sealed class WebBuildCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

#if UNITY_6000_0_OR_NEWER
        private static bool TargetsWebAssembly2023 => PlayerSettings.WebGL.wasm2023;
#else
        private static bool TargetsWebAssembly2023 => false;
#endif

        public void OnPreprocessBuild(BuildReport report)
        {
            if (report.summary.platform == BuildTarget.WebGL && !TargetsWebAssembly2023)
            {
                Debug.LogWarning("Wendway links into a web build only with WebAssembly 2023. In Unity 6, turn that on in the Player Settings for the web");
            }
        }
    }
}
