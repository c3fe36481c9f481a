//! Starts the addon's editor scripts, so that there is no plugin to enable.

use godot::classes::{Camera3D, Control, EditorPlugin, GDScript, IEditorPlugin, InputEvent};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct EditorPluginOfWendway {
    tools: Option<Gd<Node>>,
    base: Base<EditorPlugin>,
}

impl EditorPluginOfWendway {
    /// The scripts call back into the plugin.
    fn tell(&mut self, method: &str, arguments: &[Variant]) -> bool {
        let Some(mut tools) = self.tools.clone() else { return false };
        let _released = self.base_mut();
        tools.call(method, arguments).booleanize()
    }
}

#[godot_api]
impl IEditorPlugin for EditorPluginOfWendway {
    fn enter_tree(&mut self) {
        let Ok(mut script) = try_load::<GDScript>("res://addons/wendway/editor/tools.gd") else { return };
        self.tools = script.instantiate(&[self.to_gd().to_variant()]).try_to().ok();
        self.tools.clone().iter().for_each(|tools| self.base_mut().add_child(tools));
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.is_class("Node") && object.get_class().begins_with("Wendway")
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.tell("edit", &[object.to_variant()]);
    }

    fn forward_canvas_gui_input(&mut self, event: Option<Gd<InputEvent>>) -> bool {
        self.tell("take_input", &[event.to_variant(), Variant::nil()])
    }

    fn forward_3d_gui_input(&mut self, camera: Option<Gd<Camera3D>>, event: Option<Gd<InputEvent>>) -> i32 {
        self.tell("take_input", &[event.to_variant(), camera.to_variant()]).into()
    }

    fn forward_canvas_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        self.tell("draw_over", &[overlay.to_variant(), false.to_variant()]);
    }

    fn forward_3d_draw_over_viewport(&mut self, overlay: Option<Gd<Control>>) {
        self.tell("draw_over", &[overlay.to_variant(), true.to_variant()]);
    }
}
