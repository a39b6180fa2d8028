//! What a mind asks of its motors.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_model::{Hand, JointAngles, Kick, LIMBS};

use crate::Walk;

/// The only thing that goes from a mind to its body.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub struct MotorRequest {
    /// The angles to go to. The servos keep to their limits, top speeds and torque.
    pub angles: JointAngles,
    /// The share of its torque that each limb may use, from 0 to 1.
    pub strength: [f32; LIMBS],
    /// Whether this is part of a kick, so that the referee records a touch as one.
    pub kicking: bool,
    /// What the angles amount to. Only the rigid tier goes by it.
    pub gist: Gist,
}

/// What a robot's joints are doing, for a body that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub enum Gist {
    /// Taking a pose where it stands.
    #[default]
    Pose,
    /// Stepping for this speed.
    Walk(Walk),
    /// Playing this kick, at a power from 0 to 1.
    Kick(Kick, f32),
    /// Throwing itself down on this side, as a biped does to block.
    Dive(Hand),
}

impl Gist {
    /// The speed that the legs are stepping for, which is none unless they walk.
    pub fn walk(self) -> Walk {
        if let Self::Walk(walk) = self { walk } else { Walk::default() }
    }
}

impl MotorRequest {
    /// Holds a pose at full strength.
    pub fn holding(angles: JointAngles) -> Self {
        Self { angles, strength: [1.0; LIMBS], kicking: false, gist: Gist::Pose }
    }
}
