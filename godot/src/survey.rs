//! What a level's nodes held when they were last read, and the search for what has changed since.
//!
//! Godot signals when a node comes or goes, but not when a shape is moved or disabled, or a tile is set. So a patrol goes
//! round the level, a little in each frame. A node is read in parts, so that no body or map is too large for a frame.
//! Work is counted and not timed, so that the same game notices a change in the same frame.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use wendway::{Result, Scenery};

use crate::boundaries::Boundary;
use crate::patches::{self, Patch};
use crate::prelude::*;
use crate::sources;

/// The work of a frame in which nothing is known to have changed. A unit is about one call to the engine.
const PATROL: i64 = 800;
/// That of a frame in which something has.
const HURRY: i64 = 12_000;
const WORK_OF_A_NODE: i64 = 20;
/// Reading a part is this many times the work of checking it.
const READING: i64 = 8;
/// A patrol starts no sooner than this many frames after the last did.
const ROUND: u32 = 15;

/// Numbers that differ whenever what they stand for does. A patch has one for each cell, or none if it is empty.
pub type State = Vec<u32>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Whole,
    /// Those of one of a body's shape owners.
    Shapes(u32),
    Patch(Patch),
}

impl Part {
    fn work(self) -> i64 {
        if let Self::Patch(_) = self { patches::CELLS as i64 } else { 10 }
    }
}

#[derive(Default)]
pub struct Content {
    pub scenery: Scenery,
    /// They have no end, so they wait until the rest of the level is known.
    pub boundaries: Vec<Boundary>,
}

/// What differs between 2D and 3D, and from grid to grid.
pub trait Reader {
    /// Whether a node, and all below it, is left out.
    fn skips(&self, node: &Gd<Node>) -> bool;
    /// Whether it is of a class that is baked.
    fn may_count(&self, node: &Gd<Node>) -> bool;
    /// The kind of source that it is now, or 0 if it does not count.
    fn kind_of(&self, node: &Gd<Node>) -> u32;
    /// What bears on all of its parts.
    fn setting_of(&self, node: &Gd<Node>) -> State;
    /// What changes when it gains a part. It has so many now.
    fn outline_of(&self, node: &Gd<Node>, part_count: usize) -> State;
    /// In order.
    fn parts_of(&self, node: &Gd<Node>) -> Vec<Part>;
    fn state_of(&self, node: &Gd<Node>, part: Part) -> State;
    /// Those of all the patches of a map that are not empty, if it has a quicker way than one by one.
    fn states_of_patches(&self, node: &Gd<Node>) -> Option<BTreeMap<Patch, State>>;
    /// `None` where the grid's cells are the map's own, and are laid with no bake.
    fn read(&self, node: &Gd<Node>, part: Part) -> Option<Content>;
}

struct Portion {
    part: Part,
    state: State,
    content: Content,
    must_be_read: bool,
}

impl Portion {
    fn new(part: Part) -> Self {
        Self { part, state: State::new(), content: Content::default(), must_be_read: true }
    }
}

struct Source {
    node: InstanceId,
    kind: u32,
    setting: State,
    /// `None` if its parts must be listed again.
    outline: Option<State>,
    portions: Vec<Portion>,
    /// Whether it, or a shape of it, has entered or left the tree since it was looked at.
    has_moved_in_the_tree: bool,
}

impl Source {
    fn portion_for(&mut self, part: Part) -> &mut Portion {
        let index = self.portions.binary_search_by_key(&part, |portion| portion.part).unwrap_or_else(|index| {
            self.portions.insert(index, Portion::new(part));
            index
        });
        &mut self.portions[index]
    }
}

/// Sources are numbered in the order in which they were found, and are baked in that order.
#[derive(Clone, Copy, Default)]
struct Cursor {
    source: u64,
    portion: usize,
}

#[derive(Clone, Copy)]
struct Lap {
    /// The number of the source at which it began, and ends.
    last: u64,
    /// Whether it has come round to the first source.
    has_wrapped: bool,
}

