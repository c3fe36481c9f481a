//! Running out of memory in a call that has already changed something.
//!
//! Such a call succeeds, and the work that found no room is put off. The next step is refused if memory is still short.

use crate::memory::probe;
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Setbacks {
    pub count: u64,
    /// The most bytes that have been refused since the last step began.
    wanted: usize,
}

impl Setbacks {
    /// Notes a refusal, and passes on any other error.
    pub fn absorb(&mut self, outcome: Result<()>) -> Result<()> {
        let Err(Error::OutOfMemory(bytes)) = outcome else { return outcome };
        self.count += 1;
        self.wanted = self.wanted.max(bytes);
        Ok(())
    }

    /// Says whether there was room.
    pub fn allows(&mut self, room: Result<()>) -> bool {
        let has_room = room.is_ok();
        self.absorb(room).is_ok() && has_room
    }

    pub fn check_for_room(&mut self) -> Result<()> {
        probe(self.wanted).map(|()| self.wanted = 0)
    }
}
