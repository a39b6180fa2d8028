//! What a bot shows of its thinking.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_model::Xy;
use robosoccer_model::frame::Ground;

/// Shapes and words that the inspector shows for a robot. A bot asks for one with `#[require(Sketch)]`.
///
/// Places are relative to the robot, so draw it anew on each camera frame. It has no effect on the match.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Sketch {
    /// Straight lines on the carpet.
    pub lines: Vec<[Xy<Ground>; 2]>,
    /// Rings on it, by centre and radius.
    pub rings: Vec<(Xy<Ground>, f32)>,
    /// Text for the inspector's window.
    pub note: String,
}
