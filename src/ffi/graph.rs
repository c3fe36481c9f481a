//! Graphs.

use libc::c_char;

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain, flag};
use super::status::{Outcome, WwStatus, guard, invalid};
use super::values::{WwId, WwMover, WwVec3, read_mover};
use crate::{EdgeId, Graph, GraphEdge, GraphNode, NodeFlags, NodeId};

/// Nodes with positions, and directed edges with lengths and weights. All of it can change during play.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwGraph {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwGraph {
    type Object = Graph;
    const NAME: &'static str = "graph";

    fn id(self) -> u64 {
        self.id
    }
}

/// Makes an empty graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_create(out_graph: *mut WwGraph) -> WwStatus {
    guard(|| {
        let out_graph = unsafe { pointers::out(out_graph, "out_graph") }?;
        out_graph.write(WwGraph { id: WwGraph::register(Graph::default())? });
        Ok(())
    })
}

/// Makes a graph with an intermediate node at each of a grid's junctions, and a plain one in each other room and at each
/// corner between them. It has the grid's up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_create_from_grid(
    grid: WwGrid,
    mover: *const WwMover,
    out_graph: *mut WwGraph,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let out_graph = unsafe { pointers::out(out_graph, "out_graph") }?;
        out_graph.write(WwGraph { id: WwGraph::register(grid.read(|grid| Ok(Graph::from_grid(grid, &mover)?))?)? });
        Ok(())
    })
}

/// Frees a graph. Objects that work on it give `WW_OWNER_DESTROYED` from then on, and still need destroying.
#[unsafe(no_mangle)]
pub extern "C" fn ww_graph_destroy(graph: WwGraph) -> WwStatus {
    guard(|| graph.destroy())
}

/// Says which way is up, for convoys. That is +y at first, or the up of the grid that it was made from.
#[unsafe(no_mangle)]
pub extern "C" fn ww_graph_set_up_axis(graph: WwGraph, up: WwVec3) -> WwStatus {
    guard(|| graph.write(|graph| Ok(graph.set_up_axis(up.into())?)))
}

/// Walkers spawn and convoys start here.
pub const WW_NODE_START: u32 = 1;
/// Walkers finish and convoys end here.
pub const WW_NODE_END: u32 = 2;
/// Convoys may be routed by way of it.
pub const WW_NODE_INTERMEDIATE: u32 = 4;

/// A waypoint or a crossroads.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwNode {
    /// Set by `ww_node_init`.
    pub size: u32,
    /// Where it is.
    pub position: WwVec3,
    /// Any `WW_NODE_` bits.
    pub flags: u32,
    /// Leave it 0.
    pub reserved: u32,
    /// The game's own value.
    pub user_data: u64,
    /// What messages call it: UTF-8 ending in a zero, or null.
    pub name: *const c_char,
}

unsafe impl Plain for WwNode {
    const END: usize = std::mem::offset_of!(Self, name) + size_of::<usize>();
}

/// Fills a `WwNode` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_node_init(node: *mut WwNode, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(node, size) })
}

unsafe fn read_node(node: *const WwNode) -> Outcome<GraphNode> {
    unsafe { convert_node(pointers::options(node, "node")?) }
}

unsafe fn convert_node(WwNode { position, flags, user_data, name, .. }: WwNode) -> Outcome<GraphNode> {
    let name = if name.is_null() { "" } else { unsafe { pointers::text(name, "name") }? };
    let flags = NodeFlags::from_bits(flags)
        .ok_or_else(|| invalid(format_args!("flags is {flags:#x}, which has a bit that is no WW_NODE_ value")))?;
    Ok(GraphNode { position: position.into(), name: name.into(), flags, user_data })
}

/// Adds a node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_add_node(graph: WwGraph, node: *const WwNode, out_id: *mut WwId) -> WwStatus {
    guard(|| {
        let node = unsafe { read_node(node) }?;
        let out_id = unsafe { pointers::out(out_id, "out_id") }?;
        out_id.write(graph.write(|graph| Ok(graph.add_node(node)?))?.0);
        Ok(())
    })
}

/// Adds many nodes. If one is bad, none is added. `out_ids` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_add_nodes(
    graph: WwGraph,
    nodes: *const WwNode,
    stride: u32,
    count: u32,
    out_ids: *mut WwId,
) -> WwStatus {
    guard(|| {
        let nodes = unsafe { pointers::records(nodes, stride, count, "nodes", |node| convert_node(node)) }?;
        let out_ids = unsafe { pointers::ids_out(out_ids, count) }?;
        out_ids.write(graph.write(|graph| Ok(graph.add_nodes(&nodes)?))?.iter().map(|id| id.0));
        Ok(())
    })
}

/// Moves, renames or reflags a node, which keeps its id and its edges.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_set_node(graph: WwGraph, id: WwId, node: *const WwNode) -> WwStatus {
    guard(|| {
        let node = unsafe { read_node(node) }?;
        graph.write(|graph| Ok(graph.set_node(NodeId(id), node)?))
    })
}

/// Removes a node and every edge to or from it.
#[unsafe(no_mangle)]
pub extern "C" fn ww_graph_remove_node(graph: WwGraph, id: WwId) -> WwStatus {
    guard(|| graph.write(|graph| Ok(graph.remove_node(NodeId(id))?)))
}

