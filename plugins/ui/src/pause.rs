//! The pause button, and the panel for a match that is paused or over.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Ui};
use leafwing_input_manager::prelude::InputMap;
use robosoccer_core::{GameState, Pace, Phase, Team, Teams, rematch};
use robosoccer_input::ViewerAction;
use robosoccer_record::Playback;
use robosoccer_view::Featured;

use crate::legend::key_names;
use crate::style::{FAINT, button, card, overlay, panel_color, text, verdict};

pub fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    featured: Res<Featured>,
    mut matches: Query<(Entity, &GameState, &mut Pace), Without<Playback>>,
    viewer: Option<Single<&InputMap<ViewerAction>>>,
) -> Result {
    let Some((entity, game, mut pace)) = featured.0.and_then(|entity| matches.get_mut(entity).ok()) else {
        return Ok(());
    };
    let context = contexts.ctx_mut()?;
    let mut again = false;
    if game.phase == Phase::Finished {
        let key = viewer.map(|map| key_names(&map, ViewerAction::Rematch)).filter(|key| !key.is_empty());
        let label = key.map_or("Play again".into(), |key| format!("Play again ({key})"));
        overlay(context, "result", Align2::CENTER_CENTER, [0.0; 2], |ui| again = result(ui, game, &label));
    } else if pace.paused {
        // It keeps to a corner, because people pause to look at the pitch.
        overlay(context, "paused", Align2::RIGHT_TOP, [-12.0, 12.0], |ui| {
            panel(ui, 120.0, |ui| {
                ui.label(text("Paused", 24.0));
                pace.paused = !button(ui, "Go on", 15.0);
                again = button(ui, "Start again", 15.0);
            });
        });
    } else {
        overlay(context, "pause", Align2::RIGHT_TOP, [-12.0, 12.0], |ui| pace.paused = button(ui, "Pause", 15.0));
    }
    if again {
        commands.entity(entity).queue(rematch);
    }
    Ok(())
}

/// Whether another match was asked for.
fn result(ui: &mut Ui, game: &GameState, label: &str) -> bool {
    panel(ui, 300.0, |ui| {
        ui.label(text(verdict(game), 30.0));
        ui.label(text(format!("{} – {}", game.score[Team::Home], game.score[Team::Away]), 56.0));
        if let Some(Teams([home, away])) = game.shootout {
            ui.label(text(format!("{home} – {away} in the shoot-out"), 16.0).color(FAINT));
        }
        button(ui, label, 18.0)
    })
}

fn panel<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = card(panel_color()).inner_margin(16).show(ui, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.vertical_centered(contents).inner
    });
    shown.inner
}
