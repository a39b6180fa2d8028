//! The hall's lamp.

use std::f32::consts::TAU;
use std::ops::Range;

use fearless_simd::prelude::*;
use nalgebra::Vector3;
use rand::RngExt;
use robosoccer_core::Random;
use robosoccer_model::{Capsule, PitchSpec};

use super::lanes::Lanes;

/// How bright it is under the lamp, where 1 shows each paint as its own colour.
const STRENGTH: Range<f32> = 0.6..1.3;
/// How much more red there is than usual, and as much less blue; and how much more green.
const WARMTH: Range<f32> = -0.12..0.12;
const TINT: Range<f32> = -0.05..0.05;
/// The length of a shadow, against the height of what casts it.
const SLANT: Range<f32> = 0.1..0.6;
/// The share of the light that a shadow takes.
const SHADOW: Range<f32> = 0.3..0.55;

#[derive(Clone, Copy)]
pub struct Light {
    /// The red, green and blue at the brightest place.
    pub color: Vector3<f32>,
    pub brightest: Vector3<f32>,
    /// It is half as bright this far from there.
    pub reach: f32,
    pub to_light: Vector3<f32>,
    pub shadow: f32,
}

impl Light {
    pub fn new(pitch: &PitchSpec, strength: Option<f32>, random: &mut Random) -> Self {
        let [usual, warmth, tint, slant, shadow, way, x, y] =
            [STRENGTH, WARMTH, TINT, SLANT, SHADOW, 0.0..TAU, -0.3..0.3, -0.3..0.3]
                .map(|range| random.random_range(range));
        Self {
            color: Vector3::new(1.0 + warmth, 1.0 + tint, 1.0 - warmth) * strength.unwrap_or(usual),
            brightest: Vector3::new(x * pitch.length, y * pitch.width, 0.0),
            reach: pitch.length,
            to_light: Vector3::new(slant * way.cos(), slant * way.sin(), 1.0).normalize(),
            shadow,
        }
    }

    /// Where the light through a point meets the floor.
    pub fn on_floor(&self, point: Vector3<f32>) -> Vector3<f32> {
        point - self.to_light * (point.z / self.to_light.z)
    }

    pub fn shadow_of(&self, shape: &Capsule) -> Capsule {
        Capsule { from: self.on_floor(shape.from), to: self.on_floor(shape.to), radius: shape.radius }
    }
}

/// How well a surface is lit, by the cosine of its angle to the lamp. The floor and the walls light its far side.
#[inline(always)]
pub fn shade<S: Simd>(cosine: Lanes<S>) -> Lanes<S> {
    (cosine * 0.4 + 0.6).max(0.35)
}
