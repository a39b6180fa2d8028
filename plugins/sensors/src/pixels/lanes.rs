//! Eight pixels' worth of numbers at once, in the widest instructions that the processor has.
//!
//! No multiplication is fused with an addition, so the image does not depend on which those are. All that works on lanes
//! must be inlined into a call of `dispatch!`, or it is compiled without those instructions.

use std::ops::{Add, Mul, Sub};

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use nalgebra::Vector3;

pub const LANES: usize = 8;
pub type Lanes<S> = f32x8<S>;
/// Lanes as they are stored.
pub type Block = [f32; LANES];

/// A point, a direction or a colour for each lane.
#[derive(Clone, Copy)]
pub struct Trio<S: Simd>(pub [Lanes<S>; 3]);

impl<S: Simd> Trio<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vector3<f32>) -> Self {
        Self([vector.x.simd_into(simd), vector.y.simd_into(simd), vector.z.simd_into(simd)])
    }

    /// The points a metre ahead of the lens that are this far left and up.
    #[inline(always)]
    pub fn rays(simd: S, lefts: Block, up: f32) -> Self {
        Self([1.0.simd_into(simd), lefts.simd_into(simd), up.simd_into(simd)])
    }

    #[inline(always)]
    pub fn dot(self, Self(other): Self) -> Lanes<S> {
        self.0[0] * other[0] + self.0[1] * other[1] + self.0[2] * other[2]
    }
}

impl<S: Simd> Add for Trio<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self(other): Self) -> Self {
        Self([self.0[0] + other[0], self.0[1] + other[1], self.0[2] + other[2]])
    }
}

impl<S: Simd> Sub for Trio<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self(other): Self) -> Self {
        Self([self.0[0] - other[0], self.0[1] - other[1], self.0[2] - other[2]])
    }
}

impl<S: Simd> Mul<Lanes<S>> for Trio<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: Lanes<S>) -> Self {
        Self([self.0[0] * scale, self.0[1] * scale, self.0[2] * scale])
    }
}

/// Kept from 0 to 1.
#[inline(always)]
pub fn share<S: Simd>(value: Lanes<S>) -> Lanes<S> {
    value.max(0.0).min(1.0)
}
