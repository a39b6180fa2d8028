//! Shares the screen and the keyboard with whatever else uses egui.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use bevy_egui::{EguiGlobalSettings, PrimaryEguiContext};
use robosoccer_input::Captured;

pub fn plugin(app: &mut App) {
    app.init_resource::<Captured>().add_systems(First, capture.run_if(resource_exists::<EguiWantsInput>));
    let lost = resource_exists::<EguiGlobalSettings>.and_then(not(any_with_component::<PrimaryEguiContext>));
    app.add_systems(Last, replace_lost_context.run_if(lost));
}

fn capture(egui: Res<EguiWantsInput>, mut captured: ResMut<Captured>) {
    (captured.keyboard, captured.pointer) = (egui.wants_keyboard_input(), egui.wants_any_pointer_input());
}

/// Egui gives its context to the first camera only. If that was ours, and it has given way to the host's, the host
/// would be left with none.
fn replace_lost_context(
    mut commands: Commands,
    settings: Res<EguiGlobalSettings>,
    cameras: Query<(Entity, &RenderTarget), With<Camera>>,
) {
    let camera = cameras.iter().find(|(_, target)| matches!(target, RenderTarget::Window(_)));
    if let Some((camera, _)) = camera.filter(|_| settings.auto_create_primary_context) {
        commands.entity(camera).insert(PrimaryEguiContext);
    }
}
