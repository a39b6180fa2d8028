//! A robot as one Rapier body that slides over the carpet, and does what the jointed one was measured to do.

mod ball_play;
mod hull;
mod posture;
mod traction;

use bevy_rapier3d::rapier::prelude::*;
use robosoccer_core::{Gist, MatchSetup, MotorRequest, Random, RobotId, random_stream};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{HEAD, Pose3, RigidSpec, RobotSpec, Xyz};

use crate::ball::BallRig;
use crate::convert::{from_glam, from_pose, to_glam};
use crate::rig::{Rig, Sets};
use crate::{RobotBody, RobotPose};
use ball_play::{Swing, chin_velocity, is_chin_stopped};
use hull::Hull;
use posture::{Posture, follow};
use traction::Traction;

#[derive(Clone)]
pub struct Rigid {
    /// Its origin is on the carpet, under the trunk.
    body: RigidBodyHandle,
    hull: Hull,
    posture: Posture,
    traction: Traction,
    swing: Swing,
    ball: BallRig,
    touch: Option<f32>,
    random: Random,
}

impl Rigid {
    pub fn new(id: RobotId, index: usize, setup: &MatchSetup, ball: &BallRig, sets: &mut Sets) -> Self {
        // Its height is put right before each step. If it were locked, a contact from almost above would fling it sideways.
        let level = LockedAxes::ROTATION_LOCKED_X | LockedAxes::ROTATION_LOCKED_Y;
        let body = RigidBodyBuilder::dynamic()
            .locked_axes(level)
            .gravity_scale(0.0)
            .gyroscopic_forces_enabled(false)
            .can_sleep(false);
        let (body, posture) = (sets.bodies.insert(body), Posture::at_rest(&setup.robot));
        Self {
            body,
            hull: Hull::new(body, index, &setup.robot, &posture, sets),
            posture,
            traction: Traction::default(),
            swing: Swing::default(),
            ball: ball.clone(),
            touch: None,
            random: random_stream(setup.settings.seed, id, "rigid body"),
        }
    }

    fn ground_to_pitch(&self, bodies: &RigidBodySet) -> Pose3<Ground, Pitch> {
        let body = &bodies[self.body];
        Pose3::new(from_pose(&Pose::from_parts(body.translation().with_z(0.0), *body.rotation())))
    }

    /// Moves the joints on, and gives the velocity that a kick or the chin then gives the ball, in the robot's frame.
    fn move_limbs(&mut self, now: &Step, ball: Xyz<Ground>) -> Option<Vector> {
        let mut angles = follow(&now.setup.robot, &self.posture.angles, now.request, now.seconds);
        let is_holding = !now.request.kicking && is_chin_stopped(now.setup, &self.posture, angles[HEAD], ball);
        if is_holding {
            angles[HEAD] = self.posture.angles[HEAD];
        }
        self.posture.take(&now.setup.robot, angles);
        self.posture.dive(&now.setup.robot, now.request.gist, now.seconds);
        let kicked = self.swing.step(now, ball, &mut self.random);
        let held = || is_holding.then(|| chin_velocity(now.setup, self.traction.speed(), ball));
        kicked.or_else(held).map(|velocity| to_glam(velocity.at_height(0.0).vector()))
    }
}

/// What one step of one robot goes by.
struct Step<'a> {
    setup: &'a MatchSetup,
    measured: &'a RigidSpec,
    request: &'a MotorRequest,
    seconds: f32,
}

impl Rig for Rigid {
    fn trunk(&self) -> RigidBodyHandle {
        self.body
    }

    fn place(&mut self, spec: &RobotSpec, sets: &mut Sets, pose: &RobotPose) {
        let (place, body) = (pose.ground_to_pitch(), &mut sets.bodies[self.body]);
        let position = to_glam(place.position.at_height(0.0).vector());
        body.set_position(Pose::from_parts(position, Rotation::from_rotation_z(place.heading)), true);
        body.set_linvel(Vector::ZERO, true);
        body.set_angvel(Vector::ZERO, true);
        self.posture.dive(spec, Gist::Pose, f32::INFINITY);
        self.posture.take(spec, pose.angles);
        (self.traction, self.swing) = Default::default();
    }

    fn drive(&mut self, setup: &MatchSetup, sets: &mut Sets, request: &MotorRequest, seconds: f32) {
        let Some(measured) = &setup.rigid else { return };
        let now = Step { setup, measured, request, seconds };
        self.traction.push(&now, &mut sets.bodies[self.body], &mut self.random);
        let ball = self.ground_to_pitch(sets.bodies).inverse() * self.ball.pose(sets.bodies).position;
        let heading = *sets.bodies[self.body].rotation();
        self.touch = self.move_limbs(&now, ball).map(|velocity| self.ball.send(sets.bodies, heading * velocity));
        self.hull.spread(sets.colliders, &self.posture, request.gist == Gist::Pose);
        // The jointed robot gets out of its own kick's way, as a box can't.
        self.hull.let_ball_through(sets.colliders, self.swing.has_struck());
    }

    fn own_touch(&self) -> Option<f32> {
        self.touch
    }

    fn body(&self, spec: &RobotSpec, bodies: &RigidBodySet, before: Option<RobotPose>) -> RobotBody {
        let (body, ground_to_pitch) = (&bodies[self.body], self.ground_to_pitch(bodies));
        let now =
            RobotPose { trunk_to_pitch: ground_to_pitch * self.posture.trunk_to_ground, angles: self.posture.angles };
        RobotBody {
            now,
            before: before.unwrap_or(now),
            velocity: from_glam(body.linvel().with_z(0.0)),
            spin: from_glam(body.angvel()),
            soles: self.posture.soles.map(|sole| ground_to_pitch * sole),
            pressure: self.posture.pressure(spec),
            placed: before.is_none(),
        }
    }
}
