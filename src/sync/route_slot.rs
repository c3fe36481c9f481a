//! A route and the search for its successor, behind one handle.

use crate::{Budget, Ends, Error, Grid, Mover, Progress, Result, Route, RouteExtras, RouteJob, RouteOptions};

/// Holds the route that was last found, whether at once or in slices.
#[derive(Default)]
pub struct RouteSlot {
    route: Route,
    job: RouteJob,
    is_searching: bool,
}

impl RouteSlot {
    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.route.points()) + self.job.bytes()
    }

    /// Finds a route at once, and drops any search under way.
    pub fn find(&mut self, grid: &Grid, ends: Ends, mover: &Mover, options: RouteOptions) -> Result<()> {
        self.find_with(grid, ends, mover, options, RouteExtras::default())
    }

    /// As [`find`](Self::find), with further options.
    pub fn find_with(
        &mut self,
        grid: &Grid,
        ends: Ends,
        mover: &Mover,
        options: RouteOptions,
        extras: RouteExtras,
    ) -> Result<()> {
        grid.find_route_with(ends, mover, options, extras, &mut self.route).map(|()| self.is_searching = false)
    }

    /// Begins a search in slices.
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
        self.job.start_with(grid, ends, mover, options, extras).map(|()| self.is_searching = true)
    }

    /// Carries the search on.
    pub fn advance(&mut self, grid: &Grid, budget: Budget) -> Result<Progress> {
        if self.is_searching {
            self.job.advance(grid, budget)?;
            let Some(found) = self.job.route() else { return Ok(Progress::Working) };
            self.route.copy_from(found)?;
            self.is_searching = false;
        }
        self.route().map(|_| Progress::Done)
    }

    /// The route that was last found.
    pub fn route(&self) -> Result<&Route> {
        Some(&self.route)
            .filter(|route| !route.points().is_empty())
            .ok_or(Error::NotReady("no route has been found yet"))
    }
}
