//! The score, the clock, the game state, and who is off the pitch.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, Sense, Ui, vec2};
use robosoccer_core::{GameState, Members, Penalty, PenaltyReason, Phase, RobotId, Team, Teams};
use robosoccer_tactics::{Emotion, Mood};
use robosoccer_view::{Featured, palette};

use crate::style::{FAINT, card, color, minutes, overlay, panel_color, robot_name, team_color, team_name, text};

const SIZE: egui::Vec2 = vec2(440.0, 56.0);
const TEAM_WIDTH: f32 = 130.0;
const MOOD_HEIGHT: f32 = 24.0;

pub fn show(
    mut contexts: EguiContexts,
    featured: Res<Featured>,
    matches: Query<(&GameState, &Members)>,
    robots: Query<(&RobotId, &Penalty)>,
    emotions: Query<(&RobotId, &Emotion)>,
) -> Result {
    let Some((game, members)) = featured.0.and_then(|entity| matches.get(entity).ok()) else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    let fears = Team::BOTH.map(|team| {
        let robots = emotions.iter_many(members.robots()).matched().filter(|(id, _)| id.team == team);
        Emotion::mean_fear(robots.map(|(_, emotion)| emotion))
    });
    overlay(context, "scoreboard", Align2::CENTER_TOP, [0.0, 12.0], |ui| board(ui, game, Teams(fears)));
    overlay(context, "penalties", Align2::LEFT_BOTTOM, [12.0, -56.0], |ui| {
        for (&id, penalty) in robots.iter_many(members.robots()).matched() {
            let Some(sentence) = penalty.0.filter(|sentence| sentence.reason != PenaltyReason::SittingOut) else {
                continue;
            };
            let words = format!("{}  ·  {}  ·  {:.0} s", robot_name(id), sentence.reason, sentence.remaining.ceil());
            card(team_color(id.team).gamma_multiply(0.9)).show(ui, |ui| ui.label(text(words, 15.0)));
        }
    });
    Ok(())
}

fn board(ui: &mut Ui, game: &GameState, fears: Teams<Option<f32>>) {
    let (with_moods, _) = ui.allocate_exact_size(SIZE + vec2(0.0, MOOD_HEIGHT), Sense::hover());
    let whole = Rect::from_min_size(with_moods.min, SIZE);
    let painter = ui.painter();
    let write = |at, words: String, font, color| painter.text(at, Align2::CENTER_CENTER, words, font, color);
    painter.rect_filled(whole, 8, panel_color());
    write(whole.center() - vec2(0.0, 9.0), minutes(game.remaining), FontId::monospace(26.0), Color32::WHITE);
    write(whole.center() + vec2(0.0, 16.0), state(game), FontId::proportional(13.0), FAINT);
    for (team, side) in [(Team::Home, -1.0), (Team::Away, 1.0)] {
        let outward = vec2(side, 0.0);
        let centre = whole.center() + outward * (SIZE.x - TEAM_WIDTH) / 2.0;
        painter.rect_filled(Rect::from_center_size(centre, vec2(TEAM_WIDTH, SIZE.y)), 8, team_color(team));
        write(centre + outward * 26.0, team_name(team).to_uppercase(), FontId::proportional(18.0), Color32::WHITE);
        write(centre - outward * 32.0, game.score[team].to_string(), FontId::proportional(36.0), Color32::WHITE);
        if let Some(fear) = fears[team] {
            let middle = centre + vec2(0.0, (SIZE.y + MOOD_HEIGHT) / 2.0 + 1.0);
            mood(painter, Rect::from_center_size(middle, vec2(TEAM_WIDTH, MOOD_HEIGHT - 2.0)), fear);
        }
    }
}

/// The word for a team's fear, over a bar that is the longer the more daring it is.
fn mood(painter: &egui::Painter, place: Rect, fear: f32) {
    let tint = color(palette::fear(fear));
    painter.rect_filled(place, 6, panel_color());
    let word = Mood::at(fear).to_string();
    painter.text(place.center() - vec2(0.0, 3.0), Align2::CENTER_CENTER, word, FontId::proportional(13.0), tint);
    let bar = vec2((place.width() - 12.0) * (1.0 - fear), 3.0);
    painter.rect_filled(Rect::from_center_size(place.center_bottom() - vec2(0.0, 3.5), bar), 1, tint);
}

fn state(game: &GameState) -> String {
    let period = match (game.shootout, game.half) {
        (Some(goals), _) => format!("Shoot-out {}–{}", goals[Team::Home], goals[Team::Away]),
        _ if game.golden_goal => "Golden goal".into(),
        (None, 1) => "First half".into(),
        (None, _) => "Second half".into(),
    };
    let phase = match game.phase {
        Phase::Initial => "Line-up",
        Phase::Ready => "Ready",
        Phase::Set => "Set",
        Phase::Playing => "Playing",
        Phase::Finished => "Full time",
    };
    format!("{period}  ·  {phase}")
}
