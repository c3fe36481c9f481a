//! When a grid bakes, and on which thread.

use wendway::{BakeJob, BakeRequest, Budget, Grid, Progress, Result};

use super::grid_storing::Reading;
use super::*;
use crate::revisions::is_unchanged;
use crate::sources;
use crate::task::Task;

/// The work between two looks at whether a bake is still wanted.
const SLICE: u64 = 20_000;

/// What a bake depends on, beside the level.
#[derive(PartialEq)]
struct Settings {
    bodies: Vec<ww::Body>,
    side_view: bool,
    body_cell_size: f32,
    rules: Result<ww::GridOptions>,
    bounds: Region,
    sources: u32,
    of_the_source: SourceSettings,
}

/// A level, with the settings that it is baked by and the place of its grid.
struct Recipe {
    reading: Reading,
    settings: Settings,
    transform: ww::Transform,
}

impl Recipe {
    /// A bake in another place or for other bodies is no start for the next.
    fn is_a_start_for(&self, next: &Self) -> bool {
        self.settings == next.settings && self.transform == next.transform && self.reading.scenery.collider_count() > 0
    }
}

struct Running {
    task: Task<BakeJob>,
    recipe: Recipe,
    /// The grid that it is for, if that has other cells than the one in use.
    successor: Option<Grid>,
}

#[derive(Default)]
pub struct Baking {
    pub has_begun: bool,
    /// Why the last bake failed, or found no floors.
    pub problem: Option<String>,
    /// Whether it is yet to be seen if code has filled a level that came out empty.
    may_stay_empty: bool,
    /// Of the level and the settings when a bake last began.
    fingerprint: Option<(u32, Settings)>,
    /// What the grid was last baked from, if that is known.
    recipe: Option<Recipe>,
    running: Option<Running>,
    /// How many planes the last bake cut down to the ground around the rest of the level.
    pub trimmed: usize,
    /// Whether the grid is empty, or out of date from the start, and its first bake is running.
    is_first: bool,
}

impl Baking {
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|running| running.task.progress())
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.recipe.as_ref().map(|recipe| &recipe.reading)
    }

    pub fn trimming(&self) -> Option<String> {
        let notice =
            "a plane that is vast or has no end is baked only around the rest of the level. Set bounds to say how far";
        (self.trimmed > 0).then(|| notice.into())
    }
}

impl GridClass {
    pub(super) fn begin(&mut self) {
        if self.start_from_the_stored_bake() {
            return;
        }
        if is_editor() || self.is_watching() {
            self.bake_behind();
            self.baking.is_first = true;
        } else {
            self.bake_now(true);
        }
    }

    pub(super) fn is_watching(&self) -> bool {
        self.auto_bake >= if is_editor() { 1 } else { 2 }
    }

    fn settings(&self) -> Settings {
        Settings {
            bodies: self.all_bodies(),
            side_view: self.side_view,
            body_cell_size: self.body_cell_size,
            rules: self.rules(),
            bounds: self.bounds,
            sources: self.sources,
            of_the_source: self.source_settings(),
        }
    }

    fn has_changed_since_the_bake(&self) -> bool {
        let Some((level, settings)) = &self.baking.fingerprint else { return true };
        *level != self.fingerprint() || !is_unchanged(settings, &self.settings())
    }

    pub(super) fn note_fingerprint(&mut self) {
        self.baking.has_begun = true;
        if self.is_watching() {
            self.baking.fingerprint = Some((self.fingerprint(), self.settings()));
        }
    }

