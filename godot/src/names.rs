//! What the other macros call the classes of their own dimension, and the helpers that are the same in both.

macro_rules! common_names {
    ($grid:ident, $edits:ident, $route:ident, $field:ident, $swarm:ident, $graph:ident, $road:ident) => {
        type GridClass = $grid;
        type EditsClass = $edits;
        type RouteClass = $route;
        type FieldClass = $field;
        type SwarmClass = $swarm;
        type GraphClass = $graph;
        type RoadClass = $road;

        fn all_inward(points: &Points) -> Vec<Vec3> {
            points.as_slice().iter().map(|&point| inward(point)).collect()
        }

        fn position_of(node: &Spatial) -> Vec3 {
            inward(node.get_global_position())
        }

        fn grid_of(node: &Node, path: &NodePath) -> ww::Result<Arc<Shared<ww::Grid>>> {
            related::<GridClass>(node, path)?.bind_mut().shared()
        }

        fn graph_of(node: &Node, path: &NodePath) -> ww::Result<Arc<Shared<ww::Graph>>> {
            Ok(related::<GraphClass>(node, path)?.bind_mut().shared())
        }
    };
}
