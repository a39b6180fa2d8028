//! One match's own Rapier context.

use bevy_ecs::prelude::*;
use bevy_rapier3d::plugin::context::{
    RapierContextColliders, RapierContextJoints, RapierContextSimulation, RapierRigidBodySet, SimulationToRenderTime,
};
use bevy_rapier3d::plugin::{SimulationMode, TimestepMode};
use bevy_rapier3d::rapier::geometry::{BroadPhaseBvh, BvhOptimizationStrategy};
use bevy_rapier3d::rapier::math::Vector;
use bevy_rapier3d::rapier::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle};
use bevy_reflect::Reflect;
use bevy_time::Time;
use nalgebra::Vector3;
use robosoccer_core::{Match, MotorRequest, RobotId};
use robosoccer_model::Xyz;
use robosoccer_model::frame::Pitch;

use crate::ball::BallRig;
use crate::colliders::{add_pitch, owner};
use crate::convert::{from_glam, to_glam};
use crate::guest::GuestRig;
use crate::jointed::Jointed;
use crate::rig::{Rig, Sets};
use crate::rigid::Rigid;
use crate::{BallBody, BallPose, Contacts, RobotBody, RobotPose};

const GRAVITY: Vector = Vector::new(0.0, 0.0, -Physics::GRAVITY);
/// Rapier's tolerances suit things of about this size, in metres.
const LENGTH_UNIT: f32 = 0.2;

/// The bodies, colliders and joints of one match. A clone goes on exactly as the original does.
#[derive(Component, Clone, Reflect)]
#[reflect(opaque, Component)]
pub struct Physics {
    setup: Match,
    simulation: Simulation,
    bodies: RapierRigidBodySet,
    colliders: RapierContextColliders,
    joints: RapierContextJoints,
    ball: BallRig,
    robots: Vec<(RobotId, Box<dyn Rig>)>,
    pub(crate) guests: Vec<GuestRig>,
    diverged: bool,
}

struct Simulation(RapierContextSimulation);

impl Clone for Simulation {
    /// The pipeline is only scratch space, and a new one does as well.
    fn clone(&self) -> Self {
        let mut copy = RapierContextSimulation::default();
        copy.islands = self.0.islands.clone();
        copy.broad_phase = self.0.broad_phase.clone();
        copy.narrow_phase = self.0.narrow_phase.clone();
        copy.ccd_solver = self.0.ccd_solver.clone();
        copy.integration_parameters = self.0.integration_parameters;
        Self(copy)
    }
}

impl Physics {
    /// The pull of gravity, in m/s².
    pub const GRAVITY: f32 = 9.81;

    pub(crate) fn new(setup: &Match) -> Self {
        let mut simulation = RapierContextSimulation::default();
        if setup.rigid.is_some() {
            // Among so few colliders, tidying their tree costs more than it saves.
            simulation.broad_phase = BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None);
        }
        let parameters = &mut simulation.integration_parameters;
        parameters.length_unit = LENGTH_UNIT;
        // Passes cost less than substeps.
        parameters.num_solver_iterations = 1;
        // A leg's motors need many to agree: with 12 the trot is a fifth slower.
        parameters.num_internal_pgs_iterations = if setup.rigid.is_some() { 3 } else { 16 };
        parameters.warmstart_joints = true;
        // Starting from the whole of the last step's forces makes a knee overshoot its top speed.
        parameters.warmstart_coefficient = 0.85;
        // Without this, a robot that stands still creeps over the carpet.
        parameters.friction_in_bias_pass = true;
        // A paw rolls and a ball glances within the distance over which Rapier would reuse a contact.
        parameters.contact_recycling = false;

