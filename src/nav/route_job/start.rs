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
        self.start_for(grid, ends, mover, options, extras, Want::Route)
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
        self.start = match self.sources[..] {
            [Some(Goal::Floor(start))] if flow == Flow::Forward => Some(start),
            _ => target.filter(|_| flow == Flow::Backward),
        };
        let ends = self.sources.iter().copied().chain([target.map(Goal::Floor)]).flatten();
        self.extent = if class == Class::default() || extras.any_angle {
            Extent::Whole
        } else {
            Extent::around(ends.map(|end| end.around(grid, class, reach)))
        };
        (self.stage, self.route.mover, self.class) = (Stage::Begin, *mover, class);
        self.timings.clear();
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
        class: Class,
        mover: &Mover,
        start: Cell,
        goals: impl Iterator<Item = Cell>,
        any_angle: bool,
    ) -> Result<()> {
        let start = End::exactly(start);
        self.sources.clear();
        self.timings.clear();
        self.sources.try_extend(goals.map(|goal| Some(Goal::Floor(End::exactly(goal)))))?;
        (self.target, self.flow) = (Some(start), Flow::Backward);
        if let [Some(Goal::Floor(only))] = &mut self.sources[..] {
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
                self.sources.push(Some(Goal::Point(grid.point("goal", goal)?)));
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
                self.sources.push(Some(Goal::Floor(start?)));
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
