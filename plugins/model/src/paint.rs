//! What things are painted, in sRGB from 0 to 1. The 3D view and the robots' cameras both go by these.

use crate::GoalColor;

/// Red, green and blue.
pub type Paint = [f32; 3];

/// Lines, numbers and the robots' shells.
pub const WHITE: Paint = [0.93, 0.93, 0.92];
/// The boards.
pub const NAVY: Paint = [0.07, 0.1, 0.18];
/// The carpet's stripes take these in turn, from −x.
pub const CARPET: [Paint; 2] = [[0.32, 0.58, 0.36], [0.29, 0.54, 0.33]];
/// The floor between the carpet and the boards.
pub const APRON: Paint = [0.21, 0.42, 0.28];
/// The ball.
pub const BALL: Paint = [1.0, 0.64, 0.03];
/// Its spots, one at each corner of an icosahedron.
pub const BALL_SPOT: Paint = [0.45, 0.12, 0.02];
/// A band of each beacon.
pub const PINK: Paint = [1.0, 0.38, 0.66];
/// The jerseys of home and away.
pub const JERSEYS: [Paint; 2] = [[0.63, 0.01, 0.05], [0.12, 0.18, 0.82]];
/// A robot's neck and paws.
pub const SILVER: Paint = [0.66, 0.68, 0.72];
/// Its ears and knees.
pub const RUBBER: Paint = [0.34, 0.35, 0.38];
/// Its visor.
pub const GLASS: Paint = [0.03, 0.035, 0.05];

/// A goal, and a band of each beacon beside it.
pub fn goal(goal: GoalColor) -> Paint {
    match goal {
        GoalColor::Yellow => [0.98, 0.8, 0.1],
        GoalColor::Blue => [0.3, 0.72, 0.97],
    }
}
