using System;
using UnityEngine;

namespace Wendway.Unity
{
    /// <summary>An upright cylinder that walks, and perhaps jumps. It goes in a grid's list of bodies.</summary>
    [Serializable]
    public sealed class WendwayBody
    {
        [Tooltip("Of its upright cylinder.")]
        public float radius = 0.5f;

        [Tooltip("Of its upright cylinder.")]
        public float height = 2;

        [Tooltip("The tallest step that it walks up or down.")]
        public float stepHeight = 0.3f;
        [Range(0, 85)] public float maxSlope = 45;

        [Tooltip("How high its feet get in a full jump, or 0 if it cannot jump.")]
        public float jumpHeight;

        [Tooltip("The longest safe drop, or 0 if it never leaps down.")]
        public float dropHeight;

        [Tooltip("Its greatest level speed in a leap.")]
        public float runSpeed = 5;

        [Tooltip("What pulls it down in a leap, or 0 for the project's gravity.")]
        public float gravity;

        [Tooltip("Its speed on a ladder, or 0 if it cannot climb.")]
        public float climbSpeed;

        [Tooltip("Whether it can let itself fall through a one-way platform.")]
        public bool dropsThrough;

        internal static WendwayBody Like(Body body) => new WendwayBody
        {
            radius = body.Radius,
            height = body.Height,
            stepHeight = body.StepHeight,
            maxSlope = body.MaxSlope,
            runSpeed = body.RunSpeed,
            gravity = body.Gravity,
        };

        internal Body ToBody(float projectGravity)
        {
            var body = Body.Default;
            body.Radius = radius;
            body.Height = height;
            body.StepHeight = stepHeight;
            body.MaxSlope = maxSlope;
            body.JumpHeight = jumpHeight;
            body.DropHeight = dropHeight;
            body.RunSpeed = runSpeed;
            body.Gravity = gravity != 0 ? gravity : projectGravity;
            body.ClimbSpeed = climbSpeed;
            body.DropsThrough = dropsThrough;
            return body;
        }
    }
}
