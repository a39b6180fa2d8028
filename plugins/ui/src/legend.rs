//! The keys, as they are bound.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::Align2;
use leafwing_input_manager::prelude::*;
use robosoccer_input::{PlayerAction, ViewerAction, keys_for};
use robosoccer_view::{CameraMode, Featured, MatchCamera, palette};

use crate::style::{card, color, overlay, panel_color, text};

pub fn show(
    mut contexts: EguiContexts,
    featured: Res<Featured>,
    people: Query<(&InputMap<PlayerAction>, &ChildOf)>,
    viewer: Option<Single<&InputMap<ViewerAction>>>,
    cameras: Query<&MatchCamera>,
) -> Result {
    let Some(in_match) = featured.0 else { return Ok(()) };
    let mut entries = Vec::new();
    if let Some((map, _)) = people.iter().find(|(_, child_of)| child_of.parent() == in_match) {
        use PlayerAction::*;
        let actions = [(Move, "Move"), (Kick, "Kick"), (Grab, "Grab"), (Block, "Block"), (Switch, "Switch")];
        entries.extend(actions.map(|(action, name)| (key_names(map, action), name)));
    }
    if let Some(map) = viewer {
        let camera = cameras.iter().next().map(|camera| match camera.mode {
            CameraMode::Broadcast => "Camera: broadcast",
            CameraMode::Follow => "Camera: follow",
            CameraMode::Free => "Camera: free (drag, scroll)",
        });
        entries.extend(camera.map(|name| (key_names(&map, ViewerAction::Camera), name)));
        entries.push((key_names(&map, ViewerAction::Pause), "Pause"));
    }
    entries.retain(|(keys, _)| !keys.is_empty());
    if entries.is_empty() {
        return Ok(());
    }
    overlay(contexts.ctx_mut()?, "legend", Align2::CENTER_BOTTOM, [0.0, -12.0], |ui| {
        card(panel_color()).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (index, (keys, name)) in entries.into_iter().enumerate() {
                    ui.add_space(if index == 0 { 0.0 } else { 10.0 });
                    ui.label(text(keys, 14.0).color(color(palette::HIGHLIGHT)));
                    ui.label(text(name, 14.0));
                }
            })
        });
    });
    Ok(())
}

/// As they are printed on a US keyboard.
pub fn key_names<A: Actionlike>(map: &InputMap<A>, action: A) -> String {
    let names =
        keys_for(map, &action).into_iter().map(|key| format!("{key:?}").replace("Key", "").replace("Digit", ""));
    names.collect::<Vec<_>>().join(" ")
}