#[derive(Default)]
pub struct Survey {
    sources: BTreeMap<u64, Source>,
    numbers: HashMap<InstanceId, u64>,
    /// Of the sources that have been maps that count.
    map_numbers: BTreeSet<u64>,
    watches_only_maps: bool,
    next_number: u64,
    /// Nodes that may be new, each with whether those below it may be too.
    arrivals: Vec<(InstanceId, bool)>,
    /// The sources that are known to have changed.
    due: VecDeque<Cursor>,
    patrol: Option<Cursor>,
    frames_since_the_round_began: u32,
    /// One change is seldom alone, so the patrol hurries round once before the level is baked.
    lap: Option<Lap>,
    /// Whether the level's shapes differ from those that were last assembled.
    has_changed: bool,
    /// Since it was last assembled.
    pub changed_cells: VecDeque<(InstanceId, Vector3i)>,
}

impl Survey {
    /// Brings all up to date at once. Or else only the patches that have been touched, and the nodes below the maps.
    pub fn complete(&mut self, reader: &impl Reader, root: &Gd<Node>, is_whole: bool) {
        let starts: Vec<Gd<Node>> = if is_whole { vec![root.clone()] } else { self.maps().collect() };
        let waiting =
            std::mem::replace(&mut self.arrivals, starts.iter().rev().map(|it| (it.instance_id(), true)).collect());
        while let Some(arrival) = self.arrivals.pop() {
            self.admit(reader, root, arrival);
        }
        let has_scenes = starts.iter().any(|map| map.get_child_count() > 0);
        let numbers: Vec<u64> = if is_whole || has_scenes {
            self.sources.keys().copied().collect()
        } else {
            self.map_numbers.iter().copied().collect()
        };
        if is_whole {
            self.due.clear();
            self.lap = None;
        } else {
            self.arrivals = waiting;
        }
        for number in numbers {
            self.sources.entry(number).and_modify(|source| source.has_moved_in_the_tree |= is_whole);
            let Some(node) = self.check_source(reader, root, number) else { continue };
            let mut states = is_whole.then(|| reader.states_of_patches(&node)).flatten();
            for portion in 0..self.sources[&number].portions.len() {
                let Portion { part, must_be_read, .. } = self.sources[&number].portions[portion];
                let state = match (&mut states, part) {
                    (Some(states), Part::Patch(patch)) => states.remove(&patch).unwrap_or_default(),
                    _ if is_whole || must_be_read => reader.state_of(&node, part),
                    _ => continue,
                };
                self.take_state(reader, &node, Cursor { source: number, portion }, state);
            }
        }
    }

    /// Does a frame's work. Gives whether the level has changed, and all of the change is read.
    pub fn advance(&mut self, reader: &impl Reader, root: &Gd<Node>, watches_only_maps: bool) -> bool {
        self.watches_only_maps = watches_only_maps;
        self.frames_since_the_round_began = self.frames_since_the_round_began.saturating_add(1);
        let mut work = 0;
        while work < HURRY {
            if let Some(arrival) = self.arrivals.pop() {
                work += self.admit(reader, root, arrival);
            } else if let Some(cursor) = self.due.pop_front() {
                let (rest, _) = self.step(reader, root, cursor, &mut work);
                rest.into_iter().for_each(|rest| self.due.push_front(rest));
            } else if (work >= PATROL && self.lap.is_none()) || !self.patrol_on(reader, root, &mut work) {
                break;
            }
        }
        self.has_changed && self.arrivals.is_empty() && self.due.is_empty() && self.lap.is_none()
    }

