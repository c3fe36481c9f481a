//! Which of a scene's nodes a grid bakes, and their colliders.

use std::collections::BTreeMap;

use super::*;
use crate::boundaries::{self, Boundary, Extent};
use crate::fit::Mode;
use crate::patches::Patch;
use crate::sources;
use crate::survey::{Content, Part, Reader, State, Survey};

impl Reader for GridClass {
    fn skips(&self, node: &Gd<Node>) -> bool {
        self.is_left_out(node)
    }

    fn may_count(&self, node: &Gd<Node>) -> bool {
        let Some(kind) = kind_of_source(node) else { return false };
        let may_be_a_ladder = !self.ladder_group.is_empty() && node.is_class(COLLISION_OBJECT);
        kind & self.wanted_kinds() != 0 || may_be_a_ladder && self.fit.mode != Mode::Tiles
    }

    fn kind_of(&self, node: &Gd<Node>) -> u32 {
        if self.is_a_ladder(node) {
            return sources::LADDERS;
        }
        let kind = kind_of_source(node).filter(|kind| kind & sources::DORMANT == 0).unwrap_or(0);
        let is_on_a_layer = || collision_layer_of(node).is_none_or(|layers| layers & self.collision_mask != 0);
        let counts = if kind == sources::MAPS { self.takes_map(node) } else { is_on_a_layer() };
        if counts && kind & self.wanted_kinds() != 0 { kind } else { 0 }
    }

    fn setting_of(&self, node: &Gd<Node>) -> State {
        self.setting_of_node(node)
    }

    fn outline_of(&self, node: &Gd<Node>, part_count: usize) -> State {
        match shape_owners_of(node) {
            Some(owners) => owners,
            None if part_count <= crate::patches::FEW => {
                cells_of_map(node).iter().map(|cells| cells.len() as u32).collect()
            }
            None => State::new(),
        }
    }

    fn parts_of(&self, node: &Gd<Node>) -> Vec<Part> {
        match (shape_owners_of(node), cells_of_map(node)) {
            (Some(owners), _) => owners.into_iter().map(Part::Shapes).collect(),
            (_, Some(cells)) => crate::patches::around(cells.into_iter(), DIMENSION == "3D"),
            _ => vec![Part::Whole],
        }
    }

    fn state_of(&self, node: &Gd<Node>, part: Part) -> State {
        match part {
            Part::Whole => vec![1],
            Part::Shapes(owner) => self.state_of_shapes(node, owner),
            Part::Patch(patch) => self.state_of_patch(node, patch),
        }
    }

    fn states_of_patches(&self, node: &Gd<Node>) -> Option<BTreeMap<Patch, State>> {
        words_of_map(node).map(crate::patches::states_of)
    }

    fn read(&self, node: &Gd<Node>, part: Part) -> Option<Content> {
        let mut content = Content::default();
        let added = match part {
            _ if self.fit.mode == Mode::Tiles => return None,
            Part::Whole => self.add_node(&mut content.scenery, node),
            Part::Shapes(owner) => self.add_shapes(&mut content, node, owner),
            Part::Patch(patch) => self.add_patch(&mut content.scenery, node, patch),
        };
        crate::scenery::leave_out_if_bad(node, added);
        Some(content)
    }
}

impl GridClass {
    pub fn is_a_ladder(&self, node: &Gd<Node>) -> bool {
        !self.ladder_group.is_empty() && node.is_in_group(&self.ladder_group) && node.is_class(COLLISION_OBJECT)
    }

    pub(super) fn is_left_out(&self, node: &Gd<Node>) -> bool {
        let is_named = |path: NodePath| self.base().get_node_or_null(&path).as_ref() == Some(node);
        let has_a_world_of_its_own =
            || node.is_class("SubViewport") && (DIMENSION == "2D" || node.get("own_world_3d").booleanize());
        sources::is_passing(node)
            || self.source_path.is_empty() && has_a_world_of_its_own()
            || self.ignored_paths.iter_shared().any(is_named)
    }

    fn wanted_kinds(&self) -> u32 {
        match self.fit.mode {
            Mode::FromCode => 0,
            Mode::Tiles => self.fit.kinds & sources::MAPS,
            _ if self.fit.side_view && DIMENSION == "2D" => self.fit.kinds & !sources::NAVIGATION_REGIONS,
            _ => self.fit.kinds,
        }
    }

    /// Lends its survey, for which it is the reader. It does nothing if its source has gone.
    pub fn with_survey<T: Default>(&mut self, call: impl FnOnce(&mut Survey, &Self, &Gd<Node>) -> T) -> T {
        let Some(source) = self.source() else { return T::default() };
        let mut survey = std::mem::take(&mut self.survey);
        let answer = call(&mut survey, self, &source);
        self.survey = survey;
        answer
    }

    /// Reads all that has changed, now.
    pub fn complete_the_survey(&mut self) {
        self.with_survey(|survey, grid, source| {
            grid.level_below(source).iter().for_each(|(_, node)| catch_up(node));
            survey.complete(grid, source, true);
        });
    }

    /// Reads the patches that have been touched, and the tiles that are scenes.
    pub fn survey_the_maps(&mut self) {
        self.with_survey(|survey, grid, source| {
            survey.maps().for_each(|map| catch_up(&map));
            survey.complete(grid, source, false);
        });
    }

    /// A grid that trusts its stored bake has yet to read its level. Only what changes from then on is a reason to bake.
    pub fn survey_once(&mut self) -> ww::Result<()> {
        self.host()?;
        if self.survey.kinds() == 0 {
            self.complete_the_survey();
            self.survey.settle();
        }
        Ok(())
    }

    /// Adds world boundaries around what the scenery has. If there are any, gives how far they reach.
    pub fn add_boundaries(&mut self, scenery: &mut ww::Scenery, all: &[Boundary], grid: &ww::Grid) -> Option<Extent> {
        let bounds = self.request(grid).bounds;
        self.baking.endless_grounds =
            all.iter().filter(|boundary| bounds.is_none() && boundary.is_ground(grid)).count();
        let reach = all.first().map(|_| boundaries::reach(all, grid, scenery.bounds(grid), bounds))?;
        for boundary in all {
            crate::scenery::leave_out_if_bad(&self.base(), colliders::add_boundary(scenery, boundary, reach, grid));
        }
        Some(reach)
    }
}
