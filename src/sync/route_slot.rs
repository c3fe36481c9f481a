//! A route and the search for its successor, behind one handle.

use crate::{Budget, Error, Grid, Progress, Result, Route, RouteJob, RouteQuery};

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
        size_of_val(self.route.points()) + crate::grid::Workspace::bytes(&self.job)
    }

    /// Finds a route at once, and drops any search under way.
    pub fn find(&mut self, grid: &Grid, query: &RouteQuery) -> Result<()> {
        grid.find_route(query, &mut self.route)?;
        self.is_searching = false;
        Ok(())
    }

    /// Begins a search in slices.
    pub fn start(&mut self, grid: &Grid, query: &RouteQuery) -> Result<()> {
        self.job.start(grid, query)?;
        self.is_searching = true;
        Ok(())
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
