//! A grid's snapshots. Taking one costs nothing: later edits keep what undoes them, for as long as it lasts.

use std::sync::Arc;

use super::Grid;
use super::recycling::Lease;
use crate::error::ensure;
use crate::level::{Change, ChangeLog, Touched};
use crate::memory::{TryGrow, try_collect};
use crate::snapshot::{Stamp, Version};
use crate::space::Frame;
use crate::{Result, Snapshot, TagCost};

const NAME: &str = "a grid";

struct Moment {
    version: Arc<Version<ChangeLog>>,
    stamp: Stamp,
    frame: Frame,
    tag_costs: Vec<TagCost>,
    body_count: usize,
    least_factor: f32,
    _lease: Lease,
}

impl Grid {
    /// Notes how it is now. Until the snapshot is dropped or taken again, every edit keeps what it replaces.
    pub fn take_snapshot(&self, snapshot: &mut Snapshot) -> Result<()> {
        let moment = Moment {
            tag_costs: try_collect(self.level.tag_costs.iter().copied())?,
            version: self.lineage.present(),
            stamp: self.stamp,
            frame: self.level.frame,
            body_count: self.level.bodies.len(),
            least_factor: self.least_factor(),
            _lease: self.lease_all_ground(),
        };
        snapshot.put(NAME, Box::new(moment));
        Ok(())
    }

    /// Puts it back as it was in one of its own snapshots, at the cost of the edits between then and now. Every other
    /// snapshot stays good, the later ones too.
    pub fn roll_back(&mut self, snapshot: &Snapshot) -> Result<()> {
        let moment: &Moment = snapshot.get(NAME)?;
        let path = self.lineage.path_from("grid", &moment.version)?;
        ensure!(moment.body_count == self.level.bodies.len(), "a body has been added since the snapshot was taken");
        let (mut redos, mut touched) = (Vec::<ChangeLog>::new(), Vec::new());
        redos.make_room(path.hop_count())?;
        let undone = path.each_undo(|undo| {
            redos.push(ChangeLog::default());
            let redo = redos.last_mut().expect("it was just added");
            Change::begin(&mut self.level, redo).revert(undo)?;
            touched.try_extend(redo.touched.iter().copied())
        });
        let tag_costs = undone
            .and_then(|()| self.nav_graphs.reserve(&self.level, &touched))
            .and_then(|()| try_collect(moment.tag_costs.iter().copied()))
            .inspect_err(|_| redos.iter_mut().rev().for_each(|redo| redo.abandon(&mut self.level)))?;
        if !redos.is_empty() {
            let whole = redos.iter().map(ChangeLog::as_touched).fold(Touched::costs(&touched), Touched::as_deep_as);
            self.nav_graphs.follow(&self.level, whole);
            self.revise(&touched, true);
            self.note_bare_tiles(redos.iter().flat_map(ChangeLog::thinned_sheets));
            self.lineage.turn_round(path, redos);
        }
        self.nav_graphs.set_least_factor(moment.least_factor);
        self.level.frame = moment.frame;
        self.swap_tag_costs(tag_costs);
        self.stamp = moment.stamp;
        Ok(())
    }

    /// Names the state that it is in. Rolling back brings an earlier one back.
    pub(crate) fn stamp(&self) -> Stamp {
        self.stamp
    }
}
