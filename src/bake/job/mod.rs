//! Baking scenery in slices, into a level of its own that takes the old one's place at the end.

mod mesh;
mod reachability;
mod scoping;
mod stages;

use glam::Vec3;

use self::reachability::ReachabilityFilter;
use self::scoping::{BakeExtent, Update};
use self::stages::{BakeTarget, Stage};
use super::raster::{Baked, Chunk, Recipe, Scope, Soup, Work};
use super::scenery::Gatherer;
use crate::error::ensure;
use crate::grid::{Grid, Lease, Meanwhile, NavGraphs};
use crate::level::{Class, GroundCopy, Level, TileDiff};
use crate::memory::TryGrow;
use crate::space::Tile;
use crate::{BakeOptions, Budget, Error, Progress, Result, Scenery, Workers};

/// A bake counts its work in steps, so many of which take about as long as a unit of any other job.
const STEPS_A_UNIT: u64 = 3;

/// What is to be baked of some scenery.
#[derive(Clone, Copy, Debug)]
pub struct BakeRequest<'a> {
    /// Two opposite corners of a box, outside which nothing is baked.
    pub bounds: Option<[Vec3; 2]>,
    /// Whether the ground outside the bounds stays, as it does by default. If not, or with no bounds, all is replaced.
    pub keeps_the_rest: bool,
    /// If there are any, only the floors that can be reached from these places are kept.
    pub reachable_from: &'a [Vec3],
    /// The steepest floor, in degrees. By default that of the grid's bodies, or 50 if it has none.
    pub max_slope: Option<f32>,
    /// With no bounds, whether a level plane over 2,048 cells wide is baked only around the other colliders.
    pub trims_vast_colliders: bool,
}

impl Default for BakeRequest<'_> {
    fn default() -> Self {
        Self { bounds: None, keeps_the_rest: true, reachable_from: &[], max_slope: None, trims_vast_colliders: false }
    }
}

impl<'a> BakeRequest<'a> {
    /// With nothing baked outside a box.
    pub fn within(self, bounds: [Vec3; 2]) -> Self {
        Self { bounds: Some(bounds), ..self }
    }
}

/// A bake under way. It does not touch its grid until it is [finished](Self::finish), so it can run on any thread.
pub struct BakeJob {
    stage: Stage,
    progress: f32,
    recipe: Recipe,
    /// The scope that was asked for, and then the one that is baked.
    scope: Option<Scope>,
    /// The parts of the scope that are still to be baked, the present one last. Only an update has more than one.
    parts: Vec<Scope>,
    /// For a mesh, the bands of the scope whose old ground goes.
    replaced: Option<Vec<Scope>>,
    gatherer: Gatherer,
    soup: Soup,
    work: Work,
    /// The chunks that wait, the next one last, and how many have been baked.
    chunks: Vec<Chunk>,
    baked_count: usize,
    filter: Option<ReachabilityFilter>,
    /// The new level. It has the old one's sheets under their numbers, as swarms and fields remember floors by those.
    new: Grid,
    old_sheets: Vec<Option<(Tile, u8)>>,
    /// Keeps those that are empty from being recycled.
    _lease: Lease,
    target: BakeTarget,
    /// Whether the grid has ground outside the scope that stays.
    keeps_the_rest: bool,
    /// Until it is finished.
    meanwhile: Option<Meanwhile>,
    trimmed: usize,
}

impl BakeJob {
    /// Gets ready to bake. Later changes to the scenery make no difference.
    pub fn new(grid: &Grid, scenery: &Scenery, request: &BakeRequest) -> Result<Self> {
        let BakeExtent { scope, trimmed } = request.extent(&grid.level, scenery)?;
        let may_keep = request.keeps_the_rest && request.bounds.is_some();
        ensure!(scenery.collider_count() > 0 || may_keep, "the scenery has no colliders");
        if request.reachable_from.is_empty() {
            scope.map(Scope::within_limits).transpose()?;
        }
        let keeps_the_rest = may_keep && scope.is_some_and(|scope| !scope.holds_all_of(&grid.level));
        Ok(Self { trimmed, ..Self::of_scope(grid, scenery, request, scope, keeps_the_rest)? })
    }

