//! Coloured lines and faces over the level.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::InternalMode;
use godot::classes::{ArrayMesh, Mesh};
use godot::prelude::*;
use wendway::Vec3;

pub const CONNECTION: Color = Color::from_rgba(0.2, 0.7, 0.9, 0.6);
pub const HELPER_EDGE: Color = Color::from_rgb(1.0, 0.8, 0.1);
pub const OBSTACLE: Color = Color::from_rgb(0.95, 0.2, 0.2);
pub const FLOOR: Color = Color::from_rgb(0.3, 0.9, 0.4);
pub const WALL: Color = Color::BLACK;
pub const INNER_EDGE: Color = Color::from_rgba(0.1, 0.4, 0.6, 0.8);
pub const LEAP: Color = Color::from_rgba(1.0, 0.65, 0.0, 0.8);
pub const ROUTE: Color = Color::from_rgb(1.0, 0.4, 0.9);

/// From cold to hot.
pub fn heat(share: f32) -> Color {
    Color::from_rgb(0.25, 0.35, 0.9).lerp(Color::from_rgb(1.0, 0.3, 0.0), share.sqrt().into())
}

/// In world space, two ends a line.
#[derive(Clone, Default, PartialEq)]
pub struct Lines {
    pub ends: Vec<Vec3>,
    colours: Vec<Color>,
    /// Three a triangle.
    corners: Vec<Vec3>,
    fills: Vec<Color>,
}

impl Lines {
    pub fn line(&mut self, from: Vec3, to: Vec3, colour: Color) {
        self.ends.extend([from, to]);
        self.colours.extend([colour; 2]);
    }

    pub fn quad(&mut self, [a, b, c, d]: [Vec3; 4], colour: Color) {
        self.corners.extend([a, b, c, a, c, d]);
        self.fills.extend([colour; 6]);
    }

    pub fn path(&mut self, points: &[Vec3], colour: Color) {
        points.windows(2).for_each(|pair| self.line(pair[0], pair[1], colour));
    }

    pub fn arrow(&mut self, from: Vec3, to: Vec3, colour: Color) {
        let back = (from - to) / 5.0;
        self.path(&[from, to, to + back + back.cross(Vec3::Y) / 2.0], colour);
        self.line(to, to + back - back.cross(Vec3::Y) / 2.0, colour);
    }

    /// A level rectangle, given the ways from its middle to two of its sides.
    pub fn rectangle(&mut self, middle: Vec3, [a, b]: [Vec3; 2], colour: Color) {
        self.path(&[middle + a + b, middle + a - b, middle - a - b, middle - a + b, middle + a + b], colour);
    }
}

const CANVAS: &str = "_wendway_canvas";

/// A grid must not bake its own picture.
pub fn is_a_canvas(node: &Node) -> bool {
    node.has_meta(CANVAS)
}

/// A hidden child that shows lines. It is never saved with the scene.
#[derive(Default)]
pub struct Overlay {
    canvas: Option<Gd<Node>>,
    shown: Lines,
}

impl Overlay {
    /// `canvas` makes the child, and `vertices` turns the ends into its kind of array.
    pub fn show(
        &mut self,
        mut owner: Gd<Node>,
        lines: Lines,
        canvas: fn() -> Gd<Node>,
        vertices: fn(&[Vec3]) -> Variant,
    ) {
        if lines == self.shown {
            return;
        }
        let canvas = self.canvas.take().filter(Gd::is_instance_valid).unwrap_or_else(|| {
            let mut canvas = canvas();
            canvas.set_meta(CANVAS, &true.to_variant());
            owner.add_child_ex(&canvas).internal(InternalMode::BACK).done();
            canvas
        });
        let mut mesh = ArrayMesh::new_gd();
        // In 3D, lines must not be lost in the faces that they lie on.
        let ends: Vec<Vec3> = lines.ends.iter().map(|&end| end + Vec3::Y * 0.04).collect();
        let surfaces =
            [(PrimitiveType::TRIANGLES, &lines.corners, &lines.fills), (PrimitiveType::LINES, &ends, &lines.colours)];
        for (primitive, points, colours) in surfaces.into_iter().filter(|(_, points, _)| !points.is_empty()) {
            let mut arrays = VarArray::new();
            arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
            arrays.set(ArrayType::VERTEX.ord() as usize, &vertices(points));
            arrays.set(ArrayType::COLOR.ord() as usize, &PackedColorArray::from(&colours[..]).to_variant());
            mesh.add_surface_from_arrays(primitive, &arrays);
        }
        self.canvas.insert(canvas).set("mesh", &mesh.upcast::<Mesh>().to_variant());
        self.shown = lines;
    }
}