    /// Gives false if the patrol rests.
    fn patrol_on(&mut self, reader: &impl Reader, root: &Gd<Node>, work: &mut i64) -> bool {
        if self.patrol.is_none() {
            if self.frames_since_the_round_began < ROUND && self.lap.is_none() {
                return false;
            }
            self.frames_since_the_round_began = 0;
        }
        let mut cursor = self.patrol.unwrap_or_default();
        let next = match self.watches_only_maps {
            true => self.map_numbers.range(cursor.source..).next().copied(),
            false => self.sources.range(cursor.source..).next().map(|(&number, _)| number),
        };
        if let Some(Lap { last, has_wrapped }) = self.lap {
            let is_past = has_wrapped && next.is_none_or(|next| next > last);
            self.lap = (!is_past).then_some(Lap { last, has_wrapped: has_wrapped || next.is_none() });
        }
        let Some(number) = next else {
            self.patrol = None;
            return true;
        };
        if number != cursor.source {
            cursor = Cursor { source: number, portion: 0 };
        }
        let (rest, has_found_a_change) = self.step(reader, root, cursor, work);
        self.patrol = Some(rest.unwrap_or(Cursor { source: number + 1, portion: 0 }));
        if has_found_a_change && self.lap.is_none() {
            self.lap = Some(Lap { last: number, has_wrapped: false });
        }
        true
    }

    /// Checks a few parts of a source. Gives where to go on if it has more, and whether they are the first to have changed.
    fn step(
        &mut self,
        reader: &impl Reader,
        root: &Gd<Node>,
        mut cursor: Cursor,
        work: &mut i64,
    ) -> (Option<Cursor>, bool) {
        let had_changed = self.has_changed;
        let cell_count = self.changed_cells.len();
        let limit = *work + PATROL;
        *work += WORK_OF_A_NODE;
        let node = match self.sources.get(&cursor.source) {
            Some(source) if cursor.portion > 0 && !source.has_moved_in_the_tree => node_in_the_tree(source.node),
            Some(_) => self.check_source(reader, root, cursor.source),
            None => None,
        };
        let count = node.as_ref().map_or(0, |_| self.sources[&cursor.source].portions.len());
        while let Some(node) = node.as_ref().filter(|_| cursor.portion < count && *work < limit) {
            let state = reader.state_of(node, self.sources[&cursor.source].portions[cursor.portion].part);
            *work += self.take_state(reader, node, cursor, state);
            cursor.portion += 1;
        }
        let is_news = self.has_changed != had_changed || self.changed_cells.len() != cell_count;
        ((cursor.portion < count).then_some(cursor), is_news)
    }

    /// The next cell, perhaps with the others of its patch, if together they fill a good part of the box around them.
    pub fn take_changed_cells(&mut self, may_join: bool) -> Option<(InstanceId, Vec<Vector3i>)> {
        let &(map, first) = self.changed_cells.front()?;
        let is_alongside =
            |&&(other, cell): &&(InstanceId, Vector3i)| may_join && other == map && Patch::of(cell) == Patch::of(first);
        let run: Vec<Vector3i> = self.changed_cells.iter().take_while(is_alongside).map(|&(_, cell)| cell).collect();
        let [least, greatest] = patches::box_around(run.iter().copied().chain([first]));
        let size = greatest - least + Vector3i::ONE;
        let count = if 4 * run.len() >= (size.x * size.z) as usize { run.len() } else { 1 };
        Some((map, self.changed_cells.drain(..count).map(|(_, cell)| cell).collect()))
    }

    pub fn is_hurrying(&self) -> bool {
        self.lap.is_some()
    }

    /// Has it look for nodes that it does not know, at and below this one.
    pub fn look_below(&mut self, node: InstanceId) {
        self.arrivals.push((node, true));
    }

    /// A node has entered or left the tree, or one of its shapes has.
    pub fn hear_of(&mut self, node: InstanceId) {
        let Some(&number) = self.numbers.get(&node) else { return self.arrivals.push((node, false)) };
        if let Some(source) = self.sources.get_mut(&number).filter(|source| !source.has_moved_in_the_tree) {
            source.has_moved_in_the_tree = true;
            self.due.push_back(Cursor { source: number, portion: 0 });
        }
    }

