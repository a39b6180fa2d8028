//! A pivot between two bodies, with a position servo on each of its one or two axes.
//!
//! Joints are most of the cost of a step, so a shoulder's two axes share one Rapier joint. Rapier has no universal
//! joint, but a joint whose frames are turned to the current angles before each step moves exactly like one.

use bevy_rapier3d::rapier::prelude::*;
use robosoccer_model::{JointSpec, RobotSpec};

/// The torque for each rad/s by which a joint misses the speed that its servo asks for: a stiff gearbox.
const GEAR_DAMPING: f32 = 10.0;
/// An end stop costs time, so it is there only for a joint that is within this many radians of it.
const NEAR_STOP: f32 = 0.1;
const AXES: [JointAxis; 2] = [JointAxis::AngX, JointAxis::AngY];

/// `N` is 1 for a hinge, and 2 for a shoulder.
#[derive(Clone)]
pub struct Pivot<const N: usize> {
    joint: ImpulseJointHandle,
    parent: RigidBodyHandle,
    child: RigidBodyHandle,
    /// Turns x onto the first axis, and y onto the second.
    basis: Rotation,
    specs: [JointSpec; N],
    pub angles: [f32; N],
}

impl<const N: usize> Pivot<N> {
    /// Joins the child's origin to `anchor` on the parent. The two have the same axes while the angles are zero.
    pub fn new(
        joints: &mut ImpulseJointSet,
        [parent, child]: [RigidBodyHandle; 2],
        anchor: Vector,
        axes: [Vector; N],
        specs: [JointSpec; N],
    ) -> Self {
        let second = axes.get(1).copied().unwrap_or(axes[0].any_orthonormal_vector());
        let basis = Rotation::from_mat3(&Matrix::from_cols(axes[0], second, axes[0].cross(second)));
        let locked = AXES[..N].iter().fold(JointAxesMask::all(), |locked, &axis| locked - axis.into());
        let mut joint = GenericJointBuilder::new(locked).local_anchor1(anchor).build();
        for &axis in &AXES[..N] {
            joint.set_motor_model(axis, MotorModel::ForceBased).set_motor_velocity(axis, 0.0, GEAR_DAMPING);
        }
        Self { joint: joints.insert(parent, child, joint, true), parent, child, basis, specs, angles: [0.0; N] }
    }

    /// Reads the angles from the two bodies.
    pub fn measure(&mut self, bodies: &RigidBodySet) {
        let [parent, child] = [self.parent, self.child].map(|body| *bodies[body].rotation() * self.basis);
        let turn = parent.inverse() * child;
        let second_axis = turn * Vector::Y;
        self.angles[0] = second_axis.z.atan2(second_axis.y);
        if let Some(second) = self.angles.get_mut(1) {
            let first_axis = turn.inverse() * Vector::X;
            *second = first_axis.z.atan2(first_axis.x);
        }
    }

    /// Sets the motors for the next step.
    pub fn drive(&self, joints: &mut ImpulseJointSet, robot: &RobotSpec, targets: [f32; N], strength: f32) {
        let joint = &mut joints.get_mut(self.joint, false).expect("joints are never removed").data;
        joint.local_frame1.rotation = self.basis * Rotation::from_rotation_x(self.angles[0]);
        joint.local_frame2.rotation =
            self.angles.get(1).map_or(self.basis, |&second| self.basis * Rotation::from_rotation_y(-second));
        for (((axis, spec), angle), target) in AXES.into_iter().zip(&self.specs).zip(self.angles).zip(targets) {
            let error = if target.is_finite() { spec.clamp(target) - angle } else { 0.0 };
            let motor = &mut joint.motors[axis as usize];
            motor.target_vel = (robot.servo_gain * error).clamp(-spec.speed, spec.speed);
            motor.max_force = robot.torque * if strength > 0.0 { strength.min(1.0) } else { 0.0 };

            let near_stop = angle < spec.min + NEAR_STOP || angle > spec.max - NEAR_STOP;
            joint.limit_axes.set(axis.into(), near_stop);
            let stop = &mut joint.limits[axis as usize];
            *stop = JointLimits {
                min: spec.min - angle,
                max: spec.max - angle,
                impulse: if near_stop { stop.impulse } else { 0.0 },
            };
        }
    }

    /// Forgets the forces of the last step, which the solver would otherwise start from.
    pub fn relax(&self, joints: &mut ImpulseJointSet) {
        let joint = joints.get_mut(self.joint, false).expect("joints are never removed");
        joint.impulses = Default::default();
        joint.data.motors.iter_mut().for_each(|motor| motor.impulse = 0.0);
        joint.data.limits.iter_mut().for_each(|stop| stop.impulse = 0.0);
    }
}
