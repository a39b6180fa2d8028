//! Moves a robot's figure to where its body is, between the last two ticks.

use bevy::prelude::*;
use robosoccer_core::{InMatch, Match, Pace, RobotId};
use robosoccer_model::{Hand, JointAngles, LIMBS, RobotSpec, blend};
use robosoccer_world::RobotBody;

use crate::{Figure, Part, convert};

/// How far the ears stand out from the head, and how much of the legs' stride they swing by.
const EAR_SPREAD: f32 = 0.3;
const EAR_FLOP: f32 = 0.3;

/// The links of a figure.
#[derive(Component, Clone)]
pub struct Rig(pub [Vec<Entity>; LIMBS]);

#[derive(Component)]
pub struct Ears(pub [Entity; 2]);

impl Rig {
    pub fn spawn(figure: &mut EntityCommands, robot: RobotId, spec: &RobotSpec) -> Self {
        let trunk = figure.id();
        let rig = Self(std::array::from_fn(|limb| {
            let links = 0..spec.limbs[limb].links.len();
            links.map(|link| figure.commands().spawn((Part::Link { robot, limb, link }, ChildOf(trunk))).id()).collect()
        }));
        figure.insert((Part::Trunk(robot), rig.clone()));
        rig
    }

    /// Where each link lies on the trunk, at these angles.
    pub fn poses(&self, spec: &RobotSpec, angles: JointAngles) -> impl Iterator<Item = (Entity, Transform)> {
        let poses = spec.limbs.iter().zip(angles).flat_map(|(limb, angles)| limb.link_poses(angles));
        self.0.iter().flatten().copied().zip(poses.map(|pose| convert::transform(&pose)))
    }
}

pub fn pose(
    figures: Query<(Entity, &Figure, &Rig, Option<&Ears>)>,
    robots: Query<(&RobotBody, &InMatch)>,
    matches: Query<(&Match, &Pace)>,
    mut transforms: Query<&mut Transform>,
) {
    for (trunk, figure, rig, ears) in &figures {
        let Ok((RobotBody { before, now, .. }, in_match)) = robots.get(figure.0) else { continue };
        let Ok((setup, pace)) = matches.get(in_match.0) else { continue };
        let share = pace.between_ticks();
        let angles = blend(&before.angles, &now.angles, share);
        let mut put = |part, pose| transforms.get_mut(part).map(|mut transform| *transform = pose).ok();
        put(trunk, convert::between(&before.trunk_to_pitch.isometry, &now.trunk_to_pitch.isometry, share));
        for (link, pose) in rig.poses(&setup.robot, angles) {
            put(link, pose);
        }

        // Ears are not simulated. They move with the legs, and so stop when the match does.
        let mut turn =
            |part, rotation| transforms.get_mut(part).map(|mut transform| transform.rotation = rotation).ok();
        let stride = (angles[0][0] - angles[1][0]).clamp(-0.6, 0.6);
        for (ear, hand) in ears.into_iter().flat_map(|ears| ears.0).zip(Hand::BOTH) {
            turn(ear, Quat::from_rotation_x(hand.sign() * EAR_SPREAD + EAR_FLOP * stride));
        }
    }
}
