//! The baseline camera, which sees all round and through everything, with no noise.

use robosoccer_core::{LinePercept, Percept, Percepts, RobotId};
use robosoccer_world::RobotPose;

use crate::scene::Scene;

pub fn take(scene: &Scene, viewer: RobotId, pose: &RobotPose, percepts: &mut Percepts) {
    let pitch_to_ground = pose.ground_to_pitch().inverse();
    for target in scene.targets.iter().filter(|target| target.robot != Some(viewer)) {
        let position = pitch_to_ground * target.centre.xy();
        percepts.objects.push(Percept { what: target.what, position, reliability: 1.0 });
    }
    for line in &scene.lines {
        let mut ends = line.map(|end| pitch_to_ground * end);
        ends.sort_by(|one, other| one.angle().total_cmp(&other.angle()));
        percepts.lines.push(LinePercept { ends, reliability: 1.0 });
    }
}
