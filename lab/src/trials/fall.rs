//! Getting up.

use nalgebra::{Isometry3, UnitQuaternion, Vector3};
use rand::{RngExt, SeedableRng};
use robosoccer_core::{Intent, Random, SkillStatus, Walk};
use robosoccer_model::frame::Pitch;
use robosoccer_model::{Pose3, Xy, limb_angles};
use robosoccer_world::RobotPose;

use crate::rig::{Conditions, Rig};

/// A robot that is not up by now has failed, in seconds.
pub const PATIENCE: f32 = 6.0;
const DROP_HEIGHT: f32 = 0.16;
/// The force that knocks a biped over, in newtons.
const PUSH: f32 = 25.0;

/// How getting up went.
pub struct Recovery {
    /// From being dropped until it is upright and takes commands again.
    pub seconds: f32,
    /// The highest that the trunk's own up pointed once it lay, from −1 to 1.
    pub best_up: f32,
}

/// Drops a robot that is rolled and pitched by about these angles, with its limbs somewhat astray.
pub fn get_up(conditions: Conditions, roll: f32, pitch: f32, patience: f32) -> Recovery {
    let mut random = Random::seed_from_u64(conditions.seed);
    let mut astray = |angle: f32| angle + random.random_range(-0.3..0.3);
    let mut rig = Rig::new(conditions, Xy::new(25.0, 25.0));
    let spec = &rig.simulation.setup().robot;
    let angles =
        spec.limbs.each_ref().map(|limb| limb_angles(limb.joints.iter().map(|joint| joint.clamp(astray(joint.rest)))));
    let rotation = UnitQuaternion::from_euler_angles(astray(roll), astray(pitch), 0.0);
    let height = DROP_HEIGHT * (1.0 + pitch.sin().abs() / 2.0);
    let trunk_to_pitch = Pose3::new(Isometry3::from_parts((Vector3::z() * height).into(), rotation));
    let robot = rig.simulation.robots()[0];
    rig.simulation.place(|placer| placer.pose_robot(robot, &RobotPose { trunk_to_pitch, angles }));
    rig.command(Intent { walk: Some(Walk::default()), ..Intent::default() });

    let mut recovery = Recovery { seconds: 0.0, best_up: -1.0 };
    while rig.seconds() < patience && rig.seconds() < recovery.seconds + 0.5 {
        rig.simulation.tick();
        let pose = rig.body().now;
        if !pose.is_upright() || rig.report().walk != SkillStatus::Succeeded {
            recovery.seconds = rig.seconds();
        }
        if rig.seconds() > 0.5 {
            recovery.best_up = recovery.best_up.max((pose.trunk_to_pitch.isometry * Vector3::z()).z);
        }
    }
    recovery
}

/// Shoves a walking biped over, about this way from where it faces, and waits until it walks again. `best_up` then tells how near it came to standing:
/// high, upright, and over its feet.
pub fn knock_down(conditions: Conditions, way: f32, patience: f32) -> Recovery {
    let mut random = Random::seed_from_u64(conditions.seed);
    let mut rig = Rig::new(conditions, Xy::new(25.0, 25.0));
    let walk =
        Walk::new(random.random_range(-0.2..0.3), random.random_range(-0.1..0.1), random.random_range(-0.5..0.5));
    rig.command(Intent { walk: Some(walk), ..Intent::default() });
    rig.simulation.run_for(random.random_range(0.2..0.4));
    let push = Xy::<Pitch>::polar(PUSH * rig.simulation.clock().tick(), way + random.random_range(-0.3..0.3));
    while rig.body().now.is_upright() && rig.seconds() < PATIENCE {
        rig.shove(push.at_height(0.0).vector());
        rig.simulation.tick();
    }
    let (fell, height) = (rig.seconds(), rig.simulation.setup().robot.standing().position().z);
    let mut recovery = Recovery { seconds: 0.0, best_up: -1.0 };
    while rig.seconds() - fell < patience.min(recovery.seconds + 0.7) {
        rig.simulation.tick();
        let (body, since) = (rig.body(), rig.seconds() - fell);
        if !body.now.is_upright() || rig.report().walk != SkillStatus::Succeeded {
            recovery.seconds = since;
        }
        let (trunk, feet) = (body.now.trunk_to_pitch, (body.soles[2].vector() + body.soles[3].vector()) / 2.0);
        let over = trunk.position().vector() - feet;
        let standing = (over.z - over.xy().norm()) / height * 0.75 + (trunk.isometry * Vector3::z()).z / 4.0;
        recovery.best_up = recovery.best_up.max(if since > 0.6 { standing } else { -1.0 });
    }
    recovery
}

/// Seconds until a robot that walks on the spot is off a ball that it was put down on, and how far off the ball then is.
pub fn dismount(conditions: Conditions, patience: f32) -> (f32, f32) {
    let mut random = Random::seed_from_u64(conditions.seed);
    let mut rig = Rig::new(conditions, Xy::new(1.0, 0.0));
    let (robot, ball, angles) =
        (rig.simulation.robots()[0], rig.simulation.ball(), rig.simulation.setup().robot.rest());
    let spot = Xy::new(random.random_range(-0.05..0.06), random.random_range(-0.02..0.02));
    let trunk_to_pitch = Pose3::new(Isometry3::translation(0.0, 0.0, 0.141));
    rig.simulation.place(|placer| {
        placer.pose_robot(robot, &RobotPose { trunk_to_pitch, angles });
        placer.place_ball(ball, spot);
    });
    let walk = Walk::new(0.0, 0.0, [0.0, 1.0, -1.0][conditions.seed as usize % 3]);
    rig.command(Intent { walk: Some(walk), ..Intent::default() });
    let gap = |rig: &Rig| rig.place().position.distance(rig.ball().now.position.xy());
    while rig.seconds() < patience && gap(&rig) < 0.17 {
        rig.simulation.tick();
    }
    let seconds = rig.seconds();
    rig.simulation.run_for(0.5);
    (if rig.body().now.is_upright() { seconds } else { patience }, gap(&rig))
}
