//! The searches for the biped: the numbers that each changes, and what it counts against a candidate.

use std::f32::consts::FRAC_PI_2;

use nalgebra::Vector3;
use rand::{RngExt, SeedableRng};
use robosoccer_core::{Block, Intent, Look, Match, Random, Walk};
use robosoccer_model::{DataFiles, Hand, KeyFrames, Kick, RobotSpec, Xy};

use super::costs::{steady_walks, varied, wary};
use super::knobs::Knob;
use super::subject::{LimbKnobs, knob, poses};
use crate::rig::{Conditions, Rig};
use crate::statistics::mean;
use crate::trials::walk::{WAYS, Walker};
use crate::trials::{fall, kick};

const MARCH: &str = "gaits/march.toml";
const KICK: &str = "motions/nao/kick.toml";
const DIVE: &str = "motions/nao/block_left.toml";
const GET_UP_LEFT: &str = "motions/nao/get_up_left.toml";
pub const GET_UP_FRONT: &str = "motions/nao/get_up_front.toml";
pub const GET_UP_BACK: &str = "motions/nao/get_up_back.toml";

const WHOLE_LEG: &[usize] = &[0, 1, 2, 3, 4, 5];
const BOTH_LEGS: &[LimbKnobs] = &[("left_leg", 2, WHOLE_LEG), ("right_leg", 3, WHOLE_LEG)];
const PAIRED: &[LimbKnobs] = &[("arms", 0, &[0, 1, 3]), ("legs", 2, WHOLE_LEG)];
/// A kick is to go this far at full power, and this far at none, in metres.
const FAR: f32 = 9.5;
const NUDGE: f32 = 1.5;

pub fn march_knobs() -> Vec<Knob> {
    let shape = [
        ("period", 0.26..=0.6),
        ("duty", 0.5..=0.62),
        ("easing", 0.0..=1.0),
        ("biped.height", 0.3..=0.365),
        ("biped.ahead.0", -0.02..=0.06),
        ("biped.ahead.1", -0.08..=0.08),
        ("biped.lean.0", -0.05..=0.3),
        ("biped.lean.1", -0.2..=0.3),
        // Any narrower, and the feet would tread on each other; any lower, and they would scuff the carpet.
        ("biped.apart", 0.05..=0.075),
        ("biped.lift", 0.012..=0.035),
        ("biped.sway", -0.01..=0.03),
        ("biped.thrust", -0.02..=0.05),
        ("biped.arm_swing", 0.0..=6.0),
        ("biped.waiting", -4.0..=8.0),
        ("biped.caution", 0.0..=10.0),
    ];
    let mut knobs = Vec::from(shape.map(|(key, range)| knob(MARCH, key, range)));
    knobs.extend(["forward", "back", "sideways", "turn"].map(|way| knob(MARCH, format!("stride.{way}"), 0.7..=1.4)));
    for axis in ["pitch", "roll"] {
        for (way, [tilt, rate]) in [("ankle", [1.0, 0.12]), ("catch", [0.6, 0.1]), ("hips", [1.5, 0.15])] {
            knobs.push(knob(MARCH, format!("biped.{axis}.{way}.0"), -tilt / 2.0..=tilt));
            knobs.push(knob(MARCH, format!("biped.{axis}.{way}.1"), -rate / 2.0..=rate));
        }
    }
    knobs
}

pub fn march(data: &DataFiles, seed: u64) -> f32 {
    let [_, slippery, usual, fine] = varied(data, seed, 4).collect::<Vec<_>>()[..] else { unreachable!() };
    let poise = |walker: &Walker| {
        walker.rocking() + 10.0 * walker.sliding() + 60.0 * walker.tracking.error() + 4.0 * walker.falls as f32
    };
    let mut walker = Walker::new(usual);
    let steady = steady_walks(&mut walker) + poise(&walker);

    let mut walker = Walker::new(Conditions { step: 0.34, ..fine });
    let top = walker.rig.simulation.setup().gaits.0[0].top_speed.forward;
    let finely = 4.0 * (walker.steady(WAYS[0].1, 0.8).speed.velocity.x / top - 1.0).abs() + 2.0 * walker.falls as f32;

    let (mut walker, mut random) = (Walker::new(slippery), Random::seed_from_u64(seed));
    walker.look = Some(Look::Around);
    let mut rounds = 0..7;
    while walker.falls == 0 && rounds.next().is_some() {
        walker.wander(&mut random, 0.6);
        walker.rig.shove(Vector3::new(random.random_range(-1.3..1.3), random.random_range(-1.0..1.0), 0.0));
    }
    walker.walk(Walk::default(), 1.0);
    steady + finely + poise(&walker) + rounds.len() as f32 / 2.0
}

pub fn kick_knobs(setup: &Match) -> Vec<Knob> {
    let spot =
        [knob(KICK, "ball.0", 0.165..=0.26), knob(KICK, "ball.1", 0.03..=0.11), knob(KICK, "least_effort", 0.05..=0.5)];
    poses(KICK, &setup.motions.kick.motion, &[BOTH_LEGS], 0.05..=0.45, &setup.robot).chain(spot).collect()
}