    /// Gives the work.
    fn admit(&mut self, reader: &impl Reader, root: &Gd<Node>, (id, has_more_below): (InstanceId, bool)) -> i64 {
        let Some(node) = node_in_the_tree(id) else { return 1 };
        if has_more_below && node != *root && reader.skips(&node) {
            return WORK_OF_A_NODE;
        }
        if !self.numbers.contains_key(&id) && reader.may_count(&node) {
            let source = Source {
                node: id,
                kind: 0,
                setting: State::new(),
                outline: None,
                portions: Vec::new(),
                has_moved_in_the_tree: true,
            };
            self.sources.insert(self.next_number, source);
            self.numbers.insert(id, self.next_number);
            self.due.push_back(Cursor { source: self.next_number, portion: 0 });
            self.next_number += 1;
        }
        if has_more_below {
            self.arrivals.extend(sources::children_of(&node).iter().rev().map(|child| (child.instance_id(), true)));
        }
        WORK_OF_A_NODE
    }

    /// Checks all but its parts. Gives its node, unless that is no part of the level any more.
    fn check_source(&mut self, reader: &impl Reader, root: &Gd<Node>, number: u64) -> Option<Gd<Node>> {
        let source = self.sources.get_mut(&number)?;
        let has_moved = std::mem::take(&mut source.has_moved_in_the_tree);
        let Some(node) = node_in_the_tree(source.node).filter(|node| !has_moved || lies_below(reader, root, node))
        else {
            self.has_changed |= !source.portions.is_empty();
            self.numbers.remove(&source.node);
            self.sources.remove(&number);
            self.map_numbers.remove(&number);
            return None;
        };
        let kind = reader.kind_of(&node);
        let setting = if kind == 0 { State::new() } else { reader.setting_of(&node) };
        if (kind, &setting) != (source.kind, &source.setting) {
            source.kind = kind;
            self.map_numbers.extend((kind == sources::MAPS).then_some(number));
            source.setting = setting;
            source.outline = None;
            source.portions.iter_mut().for_each(|portion| portion.must_be_read = true);
            self.has_changed = true;
        }
        if source.outline.as_ref().is_none_or(|outline| *outline != reader.outline_of(&node, source.portions.len())) {
            let parts = if kind == 0 { Vec::new() } else { reader.parts_of(&node) };
            self.has_changed |= list_again(&mut source.portions, parts, kind != 0);
            source.outline = Some(reader.outline_of(&node, source.portions.len()));
        }
        Some(node)
    }

    /// Reads a part again if its state is new. Gives the work.
    fn take_state(&mut self, reader: &impl Reader, node: &Gd<Node>, cursor: Cursor, state: State) -> i64 {
        let Some(source) = self.sources.get_mut(&cursor.source) else { return 0 };
        let portion = &mut source.portions[cursor.portion];
        let is_due = std::mem::take(&mut portion.must_be_read) && !state.is_empty();
        if state == portion.state && !is_due {
            return portion.part.work();
        }
        if let Some(content) = reader.read(node, portion.part) {
            portion.content = content;
            self.has_changed = true;
        }
        if let Part::Patch(patch) = portion.part {
            self.changed_cells.extend(patch.differences(&portion.state, &state).map(|cell| (source.node, cell)));
        }
        // The patches round one that has gained its first cell must be watched too.
        if !is_due && portion.state.is_empty() {
            source.outline = None;
        }
        portion.state = state;
        portion.part.work() * READING
    }

    /// Has the next check read the patch of a map that holds a cell.
    pub fn touch(&mut self, map: InstanceId, cell: Vector3i) {
        if let Some(source) = self.source_mut(map) {
            source.portion_for(Part::Patch(Patch::of(cell))).must_be_read = true;
        }
    }

    /// The grid has been given a cell of its map as that is now, so the patrol must not give it again.
    pub fn note_cell(&mut self, map: InstanceId, cell: Vector3i, word: u32) {
        self.forget_the_change_of(map, cell);
        if let Some(source) = self.source_mut(map) {
            Patch::set(&mut source.portion_for(Part::Patch(Patch::of(cell))).state, cell, word);
        }
    }

