//! A grid's picture and findings, kept up to date without holding up the editor.

use super::*;
use crate::inspection::{Inspection, Places, audit, inspect};
use crate::task::Task;

/// A level with more floors than this is inspected on another thread.
const SMALL: usize = 10_000;

#[derive(Default)]
pub struct Inspecting {
    /// The grid's identity and revision, with the mover and the places, when it was last begun.
    seen: Option<(*const Shared<ww::Grid>, u64, ww::Transform, ww::Mover, Places)>,
    pub task: Option<Task<Inspection>>,
    overlay: Overlay,
}

impl GridClass {
    fn named_places(&self) -> Places {
        let nodes = self.places.iter_shared().filter_map(|path| at_path::<Spatial>(&self.base(), &path));
        nodes.map(|node| (node.get_name().to_string(), position_of(&node))).collect()
    }

    pub(super) fn audit_now(&mut self) -> ww::Result<Vec<ww::Finding>> {
        self.shared()?.read(|grid| audit(grid, &mover_on(grid, &self.mover)?, &self.named_places()))
    }

    pub(super) fn keep_inspected(&mut self, is_due: bool) {
        if let Some(task) = self.inspecting.task.take_if(|task| task.is_done()) {
            self.show(task.wait().unwrap_or_default());
        }
        if self.inspecting.task.is_some() {
            return;
        }
        if !is_editor() && !self.debug_draw {
            self.inspecting.seen.take().into_iter().for_each(|_| self.show(Inspection::default()));
        } else if is_due && self.baking.progress().is_none() {
            // What is wrong with the grid or its mover is told elsewhere.
            drop(self.inspect_if_changed());
        }
    }

    fn inspect_if_changed(&mut self) -> ww::Result<()> {
        let (shared, places) = (self.shared()?, self.named_places());
        let (mover, state, floors) = shared.read(|grid| {
            mover_on(grid, &self.mover).map(|mover| {
                (
                    mover,
                    Some((Arc::as_ptr(&shared), grid.revision(), grid.transform(), mover, places.clone())),
                    grid.stats().floors,
                )
            })
        })?;
        if std::mem::replace(&mut self.inspecting.seen, state) == self.inspecting.seen {
            return Ok(());
        }
        if floors <= SMALL {
            return shared.read(|grid| inspect(grid, &mover, &places)).map(|inspection| self.show(inspection));
        }
        // It works on a copy, so that the grid can be edited meanwhile.
        self.inspecting.task = Some(Task::start(move |line| {
            let save = shared.read(ww::Grid::save)?;
            line.report(1.0)?;
            inspect(&ww::Grid::load(&save)?, &mover, &places)
        })?);
        Ok(())
    }

    fn show(&mut self, Inspection { picture, findings }: Inspection) {
        let node = self.to_gd().upcast();
        draw(&mut self.inspecting.overlay, node, picture);
        self.findings = findings;
        self.base_mut().update_configuration_warnings();
        self.base_mut().emit_signal("inspected", &[]);
    }
}

pub fn record_of(finding: &ww::Finding) -> VarDictionary {
    let mut entry = record([
        ("message", worded(&finding.message).to_variant()),
        ("position", outward(finding.position).to_variant()),
    ]);
    if let Some(edge) = finding.proposal {
        entry.set("from", &outward(edge.from).to_variant());
        entry.set("to", &outward(edge.to).to_variant());
        entry.set("two_way", &edge.two_way.to_variant());
    }
    entry
}
