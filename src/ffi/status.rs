//! Statuses, messages, and the guard that keeps panics on this side.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

use libc::c_char;

use crate::Error;

/// The outcome of a call: `WW_OK`, or one of the statuses after it.
pub type WwStatus = i32;

/// The call did what was asked.
pub const WW_OK: WwStatus = 0;
/// The question was sound, and the answer is that there is no way.
pub const WW_NO_ROUTE: WwStatus = 1;
/// An argument is null, not finite, out of range or at odds with another.
pub const WW_INVALID_ARGUMENT: WwStatus = 2;
/// A handle is zero, destroyed or of another type.
pub const WW_INVALID_HANDLE: WwStatus = 3;
/// An id was never given out, or its owner was removed.
pub const WW_UNKNOWN_ID: WwStatus = 4;
/// A position or cell is not on the grid.
pub const WW_OFF_GRID: WwStatus = 5;
/// A stated limit would be passed.
pub const WW_LIMIT_EXCEEDED: WwStatus = 6;
/// A map's text cannot be read.
pub const WW_BAD_TEXT: WwStatus = 7;
/// The array is too short. `*out_count` says how many records there are.
pub const WW_BUFFER_TOO_SMALL: WwStatus = 8;
/// There is nothing to read or advance yet.
pub const WW_NOT_READY: WwStatus = 9;
/// The system refused an allocation.
pub const WW_OUT_OF_MEMORY: WwStatus = 10;
/// The grid or graph that the object works on has been destroyed.
pub const WW_OWNER_DESTROYED: WwStatus = 11;
/// A bug in the library. The objects of that call can only be destroyed; all others are unharmed.
pub const WW_INTERNAL_ERROR: WwStatus = 12;

/// The bytes are cut short, damaged, of another kind or from a newer library, or do not go with the grid or graph.
pub const WW_BAD_SAVE: WwStatus = 13;

/// The version of this header: major × 10,000 + minor × 100 + patch.
pub const WW_VERSION: u32 = 200;

/// The library's version, in the form of `WW_VERSION`. It must be at least the header's.
#[unsafe(no_mangle)]
pub extern "C" fn ww_version() -> u32 {
    WW_VERSION
}

/// Libraries with the same number give the same bits from the same calls. Keep it with a replay.
#[unsafe(no_mangle)]
pub extern "C" fn ww_simulation_version() -> u32 {
    crate::SIMULATION_VERSION
}

/// Why this thread's last failed call failed, in UTF-8. Never null; good until its next failed call.
#[unsafe(no_mangle)]
pub extern "C" fn ww_last_message() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast())
}

thread_local! {
    // Neither has a destructor, which would keep the library from being unloaded.
    static MESSAGE: RefCell<[u8; 1024]> = const { RefCell::new([0; 1024]) };
    static IS_IN_CALL: Cell<bool> = const { Cell::new(false) };
}

/// A failure whose message has been left for `ww_last_message`.
pub(super) struct Failure(WwStatus);

pub(super) type Outcome<T = ()> = Result<T, Failure>;

pub(super) fn fail(status: WwStatus, message: impl Display) -> Failure {
    MESSAGE.with_borrow_mut(|buffer| {
        let room = buffer.len() - 1;
        let mut rest = &mut buffer[..room];
        // A message that does not fit is cut, at a whole character.
        let _ = write!(rest, "{message}");
        let written = room - rest.len();
        buffer[buffer[..written].utf8_chunks().next().map_or(0, |chunk| chunk.valid().len())] = 0;
    });
    Failure(status)
}

pub(super) fn invalid(message: impl Display) -> Failure {
    fail(WW_INVALID_ARGUMENT, message)
}

impl Failure {
    /// Says which item of a list the failure is about.
    pub(super) fn at(self, list: &str, index: usize) -> Self {
        let cause = MESSAGE.with_borrow(|buffer| *buffer);
        let cause = std::ffi::CStr::from_bytes_until_nul(&cause).unwrap_or_default().to_string_lossy();
        fail(self.0, format_args!("{list}[{index}]: {cause}"))
    }
}

impl From<Error> for Failure {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        let status = match error.cause() {
            Error::NoRoute(_) => WW_NO_ROUTE,
            Error::OffGrid(_) => WW_OFF_GRID,
            Error::Invalid(_) | Error::InList { .. } => WW_INVALID_ARGUMENT,
            Error::Limit(_) => WW_LIMIT_EXCEEDED,
            Error::UnknownId { .. } => WW_UNKNOWN_ID,
            Error::BadText { .. } => WW_BAD_TEXT,
            Error::BadSave(_) => WW_BAD_SAVE,
            Error::NotReady(_) => WW_NOT_READY,
            Error::OwnerDestroyed => WW_OWNER_DESTROYED,
            Error::Poisoned => WW_INTERNAL_ERROR,
            Error::OutOfMemory(_) | Error::InBake { .. } => WW_OUT_OF_MEMORY,
        };
        fail(status, error)
    }
}

/// Rust prints a panic unless told otherwise. Those outside our calls belong to a Rust host, and stay its affair.
fn silence_panics() {
    type Hook = Box<dyn Fn(&panic::PanicHookInfo) + Send + Sync>;
    static HOSTS_HOOK: OnceLock<Hook> = OnceLock::new();
    HOSTS_HOOK.get_or_init(|| {
        let hosts = panic::take_hook();
        panic::set_hook(Box::new(|info| match HOSTS_HOOK.get() {
            Some(hook) if !IS_IN_CALL.get() => hook(info),
            _ => drop(fail(WW_INTERNAL_ERROR, format_args!("internal error, please report it: {info}"))),
        }));
        hosts
    });
}

/// Every export has a copy of this, so its two ends are kept out of line.
pub(super) fn guard(call: impl FnOnce() -> Outcome) -> WwStatus {
    enter();
    leave(panic::catch_unwind(AssertUnwindSafe(call)))
}

#[inline(never)]
fn enter() {
    silence_panics();
    IS_IN_CALL.set(true);
}

#[inline(never)]
fn leave(outcome: std::thread::Result<Outcome>) -> WwStatus {
    IS_IN_CALL.set(false);
    outcome.map_or(WW_INTERNAL_ERROR, |outcome| outcome.map_or_else(|failure| failure.0, |()| WW_OK))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message() -> String {
        unsafe { std::ffi::CStr::from_ptr(ww_last_message()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("the roof fell in")), WW_INTERNAL_ERROR);
        assert!(message().contains("the roof fell in"));
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        assert_eq!(guard(|| Err(invalid("é".repeat(600)))), WW_INVALID_ARGUMENT);
        assert_eq!(message(), "é".repeat(511));
    }

    #[test]
    fn the_version_is_the_crates() {
        let number =
            env!("CARGO_PKG_VERSION").split('.').fold(0, |number, part| number * 100 + part.parse::<u32>().unwrap());
        assert_eq!(ww_version(), number);
    }
}