/// A one-way link. A two-way link is two edges.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwEdge {
    /// Set by `ww_edge_init`.
    pub size: u32,
    /// How likely a walker is to take it, relative to the other edges from its node. Default 1; 0 for never.
    pub weight: f32,
    /// The node where it starts.
    pub from: WwId,
    /// The node where it ends.
    pub to: WwId,
    /// The game's own value.
    pub user_data: u64,
    /// 1 if `length` counts, and 0 for the straight distance between its nodes, wherever they are moved.
    pub has_length: u32,
    /// Its length.
    pub length: f32,
}

unsafe impl Plain for WwEdge {}

/// Fills a `WwEdge` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_edge_init(edge: *mut WwEdge, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(edge, size) })
}

impl Default for WwEdge {
    fn default() -> Self {
        Self { size: 0, weight: 1.0, from: 0, to: 0, user_data: 0, has_length: 0, length: 0.0 }
    }
}

unsafe fn read_edge(edge: *const WwEdge) -> Outcome<GraphEdge> {
    convert_edge(unsafe { pointers::options(edge, "edge") }?)
}

fn convert_edge(WwEdge { weight, from, to, user_data, has_length, length, .. }: WwEdge) -> Outcome<GraphEdge> {
    Ok(GraphEdge {
        from: NodeId(from),
        to: NodeId(to),
        length: flag(has_length, "has_length")?.then_some(length),
        weight,
        user_data,
    })
}

/// Adds an edge. `out_id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_add_edge(graph: WwGraph, edge: *const WwEdge, out_id: *mut WwId) -> WwStatus {
    guard(|| {
        let edge = unsafe { read_edge(edge) }?;
        let out_id = unsafe { pointers::maybe_out(out_id, "out_id") }?;
        out_id.write(graph.write(|graph| Ok(graph.add_edge(edge)?))?.0);
        Ok(())
    })
}

/// Adds many edges. If one is bad, none is added. `out_ids` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_add_edges(
    graph: WwGraph,
    edges: *const WwEdge,
    stride: u32,
    count: u32,
    out_ids: *mut WwId,
) -> WwStatus {
    guard(|| {
        let edges = unsafe { pointers::records(edges, stride, count, "edges", convert_edge) }?;
        let out_ids = unsafe { pointers::ids_out(out_ids, count) }?;
        out_ids.write(graph.write(|graph| Ok(graph.add_edges(&edges)?))?.iter().map(|id| id.0));
        Ok(())
    })
}

/// Changes an edge's length, weight or value. It keeps its id and its nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_set_edge(graph: WwGraph, id: WwId, edge: *const WwEdge) -> WwStatus {
    guard(|| {
        let edge = unsafe { read_edge(edge) }?;
        graph.write(|graph| Ok(graph.set_edge(EdgeId(id), edge)?))
    })
}

/// Removes an edge.
#[unsafe(no_mangle)]
pub extern "C" fn ww_graph_remove_edge(graph: WwGraph, id: WwId) -> WwStatus {
    guard(|| graph.write(|graph| Ok(graph.remove_edge(EdgeId(id))?)))
}

/// A node, as it is listed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwNodeInfo {
    /// Its id.
    pub id: WwId,
    /// The game's own value.
    pub user_data: u64,
    /// Where it is.
    pub position: WwVec3,
    /// Its `WW_NODE_` bits.
    pub flags: u32,
}

unsafe impl Plain for WwNodeInfo {}

/// Lists every node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_list_nodes(
    graph: WwGraph,
    out_nodes: *mut WwNodeInfo,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_nodes, stride, capacity, out_count, "out_nodes") }?;
        let convert = |(id, node): (NodeId, &GraphNode)| WwNodeInfo {
            id: id.0,
            user_data: node.user_data,
            position: node.position.into(),
            flags: node.flags.bits(),
        };
        graph.read(|graph| list.fill(graph.nodes().map(convert)))
    })
}

/// Copies out a node's name, as `ww_audit_get_message` does a message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_get_node_name(
    graph: WwGraph,
    id: WwId,
    out_text: *mut c_char,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::text_out(out_text, capacity, out_count) }?;
        graph.read(|graph| list.fill_text(&graph.node(NodeId(id))?.name))
    })
}

/// An edge, as it is listed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwEdgeInfo {
    /// Its id.
    pub id: WwId,
    /// The node where it starts.
    pub from: WwId,
    /// The node where it ends.
    pub to: WwId,
    /// The game's own value.
    pub user_data: u64,
    /// Its length.
    pub length: f32,
    /// The designer's weight.
    pub weight: f32,
}

unsafe impl Plain for WwEdgeInfo {}

/// Lists every edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_list_edges(
    graph: WwGraph,
    out_edges: *mut WwEdgeInfo,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_edges, stride, capacity, out_count, "out_edges") }?;
        graph.read(|graph| {
            list.fill(graph.edges().map(|(id, edge)| WwEdgeInfo {
                id: id.0,
                from: edge.from.0,
                to: edge.to.0,
                user_data: edge.user_data,
                length: graph.exit(id).map_or(0.0, |exit| exit.length),
                weight: edge.weight,
            }))
        })
    })
}

/// A hash of a graph's nodes and edges. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_checksum(graph: WwGraph, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(graph.read(|graph| Ok(graph.checksum()))?);
        Ok(())
    })
}