        let (mut bodies, mut colliders, mut joints) =
            <(RapierRigidBodySet, RapierContextColliders, RapierContextJoints)>::default();
        add_pitch(&setup.league.pitch, &mut colliders.colliders);
        let ball = BallRig::new(&setup.league.ball, &mut bodies.bodies, &mut colliders.colliders);
        let mut sets = Sets {
            bodies: &mut bodies.bodies,
            colliders: &mut colliders.colliders,
            joints: &mut joints.impulse_joints,
        };
        let rig = |(index, id)| -> (RobotId, Box<dyn Rig>) {
            match setup.rigid {
                Some(_) => (id, Box::new(Rigid::new(id, index, setup, &ball, &mut sets))),
                None => (id, Box::new(Jointed::new(index, &setup.robot, &mut sets))),
            }
        };
        let robots = setup.roster().into_iter().enumerate().map(rig).collect();
        Self {
            setup: setup.clone(),
            simulation: Simulation(simulation),
            bodies,
            colliders,
            joints,
            ball,
            robots,
            guests: Vec::new(),
            diverged: false,
        }
    }

    /// Whether a body has met a number that is not finite, which only extreme data files bring about. Rapier stops such a body.
    pub fn has_diverged(&self) -> bool {
        self.diverged
    }

    /// Shoves a robot's trunk, to try its balance. The impulse is in N·s, along the pitch's axes.
    pub fn shove(&mut self, robot: RobotId, impulse: Vector3<f32>) {
        if let Some((_, rig)) = self.robots.iter().find(|(id, _)| *id == robot) {
            self.bodies.bodies[rig.trunk()].apply_impulse(to_glam(impulse), true);
        }
    }

    fn index(&self, robot: RobotId) -> usize {
        self.robots.binary_search_by_key(&robot, |&(id, _)| id).expect("every robot of the match has a rig")
    }

    fn rig(&mut self, robot: RobotId) -> (&mut dyn Rig, &Match, Sets<'_>) {
        let index = self.index(robot);
        let sets = Sets {
            bodies: &mut self.bodies.bodies,
            colliders: &mut self.colliders.colliders,
            joints: &mut self.joints.impulse_joints,
        };
        (&mut *self.robots[index].1, &self.setup, sets)
    }

    pub(crate) fn drive(&mut self, robot: RobotId, request: &MotorRequest, seconds: f32) {
        let (rig, setup, mut sets) = self.rig(robot);
        rig.drive(setup, &mut sets, request, seconds);
    }

    pub(crate) fn step(&mut self, seconds: f32) {
        self.ball.resist_rolling(&mut self.bodies.bodies, seconds);
        self.guests.iter_mut().for_each(|guest| guest.step(&mut self.bodies.bodies, seconds));
        let ball_height = self.bodies.bodies[self.ball.body].translation().z;
        let mode = TimestepMode::Fixed { dt: seconds, substeps: 1 };
        // A fixed step reads neither of the two clocks.
        let (time, lag) = (&Time::default(), &mut SimulationToRenderTime::default());
        self.simulation.0.step_simulation(
            &mut self.colliders,
            &mut self.joints,
            &mut self.bodies,
            GRAVITY,
            SimulationMode::Full,
            mode,
            None,
            &(),
            time,
            lag,
            None,
        );
        self.ball.keep_rolling(&mut self.bodies.bodies, ball_height, seconds);
        self.diverged |= !self.simulation.0.pipeline.quarantine().is_empty();
        for (_, rig) in &mut self.robots {
            rig.measure(&self.setup.robot, &self.bodies.bodies);
            rig.weigh(&self.simulation.0.narrow_phase, seconds);
        }
    }

    pub(crate) fn add_body(&mut self, body: RigidBodyBuilder, collider: ColliderBuilder) -> RigidBodyHandle {
        let body = self.bodies.bodies.insert(body);
        self.colliders.colliders.insert_with_parent(collider, body, &mut self.bodies.bodies);
        body
    }

    pub(crate) fn remove_body(&mut self, body: RigidBodyHandle) {
        let RapierContextJoints { impulse_joints, multibody_joints, .. } = &mut self.joints;
        let (islands, colliders) = (&mut self.simulation.0.islands, &mut self.colliders.colliders);
        let RapierRigidBodySet { bodies, soft_bodies, .. } = &mut self.bodies;
        bodies.remove(body, islands, colliders, impulse_joints, multibody_joints, soft_bodies, true);
    }

    pub(crate) fn place_robot(&mut self, robot: RobotId, pose: &RobotPose) {
        let (rig, setup, mut sets) = self.rig(robot);
        rig.place(&setup.robot, &mut sets, pose);
    }

    pub(crate) fn place_ball(&mut self, position: Xyz<Pitch>, velocity: Vector3<f32>) {
        self.ball.place(&mut self.bodies.bodies, position, to_glam(velocity));
    }

    pub(crate) fn robot_body(&self, robot: RobotId, before: Option<RobotPose>) -> RobotBody {
        self.robots[self.index(robot)].1.body(&self.setup.robot, &self.bodies.bodies, before)
    }

    pub(crate) fn ball_body(&self, before: Option<BallPose>) -> BallBody {
        let now = self.ball.pose(&self.bodies.bodies);
        BallBody {
            now,
            before: before.unwrap_or(now),
            velocity: from_glam(self.bodies.bodies[self.ball.body].linvel()),
        }
    }

    pub(crate) fn find_contacts(&self, contacts: &mut Contacts) {
        contacts.clear();
        for (robot, impulse) in self.robots.iter().filter_map(|(id, rig)| Some((*id, rig.own_touch()?))) {
            contacts.add_touch(robot, impulse);
        }
        for pair in self.simulation.0.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            let handles = [pair.collider1, pair.collider2];
            let robots =
                handles.map(|handle| owner(&self.colliders.colliders[handle]).map(|index| self.robots[index].0));
            // Rapier also lists things that are only about to meet; those carry no impulse.
            let impulse = || Some(pair.total_impulse_magnitude()).filter(|&impulse| impulse > 0.0);
            match robots {
                [Some(one), Some(other)] if impulse().is_some() => contacts.add_pair(one, other),
                [Some(robot), None] | [None, Some(robot)] if handles.contains(&self.ball.collider) => {
                    impulse().into_iter().for_each(|impulse| contacts.add_touch(robot, impulse));
                }
                _ => {}
            }
        }
    }
}
