//! A way to walk, as a few points.

use bevy_reflect::Reflect;
use robosoccer_model::Xy;
use robosoccer_model::frame::Ground;

/// Points to walk through, relative to where the robot is when the path is set or changed.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Path {
    points: [Xy<Ground>; Self::MOST_POINTS],
    count: usize,
    /// The way to face at the end, if it matters.
    pub facing: Option<f32>,
    /// The share of the gait's top speed to walk at, from 0 to 1.
    pub power: f32,
}

impl Path {
    /// The most points that a path holds.
    pub const MOST_POINTS: usize = 16;

    /// A path at full power, or none if there are no points or more than [`MOST_POINTS`](Self::MOST_POINTS).
    pub fn through(points: impl IntoIterator<Item = Xy<Ground>>) -> Option<Self> {
        let mut path = Self { points: [Xy::ZERO; Self::MOST_POINTS], count: 0, facing: None, power: 1.0 };
        for point in points {
            *path.points.get_mut(path.count)? = point;
            path.count += 1;
        }
        (path.count > 0).then_some(path)
    }

    /// Its points, in order. There is at least one.
    pub fn points(&self) -> &[Xy<Ground>] {
        &self.points[..self.count]
    }
}
