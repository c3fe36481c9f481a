//! When a grid bakes, and on which thread.

use wendway::{BakeJob, BakeRequest, Budget, Grid, Progress, Result, Scenery};

use super::*;
use crate::task::Task;
use crate::{sources, stored};

/// The work between two looks at whether a bake is still wanted.
const SLICE: u64 = 50_000;

/// Some scenery, with the settings that it is baked by.
type Recipe = (Scenery, String);

#[derive(Default)]
pub struct Baking {
    pub has_begun: bool,
    /// Why the last bake failed, or found no floors.
    pub problem: Option<String>,
    /// Whether it is yet to be seen if code has filled a level that came out empty.
    may_stay_empty: bool,
    /// Of the level and the settings when a bake last began.
    fingerprint: (u32, String),
    /// What the grid was last baked from, if that is known.
    recipe: Option<Recipe>,
    running: Option<(Task<BakeJob>, Recipe)>,
    /// Whether the grid is empty only because its first bake is running.
    is_first: bool,
    is_store_due: bool,
    storing: Option<Task<Vec<u8>>>,
}

impl Baking {
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|(task, _)| task.progress())
    }
}

impl GridClass {
    pub(super) fn begin(&mut self) {
        let stored = self.stored_bake.as_ref().map(|stored| stored.bind().data.clone()).filter(|data| !data.is_empty());
        let loaded = stored.map(|data| self.read_lattice().and_then(|()| stored::unpack(&data)));
        if let Some(grid) = loaded.and_then(|loaded| self.or_report(loaded)) {
            self.note_fingerprint();
            self.take_up(grid);
        } else if is_editor() || self.is_watching() {
            self.bake_behind();
            self.baking.is_first = true;
        } else {
            self.bake_now();
        }
    }

    fn is_watching(&self) -> bool {
        self.auto_bake >= if is_editor() { 1 } else { 2 }
    }

    fn settings(&self) -> String {
        let layout = (self.all_bodies(), self.side_view, self.body_cell_size, self.rules());
        format!("{layout:?} {:?} {} {}", self.bounds, self.sources, self.own_settings())
    }

    fn note_fingerprint(&mut self) {
        self.baking.has_begun = true;
        if self.is_watching() {
            self.baking.fingerprint = (self.fingerprint(), self.settings());
        }
    }

