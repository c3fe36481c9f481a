//! When a grid changes its mind: for a level or a character that comes late, for ground from code, and for a save.

use wendway::{Body, Grid, Result};

use super::character::builds_among;
use super::grid_fitting::Takeover;
use super::*;
use crate::fit::{Build, Mode};
use crate::survey::node_in_the_tree;

impl GridClass {
    /// Whether it has found nothing to bake, and no script has laid anything.
    pub(super) fn awaits_a_level(&self) -> bool {
        let is_told_of_none = self.source_path.is_empty() && !self.trusts_stored_bake;
        let level = &self.fitting.guess.level;
        let has_none = level.is_empty() || is_told_of_none && !self.has_its_level_still();
        self.is_automatic() && has_none && self.fitting.taken_over.as_ref().is_none_or(|it| it.mode != Mode::FromCode)
    }

    pub(super) fn sees_a_level(&self) -> bool {
        self.find_level().is_ok_and(|found| found.is_some_and(|(_, level)| !level.is_empty()))
    }

    /// Whether it is for itself to say what its bodies and its view are.
    fn has_a_free_hand(&self) -> bool {
        let is_taken_over = self.fitting.taken_over.is_some() || self.stored_bake.is_some();
        self.is_automatic() && !is_taken_over && self.fit.mode != Mode::FromCode && self.given_bodies().is_empty()
    }

    /// Has the next bake choose afresh, if the last had no character or no ground to go by.
    pub(super) fn think_again(&mut self) {
        let was_blind = self.fitting.guess.builds.is_empty() && !self.fitting.is_relied_on;
        self.fitting.guesses_again = self.baking.has_begun && (was_blind || !self.has_floors());
    }

    /// The first character to come may show that its level is a platformer's, and one of a far other size that it needs other cells.
    pub(super) fn meet(&mut self, build: Build, has_its_own_scale: bool) {
        let Some(host) = self.host.clone().filter(|_| self.has_a_free_hand()) else { return };
        let Ok(options) = host.grid.read(|grid| Result::<_>::Ok(*grid.options())) else { return };
        let (needed, has_bodies) = (for_routes(build, self.fit.side_view), !self.fit.bodies.is_empty());
        let is_too_small = has_bodies
            && (needed.radius < 0.8 * options.cell_size.x
                || needed.height < 0.8 * options.headroom && DIMENSION == "3D");
        if !self.fitting.guess.has_met_a_character {
            return self.meet_the_first(options.hexagons.is_some());
        }
        let is_too_large = has_bodies && 2.0 * needed.radius > options.cell_size.x * ww::limits::MAX_BODY_WIDTH as f32;
        if !(is_too_small || is_too_large) || !has_its_own_scale || self.fitting.guess.builds.contains(&build) {
            return;
        }
        if self.fitting.is_relied_on {
            return self.warn_of_its_cells();
        }
        // The new cells must suit those that came since the last were chosen, too.
        for other in builds_among(&self.figures()).into_iter().chain([build]) {
            if !self.fitting.guess.builds.contains(&other) {
                self.fitting.guess.builds.push(other);
            }
        }
        self.bake_again_if_it_chooses_otherwise();
    }

    /// An agent cannot walk on hexagons, so those give way to a body.
    fn meet_the_first(&mut self, has_hexagons: bool) {
        let source = self.source().filter(|_| !self.fitting.is_relied_on);
        if let Some(guess) = source.map(|source| self.guess_from(&self.level_below(&source))) {
            let keeps_its_tiles = self.fit.mode == Mode::Tiles && !guess.side_view && !has_hexagons;
            if !keeps_its_tiles {
                self.fitting.guess = guess;
                self.bake_again_if_it_chooses_otherwise();
            }
        }
        self.fitting.guess.has_met_a_character = true;
    }

