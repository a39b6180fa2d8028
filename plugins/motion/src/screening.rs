//! Keeps from the skills what they can't follow.

use robosoccer_core::SkillStatus::Failed;
use robosoccer_core::{Failure, Intent, Look, SkillReport};

/// Parts an intent into the commands that can be followed, and the reasons why the others can't.
pub fn screen(given: &Intent, in_play: bool) -> (Intent, SkillReport) {
    let finite = |numbers: &[f32]| numbers.iter().all(|number| number.is_finite());
    let sound = Intent {
        shoot: given.shoot.filter(|shoot| finite(&[shoot.direction, shoot.power])),
        walk: given.walk.filter(|walk| finite(&[walk.velocity.length(), walk.turn * walk.turn])),
        path: given.path.filter(|path| {
            finite(&[path.points().iter().map(|point| point.length()).sum(), path.facing.unwrap_or(0.0), path.power])
        }),
        look: given.look.filter(|look| !matches!(look, Look::At(point) if !finite(&[point.vector().norm()]))),
        ..*given
    };
    let allowed = if in_play { sound } else { Intent { look: sound.look, ..Intent::default() } };
    let why = Failed(if in_play { Failure::NotFinite } else { Failure::NotInPlay });
    let refused = Intent {
        block: given.block.xor(allowed.block),
        shoot: given.shoot.xor(allowed.shoot),
        kick: given.kick,
        timing: given.timing,
        grab: given.grab != allowed.grab,
        walk: given.walk.xor(allowed.walk),
        path: given.path.xor(allowed.path),
        look: given.look.xor(allowed.look),
    };
    (allowed, SkillReport::for_each_given(&refused, why))
}
