//! A pivot between two bodies, with a position servo on each of its axes.
//!
//! Joints are most of the cost of a step, so the axes that cross at a shoulder or a hip share one Rapier joint. Rapier
//! has no universal joint, but a joint whose frames are turned to the current angles before each step moves exactly like one.

use bevy_rapier3d::rapier::prelude::*;
use nalgebra::{Quaternion, UnitQuaternion, UnitVector3};
use robosoccer_model::{JointSpec, RobotSpec, split_turn};

use crate::convert::to_glam;

/// The torque for each rad/s by which a joint misses the speed that its servo asks for: a stiff gearbox.
const GEAR_DAMPING: f32 = 10.0;
/// An end stop costs time, so it is there only for a joint that is within this many radians of it.
const NEAR_STOP: f32 = 0.1;
const AXES: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];

/// What one pivot's servos are told.
pub struct Order<'a> {
    pub robot: &'a RobotSpec,
    pub specs: &'a [JointSpec],
    pub targets: &'a [f32],
    /// The share of their torque that they may use.
    pub strength: f32,
}

#[derive(Clone)]
pub struct Servos {
    joint: ImpulseJointHandle,
    parent: RigidBodyHandle,
    child: RigidBodyHandle,
    /// Turns x and y onto the last two axes, or x onto the only one.
    basis: Rotation,
}

impl Servos {
    /// Joins the child's origin to `anchor` on the parent. The two have the same axes while the angles are zero.
    pub fn new(
        joints: &mut ImpulseJointSet,
        [parent, child]: [RigidBodyHandle; 2],
        anchor: Vector,
        axes: &[UnitVector3<f32>],
    ) -> Self {
        let [x, y] = match *axes {
            [.., x, y] => [x, y].map(|axis| to_glam(*axis)),
            _ => [to_glam(*axes[0]), to_glam(*axes[0]).any_orthonormal_vector()],
        };
        let basis = Rotation::from_mat3(&Matrix::from_cols(x, y, x.cross(y)));
        let locked = AXES[..axes.len()].iter().fold(JointAxesMask::all(), |locked, &axis| locked - axis.into());
        let mut joint = GenericJointBuilder::new(locked).local_anchor1(anchor).build();
        for &axis in &AXES[..axes.len()] {
            joint.set_motor_model(axis, MotorModel::ForceBased).set_motor_velocity(axis, 0.0, GEAR_DAMPING);
        }
        Self { joint: joints.insert(parent, child, joint, true), parent, child, basis }
    }

    /// Reads the angles from the two bodies.
    pub fn measure(&self, bodies: &RigidBodySet, axes: &[UnitVector3<f32>], angles: &mut [f32]) {
        let [parent, child] = [self.parent, self.child].map(|body| *bodies[body].rotation());
        if let Some(&axes) = axes.as_array() {
            let turn = UnitQuaternion::new_unchecked(Quaternion::from((parent.inverse() * child).to_array()));
            return angles.copy_from_slice(&split_turn(axes, &turn));
        }
        let turn = (parent * self.basis).inverse() * (child * self.basis);
        let second_axis = turn * Vector::Y;
        angles[0] = second_axis.z.atan2(second_axis.y);
        if let Some(second) = angles.get_mut(1) {
            let first_axis = turn.inverse() * Vector::X;
            *second = first_axis.z.atan2(first_axis.x);
        }
    }

    /// Sets the motors for the next step.
    pub fn drive(&self, joints: &mut ImpulseJointSet, order: Order, axes: &[UnitVector3<f32>], angles: &[f32]) {
        let joint = &mut joints.get_mut(self.joint, false).expect("joints are never removed").data;
        let speed = |index: usize| {
            let (spec, target) = (&order.specs[index], order.targets[index]);
            let error = if target.is_finite() { spec.clamp(target) - angles[index] } else { 0.0 };
            (order.robot.servo_gain * error).clamp(-spec.speed, spec.speed)
        };
        // A hip's first axis is not square to the others, so its motion is shared out among Rapier's three.
        let skew = usize::from(axes.len() == 3);
        joint.local_frame1.rotation = self.basis * Rotation::from_rotation_x(angles[skew]);
        joint.local_frame2.rotation =
            angles.get(skew + 1).map_or(self.basis, |&last| self.basis * Rotation::from_rotation_y(-last));
        let mut speeds = Vector::new(speed(skew), if axes.len() > 1 { speed(skew + 1) } else { 0.0 }, 0.0);
        if skew == 1 {
            let first = to_glam(*axes[0]);
            speeds += joint.local_frame1.rotation.inverse() * first * speed(0);
            joint.local_frame1.rotation = Rotation::from_axis_angle(first, angles[0]) * joint.local_frame1.rotation;
        }
        for index in 0..axes.len() {
            let motor = &mut joint.motors[AXES[index] as usize];
            motor.target_vel = speeds[index];
            motor.max_force = order.robot.torque * if order.strength > 0.0 { order.strength.min(1.0) } else { 0.0 };
        }
        // End stops would act on Rapier's axes, which are not a hip's: only its servos keep it within its limits.
        for ((axis, spec), angle) in AXES.into_iter().zip(order.specs).zip(angles).filter(|_| skew == 0) {
            let near_stop = *angle < spec.min + NEAR_STOP || *angle > spec.max - NEAR_STOP;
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
