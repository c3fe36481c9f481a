//! Threads.

use super::handles::Handle;
use super::pointers;
use super::status::{WwStatus, guard};
use crate::Workers;

/// Threads that any number of swarms can step on, and bakes run on. The library starts no others.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwWorkers {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwWorkers {
    type Object = Workers;
    const NAME: &'static str = "workers";

    fn id(self) -> u64 {
        self.id
    }
}

/// Starts from 1 to 256 threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_workers_create(thread_count: u32, out_workers: *mut WwWorkers) -> WwStatus {
    guard(|| {
        let out_workers = unsafe { pointers::out(out_workers, "out_workers") }?;
        out_workers.write(WwWorkers { id: WwWorkers::register(Workers::new(thread_count)?)? });
        Ok(())
    })
}

/// Ends the threads and waits for them. Do this before the library is unloaded.
#[unsafe(no_mangle)]
pub extern "C" fn ww_workers_destroy(workers: WwWorkers) -> WwStatus {
    guard(|| workers.destroy())
}
