//! How a grid fits itself to its scene.

use wendway::{Body, Result};

use super::character::builds_among;
use super::*;
use crate::body::resource_of;
use crate::fit::{Fit, Guess, Mode};
use crate::sources::{self, Found};
use crate::survey::node_in_the_tree;

#[derive(Clone, Default)]
pub struct Takeover {
    pub mode: Mode,
    pub bodies: Vec<Body>,
    pub side_view: bool,
}

#[derive(Default)]
pub struct Fitting {
    pub guess: Guess,
    /// What a stored bake or a save was made for, or that a script lays its ground. That counts for more than the scene.
    pub taken_over: Option<Takeover>,
    /// Whether a script has asked it about its level, which then is the one that the script means.
    pub has_been_asked: bool,
    /// Whether a script has edited its cells or counts on them, so that it may choose no others.
    pub is_relied_on: bool,
    /// Whether other cells would lose what a script has put on these.
    pub is_edited: bool,
    /// A grid that gains a body cannot be rolled back to before that.
    pub takes_snapshots: bool,
    /// Whether gravity acts on the characters, once an agent has seen that.
    pub seen_gravity: Option<bool>,
    /// Whether the next bake looks at the characters again.
    pub guesses_again: bool,
    pub has_warned_of_its_cells: bool,
    pub was_without_a_level: bool,
    /// Those that a scene of release 0.1 names, until they have been turned into a source.
    pub layer_paths: Vec<NodePath>,
}

impl GridClass {
    pub fn source(&self) -> Option<Gd<Node>> {
        self.fit.source.and_then(node_in_the_tree)
    }

    pub fn anchor<Map: Inherits<Node>>(&self) -> Option<Gd<Map>> {
        self.fit.anchor.and_then(node_in_the_tree)?.try_cast().ok()
    }

    pub(super) fn is_automatic(&self) -> bool {
        matches!(Mode::numbered(self.mode), Ok(None))
    }

    pub(super) fn has_its_level_still(&self) -> bool {
        self.fitting.guess.level.iter().any(|&node| node_in_the_tree(node).is_some())
    }

    pub(super) fn missing_ignored_nodes(&self) -> Vec<String> {
        let missing = self.ignored_paths.iter_shared().filter(|path| !path.is_empty() && !self.base().has_node(path));
        missing.map(|path| format!("there is no node to ignore at \"{path}\"")).collect()
    }

    pub(super) fn has_sources(&self) -> bool {
        self.fit.mode != Mode::FromCode && !self.fitting.guess.level.is_empty()
    }

    pub(super) fn level_below(&self, node: &Gd<Node>) -> Found {
        sources::find(node, |node| self.is_left_out(node), kind_of_source)
    }

    /// A map that is its parent. Or itself, for maps that are its children.
    pub(super) fn source_by_its_map(&self) -> Option<Gd<Node>> {
        let parent = self.base().get_parent().filter(is_a_map);
        parent.or_else(|| {
            self.base().get_children().iter_shared().any(|child| is_a_map(&child)).then(|| self.to_gd().upcast())
        })
    }

    /// The scene that its parent belongs to, so that it is the same whether or not it has an owner itself. If that has no
    /// level, the nearest node above it that has.
    pub(super) fn find_level(&self) -> Result<Option<(Gd<Node>, Found)>> {
        let with_its_level = |source: Gd<Node>| (source.clone(), self.level_below(&source));
        if !self.source_path.is_empty() {
            let source = at_path(&self.base(), &self.source_path).map(with_its_level);
            return source
                .map_or_else(|| mistake(format!("there is no node at \"{}\"", self.source_path)), |it| Ok(Some(it)));
        }
        if let Some(source) = self.source_by_its_map() {
            return Ok(Some(with_its_level(source)));
        }
        let scene_of =
            |node: Gd<Node>| node.get_owner().filter(|_| node.get_scene_file_path().is_empty()).unwrap_or(node);
        // The editor's own nodes lie above the scene that it edits.
        let is_the_top = |node: &Gd<Node>| {
            node.is_class("Viewport") || is_editor() && node.get_parent().is_some_and(|it| it.is_class("Viewport"))
        };
        let upward = std::iter::successors(self.base().get_parent().map(scene_of), |node| {
            node.get_parent().filter(|_| !is_the_top(node))
        });
        Ok(upward.map(with_its_level).find(|(_, level)| !level.is_empty()))
    }

