//! The ball as a Rapier body.

use bevy_rapier3d::rapier::prelude::*;
use robosoccer_model::frame::Pitch;
use robosoccer_model::{BallSpec, Xyz};

use crate::BallPose;
use crate::colliders::{BALL, member_of, surface};
use crate::convert::{from_pose, to_glam};

/// A ball whose underside is this near the carpet rolls on it.
const ROLLING_GAP: f32 = 0.001;
/// A ball that meets the carpet faster than this, in m/s, bounces out of that gap.
const HOPPING: f32 = 0.22;
/// How fast the carpet stops a spin about the vertical, in rad/s².
const SPIN_DECELERATION: f32 = 30.0;

#[derive(Clone)]
pub struct BallRig {
    pub body: RigidBodyHandle,
    pub collider: ColliderHandle,
    spec: BallSpec,
}

impl BallRig {
    pub fn new(spec: &BallSpec, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) -> Self {
        let body = RigidBodyBuilder::dynamic()
            .translation(Vector::Z * spec.radius)
            .can_sleep(false)
            .allow_fast_rotation(true)
            .ccd_enabled(true);
        let body = bodies.insert(body);
        let collider = surface(ColliderBuilder::ball(spec.radius), spec.friction, spec.restitution)
            .mass(spec.mass)
            .collision_groups(member_of(BALL));
        Self { body, collider: colliders.insert_with_parent(collider, body, bodies), spec: spec.clone() }
    }

    pub fn place(&self, bodies: &mut RigidBodySet, position: Xyz<Pitch>, velocity: Vector) {
        let body = &mut bodies[self.body];
        body.set_translation(to_glam(position.vector()).with_z(position.z.max(self.spec.radius)), true);
        self.send(bodies, velocity);
    }

    /// Gives it a velocity, at which it rolls if it is on the carpet, and gives the impulse that this took.
    pub fn send(&self, bodies: &mut RigidBodySet, velocity: Vector) -> f32 {
        let body = &mut bodies[self.body];
        let impulse = self.spec.mass * velocity.distance(body.linvel());
        let spin = if self.is_rolling(body) { Vector::Z.cross(velocity) / self.spec.radius } else { Vector::ZERO };
        body.set_linvel(velocity, true);
        body.set_angvel(spin, true);
        impulse
    }

    /// Rapier has no rolling friction, so the carpet's is applied here.
    pub fn resist_rolling(&self, bodies: &mut RigidBodySet, seconds: f32) {
        let body = &mut bodies[self.body];
        if !self.is_rolling(body) {
            return;
        }
        let loss = self.spec.rolling_deceleration * seconds;
        let (velocity, spin) = (body.linvel(), body.angvel());
        let twist = (Vector::Z * spin.z).move_towards(Vector::ZERO, SPIN_DECELERATION * seconds);
        body.set_linvel(velocity.move_towards(Vector::Z * velocity.z, loss), true);
        body.set_angvel(spin.with_z(0.0).move_towards(Vector::ZERO, loss / self.spec.radius) + twist, true);
    }

    /// Rapier's contact point turns with the ball. In a step of fast rolling it rises, the solver takes that for a gap, and
    /// the ball is left with a speed downward that it would bounce from. `before` is its height at the start of the step.
    pub fn keep_rolling(&self, bodies: &mut RigidBodySet, before: f32, seconds: f32) {
        let body = &mut bodies[self.body];
        let rise = self.spec.radius * (body.angvel().truncate().length() * seconds).powi(2) / 2.0;
        let has_rolled = before < self.spec.radius + ROLLING_GAP && self.is_rolling(body);
        if has_rolled && (rise / seconds).min(-body.linvel().z) > HOPPING {
            body.set_linvel(body.linvel().with_z(0.0), true);
        }
    }

    fn is_rolling(&self, body: &RigidBody) -> bool {
        body.translation().z < self.spec.radius + ROLLING_GAP
    }

    pub fn pose(&self, bodies: &RigidBodySet) -> BallPose {
        let pose = from_pose(bodies[self.body].position());
        BallPose { position: Xyz::from_vector(pose.translation.vector), rotation: pose.rotation }
    }
}
