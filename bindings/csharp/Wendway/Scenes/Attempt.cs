using System;
using System.Runtime.ExceptionServices;

namespace Wendway.Scenes
{
    /// <summary>Makes an object when it is first needed. If that fails, it is not tried again until it is told to.</summary>
    public sealed class Attempt<T>
        where T : NativeObject
    {
        private ExceptionDispatchInfo? failure;
        private T? made;

        /// <summary>The object, if it has been made and not disposed.</summary>
        public T? Made => made is { IsDisposed: false } ? made : null;

        /// <summary>Whether the last try threw.</summary>
        public bool HasFailed => failure != null;

        /// <summary>Gives the object, or throws what the one try to make it threw.</summary>
        public T Get(Func<T> make)
        {
            failure?.Throw();
            try
            {
                made = Made ?? make();
                return made;
            }
            catch (Exception error)
            {
                failure = ExceptionDispatchInfo.Capture(error);
                throw;
            }
        }

        /// <summary>Allows another try.</summary>
        public void ForgetFailure() => failure = null;
    }
}
