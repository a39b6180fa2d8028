//! The ball, and how it rolls.

use serde::Deserialize;

use crate::{Xy, bounds};

/// A league's ball: a uniform sphere.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BallSpec {
    /// In metres.
    #[serde(deserialize_with = "bounds::part")]
    pub radius: f32,
    /// In kilograms.
    #[serde(deserialize_with = "bounds::mass")]
    pub mass: f32,
    /// How fast the carpet slows it, in m/s².
    #[serde(deserialize_with = "bounds::rate")]
    pub rolling_deceleration: f32,
    /// The share of its speed that it keeps in a bounce.
    #[serde(deserialize_with = "bounds::share")]
    pub restitution: f32,
    /// Its coefficient of sliding friction. A contact takes the lower of its two surfaces'.
    #[serde(deserialize_with = "bounds::friction")]
    pub friction: f32,
}

impl BallSpec {
    /// The speed from which it rolls this far.
    pub fn speed_to_roll(&self, range: f32) -> f32 {
        (2.0 * self.rolling_deceleration * range).sqrt()
    }

    /// How far a rolling ball goes in `seconds`, which may be infinite, and its velocity then.
    #[inline]
    pub fn roll<F: Copy>(&self, velocity: Xy<F>, seconds: f32) -> (Xy<F>, Xy<F>) {
        let rolling = seconds.min(velocity.length() / self.rolling_deceleration);
        let after = velocity - velocity.direction() * (self.rolling_deceleration * rolling);
        ((velocity + after) * (rolling / 2.0), after)
    }
}