    /// What an agent has seen of its character counts for more than a weak sign in the scene. The first to see it decides.
    pub(super) fn hear_of_gravity(&mut self, acts: bool) {
        if self.fitting.seen_gravity.is_some()
            || !self.has_a_free_hand()
            || self.side_view
            || self.fitting.guess.goes_by_turns
        {
            return;
        }
        let figures = self.figures();
        // One that flies says nothing against those that stand.
        let stands = |figure: &Figure| node_in_the_tree(figure.node).and_then(is_on_floor) == Some(true);
        if !acts && (self.fitting.guess.is_surely_from_the_side || figures.iter().any(stands)) {
            self.fitting.seen_gravity = Some(true);
            return;
        }
        if self.fitting.is_edited {
            self.fitting.seen_gravity = Some(!acts);
            let advice = if acts { "Switch side_view on" } else { "Set its mode to Shapes" };
            return self.warn(&format!(
                "its characters show that it has the wrong view, but another would lose its edits. {advice}"
            ));
        }
        self.fitting.seen_gravity = Some(acts);
        self.fitting.guess.builds = builds_among(&figures);
        self.bake_again_if_it_chooses_otherwise();
    }

    pub(super) fn warn_of_its_cells(&mut self) {
        if !std::mem::replace(&mut self.fitting.has_warned_of_its_cells, true) {
            self.warn("it is too late for a body of a new character's size. Give it bodies for all that will come");
        }
    }

    fn warn(&self, message: &str) {
        godot_warn!("{}: {message}", self.base().get_name());
    }

    fn bake_again_if_it_chooses_otherwise(&mut self) {
        if self.fit_itself().is_ok() && self.has_other_settings() {
            self.bake_now(true);
        }
    }

    /// A script is about to lay ground. If that is the first that it does with a grid that was told of no level, that ground
    /// is the level.
    pub(super) fn expect_ground_from_code(&mut self) {
        let is_told_of_a_level =
            !self.source_path.is_empty() || !self.fitting.layer_paths.is_empty() || self.stored_bake.is_some();
        if !self.is_automatic()
            || self.fitting.taken_over.is_some()
            || is_told_of_a_level
            || !self.base().is_inside_tree()
        {
            return;
        }
        if (self.fitting.has_been_asked && self.fit.mode != Mode::FromCode) || self.source_by_its_map().is_some() {
            return;
        }
        self.fitting.taken_over = Some(Takeover { mode: Mode::FromCode, ..Takeover::default() });
        if self.baking.has_begun && self.fit.mode != Mode::FromCode {
            self.bake_now(true);
        }
    }

    /// The same for ground that may as well be meant to join a level that is baked already.
    pub(super) fn expect_a_part_from_code(&mut self) {
        if self.fit.mode == Mode::FromCode {
            self.expect_ground_from_code();
        }
    }

    /// A save may be of other cells or bodies than it has chosen for this run of the game.
    pub(super) fn restore_from(&mut self, bytes: &[u8]) -> Result<()> {
        self.host()?;
        self.finish_job();
        self.expect_a_part_from_code();
        let restored = self.editable()?.write(|grid| grid.restore(bytes));
        if restored.is_ok() {
            return restored;
        }
        let saved = Grid::load(bytes)?;
        if !self.take_over_the_fit_of(&saved)? {
            return restored;
        }
        let host = self.host()?.give_way_to(saved)?;
        self.settle_on(host);
        self.take_stock()
    }

    /// Goes by a grid that was made when the scene had other characters, or none. Gives false if its settings leave it no choice.
    pub(super) fn take_over_the_fit_of(&mut self, grid: &Grid) -> Result<bool> {
        let bodies: Vec<Body> = grid.bodies().collect();
        if !self.is_automatic() || !self.given_bodies().is_empty() || is_editor() {
            return Ok(false);
        }
        let modes: &[Mode] = if bodies.is_empty() { &[Mode::Tiles, Mode::ShapesInCells] } else { &[Mode::Shapes] };
        let before = self.fitting.taken_over.take();
        for &mode in modes {
            self.fitting.taken_over = Some(Takeover { mode, bodies: bodies.clone(), side_view: grid.is_side_view() });
            self.fit_itself()?;
            let has_its_cells = |blank: Grid| blank.options().cell_size == grid.options().cell_size;
            if mode == Mode::Shapes || self.blank_grid().is_ok_and(has_its_cells) {
                return Ok(true);
            }
        }
        self.fitting.taken_over = before;
        self.fit_itself().map(|()| false)
    }
}
