//! Shows a robot's fear in its face lights and its tail. A bot with no emotions looks calm.

use bevy::prelude::*;
use robosoccer_core::{Clock, InMatch};
use robosoccer_tactics::Emotion;

use crate::Figure;

/// How many faces there are between daring and afraid.
pub const FACES: usize = 17;
/// How far a fearless tail wags, in radians, and how fast, in rad/s.
const WAG: f32 = 0.8;
const WAG_RATE: f64 = 9.0;
/// How far the tail rises for no fear, and droops for all of it, in radians.
const CARRIAGE: (f32, f32) = (0.9, -1.7);

/// The parts of a figure that show how it feels.
#[derive(Component)]
pub struct Expression {
    pub tail: Entity,
    pub lights: Entity,
    pub faces: [Mesh3d; FACES],
}

pub fn express(
    figures: Query<(&Figure, &Expression)>,
    robots: Query<(&InMatch, Option<&Emotion>)>,
    clocks: Query<&Clock>,
    mut parts: Query<(&mut Transform, &mut Mesh3d)>,
) {
    for (figure, expression) in &figures {
        let Ok((in_match, emotion)) = robots.get(figure.0) else { continue };
        let (Ok(clock), fear) = (clocks.get(in_match.0), emotion.map_or(0.5, |emotion| emotion.fear)) else { continue };
        if let Ok((mut tail, _)) = parts.get_mut(expression.tail) {
            let wag = WAG * (1.0 - fear).powi(2) * (clock.seconds() * WAG_RATE).sin() as f32;
            let lift = (1.0 - 2.0 * fear) * if fear < 0.5 { CARRIAGE.0 } else { -CARRIAGE.1 };
            tail.rotation = Quat::from_rotation_x(wag) * Quat::from_rotation_y(lift);
        }
        if let Ok((_, mut lights)) = parts.get_mut(expression.lights) {
            let face = (fear.clamp(0.0, 1.0) * (FACES - 1) as f32).round() as usize;
            lights.set_if_neq(expression.faces[face].clone());
        }
    }
}
