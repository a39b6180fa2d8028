//! The keys, as they are bound.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::Align2;
use leafwing_input_manager::prelude::*;
use robosoccer_input::{PlayerAction, ViewerAction, keys_for};
use robosoccer_view::{Badge, CameraMode, Featured, MatchCamera, palette};

use crate::style::{card, color, overlay, panel_color, text};

pub fn show(
    mut contexts: EguiContexts,
    featured: Res<Featured>,
    people: Query<(&InputMap<PlayerAction>, &Badge, &ChildOf)>,
    viewer: Option<Single<&InputMap<ViewerAction>>>,
    cameras: Query<&MatchCamera>,
) -> Result {
    let Some(in_match) = featured.0 else { return Ok(()) };
    let mut people: Vec<_> = people.iter().filter(|(.., child_of)| child_of.parent() == in_match).collect();
    people.sort_by_key(|(_, badge, _)| badge.0);
    let mut rows: Vec<Vec<_>> = Vec::new();
    for (map, badge, _) in &people {
        use PlayerAction::*;
        let actions = [Move, Kick, Pass, Call, Switch, Grab, Block];
        let name = (people.len() > 1).then(|| (format!("P{}", badge.0 + 1), String::new()));
        rows.push(
            name.into_iter().chain(actions.map(|action| (key_names(map, action), format!("{action:?}")))).collect(),
        );
    }
    if let Some(map) = viewer {
        use ViewerAction::*;
        let camera = cameras.iter().next().map(|camera| match camera.mode {
            CameraMode::Broadcast => (Camera, "Camera: broadcast"),
            CameraMode::Follow => (Camera, "Camera: follow"),
            CameraMode::Free => (Camera, "Camera: free (drag, scroll)"),
        });
        let actions = camera.into_iter().chain([(Inspect, "Beliefs"), (Eyes, "Robot's eyes"), (Pause, "Pause")]);
        rows.push(actions.map(|(action, name)| (key_names(&map, action), name.into())).collect());
    }
    rows.iter_mut().for_each(|row| row.retain(|(keys, _)| !keys.is_empty()));
    if rows.iter().all(Vec::is_empty) {
        return Ok(());
    }
    overlay(contexts.ctx_mut()?, "legend", Align2::CENTER_BOTTOM, [0.0, -8.0], |ui| {
        card(panel_color()).show(ui, |ui| {
            for row in rows {
                ui.horizontal(|ui| {
                    for (index, (keys, name)) in row.into_iter().enumerate() {
                        ui.add_space(if index == 0 { 0.0 } else { 8.0 });
                        ui.label(text(keys, 13.0).color(color(palette::HIGHLIGHT)));
                        ui.label(text(name, 13.0));
                    }
                });
            }
        });
    });
    Ok(())
}

/// The keys or the button of an action, as they are printed.
pub fn key_names<A: Actionlike>(map: &InputMap<A>, action: A) -> String {
    let names: Vec<_> = keys_for(map, &action).iter().map(ToString::to_string).collect();
    match names.join(" ").as_str() {
        "Up Left Down Right" => "Arrows".into(),
        "DPadUp DPadLeft DPadDown DPadRight" => "Stick".into(),
        names => names.into(),
    }
}
