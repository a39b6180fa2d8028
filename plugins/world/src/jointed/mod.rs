//! A robot as jointed Rapier bodies.

mod servo;

use bevy_rapier3d::rapier::prelude::*;
use nalgebra::Isometry3;
use robosoccer_core::{MatchSetup, MotorRequest};
use robosoccer_model::{Anatomy, HEAD, JointAngles, LEGS, LIMBS, Link, Pivot, Pose3, RobotSpec, Xyz};

use crate::colliders::{robot_part, solid};
use crate::convert::{from_glam, from_pose, to_glam, to_pose};
use crate::rig::{Rig, Sets};
use crate::{RobotBody, RobotPose};
use servo::{Order, Servos};

#[derive(Clone)]
pub struct Jointed {
    trunk: RigidBodyHandle,
    /// Each link, with the servos that it hangs by.
    limbs: [Vec<(RigidBodyHandle, Servos)>; LIMBS],
    angles: JointAngles,
    /// The soles that feel pressure, each with its limb.
    soles: Vec<(usize, ColliderHandle)>,
    pressure: [f32; LEGS],
}

impl Jointed {
    /// Builds the robot in a heap at the origin.
    pub fn new(index: usize, spec: &RobotSpec, sets: &mut Sets) -> Self {
        let trunk = add_link(&spec.trunk, index, spec, sets, true);
        let limbs: [Vec<_>; LIMBS] = std::array::from_fn(|which| {
            let (limb, mut parent) = (&spec.limbs[which], trunk);
            let hang = |(link, pivot): (usize, &Pivot)| {
                // The head and the trunk enclose a neck, so nothing can touch it.
                let is_neck = which == HEAD && link + 1 < limb.links.len();
                let body = add_link(&limb.links[link], index, spec, sets, !is_neck);
                let pair = [std::mem::replace(&mut parent, body), body];
                (body, Servos::new(sets.joints, pair, to_glam(pivot.anchor), &limb.axes[pivot.joints.clone()]))
            };
            limb.pivots.iter().enumerate().map(hang).collect()
        });
        let feet = spec.anatomy.feet().filter(|_| spec.anatomy == Anatomy::Biped);
        let soles = feet.map(|leg| (leg, sets.bodies[end(&limbs[leg])].colliders()[0])).collect();
        Self { trunk, limbs, angles: JointAngles::default(), soles, pressure: [0.0; LEGS] }
    }
}

fn end(limb: &[(RigidBodyHandle, Servos)]) -> RigidBodyHandle {
    limb[limb.len() - 1].0
}

impl Rig for Jointed {
    fn trunk(&self) -> RigidBodyHandle {
        self.trunk
    }

    fn place(&mut self, spec: &RobotSpec, sets: &mut Sets, pose: &RobotPose) {
        let mut put = |body: RigidBodyHandle, link_to_trunk: Isometry3<f32>| {
            let body = &mut sets.bodies[body];
            body.set_position(to_pose(&(pose.trunk_to_pitch.isometry * link_to_trunk)), true);
            body.set_linvel(Vector::ZERO, true);
            body.set_angvel(Vector::ZERO, true);
        };
        put(self.trunk, Isometry3::identity());
        for ((rig, limb), angles) in self.limbs.iter().zip(&spec.limbs).zip(pose.angles) {
            for ((body, servos), link_to_trunk) in rig.iter().zip(limb.link_poses(angles)) {
                put(*body, link_to_trunk);
                servos.relax(sets.joints);
            }
        }
        self.pressure = [0.0; LEGS];
        self.measure(spec, sets.bodies);
    }

    fn drive(&mut self, setup: &MatchSetup, sets: &mut Sets, request: &MotorRequest, _seconds: f32) {
        for (which, (rig, limb)) in self.limbs.iter().zip(&setup.robot.limbs).enumerate() {
            for ((_, servos), pivot) in rig.iter().zip(&limb.pivots) {
                let (joints, strength) = (|| pivot.joints.clone(), request.strength[which]);
                let (specs, targets) = (&limb.joints[joints()], &request.angles[which][joints()]);
                let order = Order { robot: &setup.robot, specs, targets, strength };
                servos.drive(sets.joints, order, &limb.axes[joints()], &self.angles[which][joints()]);
            }
        }
    }

    fn measure(&mut self, spec: &RobotSpec, bodies: &RigidBodySet) {
        for ((rig, limb), angles) in self.limbs.iter().zip(&spec.limbs).zip(&mut self.angles) {
            for ((_, servos), pivot) in rig.iter().zip(&limb.pivots) {
                servos.measure(bodies, &limb.axes[pivot.joints.clone()], &mut angles[pivot.joints.clone()]);
            }
        }
    }

    fn weigh(&mut self, contacts: &NarrowPhase, seconds: f32) {
        for &(leg, sole) in &self.soles {
            let impulses = contacts.contact_pairs_with(sole).map(|pair| pair.total_impulse_magnitude());
            self.pressure[leg] = impulses.sum::<f32>() / seconds;
        }
    }

    fn body(&self, spec: &RobotSpec, bodies: &RigidBodySet, before: Option<RobotPose>) -> RobotBody {
        let trunk = &bodies[self.trunk];
        let now = RobotPose { trunk_to_pitch: Pose3::new(from_pose(trunk.position())), angles: self.angles };
        let soles = std::array::from_fn(|leg| {
            let paw = bodies[end(&self.limbs[leg])].position().transform_point(to_glam(spec.limbs[leg].tip));
            Xyz::new(paw.x, paw.y, paw.z - spec.paw_radius)
        });
        RobotBody {
            now,
            before: before.unwrap_or(now),
            velocity: from_glam(trunk.linvel()),
            spin: from_glam(trunk.angvel()),
            soles,
            pressure: self.pressure,
            placed: before.is_none(),
        }
    }
}

fn add_link(link: &Link, robot: usize, spec: &RobotSpec, sets: &mut Sets, collides: bool) -> RigidBodyHandle {
    let collider = robot_part(solid(&link.shape, link.friction).mass(link.mass), robot, Group::NONE);
    // Without the rotors' inertia, the solver can't hold a light link between heavy ones.
    let rotor = MassProperties::new(Vector::ZERO, 0.0, Vector::splat(spec.rotor_inertia));
    let own = collider.mass_properties().transform_by(collider.position());
    let inertia = MassProperties::with_inertia_matrix(
        own.local_com,
        link.mass,
        own.reconstruct_inertia_matrix() + rotor.reconstruct_inertia_matrix(),
    );
    let body = sets.bodies.insert(
        RigidBodyBuilder::dynamic()
            .can_sleep(false)
            .gyroscopic_forces_enabled(false)
            .additional_mass_properties(inertia),
    );
    if collides {
        let mut collider = collider;
        collider.set_density(0.0);
        sets.colliders.insert_with_parent(collider, body, sets.bodies);
    }
    body
}
