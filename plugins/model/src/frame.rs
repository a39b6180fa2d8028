//! Coordinate frames as types, so that mixing two of them does not compile.
//! All are right-handed, in metres, with x forward, y left and z up.

use bevy_reflect::Reflect;

/// The match's own frame. Its origin is the centre spot, and +x leads to the blue goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Pitch;

/// Level on the carpet under a robot's trunk, with +x the way that the robot faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Ground;

/// Fixed to a robot's trunk, with its origin at the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Trunk;

/// Fixed to a robot's camera, with +x along the optical axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Lens;

/// The pitch as one team thinks of it: turned so that the team attacks +x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Field;