    pub fn request(&self, grid: &Grid) -> BakeRequest<'static> {
        let has_bodies = grid.bodies().len() > 0;
        BakeRequest {
            trims_vast_colliders: has_bodies,
            keeps_the_rest: false,
            bounds: (self.bounds.size != Point::ZERO).then(|| corners_of(self.bounds, grid)),
            max_slope: self.steepest_slope().filter(|_| !has_bodies),
            ..BakeRequest::default()
        }
    }

    /// For a part of the level, which leaves the rest as it is.
    pub fn request_within(&self, grid: &Grid, region: [Vec3; 2]) -> BakeRequest<'static> {
        BakeRequest { bounds: Some(region), keeps_the_rest: true, ..self.request(grid) }
    }

    /// A grid with what needs no bake, and all that the bake is made from.
    pub(super) fn read(&mut self) -> Result<(Grid, Reading)> {
        let (mut blank, scenery) = self.read_level()?;
        let request = self.request(&blank);
        Reading::new(&mut blank, scenery, &request).map(|reading| (blank, reading))
    }

    fn recipe(&self, grid: &Grid, reading: Reading) -> Recipe {
        Recipe { reading, settings: self.settings(), transform: grid.transform() }
    }

    pub(super) fn note_baked(&mut self, grid: &Grid, reading: Reading) {
        self.baking.recipe = Some(self.recipe(grid, reading));
    }

    pub(super) fn take_up(&mut self, grid: Grid) -> Result<()> {
        let (host, lost) = match &self.host {
            Some(old) => old.replace(grid)?,
            None => (Host::new(grid), Vec::new()),
        };
        if !lost.is_empty() {
            let ids: Vec<u64> = lost.iter().map(|id| id.0).collect();
            godot_warn!("{}: its new cells have no floor for the features {ids:?}", self.base().get_name());
        }
        self.settle_on(host);
        Ok(())
    }

    fn settle_on(&mut self, host: Rc<Host>) {
        self.host = Some(host);
        self.given_costs = None;
        self.baking.recipe = None;
        self.follow_tag_costs();
    }

    pub(super) fn bake_now(&mut self, keeps_features: bool) -> bool {
        if !self.base().is_inside_tree() {
            return self.or_report(mistake::<()>("it can bake only inside the tree")).is_some();
        }
        self.baking.running = None;
        self.survey = Default::default();
        self.note_fingerprint();
        let baked = self.read().and_then(|(mut grid, reading)| {
            let mut trimmed = 0;
            if reading.scenery.collider_count() > 0 {
                let mut job = BakeJob::new(&grid, &reading.scenery, &self.request(&grid))?;
                job.finish(&mut grid)?;
                trimmed = job.trimmed();
            }
            let recipe = self.recipe(&grid, reading);
            match self.host.clone().filter(|_| !keeps_features) {
                Some(old) => self.settle_on(old.start_afresh(grid)?),
                None => self.take_up(grid)?,
            }
            self.note_result(recipe, trimmed);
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
        let (blank, reading) = self.read()?;
        let request = self.request(&blank);
        let recipe = self.recipe(&blank, reading);
        if recipe.reading.scenery.collider_count() == 0 {
            return self.take_up(blank).map(|()| self.note_result(recipe, 0));
        }
        let successor = match self.host.clone() {
            Some(host) => Some(blank).filter(|blank| !has_the_layout_of(&host, blank)),
            None => self.take_up(blank).map(|()| None)?,
        };
        let job = match &successor {
            Some(blank) => job_for(blank, None, &recipe, &request)?,
            None => self.shared()?.read(|grid| job_for(grid, self.baking.recipe.as_ref(), &recipe, &request))?,
        };
        let mut job = Some(job);
        let task = Task::start_in_slices(move |line| match job.as_mut()?.advance(Budget::new(SLICE)) {
            Ok(Progress::Done) => job.take().map(Ok),
            Ok(Progress::Working) => line.report(job.as_ref()?.progress()).err().map(Err),
            Err(error) => Some(Err(error)),
        })?;
        self.baking.running = Some(Running { task, recipe, successor });
        Ok(())
    }

    fn finish_job(&mut self) {
        let (Some(running), Some(host)) = (self.baking.running.take(), self.host.clone()) else { return };
        let Running { task, recipe, successor } = running;
        let finished = task.wait().and_then(|mut job| {
            match successor {
                Some(mut grid) => job.finish(&mut grid).and_then(|()| self.take_up(grid))?,
                None => host.grid.write(|grid| job.finish(grid)).map(|()| host.place_again())?,
            }
            self.note_result(recipe, job.trimmed());
            Ok(())
        });
        self.announce(finished);
    }

    fn note_result(&mut self, recipe: Recipe, trimmed: usize) {
        let was_trimmed = self.baking.trimmed > 0;
        self.baking.recipe = Some(recipe);
        self.baking.trimmed = trimmed + self.survey.endless_grounds;
        if let Some(notice) = self.baking.trimming().filter(|_| !was_trimmed && !is_editor()) {
            godot_warn!("{}: {notice}", self.base().get_name());
        }
    }

    /// An edit of cells that are about to be replaced would be lost.
    pub(super) fn wait_for_new_cells(&mut self) {
        if self.baking.running.as_ref().is_some_and(|running| running.successor.is_some()) {
            self.finish_job();
        }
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
        self.baking.may_stay_empty = emptiness.is_some();
        self.baking.is_first = false;
        self.storing.is_due = outcome.is_ok();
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
            || self.storing.running.as_ref().is_some_and(|(task, _)| task.is_starting())
    }

    pub(super) fn keep_baked(&mut self, is_due: bool) {
        if self.is_being_copied() {
            return;
        }
        if let Some(running) = &mut self.baking.running {
            running.task.do_a_slice();
        }
        if self.baking.running.as_ref().is_some_and(|running| running.task.is_done()) {
            return self.finish_job();
        }
        if self.baking.problem.is_some() && self.baking.may_stay_empty {
            self.judge_emptiness();
        }
        if is_due && self.baking.running.is_none() {
            if self.is_watching() && self.has_changed_since_the_bake() {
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
}

fn has_the_layout_of(host: &Host, blank: &Grid) -> bool {
    let layout =
        |grid: &Grid| (*grid.options(), grid.bodies().collect::<Vec<_>>(), grid.is_side_view(), grid.transform());
    host.grid.read(|grid| Result::<_>::Ok(layout(grid) == layout(blank))) == Ok(true)
}

fn job_for(grid: &Grid, earlier: Option<&Recipe>, recipe: &Recipe, request: &BakeRequest) -> Result<BakeJob> {
    match earlier.filter(|earlier| earlier.is_a_start_for(recipe)) {
        Some(earlier) => BakeJob::update(grid, &earlier.reading.scenery, &recipe.reading.scenery, request),
        None => BakeJob::new(grid, &recipe.reading.scenery, request),
    }
}
