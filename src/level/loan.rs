//! A level that its links can read by themselves, so that they can be worked out in the midst of a query.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::RwLock;

use super::Level;

/// It is [lent](Self::lend) before a query, and whatever changes it ends the loan.
pub(crate) struct OwnedLevel {
    level: Arc<Level>,
    loan: Loan,
    is_lent: AtomicBool,
}

#[derive(Clone, Default)]
pub(crate) struct Loan(Arc<RwLock<Option<Arc<Level>>>>);

impl OwnedLevel {
    pub fn new(level: Level) -> Self {
        Self { level: Arc::new(level), loan: Loan::default(), is_lent: AtomicBool::new(false) }
    }

    /// Every loan of it holds from now until it is next changed.
    #[inline]
    pub fn lend(&self) -> &Loan {
        if !self.is_lent.load(Ordering::Acquire) {
            *self.loan.0.write() = Some(self.level.clone());
            self.is_lent.store(true, Ordering::Release);
        }
        &self.loan
    }
}

impl Deref for OwnedLevel {
    type Target = Level;

    #[inline(always)]
    fn deref(&self) -> &Level {
        &self.level
    }
}

impl DerefMut for OwnedLevel {
    fn deref_mut(&mut self) -> &mut Level {
        if std::mem::take(self.is_lent.get_mut()) {
            self.loan.0.write().take();
        }
        Arc::get_mut(&mut self.level).expect("a level is borrowed only during a query")
    }
}

impl Loan {
    pub fn level(&self) -> Arc<Level> {
        self.0.read().clone().expect("a level is lent before its links are read")
    }
}