fn shot(shot: kick::Shot) -> f32 {
    let reach = ((shot.distance * shot.error.cos()).max(0.0) / FAR).min(1.0).sqrt();
    1.0 - reach + reach * (shot.error.abs() / 0.6).min(1.0) + f32::from(!shot.upright) / 2.0
}

pub fn kick(data: &DataFiles, seed: u64) -> f32 {
    let foot = Kick::Foot(Hand::Left);
    let placed =
        varied(data, seed, 3).zip([(1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]).map(|(conditions, (ahead, left))| {
            let mut random = Random::seed_from_u64(conditions.seed);
            let offset = Xy::new(ahead * random.random_range(0.0..0.018), left * random.random_range(0.0..0.02));
            let kick = kick::on_the_spot(conditions, foot, offset, 1.0);
            shot(kick) + kick.seconds.min(2.0) / 6.0
        });
    let softer = [0.0, 0.5].map(|least| {
        let power = least + (seed / 1000 % 5) as f32 / 12.0;
        let soft = kick::step_up(Conditions::usual(data, seed + 1), foot, 0.3, power);
        let wanted = NUDGE + (FAR - NUDGE) * power;
        (soft.distance / wanted - 1.0).abs().min(1.0) + soft.error.abs().min(0.5) + f32::from(!soft.upright)
    });
    let walked = shot(kick::step_up(Conditions::usual(data, seed), foot, 0.3, 1.0));
    mean(placed.chain([walked])) + mean(softer.into_iter()) / 2.0
}

pub fn approach_knobs() -> Vec<Knob> {
    vec![
        knob(KICK, "tolerance.0", 0.006..=0.035),
        knob(KICK, "tolerance.1", 0.006..=0.035),
        knob(KICK, "aim_tolerance", 2.0..=12.0),
        knob(MARCH, "approach.orbit", 0.2..=0.45),
        knob(MARCH, "approach.funnel", 0.2..=2.0),
        knob(MARCH, "approach.walk_gain", 1.0..=5.0),
        knob(MARCH, "approach.turn_gain", 1.0..=6.0),
        knob(MARCH, "approach.sidelong", 0.0..=1.4),
    ]
}

pub fn approach(data: &DataFiles, seed: u64) -> f32 {
    let shots = (0..6).map(|trial| kick::from_a_metre(Conditions::usual(data, seed + trial)));
    mean(shots.map(|kick| shot(kick) + f32::from(!kick.goes(6.0)) / 2.0 + kick.seconds / 5.0))
}

pub fn get_up_knobs(file: &'static str, motion: &KeyFrames, robot: &RobotSpec) -> Vec<Knob> {
    poses(file, motion, &[PAIRED], 0.15..=0.8, robot).collect()
}

pub fn roll_knobs(setup: &Match) -> Vec<Knob> {
    const EACH: &[LimbKnobs] = &[("left_arm", 0, &[0, 1]), ("right_arm", 1, &[0, 1]), BOTH_LEGS[0], BOTH_LEGS[1]];
    poses(GET_UP_LEFT, &setup.motions.get_up_left, &[EACH], 0.15..=0.8, &setup.robot).collect()
}

pub fn get_up(data: &DataFiles, seed: u64, way: f32) -> f32 {
    let pushed = varied(data, seed, 3).zip([-0.7, 0.0, 0.7]).map(|(conditions, aside)| {
        let recovery = fall::knock_down(conditions, way + aside * way.cos().abs(), 4.0);
        recovery.seconds / 2.0 + 3.0 * (1.0 - recovery.best_up.min(0.95))
    });
    let dropped = fall::get_up(Conditions::usual(data, seed), -FRAC_PI_2 * way.sin(), FRAC_PI_2 * way.cos(), 4.0);
    wary(pushed.chain([dropped.seconds / 2.0]))
}

pub fn dive_knobs(setup: &Match) -> Vec<Knob> {
    poses(DIVE, &setup.motions.block_left, &[BOTH_LEGS], 0.1..=0.4, &setup.robot).collect()
}

/// It is to lie along its goal line soon, with its hands far out.
pub fn dive(data: &DataFiles, seed: u64) -> f32 {
    mean(varied(data, seed, 2).map(|conditions| {
        let mut rig = Rig::new(conditions, Xy::new(25.0, 25.0));
        rig.command(Intent { block: Some(Block::Left), ..Intent::default() });
        mean([0.55, 0.15, 0.3].into_iter().map(|seconds| {
            rig.simulation.run_for(seconds);
            let ([hand, ..], trunk) = (rig.body().soles, rig.body().now.trunk_to_pitch.position());
            hand.z + trunk.z + hand.x.abs() / 2.0 - hand.y.min(0.65)
        }))
    }))
}