    pub(super) fn figures(&self) -> Vec<Figure> {
        self.base().get_viewport().map(|view| Figure::all_below(&view.upcast())).unwrap_or_default()
    }

    pub(super) fn guess_from(&self, level: &Found) -> Guess {
        let figures = self.figures();
        let is_for_turns =
            |child: Gd<Node>| ["WendwayPawns", "WendwayRooms"].iter().any(|&it| child.get_class().begins_with(it));
        let goes_by_turns = self.base().get_children().iter_shared().any(is_for_turns);
        let guess = self.guess_the_ground(level, &figures);
        Guess {
            level: level.iter().map(|(_, node)| node.instance_id()).collect(),
            builds: builds_among(&figures),
            has_met_a_character: !figures.is_empty(),
            goes_by_turns,
            side_view: guess.side_view && !goes_by_turns,
            prefers_tiles: guess.prefers_tiles || goes_by_turns,
            ..guess
        }
    }

    /// Looks at its scene, and says in `fit` how that is to be baked.
    pub(super) fn fit_itself(&mut self) -> Result<()> {
        self.convert_layer_paths()?;
        let mode = Mode::numbered(self.mode)?;
        let taken_over = self.fitting.taken_over.clone().filter(|_| mode.is_none());
        let mode = mode.or(taken_over.as_ref().map(|taken| taken.mode));
        let (source, level) = if mode == Some(Mode::FromCode) { None } else { self.find_level()? }.unzip();
        let level = level.unwrap_or_default();
        self.update_guess(&level);
        let guess = &self.fitting.guess;
        let first_map = level.iter().find(|(kind, _)| *kind == sources::MAPS).map(|(_, map)| map.instance_id());
        let is_by_its_map = source.as_ref().is_some_and(|source| is_a_map(source) || *source == self.to_gd().upcast());
        let mode = mode.unwrap_or_else(|| self.choose_mode(source.is_some(), first_map.is_some(), is_by_its_map));
        let measures = self.measures_its_bodies(mode);
        let side_view = match mode {
            Mode::Tiles | Mode::ShapesInCells => false,
            _ => {
                self.side_view
                    || measures && self.is_automatic() && taken_over.as_ref().map_or(guess.side_view, |it| it.side_view)
            }
        };
        let takes_sources_as_they_are =
            self.sources != USUAL_SOURCES || is_by_its_map || !self.source_path.is_empty() && !measures;
        let fit = Fit {
            mode,
            source: source.map(|source| source.instance_id()),
            kinds: if takes_sources_as_they_are { self.sources } else { kinds_for(&level) },
            anchor: self.choose_anchor(mode, first_map, is_by_its_map),
            is_by_its_map,
            side_view,
            has_open_ground: guess.has_open_ground && !side_view,
            keeps_to_navigation: guess.has_navigable_tiles
                && self.is_automatic()
                && !is_by_its_map
                && (measures || mode == Mode::Tiles),
            bodies: match taken_over {
                _ if !measures => Vec::new(),
                Some(taken) => taken.bodies,
                None => self.measured_bodies(side_view),
            },
        };
        if std::mem::replace(&mut self.fit, fit) != self.fit && is_editor() {
            self.base_mut().call_deferred("notify_property_list_changed", &[]);
        }
        Ok(())
    }

