//! Setting a job up: checking its query, and finding its ends on the grid.

use super::{RouteJob, Stage};
use crate::error::ensure;
use crate::grid::{Class, Flow};
use crate::memory::TryGrow;
use crate::nav::network::Extent;
use crate::nav::places::End;
use crate::nav::reach::Goal;
use crate::search::{Timings, Want};
use crate::{Cell, Ends, Grid, Mover, Reach, Result, RouteExtras, RouteOptions};

impl RouteJob {
    /// Sets the job up, dropping whatever it was doing. It does no searching yet.
    pub fn start(&mut self, grid: &Grid, ends: Ends, mover: &Mover, options: RouteOptions) -> Result<()> {
        self.start_with(grid, ends, mover, options, RouteExtras::default())
    }

    /// As [`start`](Self::start), with further options.
    pub fn start_with(
        &mut self,
        grid: &Grid,
        ends: Ends,
        mover: &Mover,
        options: RouteOptions,
        extras: RouteExtras,
    ) -> Result<()> {
        self.start_for(grid, ends, mover, options, extras.suited_to(grid, mover, options)?, Want::Route)
    }

    pub(in crate::nav) fn start_for(
        &mut self,
        grid: &Grid,
        ends: Ends,
        mover: &Mover,
        options: RouteOptions,
        extras: RouteExtras,
        want: Want,
    ) -> Result<()> {
        let class = if extras.any_angle { grid.free_class_of(mover) } else { grid.class_of(mover) }?;
        let reach = extras.checked(grid)?.reach;
        ensure!(
            !options.closest || matches!(ends, Ends::Between(..)),
            "the closest floor needs one start and one goal"
        );
        // The new sources are gathered behind the old, which a failed call must leave as they were.
        let old = self.sources.len();
        let (target, flow) =
            self.locate(grid, ends, class, options, reach).inspect_err(|_| self.sources.truncate(old))?;
        self.sources.drain(..old);
        if let Ends::Between(_, goal) = ends {
            self.closest.goal = grid.anchor("goal", goal, class)?;
        }
        (self.target, self.flow, self.options, self.want, self.extras) = (target, flow, options, want, extras);
        self.class = class;
        self.take_ends(grid);
        self.stage = Stage::Begin;
        self.route.mover = *mover;
        self.timings.clear();
        Ok(())
    }

    /// Works out what follows from its sources and its target.
    fn take_ends(&mut self, grid: &Grid) {
        self.located_at = grid.revision();
        self.start = match self.sources[..] {
            [Goal::Floor(start)] if self.flow == Flow::Forward => Some(start),
            _ => self.target.filter(|_| self.flow == Flow::Backward),
        };
        let ends = self.placed_sources().chain(self.target.map(Goal::Floor));
        let around = Extent::around(ends.map(|end| end.around(grid, self.class, self.extras.reach)));
        let is_whole = self.class == Class::default() || self.extras.any_angle;
        self.extent = if is_whole { Extent::Whole } else { around };
    }

    /// Starts again if edits have put other floors under the positions that were asked for.
    pub(super) fn follow_ends(&mut self, grid: &Grid) -> Result<()> {
        if std::mem::replace(&mut self.located_at, grid.revision()) == grid.revision() {
            return Ok(());
        }
        if let ([Goal::Floor(start)], Flow::Forward) = (&self.sources[..], self.flow) {
            grid.relocate("start", *start, self.class)?;
        }
        let target = match (self.target, self.flow) {
            (Some(start), Flow::Backward) => Some(grid.relocate("start", start, self.class)?),
            _ if self.options.closest => grid.end_at(self.closest.goal),
            (goal, _) => goal.map(|goal| grid.relocate("goal", goal, self.class)).transpose()?,
        };
        if target != self.target || self.sources.iter().any(|&source| source != source.relocated(grid)) {
            self.target = target;
            for source in &mut self.sources {
                *source = source.relocated(grid);
            }
            self.take_ends(grid);
            self.stage = Stage::Begin;
        }
        Ok(())
    }

    /// Has a job that was just set up choose its route by these times of helper edges.
    pub(in crate::nav) fn go_by(&mut self, timings: &Timings) -> Result<()> {
        if !timings.is_empty() {
            self.extent = Extent::Whole;
        }
        self.timings.try_extend(timings.iter().copied())
    }

    /// Sets the job up for a straightened route to the nearest of some cells, for a class that no [`Mover`] can name.
    pub(in crate::nav) fn start_as(
        &mut self,
        grid: &Grid,
        class: Class,
        mover: &Mover,
        start: Cell,
        goals: impl Iterator<Item = Cell>,
        any_angle: bool,
    ) -> Result<()> {
        let start = End::exactly(start);
        self.located_at = grid.revision();
        self.sources.clear();
        self.timings.clear();
        self.sources.try_extend(goals.map(|goal| Goal::Floor(End::exactly(goal))))?;
        (self.target, self.flow) = (Some(start), Flow::Backward);
        if let [Goal::Floor(only)] = &mut self.sources[..] {
            (self.target, self.flow) = (Some(std::mem::replace(only, start)), Flow::Forward);
        }
        (self.start, self.extras, self.extent) =
            (Some(start), RouteExtras::default().with_any_angle(any_angle), Extent::Whole);
        (self.options, self.want) = (RouteOptions { closest: false, straighten: true }, Want::Route);
        (self.stage, self.route.mover, self.class) = (Stage::Begin, *mover, class);
        Ok(())
    }

    fn locate(
        &mut self,
        grid: &Grid,
        ends: Ends,
        class: Class,
        options: RouteOptions,
        reach: Reach,
    ) -> Result<(Option<End>, Flow)> {
        let (list, many, what, one, flow) = match ends {
            Ends::Between(start, goal) if reach != Reach::Floor => {
                self.sources.push(Goal::Point(grid.point("goal", goal)?));
                return Ok((Some(grid.locate("start", start, class)?), Flow::Backward));
            }
            Ends::Between(start, goal) => {
                grid.anchor("goal", goal, class)?;
                let (start, goal) = (grid.locate("start", start, class), grid.locate("goal", goal, class));
                let goal = if options.closest { Ok(goal.ok()) } else { goal.map(Some) };
                // A mistake at either end outranks "no route" at the other.
                let goal = match goal {
                    Err(error) if error.is_no_route() => start.clone().and(Err(error)),
                    goal => goal,
                }?;
                self.sources.push(Goal::Floor(start?));
                return Ok((goal, Flow::Forward));
            }
            Ends::ToNearest(start, goals) => ("goals", goals, "start", start, Flow::Backward),
            Ends::FromNearest(starts, goal) => ("starts", starts, "goal", goal, Flow::Forward),
        };
        ensure!(
            flow == Flow::Backward || reach == Reach::Floor,
            "a goal that is reached from beside or from a range needs one start"
        );
        ensure!(!many.is_empty(), "the list of {list} is empty");
        self.sources.make_room(many.len())?;
        for (index, &position) in many.iter().enumerate() {
            self.sources.push(grid.goal_among(list, index, position, class, reach)?);
        }
        Ok((Some(grid.locate(what, one, class)?), flow))
    }
}