    /// As [`new`](Self::new), for a grid that was last baked from `earlier` with the same request. It bakes only
    /// around the colliders that differ, unless that is much ground, and if none does it changes nothing.
    pub fn update(grid: &Grid, earlier: &Scenery, scenery: &Scenery, request: &BakeRequest) -> Result<Self> {
        let trimmed = request.extent(&grid.level, scenery)?.trimmed;
        let in_part =
            |scope| Self::of_scope(grid, scenery, &BakeRequest { reachable_from: &[], ..*request }, scope, true);
        match request.update(&grid.level, earlier, scenery)? {
            Update::Nothing => Ok(Self { stage: Stage::Done, progress: 1.0, trimmed, ..in_part(None)? }),
            Update::Parts(parts) => {
                let around = parts.iter().copied().reduce(Scope::union);
                Ok(Self { trimmed, parts, ..in_part(around)? })
            }
            Update::All => Self::new(grid, scenery, request),
        }
    }

    fn of_scope(
        grid: &Grid,
        scenery: &Scenery,
        request: &BakeRequest,
        scope: Option<Scope>,
        keeps_the_rest: bool,
    ) -> Result<Self> {
        grid.rules().require_squares("baked ground")?;
        let (level, places) = (&grid.level, request.reachable_from);
        let watched = if keeps_the_rest { scope.unwrap_or_default().traced.grown(1) } else { Scope::EVERYWHERE };
        let defaults = BakeOptions::default();
        let steepest = grid.bodies().map(|body| body.max_slope).reduce(f32::max);
        let kerb = if steepest.is_some() { level.rules.options.jump_height } else { defaults.kerb_height };
        let mut old_sheets = Vec::new();
        if !keeps_the_rest {
            old_sheets.try_extend(level.terrain.places().rev())?;
        }
        // The filter walks by the plain class's steps, and is stopped by fences.
        let mut bare = level.bare()?;
        bare.is_for_bodies &= places.is_empty();
        let recipe = Recipe::new(level, request.max_slope.or(steepest).unwrap_or(defaults.max_slope), kerb)?;
        let recipe = recipe.with_fences(!bare.is_for_bodies);
        let new = Grid::of(bare)?;
        Ok(Self {
            stage: Stage::Gathering,
            progress: 0.0,
            recipe,
            scope,
            parts: Vec::new(),
            replaced: None,
            gatherer: Gatherer::new(scenery),
            soup: Soup::new(scope.map_or(Scope::EVERYWHERE, |scope| scope.traced)),
            work: Work::default(),
            chunks: Vec::new(),
            baked_count: 0,
            filter: (!places.is_empty()).then(|| ReachabilityFilter::new(level, places)).transpose()?,
            _lease: new.lease_all_ground(),
            new,
            old_sheets,
            // What is reachable can be told only on a level.
            target: if keeps_the_rest && places.is_empty() {
                BakeTarget::Aside(Vec::new())
            } else {
                BakeTarget::NewLevel
            },
            keeps_the_rest,
            meanwhile: Some(Meanwhile::begin(grid, watched)?),
            trimmed: 0,
        })
    }

    /// Does about this much work. After an error the job is of no more use, and gives that error again.
    pub fn advance(&mut self, budget: Budget) -> Result<Progress> {
        self.advance_on(&Workers::default(), budget)
    }

