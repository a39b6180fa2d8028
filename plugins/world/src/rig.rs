//! What the physics asks of a robot's body, in either tier.

use bevy_rapier3d::rapier::prelude::*;
use dyn_clone::DynClone;
use robosoccer_core::{MatchSetup, MotorRequest};
use robosoccer_model::RobotSpec;

use crate::{RobotBody, RobotPose};

/// Rapier's sets, borrowed together.
pub struct Sets<'a> {
    pub bodies: &'a mut RigidBodySet,
    pub colliders: &'a mut ColliderSet,
    pub joints: &'a mut ImpulseJointSet,
}

/// One robot among Rapier's bodies. A new one needs placing.
pub trait Rig: DynClone + Send + Sync {
    /// The body that a shove acts on.
    fn trunk(&self) -> RigidBodyHandle;

    /// Moves all of it at once, and stops it.
    fn place(&mut self, spec: &RobotSpec, sets: &mut Sets, pose: &RobotPose);

    /// Gets ready for a step of `seconds`.
    fn drive(&mut self, setup: &MatchSetup, sets: &mut Sets, request: &MotorRequest, seconds: f32);

    /// Reads its bodies after a step.
    fn measure(&mut self, _spec: &RobotSpec, _bodies: &RigidBodySet) {}

    /// Reads what its soles bore in that step of `seconds`.
    fn weigh(&mut self, _contacts: &NarrowPhase, _seconds: f32) {}

    /// How hard it pressed on the ball in that step with a part that has no collider, in N·s.
    fn own_touch(&self) -> Option<f32> {
        None
    }

    /// The truth about it. `before` is its last pose, or none if it has just been placed.
    fn body(&self, spec: &RobotSpec, bodies: &RigidBodySet, before: Option<RobotPose>) -> RobotBody;
}

dyn_clone::clone_trait_object!(Rig);
