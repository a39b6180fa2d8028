//! The look that all the panels share.

use bevy::color::{Color, ColorToPacked};
use bevy_egui::egui::{self, Align2, Color32, Context, Frame, Margin, RichText, Sense, Ui};
use robosoccer_core::{GameState, RobotId, Team, Teams};
use robosoccer_view::palette;

/// Text that matters less.
pub const FAINT: Color32 = Color32::from_rgb(170, 182, 205);

/// A colour of the scene, for egui.
pub fn color(color: Color) -> Color32 {
    let [red, green, blue, _] = color.to_srgba().to_u8_array();
    Color32::from_rgb(red, green, blue)
}

/// A team's colour.
pub fn team_color(team: Team) -> Color32 {
    color(palette::team(team))
}

/// The background of a panel.
pub fn panel_color() -> Color32 {
    color(palette::NAVY).gamma_multiply(0.92)
}

/// People know the teams by their colours.
pub fn team_name(team: Team) -> &'static str {
    Teams(["Red", "Blue"])[team]
}

/// Such as "Red 2".
pub fn robot_name(robot: RobotId) -> String {
    format!("{} {}", team_name(robot.team), robot.number)
}

/// Who has won a match that is over.
pub fn verdict(game: &GameState) -> String {
    let winner = Team::BOTH.into_iter().find(|&team| game.lead(team) > 0);
    winner.map_or("A draw".into(), |team| format!("{} wins", team_name(team)))
}

/// Such as "2:05".
pub fn minutes(seconds: f32) -> String {
    let seconds = seconds.ceil() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// White text of a size.
pub fn text(words: impl Into<String>, size: f32) -> RichText {
    RichText::new(words).size(size).color(Color32::WHITE)
}

/// Floats over the picture and under the host's windows, at an offset from a point on the screen's edge.
pub fn overlay(context: &Context, name: &str, anchor: Align2, offset: [f32; 2], contents: impl FnOnce(&mut Ui)) {
    egui::Area::new(egui::Id::new(("robosoccer", name)))
        .anchor(anchor, offset)
        .order(egui::Order::Background)
        .fade_in(false)
        .show(context, |ui| {
            let style = ui.style_mut();
            style.interaction.selectable_labels = false;
            style.wrap_mode = Some(egui::TextWrapMode::Extend);
            contents(ui);
        });
}

/// A rounded box.
pub fn card(fill: Color32) -> Frame {
    Frame::new().fill(fill).corner_radius(6).inner_margin(Margin::symmetric(12, 6))
}

/// Whether it was clicked. It never takes the keyboard's focus, or the kick key would press it.
pub fn button(ui: &mut Ui, words: &str, size: f32) -> bool {
    ui.spacing_mut().button_padding = egui::vec2(0.8, 0.4) * size;
    let fill = Color32::from_rgb(48, 62, 96);
    ui.add(egui::Button::new(text(words, size)).fill(fill).corner_radius(6).sense(Sense::CLICK)).clicked()
}
