//! The speeds, the lag, the slip, and the forces that stop the robot.

use nalgebra::Vector3;
use rand::{RngExt, SeedableRng};
use robosoccer_core::{Match, MotorRequest, Random, Walk};
use robosoccer_model::{DataFiles, Slip, TopSpeeds};

use crate::rig::{Conditions, FIRST_SEED, trials};
use crate::statistics::root_mean_square;
use crate::trials::walk::{WAYS, Walker, along};

/// A robot that goes slower than this, in m/s, is held.
const HELD: f32 = 0.02;
/// Seconds of a start from standing, and of a tug of war.
const TRIAL: f32 = 2.0;

pub fn measure(data: &DataFiles, setup: &Match) -> String {
    let usual = Conditions::usual(data, FIRST_SEED);
    let [forward, back, sideways, turn] = WAYS.map(|(_, way)| {
        let mut walker = Walker::new(usual);
        along(walker.steady(way, 10.0).speed, way) / along(stepping_for(&walker), way)
    });
    let speed = TopSpeeds { forward, back, sideways, turn };

    let (gait, ahead) = (&setup.gaits.0[0], WAYS[0].1);
    let share_of_top = Walker::new(usual).walk(ahead, TRIAL).speed.velocity.x / (forward * gait.top_speed.forward);
    let lag = (TRIAL * (1.0 - share_of_top) - gait.ramp / 2.0).max(0.0);
    let traction = least_force(|force| pulled_back(usual, ahead, force) < HELD);
    let grip = least_force(|force| pulled_back(usual, Walk::default(), force) < -HELD);

    let slips = trials(data, FIRST_SEED, 300, |conditions| slip(conditions, setup, &speed));
    let paw_speed = root_mean_square(slips.iter().map(|&(_, paw_speed)| paw_speed));
    let walk_slip = root_mean_square(slips.iter().flat_map(|(slip, _)| [slip.velocity.x, slip.velocity.y])) / paw_speed;
    let turn_slip = root_mean_square(slips.iter().map(|(slip, _)| slip.turn)) / paw_speed;
    format!(
        "# How fast the trunk goes, as a share of the speed that the gait steps for.
speed = {{ forward = {forward:.3}, back = {back:.3}, sideways = {sideways:.3}, turn = {turn:.3} }}
lag = {lag:.3}   # by which the trunk's speed trails the gait's
traction = {traction:.1}   # the force that stops it walking
grip = {grip:.1}   # the force that shifts it when it stands
# How far its speeds stray, in m/s and rad/s for each m/s at which its paws go.
slip = {{ walk = {walk_slip:.3}, turn = {turn_slip:.2} }}
"
    )
}

fn stepping_for(walker: &Walker) -> Walk {
    walker.rig.robot::<MotorRequest>().gist.walk()
}

/// How far one random walk strays from what `speed` says of it, and how fast its paws go.
fn slip(conditions: Conditions, setup: &Match, speed: &TopSpeeds) -> (Walk, f32) {
    let mut random = Random::seed_from_u64(conditions.seed);
    let [forward, left, turn] = [(); 3].map(|()| random.random_range(-1.0..1.0));
    let mut walker = Walker::new(conditions);
    let went = walker.steady(Walk::new(forward, left, turn).scaled(&setup.gaits.0[0].top_speed), Slip::SECONDS).speed;
    let meant = stepping_for(&walker).scaled(speed);
    let slip = Walk { velocity: went.velocity - meant.velocity, turn: went.turn - meant.turn };
    (slip, stepping_for(&walker).paw_speed(&setup.robot))
}

/// The mean speed forward against a steady pull from behind, in newtons.
fn pulled_back(conditions: Conditions, walk: Walk, force: f32) -> f32 {
    let mut walker = Walker::new(conditions);
    walker.steady(walk, 0.1);
    let (tick, mut metres) = (walker.rig.simulation.clock().tick(), 0.0);
    for _ in 0..walker.rig.simulation.clock().ticks_in(TRIAL) {
        let (left, ahead) = walker.rig.place().heading.sin_cos();
        walker.rig.shove(Vector3::new(ahead, left, 0.0) * (-force * tick));
        metres += walker.walk(walk, tick).speed.velocity.x * tick;
    }
    metres / TRIAL
}

/// The least force that is enough, found by doubling and then halving.
fn least_force(is_enough: impl Fn(f32) -> bool) -> f32 {
    let enough = (0..10).map(|doublings| 2f32.powi(doublings)).find(|&force| is_enough(force)).unwrap_or(f32::INFINITY);
    (2..8)
        .map(|halvings| enough / 2f32.powi(halvings))
        .fold(enough, |force, less| if is_enough(force - less) { force - less } else { force })
}
