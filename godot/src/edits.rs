//! A list of edits that a grid makes whole or not at all.

macro_rules! edits_class {
    ($name:ident) => {
        /// Edits for a grid's `apply`, which makes all or none of them, and its `preview`, which only tries them.
        #[derive(GodotClass)]
        #[class(init, base=RefCounted)]
        pub struct $name {
            /// A bad value is reported when the list is used.
            list: Vec<ww::Result<ww::Edit>>,
        }

        impl $name {
            fn read(edits: Option<Gd<Self>>) -> ww::Result<Vec<ww::Edit>> {
                edits.map_or_else(|| mistake("the edits are null"), |edits| edits.bind().list.iter().cloned().collect())
            }
        }

        #[godot_api]
        impl $name {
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
    };
}

use wendway::{Cell, CostFactor, Edit, Feature, Fence, HelperEdge, Price, Result, Seconds, Surface, Vec3};

pub fn surface(cost: f32, tags: u32) -> Result<Option<Surface>> {
    Ok(CostFactor::or_wall(cost)?.map(|cost| Surface { cost, tags }))
}

pub fn set_floor(cell: Cell, cost: f32, tags: u32) -> Result<Edit> {
    Ok(surface(cost, tags)?.map_or(Edit::RemoveFloor(cell), |surface| Edit::SetFloor { cell, lift: 0.0, surface }))
}

pub fn helper_edge([from, to]: [Vec3; 2], seconds: f64, two_way: bool) -> Result<Feature> {
    Ok(HelperEdge { two_way, ..HelperEdge::one_way(from, to, Price::Seconds(Seconds::new(seconds)?)) }.into())
}

pub fn fence([from, to]: [Cell; 2], one_way: bool) -> Feature {
    Fence { one_way, ..Fence::between(from, to) }.into()
}
