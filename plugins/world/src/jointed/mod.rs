//! A robot as jointed Rapier bodies.

mod servo;

use bevy_rapier3d::rapier::prelude::*;
use nalgebra::Isometry3;
use robosoccer_core::{MatchSetup, MotorRequest};
use robosoccer_model::{HEAD, LIMBS, Limb, Link, Pose3, RobotSpec, Xyz};

use crate::colliders::{robot_part, solid};
use crate::convert::{from_glam, from_pose, to_glam, to_pose};
use crate::rig::{Rig, Sets};
use crate::{RobotBody, RobotPose};
use servo::Pivot;

#[derive(Clone)]
pub struct Jointed {
    trunk: RigidBodyHandle,
    limbs: [LimbRig; LIMBS],
}

#[derive(Clone)]
struct LimbRig {
    links: [RigidBodyHandle; 2],
    shoulder: Pivot<2>,
    elbow: Pivot<1>,
}

impl Jointed {
    /// Builds the robot in a heap at the origin.
    pub fn new(index: usize, spec: &RobotSpec, sets: &mut Sets) -> Self {
        let trunk = add_link(&spec.trunk, index, spec, sets, true);
        let limbs = std::array::from_fn(|limb_index| {
            let Limb { joints, links, axes, shoulder, elbow, .. } = &spec.limbs[limb_index];
            // The head and the trunk enclose the neck, so nothing can touch it.
            let upper = add_link(&links[0], index, spec, sets, limb_index != HEAD);
            let lower = add_link(&links[1], index, spec, sets, true);
            let axes = axes.map(|axis| to_glam(*axis));
            LimbRig {
                links: [upper, lower],
                shoulder: Pivot::new(
                    sets.joints,
                    [trunk, upper],
                    to_glam(*shoulder),
                    [axes[0], axes[1]],
                    [joints[0], joints[1]],
                ),
                elbow: Pivot::new(sets.joints, [upper, lower], to_glam(*elbow), [axes[2]], [joints[2]]),
            }
        });
        Self { trunk, limbs }
    }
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
            rig.links
                .into_iter()
                .zip(limb.link_poses(angles))
                .for_each(|(body, link_to_trunk)| put(body, link_to_trunk));
            rig.shoulder.relax(sets.joints);
            rig.elbow.relax(sets.joints);
        }
        self.measure(sets.bodies);
    }

    fn drive(&mut self, setup: &MatchSetup, sets: &mut Sets, request: &MotorRequest, _seconds: f32) {
        for ((rig, [first, second, third]), strength) in self.limbs.iter().zip(request.angles).zip(request.strength) {
            rig.shoulder.drive(sets.joints, &setup.robot, [first, second], strength);
            rig.elbow.drive(sets.joints, &setup.robot, [third], strength);
        }
    }

    fn measure(&mut self, bodies: &RigidBodySet) {
        for rig in &mut self.limbs {
            rig.shoulder.measure(bodies);
            rig.elbow.measure(bodies);
        }
    }

    fn body(&self, spec: &RobotSpec, bodies: &RigidBodySet, before: Option<RobotPose>) -> RobotBody {
        let trunk = &bodies[self.trunk];
        let angles =
            self.limbs.each_ref().map(|rig| [rig.shoulder.angles[0], rig.shoulder.angles[1], rig.elbow.angles[0]]);
        let now = RobotPose { trunk_to_pitch: Pose3::new(from_pose(trunk.position())), angles };
        let soles = std::array::from_fn(|leg| {
            let paw = bodies[self.limbs[leg].links[1]].position().transform_point(to_glam(spec.limbs[leg].tip));
            Xyz::new(paw.x, paw.y, paw.z - spec.paw_radius)
        });
        RobotBody {
            now,
            before: before.unwrap_or(now),
            velocity: from_glam(trunk.linvel()),
            spin: from_glam(trunk.angvel()),
            soles,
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