    /// A long list is not searched, as its cells are only read once more.
    pub fn forget_the_change_of(&mut self, map: InstanceId, cell: Vector3i) {
        if self.changed_cells.len() <= patches::CELLS {
            self.changed_cells.retain(|&changed| changed != (map, cell));
        }
    }

    fn source_mut(&mut self, node: InstanceId) -> Option<&mut Source> {
        self.sources.get_mut(self.numbers.get(&node)?).filter(|source| source.kind != 0)
    }

    /// All that it has read. From then on, that is what counts as unchanged.
    pub fn assemble(&mut self) -> Result<Content> {
        self.settle();
        self.content()
    }

    pub fn settle(&mut self) {
        self.has_changed = false;
        self.changed_cells = VecDeque::new();
    }

    pub fn content(&self) -> Result<Content> {
        let mut all = Content::default();
        // A level that is blocked out with no collision yet counts by its looks.
        let passed_over = if self.has_kind(sources::COLLIDING_CSG) { sources::CSG } else { 0 };
        for portion in self.sources.values().filter(|source| source.kind != passed_over).flat_map(|it| &it.portions) {
            all.scenery.append(&portion.content.scenery)?;
            all.boundaries.extend(&portion.content.boundaries);
        }
        Ok(all)
    }

    pub fn has_kind(&self, kind: u32) -> bool {
        self.sources.values().any(|source| source.kind == kind)
    }

    pub fn kinds(&self) -> u32 {
        self.sources.values().fold(0, |kinds, source| kinds | source.kind)
    }

    pub fn part_count(&self) -> usize {
        self.sources.values().map(|source| source.portions.len()).sum()
    }

    /// The cells of a map that are not empty, each with its word.
    pub fn cells_of(&self, map: InstanceId) -> impl Iterator<Item = (Vector3i, u32)> {
        let portions = self.numbers.get(&map).into_iter().flat_map(|number| &self.sources[number].portions);
        let patches = portions.filter_map(|portion| match portion.part {
            Part::Patch(patch) => Some(patch.cells().zip(portion.state.iter().copied())),
            _ => None,
        });
        patches.flatten().filter(|&(_, word)| word != 0)
    }

    /// The maps that count.
    pub fn maps(&self) -> impl Iterator<Item = Gd<Node>> {
        let maps =
            self.map_numbers.iter().map(|number| &self.sources[number]).filter(|source| source.kind == sources::MAPS);
        maps.filter_map(|source| node_in_the_tree(source.node))
    }
}

pub fn node_in_the_tree(id: InstanceId) -> Option<Gd<Node>> {
    Gd::<Node>::try_from_instance_id(id).ok().filter(|node| node.is_inside_tree())
}

pub fn lies_below(reader: &impl Reader, root: &Gd<Node>, node: &Gd<Node>) -> bool {
    let mut line = std::iter::successors(Some(node.clone()), |node| node.get_parent());
    line.find(|node| node == root || reader.skips(node)).is_some_and(|end| end == *root)
}

/// Keeps what is known of the parts that stay. Gives whether one has gone.
fn list_again(portions: &mut Vec<Portion>, parts: Vec<Part>, keeps_patches: bool) -> bool {
    let mut known: BTreeMap<Part, Portion> = portions.drain(..).map(|portion| (portion.part, portion)).collect();
    portions.extend(parts.into_iter().map(|part| known.remove(&part).unwrap_or_else(|| Portion::new(part))));
    // A patch that has been emptied has yet to be checked.
    let was_filled =
        |_: &Part, portion: &mut Portion| matches!(portion.part, Part::Patch(_)) && !portion.state.is_empty();
    if keeps_patches {
        portions.extend(known.extract_if(.., was_filled).map(|(_, portion)| portion));
        portions.sort_by_key(|portion| portion.part);
    }
    known.values().any(|portion| !portion.state.is_empty())
}

pub fn words_of(numbers: impl IntoIterator<Item = f32>) -> impl Iterator<Item = u32> {
    numbers.into_iter().map(f32::to_bits)
}
