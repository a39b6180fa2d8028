//! Range from several clues. Each says how near a thing is, as one over its range, in which their errors are about normal.

use crate::frame::Frame;

/// The share by which any measure of a size may be off.
const SIZE_ERROR: f32 = 0.05;
/// The greatest spread, as a share of its nearness, at which a clue will do alone.
const LOOSEST: f32 = 0.4;

/// The standard deviations of the camera's tilt in radians, and of its height in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt {
    pub tilt: f32,
    pub height: f32,
}

impl Doubt {
    pub const OF_ROBOT: Self = Self { tilt: 0.006, height: 0.004 };
}

#[derive(Clone, Copy, Debug)]
pub struct Clue {
    pub nearness: f32,
    pub spread: f32,
}

impl Clue {
    /// From the slope of the sight of a point whose height is known, give or take `doubt` metres.
    pub fn of_height(frame: &Frame, slope: f32, height: f32, doubt: f32) -> Self {
        let rise = height - frame.eye.z;
        let nearness = slope / rise;
        let spread =
            (frame.doubt.tilt * (1.0 + slope * slope)).hypot(nearness * frame.doubt.height.hypot(doubt)) / rise.abs();
        Self { nearness, spread }
    }

    /// From the angle or the difference of slopes that `size` metres take up, measured to within `doubt` of the same.
    pub fn of_size(seeming: f32, size: f32, doubt: f32) -> Self {
        Self { nearness: seeming / size, spread: doubt.hypot(SIZE_ERROR * seeming) / size }
    }

    /// Its range, if it is sure enough to go by with no other.
    pub fn alone(self) -> Option<f32> {
        (self.spread < LOOSEST * self.nearness).then(|| self.nearness.recip())
    }
}

/// The range that the clues agree on, each to within `tolerance` standard deviations.
pub fn agreed(clues: &[Clue], tolerance: f32) -> Option<f32> {
    // A point that is level with the lens gives no clue.
    let clues = || clues.iter().filter(|clue| clue.spread.is_finite());
    let weight = |clue: &Clue| clue.spread.powi(-2);
    let nearness = clues().map(|clue| clue.nearness * weight(clue)).sum::<f32>() / clues().map(weight).sum::<f32>();
    let agree = clues().all(|clue| (clue.nearness - nearness).abs() <= tolerance * clue.spread);
    (agree && nearness > 0.0).then(|| nearness.recip())
}
