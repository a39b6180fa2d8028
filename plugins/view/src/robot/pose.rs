//! Moves a robot's figure to where its body is, between the last two ticks.

use bevy::prelude::*;
use robosoccer_core::{InMatch, Match, Pace};
use robosoccer_model::{Hand, JointAngles, LIMBS};
use robosoccer_world::RobotBody;

use crate::{Figure, convert};

/// How far the ears stand out from the head, and how much of the legs' stride they swing by.
const EAR_SPREAD: f32 = 0.3;
const EAR_FLOP: f32 = 0.3;

/// The moving parts of a figure.
#[derive(Component)]
pub struct Rig {
    pub links: [[Entity; 2]; LIMBS],
    pub ears: [Entity; 2],
}

pub fn pose(
    figures: Query<(Entity, &Figure, &Rig)>,
    robots: Query<(&RobotBody, &InMatch)>,
    matches: Query<(&Match, &Pace)>,
    mut transforms: Query<&mut Transform>,
) {
    for (trunk, figure, rig) in &figures {
        let Ok((RobotBody { before, now, .. }, in_match)) = robots.get(figure.0) else { continue };
        let Ok((setup, pace)) = matches.get(in_match.0) else { continue };
        let share = pace.between_ticks();
        let angles: JointAngles =
            std::array::from_fn(|limb| Vec3::from(before.angles[limb]).lerp(now.angles[limb].into(), share).into());
        let mut put = |part, pose| transforms.get_mut(part).map(|mut transform| *transform = pose).ok();
        put(trunk, convert::between(&before.trunk_to_pitch.isometry, &now.trunk_to_pitch.isometry, share));
        for ((links, limb), angles) in rig.links.iter().zip(&setup.robot.limbs).zip(angles) {
            for (&link, pose) in links.iter().zip(limb.link_poses(angles)) {
                put(link, convert::transform(&pose));
            }
        }

        // Ears are not simulated. They move with the legs, and so stop when the match does.
        let mut turn =
            |part, rotation| transforms.get_mut(part).map(|mut transform| transform.rotation = rotation).ok();
        let stride = (angles[0][0] - angles[1][0]).clamp(-0.6, 0.6);
        for (ear, hand) in rig.ears.into_iter().zip(Hand::BOTH) {
            turn(ear, Quat::from_rotation_x(hand.sign() * EAR_SPREAD + EAR_FLOP * stride));
        }
    }
}
