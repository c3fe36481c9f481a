//! When a grid bakes, and on which thread.

use wendway::{BakeJob, BakeRequest, Budget, Grid, Progress, Result};

use super::grid_storing::Reading;
use super::*;
use crate::fit::{Fit, Mode};
use crate::sources;
use crate::task::Task;

/// The work between two looks at whether a bake is still wanted.
const SLICE: u64 = 20_000;

/// What a bake depends on, beside the level.
#[derive(PartialEq)]
struct Settings {
    mode: i32,
    fit: Fit,
    bodies: Vec<ww::Body>,
    side_view: bool,
    source_path: NodePath,
    ignored_paths: Vec<NodePath>,
    ladder_group: StringName,
    collision_mask: u32,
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
    /// Those with which a bake last began.
    settings: Option<Settings>,
    /// What the grid was last baked from, if that is known.
    recipe: Option<Recipe>,
    running: Option<Running>,
    /// How many planes the last bake cut down to the ground around the rest of the level.
    pub trimmed: usize,
    /// How many of those are world boundaries.
    pub endless_grounds: usize,
    /// Whether it has said that its tiles may be obstacles.
    has_warned_of_obstacles: bool,
    /// Boxes around what `update_cell` has baked since the recipe, so that the next update takes those places in.
    marks: Vec<ww::Scenery>,
    /// Whether a restore or a rollback may have made the grid other than its recipe.
    pub was_put_back: bool,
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

    fn settings(&self) -> Settings {
        Settings {
            mode: self.mode,
            fit: self.fit.clone(),
            bodies: self.given_bodies(),
            side_view: self.side_view,
            source_path: self.source_path.clone(),
            ignored_paths: self.ignored_paths.iter_shared().collect(),
            ladder_group: self.ladder_group.clone(),
            collision_mask: self.collision_mask,
            body_cell_size: self.body_cell_size,
            rules: self.rules(),
            bounds: self.bounds,
            sources: self.sources,
            of_the_source: self.source_settings(),
        }
    }

    pub(super) fn has_other_settings(&self) -> bool {
        self.baking.settings.as_ref().is_none_or(|settings| !is_unchanged(settings, &self.settings()))
    }

    /// Fits itself, and forgets what it read with other settings.
    pub(super) fn take_stock(&mut self) -> Result<()> {
        self.baking.has_begun = true;
        let fitted = self.fit_itself();
        if self.has_other_settings() {
            self.forget_the_level();
        }
        self.baking.settings = Some(self.settings());
        fitted
    }