    pub fn request(&self, grid: &Grid) -> BakeRequest<'static> {
        let mut request = BakeRequest::default().with_trims_vast_colliders(grid.bodies().len() > 0);
        request.bounds = (self.bounds.size != Point::ZERO).then(|| corners_of(self.bounds, grid));
        request.max_slope = self.steepest_slope().filter(|_| grid.bodies().len() == 0);
        request
    }

    /// A bake in another place or for other bodies is no start for the next.
    fn recipe(&self, grid: &Grid, scenery: Scenery) -> Recipe {
        (scenery, format!("{} {:?}", self.settings(), grid.transform()))
    }

    fn take_up(&mut self, grid: Grid) {
        self.host = Some(Host::after(self.host.take(), grid));
        (self.given_costs, self.baking.recipe) = (None, None);
        self.follow_tag_costs();
    }

    pub(super) fn bake_now(&mut self) -> bool {
        if !self.base().is_inside_tree() {
            return self.or_report(mistake::<()>("it can bake only inside the tree")).is_some();
        }
        (self.baking.running, self.survey) = (None, Default::default());
        self.note_fingerprint();
        let baked = self.read_level().and_then(|(mut grid, scenery)| {
            if scenery.collider_count() > 0 {
                grid.bake_scenery(&scenery, &self.request(&grid))?;
            }
            let recipe = self.recipe(&grid, scenery);
            self.take_up(grid);
            self.baking.recipe = Some(recipe).filter(|(scenery, _)| scenery.collider_count() > 0);
            Ok(())
        });
        self.conclude(baked)
    }

    pub(super) fn bake_behind(&mut self) -> bool {
        if !self.base().is_inside_tree() {
            return self.or_report(mistake::<()>("it can bake only inside the tree")).is_some();
        }
        self.baking.running = None;
        self.note_fingerprint();
        match self.start_job() {
            Ok(()) if self.baking.running.is_some() => true,
            outcome => self.announce(outcome),
        }
    }

    /// A level that needs no scenery is taken up at once.
    fn start_job(&mut self) -> Result<()> {
        let (blank, scenery) = self.read_level()?;
        let layout =
            |grid: &Grid| (*grid.options(), grid.bodies().collect::<Vec<_>>(), grid.is_side_view(), grid.transform());
        let fits = |host: &Rc<Host>| host.grid.read(|grid| Result::<_>::Ok(layout(grid) == layout(&blank))) == Ok(true);
        let (is_laid, request) = (scenery.collider_count() == 0, self.request(&blank));
        let recipe = self.recipe(&blank, scenery);
        if is_laid || !self.host.as_ref().is_some_and(fits) {
            self.take_up(blank);
        }
        if is_laid {
            return Ok(());
        }
        let shared = self.shared()?;
        if !is_editor() && self.baking.recipe.is_none() {
            // The job links the classes that the grid has, so that the first route afterward need not.
            shared.write(|grid| grid.prepare_any_angle(&mover_on(grid, &self.mover)?, Budget::new(SLICE)))?;
        }
        let job = shared.read(|grid| match self.baking.recipe.as_ref().filter(|earlier| earlier.1 == recipe.1) {
            Some((earlier, _)) => BakeJob::update(grid, earlier, &recipe.0, &request),
            None => BakeJob::new(grid, &recipe.0, &request),
        })?;
        let mut job = Some(job);
        let task = Task::start_in_slices(move |line| match job.as_mut()?.advance(Budget::new(SLICE)) {
            Ok(Progress::Done) => job.take().map(Ok),
            Ok(Progress::Working) => line.report(job.as_ref()?.progress()).err().map(Err),
            Err(error) => Some(Err(error)),
        })?;
        self.baking.running = Some((task, recipe));
        Ok(())
    }

    fn finish_job(&mut self) {
        let (Some((task, recipe)), Some(host)) = (self.baking.running.take(), self.host.clone()) else { return };
        let finished = task.wait().and_then(|mut job| host.grid.write(|grid| job.finish(grid)));
        if finished.is_ok() {
            self.baking.recipe = Some(recipe);
            host.place_again();
        }
        self.announce(finished);
    }

    pub(super) fn wait_for_the_first_bake(&mut self) {
        if self.baking.is_first {
            self.finish_job();
        }
    }

    fn has_floors(&self) -> bool {
        self.host
            .as_ref()
            .is_some_and(|host| host.grid.read(|grid| Result::<_>::Ok(grid.stats().floors > 0)) == Ok(true))
    }

    fn announce(&mut self, outcome: Result<()>) -> bool {
        // The script that began the bake has yet to await it.
        self.base_mut().call_deferred("emit_signal", &["baked".to_variant()]);
        self.conclude(outcome)
    }

    fn conclude(&mut self, outcome: Result<()>) -> bool {
        let emptiness = (outcome.is_ok() && !self.has_floors()).then(|| self.emptiness()).flatten();
        (self.baking.may_stay_empty, self.baking.is_first, self.baking.is_store_due) =
            (emptiness.is_some(), false, outcome.is_ok());
        self.baking.problem = outcome.as_ref().err().map(ToString::to_string).or(emptiness);
        self.base_mut().update_configuration_warnings();
        self.or_report(outcome.clone().or_else(|error| if is_editor() { Ok(()) } else { Err(error) }));
        outcome.is_ok()
    }

    /// Nothing is amiss with a grid that has no level about it, as code will lay one.
    fn emptiness(&self) -> Option<String> {
        if let Some(source) = at_path::<Node>(&self.base(), &self.source_path) {
            let place = format!("at and below {}", source.get_name());
            return Some(sources::emptiness(self.sources, &place, &sources::find(&source, kind_of_source)));
        }
        let seen = sources::find(&self.base().get_owner().or_else(|| self.base().get_parent())?, kind_of_source);
        (!seen.is_empty()).then(|| sources::emptiness(sources::MAPS, "at its parent and children", &seen))
    }

    /// Whether another thread has it locked, so that an edit would have to wait.
    pub(super) fn is_being_copied(&self) -> bool {
        self.inspecting.task.as_ref().is_some_and(Task::is_starting)
            || self.baking.storing.as_ref().is_some_and(Task::is_starting)
    }

    pub(super) fn keep_baked(&mut self, is_due: bool) {
        if self.is_being_copied() {
            return;
        }
        self.baking.running.iter_mut().for_each(|(task, _)| task.do_a_slice());
        if self.baking.running.as_ref().is_some_and(|(task, _)| task.is_done()) {
            return self.finish_job();
        }
        if self.baking.problem.is_some() && self.baking.may_stay_empty {
            self.judge_emptiness();
        }
        if is_due && self.baking.running.is_none() {
            if self.is_watching() && (self.fingerprint(), self.settings()) != self.baking.fingerprint {
                self.bake_behind();
            } else if is_editor() {
                self.keep_stored();
            }
        }
    }

    fn judge_emptiness(&mut self) {
        self.baking.may_stay_empty = false;
        let has_floors = self.has_floors();
        self.baking.problem.take_if(|_| has_floors);
        self.base_mut().update_configuration_warnings();
        if let Some(problem) = self.baking.problem.as_ref().filter(|_| !is_editor()) {
            godot_warn!("{}: {problem}", self.base().get_name());
        }
    }

    fn keep_stored(&mut self) {
        let (Some(mut stored), Some(host)) = (self.stored_bake.clone(), self.host.clone()) else { return };
        if let Some(task) = self.baking.storing.take_if(|task| task.is_done()) {
            // Only `set` tells the editor that the resource wants saving.
            self.or_report(task.wait())
                .into_iter()
                .for_each(|data| stored.set("data", &PackedByteArray::from(data).to_variant()));
            stored.emit_changed();
        } else if self.baking.storing.is_none()
            && (std::mem::take(&mut self.baking.is_store_due) || stored.bind().data.is_empty())
        {
            let (shared, features) = (host.grid.clone(), host.feature_ids());
            self.baking.storing = self.or_report(Task::start(move |line| {
                let save = shared.read(Grid::save)?;
                line.report(1.0).and_then(|()| stored::pack(&save, &features))
            }));
        }
    }
}
