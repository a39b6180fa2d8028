//! The colours that the scene and the scoreboard share.
//!
//! The teams, the ball and the carpet differ in lightness as well as in hue, for those who are colour-blind.

use bevy::prelude::*;
use robosoccer_core::Team;
use robosoccer_model::{GoalColor, paint};

/// Lines, numbers and the robots' shells.
pub const WHITE: Color = Color::srgb_from_array(paint::WHITE);
/// Boards, stands and panels.
pub const NAVY: Color = Color::srgb_from_array(paint::NAVY);
/// Marks what a person drives.
pub const HIGHLIGHT: Color = Color::srgb(1.0, 0.9, 0.2);
/// The ball.
pub const BALL: Color = Color::srgb_from_array(paint::BALL);
/// The sky beyond the venue.
pub const DUSK: Color = Color::srgb(0.24, 0.31, 0.47);

/// Where a robot believes that it is.
pub const GHOST: Color = Color::srgb(0.4, 1.0, 1.0);
/// Its hypotheses or particles.
pub const GUESS: Color = Color::srgb(1.0, 0.45, 0.95);
/// What its camera reports.
pub const SEEN: Color = Color::srgb(1.0, 1.0, 0.55);
/// The ball, as it sees it and believes it to be.
pub const BALL_BELIEF: Color = Color::srgb(1.0, 0.55, 0.1);

/// The path that it is on.
pub const PATH: Color = Color::srgb(1.0, 1.0, 1.0);

/// The colour of a fear from 0 to 1: fiery for daring, green for calm, and icy for afraid.
pub fn fear(fear: f32) -> Color {
    Color::hsl(20.0 + 230.0 * ((fear - 0.15) / 0.7).clamp(0.0, 1.0), 1.0, 0.62)
}

/// A team's colour.
pub fn team(team: Team) -> Color {
    Color::srgb_from_array(paint::JERSEYS[team as usize])
}

/// The colour of each of four people's markers.
pub fn person(index: usize) -> Color {
    [HIGHLIGHT, Color::srgb(1.0, 1.0, 1.0), Color::srgb(0.3, 0.75, 1.0), Color::srgb(0.08, 0.05, 0.1)][index % 4]
}

/// A goal's colour.
pub fn goal(goal: GoalColor) -> Color {
    Color::srgb_from_array(paint::goal(goal))
}
