//! Each destination that a character is given ends in one event.

use super::{FollowerEvents, Motor};

/// What the game has yet to hear of a destination.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Errand {
    #[default]
    Over,
    Open,
    /// It has been told that there is no route. One may yet open.
    Refused,
    /// It has been sent there again since, and says so when it has got as near as it can.
    Repeated,
}

impl Motor {
    /// One that is still on its way to the nearest place keeps its answer until it is there, as it may be sent in every frame.
    pub fn send(&mut self, is_at_rest: bool) {
        let has_been_told = matches!(self.errand, Errand::Refused | Errand::Repeated);
        self.errand = if has_been_told && !is_at_rest { Errand::Repeated } else { Errand::Open };
    }

    /// Says whether that is news.
    pub fn arrive(&mut self) -> bool {
        let is_news = std::mem::take(&mut self.errand) != Errand::Over;
        if is_news {
            self.events |= FollowerEvents::ARRIVED;
        }
        is_news
    }

    /// Says whether that is news.
    pub fn refuse(&mut self, is_at_rest: bool) -> bool {
        let is_news = self.errand == Errand::Open || self.errand == Errand::Repeated && is_at_rest;
        if is_news {
            self.errand = Errand::Refused;
            self.events |= FollowerEvents::UNREACHABLE;
        }
        is_news
    }
}