    fn forget_the_level(&mut self) {
        self.survey = Default::default();
        self.map_cache = Default::default();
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

    /// Bakes a box of the level at once.
    pub fn bake_within(&mut self, grid: &Shared<Grid>, scenery: &ww::Scenery, region: [Vec3; 2]) -> Result<()> {
        const MOST_MARKS: usize = 1024;
        grid.write(|grid| grid.bake_scenery(scenery, &self.request_within(grid, region)))?;
        if self.baking.marks.len() == MOST_MARKS {
            self.baking.recipe = None;
            self.baking.marks.clear();
        }
        let size = (region[1] - region[0]).abs().with_y(1.0).max(Vec3::splat(0.01));
        let mut mark = ww::Scenery::new();
        mark.add(ww::Collider::new(ww::Geometry::Box(size)).at(region[0].midpoint(region[1])))?;
        self.baking.marks.push(mark);
        Ok(())
    }

    pub(super) fn forget_the_last_bake_if_put_back(&mut self) {
        if std::mem::take(&mut self.baking.was_put_back) {
            self.baking.recipe = None;
        }
    }

    /// Whether a bake would read nothing, and only wipe the ground that a script has laid.
    pub(super) fn has_only_ground_from_code(&self) -> bool {
        let keeps_its_cells = |host: &Rc<Host>| self.blank_grid().is_ok_and(|blank| has_the_layout_of(host, &blank));
        self.fit.mode == Mode::FromCode
            && !self.awaits_a_level()
            && !self.has_other_settings()
            && self.host.as_ref().is_some_and(keeps_its_cells)
    }

    /// A grid with what needs no bake, and all that the bake is made from.
    pub(super) fn read_all(&mut self) -> Result<(Grid, Reading)> {
        self.take_stock()?;
        self.complete_the_survey();
        self.read_what_was_surveyed()
    }

    fn read_what_was_surveyed(&mut self) -> Result<(Grid, Reading)> {
        let content = self.survey.assemble()?;
        let (mut blank, scenery) = self.level_from(content)?;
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

    pub(super) fn settle_on(&mut self, host: Rc<Host>) {
        host.admit(std::mem::take(&mut self.queue));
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
        self.forget_the_level();
        let baked = self.read_all().and_then(|(mut grid, reading)| {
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

    pub fn bake_behind(&mut self) -> bool {
        if !self.base().is_inside_tree() {
            return self.or_report(mistake::<()>("it can bake only inside the tree")).is_some();
        }
        self.baking.running = None;
        let level = self.read_all();
        self.bake_behind_from(level)
    }

    pub(super) fn bake_what_was_surveyed(&mut self) {
        let level = self.read_what_was_surveyed();
        self.bake_behind_from(level);
    }

    fn bake_behind_from(&mut self, level: Result<(Grid, Reading)>) -> bool {
        match level.and_then(|(blank, reading)| self.start_job(blank, reading)) {
            Ok(()) if self.baking.running.is_some() => true,
            outcome => self.announce(outcome),
        }
    }

    /// A level that needs no scenery is taken up at once.
    fn start_job(&mut self, blank: Grid, reading: Reading) -> Result<()> {
        let request = self.request(&blank);
        let recipe = self.recipe(&blank, reading);
        if recipe.reading.scenery.collider_count() == 0 {
            return self.take_up(blank).map(|()| self.note_result(recipe, 0));
        }
        let successor = match self.host.clone() {
            Some(host) => Some(blank).filter(|blank| !has_the_layout_of(&host, blank)),
            None => self.take_up(blank).map(|()| None)?,
        };
        let task = match &successor {
            Some(blank) => {
                let job = BakeJob::new(blank, &recipe.reading.scenery, &request)?;
                run(move || Ok(job))
            }
            None => {
                let earlier = self.baking.recipe.as_ref().filter(|earlier| earlier.is_a_start_for(&recipe));
                let mut earlier = earlier.map(|earlier| earlier.reading.scenery.clone());
                let scenery = recipe.reading.scenery.clone();
                if let Some(earlier) = &mut earlier {
                    self.baking.marks.iter().try_for_each(|mark| earlier.append(mark))?;
                }
                let shared = self.shared()?;
                // Comparing two large levels takes too long for a frame.
                run(move || {
                    shared.read(|grid| match &earlier {
                        Some(earlier) => BakeJob::update(grid, earlier, &scenery, &request),
                        None => BakeJob::new(grid, &scenery, &request),
                    })
                })
            }
        }?;
        self.baking.running = Some(Running { task, recipe, successor });
        Ok(())
    }

    pub(super) fn finish_job(&mut self) {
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
        self.baking.marks.clear();
        self.baking.recipe = Some(recipe);
        self.baking.trimmed = trimmed + self.baking.endless_grounds;
        if let Some(notice) = self.baking.trimming().filter(|_| !was_trimmed && !is_editor()) {
            godot_warn!("{}: {notice}", self.base().get_name());
        }
    }

    /// An edit would be lost if it were of cells that are about to be replaced, or came before the bake listens for edits.
    pub(super) fn wait_for_new_cells(&mut self) {
        match &self.baking.running {
            Some(running) if running.successor.is_some() => self.finish_job(),
            Some(running) => running.task.wait_until_it_has_started(),
            None => {}
        }
    }

    /// Whether it is empty for now, as its first bake is running in the background.
    pub(super) fn is_at_its_first_bake(&mut self) -> bool {
        self.host().is_ok() && self.baking.is_first && self.baking.running.is_some()
    }

    pub(super) fn wait_for_the_first_bake(&mut self) {
        if self.baking.is_first {
            self.finish_job();
        }
    }

    pub(super) fn has_floors(&self) -> bool {
        self.host
            .as_ref()
            .is_some_and(|host| host.grid.read(|grid| Result::<_>::Ok(grid.stats().floors > 0)) == Ok(true))
    }

    pub(super) fn announce(&mut self, outcome: Result<()>) -> bool {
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
        if let Some(doubt) = self.doubt().filter(|_| !is_editor() && !self.baking.has_warned_of_obstacles) {
            self.baking.has_warned_of_obstacles = true;
            godot_warn!("{}: {doubt}", self.base().get_name());
        }
        self.or_report(outcome.clone().or_else(|error| if is_editor() { Ok(()) } else { Err(error) }));
        outcome.is_ok()
    }

    /// Nothing is amiss with a grid that has no level about it, as code will lay one.
    fn emptiness(&self) -> Option<String> {
        let source = self.source().filter(|_| self.fit.mode != Mode::FromCode)?;
        let place = format!("at and below {}", source.get_name());
        let wanted = if self.fit.mode == Mode::Tiles { self.fit.kinds & sources::MAPS } else { self.fit.kinds };
        Some(sources::emptiness(wanted, &place, &self.level_below(&source)))
    }

    pub(super) fn doubt(&self) -> Option<String> {
        let doubt = "none of its tiles is solid, so all of them are floors. If they are the obstacles, switch \
                     tiles_are_obstacles on. If they are the floors, choose a mode, and this warning goes";
        self.may_have_obstacles_for_floors().then(|| doubt.into())
    }

    /// Whether another thread has it locked, so that an edit would have to wait.
    pub(super) fn is_being_copied(&self) -> bool {
        self.inspecting.task.as_ref().is_some_and(Task::is_starting)
            || self.baking.running.as_ref().is_some_and(|running| running.task.is_starting())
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
        self.follow_the_level(is_due);
        if is_due && is_editor() && self.baking.running.is_none() {
            self.keep_stored();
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

fn run(make_job: impl FnOnce() -> Result<BakeJob> + Send + 'static) -> Result<Task<BakeJob>> {
    let (mut make_job, mut job) = (Some(make_job), None);
    Task::start_in_slices(move |line| {
        if let Some(make_job) = make_job.take() {
            return make_job()
                .map(|made| job = Some(made))
                .and_then(|()| line.report(f32::MIN_POSITIVE))
                .err()
                .map(Err);
        }
        match job.as_mut()?.advance(Budget::new(SLICE)) {
            Ok(Progress::Done) => job.take().map(Ok),
            Ok(Progress::Working) => line.report(job.as_ref()?.progress().max(f32::MIN_POSITIVE)).err().map(Err),
            Err(error) => Some(Err(error)),
        }
    })
}