    /// As [`advance`](Self::advance), with the work spread over threads. The result is the same to the last bit.
    pub fn advance_on(&mut self, workers: &Workers, budget: Budget) -> Result<Progress> {
        let mut budget = Budget::new(budget.left().saturating_mul(STEPS_A_UNIT));
        while !budget.is_spent() && !matches!(self.stage, Stage::Done | Stage::Failed(_) | Stage::Finished) {
            self.stage =
                self.work_on_stage(workers, &mut budget).unwrap_or_else(|error| Stage::Failed(self.with_size(error)));
            self.progress = self.progress.max(self.share_done());
        }
        match &self.stage {
            Stage::Failed(error) => Err(error.clone()),
            Stage::Done | Stage::Finished => Ok(Progress::Done),
            _ => Ok(Progress::Working),
        }
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> usize {
        self.new.bytes()
    }

    /// From 0 to 1, which it reaches only when it is done. It never falls.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// How many level planes it bakes only around the other colliders.
    pub fn trimmed(&self) -> usize {
        self.trimmed
    }

    /// Does any work that is left, and puts the result into the grid that the job was made for. To whatever works on that,
    /// it is one edit. Features stay as they are now, and so do the changes made to the ground since the job began.
    pub fn finish(&mut self, grid: &mut Grid) -> Result<()> {
        if matches!(self.stage, Stage::Finished) {
            return Err(Error::Invalid("the bake has been finished already".into()));
        }
        ensure!(
            self.new.level.is_laid_out_as(&grid.level),
            "the bake was begun for a grid with other options or bodies"
        );
        self.advance(Budget::UNLIMITED)?;
        let meanwhile = self.meanwhile.take().expect("it is finished only once");
        let outcome = meanwhile.finish(grid, !self.keeps_the_rest, |grid, edits| {
            match std::mem::replace(&mut self.target, BakeTarget::NewLevel) {
                BakeTarget::NewLevel if self.keeps_the_rest => self.copy_into(grid, edits),
                BakeTarget::NewLevel => self.take_over(grid, edits),
                BakeTarget::Aside(parts) => self.lay_into(grid, parts, edits),
            }
        });
        let outcome = outcome.map_err(|error| self.with_size(error));
        self.stage = outcome.clone().map_or_else(Stage::Failed, |()| Stage::Finished);
        outcome
    }

    /// Adds to a refusal of memory how large the bake is.
    fn with_size(&self, error: Error) -> Error {
        let scope = self.scope.or_else(|| Scope::around(&self.new.level, self.soup.bounds, true).ok());
        match scope {
            Some(Scope { rect, .. }) if matches!(error.cause(), Error::OutOfMemory(_)) => {
                let percent = (100.0 * self.progress) as u8;
                Error::InBake { width: rect.width(), depth: rect.depth(), percent, cause: Box::new(error) }
            }
            _ => error,
        }
    }

    fn lay_into(&self, grid: &mut Grid, parts: Vec<(Scope, Vec<Baked>)>, edits: &[TileDiff]) -> Result<()> {
        let Some(scope) = self.scope else { return Ok(()) };
        grid.change(|change| {
            for (part, baked) in parts {
                change.touch_ground(part.rect)?;
                self.replaced.as_deref().unwrap_or(&[part]).iter().try_for_each(|&band| change.clear(band))?;
                baked.into_iter().try_for_each(|baked| change.lay(baked, part))?;
            }
            if let Some(bands) = &self.replaced {
                change.close_seams(scope, bands)?;
            }
            edits.iter().try_for_each(|diff| change.redo(diff, scope.rect))
        })
    }

    fn copy_into(&self, grid: &mut Grid, edits: &[TileDiff]) -> Result<()> {
        let Some(scope) = self.scope else { return Ok(()) };
        let mut baked = Vec::new();
        GroundCopy::empty(scope.traced.grown(1)).compare(&self.new.level, &mut baked)?;
        grid.change(|change| {
            change.clear(scope.within_limits()?)?;
            baked.iter().chain(edits).try_for_each(|diff| change.redo(diff, scope.rect))
        })
    }

    fn take_over(&mut self, grid: &mut Grid, edits: &[TileDiff]) -> Result<()> {
        let (new, old) = (&mut self.new, &grid.level);
        new.level.frame = old.frame;
        new.level.bodies.clone_from(&old.bodies);
        if std::mem::replace(&mut new.level.is_for_bodies, old.is_for_bodies) != old.is_for_bodies {
            new.nav_graphs.get_mut(&new.level, Class::default()).links.drop_steps(&new.level);
        }
        if !new.level.terrain.is_numbered_as(&old.terrain) {
            new.level.terrain = new.level.terrain.numbered_as(&old.terrain)?;
            new.nav_graphs = NavGraphs::new(&new.level)?;
        }
        new.level.is_streamed = old.is_streamed;
        new.set_tag_costs(&old.tag_costs)?;
        new.change(|change| {
            edits.iter().try_for_each(|diff| change.redo(diff, Scope::EVERYWHERE))?;
            change.adopt_features(old)
        })?;
        let spent = Grid::of(old.bare()?)?;
        let new = std::mem::replace(new, spent);
        if grid.lineage.is_watched() {
            // Swarms must hear the same whether or not a snapshot is kept.
            return grid.change(|change| change.become_like(&new.level)).map(|()| grid.revise_everything());
        }
        grid.swap_level(new.level, new.nav_graphs);
        Ok(())
    }
}

impl Level {
    /// The other may have gained bodies.
    fn is_laid_out_as(&self, other: &Self) -> bool {
        (self.rules.options, self.is_side_view) == (other.rules.options, other.is_side_view)
            && other.has_bodies_of(self)
    }
}

impl Grid {
    /// Bakes scenery in one go, as a [`BakeJob`] does in slices. Features stay.
    pub fn bake_scenery(&mut self, scenery: &Scenery, request: &BakeRequest) -> Result<()> {
        BakeJob::new(self, scenery, request)?.finish(self)
    }
}
