//! How a grid fits itself to its scene.

use wendway::{Body, Grid, MoverShape, Result};

use super::character::builds_among;
use super::*;
use crate::body::{body_of, resource_of};
use crate::fit::{Build, Fit, Guess, Mode};
use crate::sources::{self, Found};
use crate::survey::node_in_the_tree;

#[derive(Default)]
pub struct Fitting {
    guess: Guess,
    /// What a stored bake or a save was made for, which then counts for more than the scene.
    taken_over: Option<(Mode, Vec<Body>, bool)>,
    /// Whether a script has asked it about its level, which then is the one that the script means.
    pub has_been_asked: bool,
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
        self.mode == 0
    }

    /// Whether it has found nothing to bake, and no script has laid anything.
    pub(super) fn awaits_a_level(&self) -> bool {
        self.is_automatic() && self.fitting.guess.level.is_empty() && self.fitting.taken_over.is_none()
    }

    pub(super) fn has_sources(&self) -> bool {
        self.fit.mode != Mode::FromCode && !self.fitting.guess.level.is_empty()
    }

    pub(super) fn level_below(&self, node: &Gd<Node>) -> Found {
        sources::find(node, |node| self.is_left_out(node), kind_of_source)
    }

    /// A map that is its parent. Or itself, for maps that are its children.
    fn source_by_its_map(&self) -> Option<Gd<Node>> {
        let parent = self.base().get_parent().filter(is_a_map);
        parent.or_else(|| {
            self.base().get_children().iter_shared().any(|child| is_a_map(&child)).then(|| self.to_gd().upcast())
        })
    }

    /// The scene that its parent belongs to, so that it is the same whether or not it has an owner itself. If that has no
    /// level, the nearest node above it that has.
    fn find_level(&self) -> Result<Option<(Gd<Node>, Found)>> {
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
        let upward = std::iter::successors(self.base().get_parent().map(scene_of), |node| {
            node.get_parent()
                .filter(|parent| !node.is_class("Viewport") && !(is_editor() && parent.is_class("Viewport")))
        });
        Ok(upward.map(with_its_level).find(|(_, level)| !level.is_empty()))
    }

    fn guess_from(&self, level: &Found) -> Guess {
        let figures = self.base().get_viewport().map(|view| Figure::all_below(&view.upcast())).unwrap_or_default();
        let goes_by_turns =
            |child: Gd<Node>| ["WendwayPawns", "WendwayRooms"].iter().any(|&it| child.get_class().begins_with(it));
        let guess = self.guess_the_ground(level, &figures);
        Guess {
            level: level.iter().map(|(_, node)| node.instance_id()).collect(),
            builds: builds_among(&figures),
            prefers_tiles: guess.prefers_tiles || self.base().get_children().iter_shared().any(goes_by_turns),
            ..guess
        }
    }

    /// Looks at its scene, and says in `fit` how that is to be baked.
    pub(super) fn fit_itself(&mut self) -> Result<()> {
        self.convert_layer_paths()?;
        let mode = Mode::numbered(self.mode)?;
        let taken_over = self.fitting.taken_over.clone().filter(|_| mode.is_none());
        let mode = mode.or(taken_over.as_ref().map(|taken| taken.0));
        let (source, level) = if mode == Some(Mode::FromCode) { None } else { self.find_level()? }.unzip();
        let level = level.unwrap_or_default();
        let is_the_same_level = self.fitting.guess.level.iter().any(|&node| node_in_the_tree(node).is_some());
        if is_editor() || !is_the_same_level {
            self.fitting.guess = self.guess_from(&level);
        }
        let guess = &self.fitting.guess;
        let first_map = level.iter().find(|(kind, _)| *kind == sources::MAPS).map(|(_, map)| map.instance_id());
        let is_by_its_map = source.as_ref().is_some_and(|source| is_a_map(source) || *source == self.to_gd().upcast());
        let mode = mode.unwrap_or_else(|| self.choose_mode(source.is_some(), first_map.is_some(), is_by_its_map));
        let measures = mode == Mode::Shapes && self.given_bodies().is_empty();
        let side_view = match mode {
            Mode::Tiles | Mode::ShapesInCells => false,
            _ => {
                self.side_view
                    || measures && self.is_automatic() && taken_over.as_ref().map_or(guess.side_view, |it| it.2)
            }
        };
        let takes_sources_as_they_are =
            self.sources != USUAL_SOURCES || is_by_its_map || !self.source_path.is_empty() && !measures;
        let named_anchor =
            at_path::<Node>(&self.base(), &self.anchor_path).filter(is_a_map).map(|map| map.instance_id());
        let fit = Fit {
            mode,
            source: source.map(|source| source.instance_id()),
            kinds: if takes_sources_as_they_are { self.sources } else { kinds_for(&level) },
            anchor: match mode {
                Mode::FromCode => None,
                _ if named_anchor.is_some() => named_anchor,
                Mode::Tiles => first_map,
                _ if self.takes_the_place_of_its_source(is_by_its_map) => first_map,
                _ => self.lattice_beside_its_source(),
            },
            is_by_its_map,
            side_view,
            has_open_ground: guess.has_open_ground && !side_view,
            bodies: match taken_over {
                _ if !measures => Vec::new(),
                Some((_, bodies, _)) => bodies,
                None => self.measured_bodies(side_view),
            },
        };
        if std::mem::replace(&mut self.fit, fit) != self.fit && is_editor() {
            self.base_mut().call_deferred("notify_property_list_changed", &[]);
        }
        Ok(())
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

    fn measured_bodies(&self, side_view: bool) -> Vec<Body> {
        let Guess { builds, usual_build, .. } = &self.fitting.guess;
        let mut builds: Vec<Build> = builds.iter().map(|&build| for_routes(build, side_view)).collect();
        if builds.is_empty() {
            builds.push(*usual_build);
        }
        let mut bodies: Vec<Body> = Vec::new();
        for body in builds.iter().map(|build| build.body(usual_body(), side_view)) {
            if !bodies.contains(&body) {
                bodies.push(body);
            }
        }
        bodies
    }

    /// Its list, and then its mover's if that is another.
    pub(super) fn given_bodies(&self) -> Vec<Body> {
        let own = self.mover.as_ref().and_then(|mover| mover.bind().body.clone());
        let read = |mut body| {
            self.suit_the_dimension(&mut body);
            body_of(&body)
        };
        let mut bodies: Vec<_> = self.bodies.iter_shared().flatten().map(read).collect();
        bodies.extend(own.map(read).filter(|own| !bodies.contains(own)));
        bodies
    }

    /// Those of the next bake.
    pub fn all_bodies(&self) -> Vec<Body> {
        match self.fit.mode {
            Mode::Tiles | Mode::ShapesInCells => Vec::new(),
            _ if self.fit.bodies.is_empty() => self.given_bodies(),
            // Agents may have added theirs since.
            _ => Some(self.bodies_in_use())
                .filter(|all| all.starts_with(&self.fit.bodies))
                .unwrap_or(self.fit.bodies.clone()),
        }
    }

    pub(super) fn bodies_in_use(&self) -> Vec<Body> {
        let bodies = self.host.as_ref().map(|host| host.grid.read(|grid| Result::<_>::Ok(grid.bodies().collect())));
        bodies.and_then(Result::ok).unwrap_or_default()
    }

    /// The body or the square of cells that a character takes. A grid that measures its own bodies gains one if none suits.
    pub(super) fn shape_for(&mut self, build: Build) -> Result<MoverShape> {
        let shared = self.shared()?;
        let (options, bodies) =
            shared.read(|grid| Result::<_>::Ok((*grid.options(), grid.bodies().collect::<Vec<_>>())))?;
        let Some(&first) = bodies.first() else {
            let has_found_its_tiles =
                self.fit.mode == Mode::Tiles && !self.fit.is_by_its_map && options.hexagons.is_none();
            let size = if has_found_its_tiles { (2.0 * build.radius / options.cell_size.x - 0.05).ceil() } else { 1.0 };
            return Ok(MoverShape::Square(size.clamp(1.0, 16.0) as u32));
        };
        let id = |index: usize| MoverShape::Body(ww::BodyId(index as u32 + 1));
        let (own_radius, build) = (build.radius, for_routes(build, self.fit.side_view));
        if self.fit.bodies.is_empty() {
            let build = Build { radius: own_radius, ..build };
            return Ok(id(bodies.iter().position(|body| build.fits_in(body)).unwrap_or(0)));
        }
        // The cells were made for the first bodies, and allow only so much.
        let cell = options.cell_size.x;
        let radius = build.radius.clamp(cell, cell * ww::limits::MAX_BODY_WIDTH as f32 / 2.0);
        let build = Build { radius, height: build.height.max(options.headroom), ..build };
        if let Some(index) = bodies.iter().position(|body| build.suits(body)) {
            return Ok(id(index));
        }
        let step_height = first.step_height.min(build.height / 2.0);
        let added = shared.write(|grid| grid.add_body(Body { radius, height: build.height, step_height, ..first }));
        Ok(added.map_or(id(0), MoverShape::Body))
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
        self.fitting.taken_over = Some((Mode::FromCode, Vec::new(), false));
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
            self.fitting.taken_over = Some((mode, bodies.clone(), grid.is_side_view()));
            self.fit_itself()?;
            let has_its_cells = |blank: Grid| blank.options().cell_size == grid.options().cell_size;
            if mode == Mode::Shapes || self.blank_grid().is_ok_and(has_its_cells) {
                return Ok(true);
            }
        }
        self.fitting.taken_over = before;
        self.fit_itself().map(|()| false)
    }

    pub(super) fn write_down_its_fit(&mut self) -> Result<()> {
        if !self.base().is_inside_tree() {
            return mistake("it can look at its scene only inside the tree");
        }
        let mode = std::mem::take(&mut self.mode);
        self.fitting.guess = Guess::default();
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

    /// Opens a scene of release 0.1 that lists its layers. The others are left out instead.
    fn convert_layer_paths(&mut self) -> Result<()> {
        let layer = |path: &NodePath| {
            let found = at_path::<Node>(&self.base(), path).filter(is_a_map);
            found.map_or_else(|| mistake(format!("there is no TileMapLayer at \"{path}\"")), Ok)
        };
        let layers = self.fitting.layer_paths.iter().map(layer).collect::<Result<Vec<_>>>()?;
        let Some(first) = layers.first() else { return Ok(()) };
        self.fitting.layer_paths.clear();
        let anchor_path = self.base().get_path_to(first);
        self.anchor_path = anchor_path;
        let holds_all = |node: &Gd<Node>| layers.iter().all(|layer| layer == node || node.is_ancestor_of(layer));
        let named = at_path::<Node>(&self.base(), &self.source_path).filter(|_| !self.source_path.is_empty());
        let start = named.clone().unwrap_or(first.clone());
        let Some(source) = [start.clone()].into_iter().chain(ancestors(&start)).find(holds_all) else { return Ok(()) };
        if named.is_none() {
            self.sources &= sources::MAPS | sources::DISABLED_LAYERS;
        }
        self.mode = match self.given_bodies().is_empty() {
            true if named.is_none() => Mode::Tiles,
            true => Mode::ShapesInCells,
            false => Mode::Shapes,
        } as i32;
        let is_named = |node: &Gd<Node>| named.as_ref().is_none_or(|named| named == node || named.is_ancestor_of(node));
        let is_listed = |node: &Gd<Node>| layers.iter().any(|layer| layer == node || node.is_ancestor_of(layer));
        for (kind, node) in self.level_below(&source) {
            if !is_listed(&node) && (kind == sources::MAPS || !is_named(&node)) {
                let path = self.base().get_path_to(&node);
                self.ignored_paths.push(&path);
            }
        }
        self.source_path = self.base().get_path_to(&source);
        Ok(())
    }
}

fn is_a_map(node: &Gd<Node>) -> bool {
    node.is_class(MAP)
}
