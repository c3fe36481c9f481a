//! What a grid's inspector shows: the properties that count, and what it has chosen.

use super::*;
use crate::body::resource_of;
use crate::fit::Mode;
use crate::sources;

const OF_CELLS: [&str; 7] =
    ["jump_height", "drop_height", "headroom", "max_slope", "snap_height", "diagonals", "diagonal_counts_as_straight"];
const OF_THE_SCENE: [&str; 7] =
    ["source_path", "ignored_paths", "sources", "collision_mask", "bounds", "ladder_group", "stored_bake"];
const OF_TILES: [&str; 5] = ["tiles_are_obstacles", "region", "solid_data", "cost_data", "ladder_data"];

impl GridClass {
    pub(super) fn counts(&self, property: &str) -> bool {
        let chosen = Mode::numbered(self.mode).ok().flatten();
        let mode = chosen.unwrap_or(self.fit.mode);
        let has_bodies = match mode {
            Mode::Shapes => true,
            Mode::FromCode => !self.given_bodies().is_empty(),
            Mode::Tiles | Mode::ShapesInCells => false,
        };
        match property {
            "cell_size" | "hexagons" => !has_bodies && mode != Mode::Tiles,
            "sources" if chosen.is_none() && self.sources == USUAL_SOURCES => self.fit.kinds == self.sources,
            "body_cell_size" => has_bodies,
            "bodies" | "side_view" => !matches!(chosen, Some(Mode::Tiles | Mode::ShapesInCells)),
            _ if OF_CELLS.contains(&property) => !has_bodies,
            _ if OF_THE_SCENE.contains(&property) || OF_TILES.contains(&property) => chosen != Some(Mode::FromCode),
            _ => true,
        }
    }

    pub(super) fn choices(&self) -> VarDictionary {
        let bodies: Array<_> = self.bodies_in_use().into_iter().map(resource_of).collect();
        record([
            ("mode", (self.fit.mode as i32).to_variant()),
            ("source", self.source().to_variant()),
            ("sources", self.fit.kinds.to_variant()),
            ("side_view", self.fit.side_view.to_variant()),
            ("bodies", bodies.to_variant()),
        ])
    }

    pub(super) fn choices_in_words(&self) -> String {
        let name = |node: Option<Gd<Node>>| node.map(|node| node.get_name().to_string()).unwrap_or_default();
        let kinds = sources::names_of(
            self.fit.kinds & Some(self.survey.kinds()).filter(|&kinds| kinds != 0).unwrap_or(u32::MAX),
        );
        let mut words = match self.fit.mode {
            Mode::FromCode => "It reads nothing from the scene. Code lays its ground.".into(),
            Mode::Tiles => format!("Its cells are those of {}.", name(self.anchor())),
            Mode::Shapes | Mode::ShapesInCells => format!("It bakes {kinds} at and below {}.", name(self.source())),
        };
        if self.fit.side_view {
            words += "\nIt sees the level from the side.";
        }
        if self.fit.has_open_ground {
            words += "\nThe empty cells among the tiles are floor.";
        }
        if let Some(doubt) = self.doubt() {
            words += &format!("\nBut {doubt}.");
        }
        if self.fit.keeps_to_navigation {
            words += "\nOnly the tiles that have navigation polygons are floor.";
        }
        for body in self.bodies_in_use().iter().filter(|_| !self.fit.bodies.is_empty()) {
            words += &format!("\nA body has a radius of {:.2}", body.radius);
            if DIMENSION == "3D" || self.fit.side_view {
                words += &format!(" and a height of {:.2}", body.height);
            }
            if body.jump_height > 0.0 {
                words += &format!(", and jumps {:.2} high", body.jump_height);
            }
            words += ".";
        }
        words
    }
}