    fn update_guess(&mut self, level: &Found) {
        if is_editor() || std::mem::take(&mut self.fitting.guesses_again) || !self.has_its_level_still() {
            self.fitting.guess = self.guess_from(level);
            self.fitting.seen_gravity = None;
        }
        if let Some(acts) = self.fitting.seen_gravity {
            self.fitting.guess.side_view = acts;
            self.fitting.guess.has_a_painted_floor &= !acts;
        }
    }

    fn measures_its_bodies(&self, mode: Mode) -> bool {
        mode == Mode::Shapes && self.given_bodies().is_empty()
    }

    fn choose_anchor(&self, mode: Mode, first_map: Option<InstanceId>, is_by_its_map: bool) -> Option<InstanceId> {
        let named = at_path::<Node>(&self.base(), &self.anchor_path).filter(is_a_map).map(|map| map.instance_id());
        match mode {
            Mode::FromCode => None,
            _ if named.is_some() => named,
            Mode::Tiles => first_map,
            _ if self.takes_the_place_of_its_source(is_by_its_map) => first_map,
            _ if self.measures_its_bodies(mode) && DIMENSION == "2D" => first_map,
            _ => self.lattice_beside_its_source(),
        }
    }

    /// A 2D source that is named has only shapes to give, even if it is a layer.
    fn takes_the_place_of_its_source(&self, is_by_its_map: bool) -> bool {
        is_by_its_map && (self.source_path.is_empty() || DIMENSION == "3D")
    }

    fn choose_mode(&self, has_a_source: bool, has_a_map: bool, is_by_its_map: bool) -> Mode {
        let guess = &self.fitting.guess;
        let has_chosen_sources = !self.source_path.is_empty() && self.sources != USUAL_SOURCES;
        let has_chosen_cells = self.has_settings_for_cells() || has_chosen_sources;
        match () {
            () if !has_a_source => Mode::FromCode,
            () if self.side_view || !self.given_bodies().is_empty() => Mode::Shapes,
            () if has_chosen_cells && !self.takes_the_place_of_its_source(is_by_its_map) => Mode::ShapesInCells,
            () if guess.side_view && !has_chosen_cells && !(is_by_its_map && guess.has_a_painted_floor) => Mode::Shapes,
            () if has_a_map && (is_by_its_map || guess.prefers_tiles) => Mode::Tiles,
            () => Mode::Shapes,
        }
    }

    pub(super) fn write_down_its_fit(&mut self) -> Result<()> {
        if !self.base().is_inside_tree() {
            return mistake("it can look at its scene only inside the tree");
        }
        let mode = std::mem::take(&mut self.mode);
        self.fitting.guesses_again = true;
        self.fitting.taken_over = None;
        let looked = self.fit_itself().and_then(|()| self.find_level());
        self.mode = mode;
        let (source, level) = looked?.unzip();
        // The level may be yet to come.
        let source = source.or_else(|| self.base().get_owner()).or_else(|| self.base().get_parent());
        if let Some(source) =
            source.filter(|_| self.source_path.is_empty() && !(self.fit.is_by_its_map && DIMENSION == "3D"))
        {
            self.source_path = self.base().get_path_to(&self.scene_around(source));
        }
        self.sources = kinds_for(&level.unwrap_or_default());
        self.side_view |= self.fitting.guess.side_view;
        self.bodies = self.measured_bodies(self.side_view).into_iter().map(|body| Some(resource_of(body))).collect();
        self.base_mut().notify_property_list_changed();
        Ok(())
    }

    /// A 2D map has walls and other layers beside it.
    fn scene_around(&self, source: Gd<Node>) -> Gd<Node> {
        self.base().get_owner().filter(|_| self.fit.is_by_its_map).unwrap_or(source)
    }

    pub(super) fn may_have_obstacles_for_floors(&self) -> bool {
        self.is_automatic()
            && self.fitting.guess.may_be_obstacles
            && self.fit.mode != Mode::FromCode
            && !self.fit.side_view
    }
}

pub fn is_a_map(node: &Gd<Node>) -> bool {
    node.is_class(MAP)
}
