//! What is known about one field besides its entries: who waits for the next, and how far that has come.

use super::build::{Build, Stage};
use super::demand::Demand;
use crate::Result;
use crate::snapshot::Replica;

/// Why a field is wanted at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Eq, Ord)]
pub(crate) enum Request {
    #[default]
    None,
    /// An agent has no way. A build that is under way may well bring one.
    Stray,
    /// An edit has touched a field that is small enough to build again at once.
    Edited,
    /// The targets are others now.
    NewTargets,
}

/// How one field is kept up.
#[derive(Default)]
pub(crate) struct Upkeep {
    pub build: Build,
    pub request: Request,
    /// The request that the build answers. With none, it is routine.
    pub answers: Request,
    /// Whether the grid or the targets have changed since a way was last searched for.
    pub is_doubtful: bool,
    pub builds_trusted: u8,
    pub last_work: u64,
    /// What it has earned toward the next build.
    pub credit: u64,
    /// The request that the field in use answers, in the step in which it has come.
    pub(super) answered: Request,
    /// How many of its agents have been woken in this step.
    pub(super) woken: u32,
    /// While its agents are counted.
    pub(super) demand: Option<Demand>,
}

impl Upkeep {
    pub(super) fn is_urgent(&self) -> bool {
        self.answers != Request::None
    }

    /// What the build under way has been charged.
    pub(super) fn work_so_far(&self) -> u64 {
        if self.build.stage == Stage::Idle { 0 } else { self.build.work }
    }

    /// Drops the build, and asks for another.
    pub(super) fn abandon(&mut self) {
        self.build.stage = Stage::Idle;
        self.demand = None;
        self.request = self.request.max(std::mem::take(&mut self.answers)).max(Request::Stray);
    }
}

impl Replica for Upkeep {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        *self = Self { build: std::mem::take(&mut self.build), ..*source };
        self.build.copy_from(&source.build)
    }
}
