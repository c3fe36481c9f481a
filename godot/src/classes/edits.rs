//! A list of edits that a grid makes whole or not at all.

use super::*;

/// Edits for a grid's `apply`, which makes all or none of them, and its `preview`, which only tries them.
#[dimensional]
#[derive(GodotClass)]
#[class(init, base = RefCounted, rename = WendwayEditsND)]
pub struct EditsClass {
    /// A bad value is reported when the list is used.
    list: Vec<ww::Result<ww::Edit>>,
}

impl EditsClass {
    pub fn read(edits: Option<Gd<Self>>) -> ww::Result<Vec<ww::Edit>> {
        edits.map_or_else(|| mistake("the edits are null"), |edits| edits.bind().list.iter().cloned().collect())
    }
}

#[godot_api]
impl EditsClass {
    /// Gives a cell a floor of this cost factor, or none for a cost of 0.
    #[func]
    fn set_floor(&mut self, cell: CellId, #[opt(default = 1.0)] cost: f32, #[opt(default = 0)] tags: u32) {
        self.list.push(crate::edits::set_floor(cell_in(cell), cost, tags));
    }

    /// Fills a cell. Its top is the floor of the cell above, unless the cost is 0.
    #[func]
    fn set_block(&mut self, cell: CellId, #[opt(default = 1.0)] cost: f32, #[opt(default = 0)] tags: u32) {
        self.list.push(crate::edits::surface(cost, tags).map(|top| ww::Edit::SetBlock(cell_in(cell), top)));
    }

    /// Empties a cell of solid ground.
    #[func]
    fn remove_block(&mut self, cell: CellId) {
        self.list.push(Ok(ww::Edit::RemoveBlock(cell_in(cell))));
    }

    /// Adds a helper edge that takes so many seconds.
    #[func]
    fn add_helper_edge(&mut self, from: Point, to: Point, seconds: f64, #[opt(default = false)] two_way: bool) {
        let edge = crate::edits::helper_edge([from, to].map(inward), seconds, two_way);
        self.list.push(edge.map(ww::Edit::Add));
    }

    /// Puts a fence between two neighbouring cells.
    #[func]
    fn forbid_connection(&mut self, from: CellId, to: CellId, #[opt(default = false)] one_way: bool) {
        self.list.push(Ok(ww::Edit::Add(crate::edits::fence([from, to].map(cell_in), one_way))));
    }

    /// Removes a helper edge or fence that was added from code.
    #[func]
    fn remove_feature(&mut self, id: i64) {
        self.list.push(Ok(ww::Edit::Remove(ww::FeatureId(id as u64))));
    }

    /// Empties the list.
    #[func]
    fn clear(&mut self) {
        self.list.clear();
    }
}
