//! Where each kick meets the ball, and when, how far and which way it sends it.

use rand::{RngExt, SeedableRng};
use robosoccer_core::Random;
use robosoccer_model::{Anatomy, BallMotion, DataFiles, Hand, Kick, Xy, wrap_angle};

use crate::rig::{FIRST_SEED, trials};
use crate::statistics::{mean, median, root_mean_square, spread};
use crate::trials::kick::{Shot, on_the_spot, step_up};

/// Balls are laid up to this many metres each way from a kick's spot; a third of that if it grabs them first.
const SEARCHED: f32 = 0.075;

pub const LEGEND: &str = "\
# A kick meets a ball whose centre is in the ellipse of `centre` and `reach`. `delay`, `range` and `scatter` are at no,
# half and full power. A ball at the edge loses `fading` of its range, and at the left edge goes `veer` further round.
";

pub fn measure(data: &DataFiles, kick: Kick, motion: &BallMotion) -> String {
    // A biped's file is for its left foot.
    let trial = if motion.motion.anatomy == Anatomy::Biped { Kick::Foot(Hand::Left) } else { kick };
    let powers = [0.0, 0.5, 1.0].map(|power| trials(data, FIRST_SEED, 60, |usual| step_up(usual, trial, 1.0, power)));
    let range = powers.each_ref().map(|shots| median(shots.iter().map(|shot| shot.distance)));
    let delay = powers.each_ref().map(|shots| median(shots.iter().map(|shot| shot.delay)));
    let scatter = [0, 1, 2].map(|power| spread(powers[power].iter().map(|shot| shot.distance - range[power])));

    let mut hits = trials(data, FIRST_SEED, 400, |usual| {
        let mut random = Random::seed_from_u64(usual.seed);
        let [x, y] = [(); 2].map(|()| random.random_range(-SEARCHED..SEARCHED));
        on_the_spot(usual, trial, Xy::new(x, y) / if kick.is_controlled() { 3.0 } else { 1.0 }, 1.0)
    });
    hits.retain(|shot| shot.distance > range[2] / 3.0);
    // Points that fill an ellipse evenly have half of its half axes as their standard deviations.
    let [(x, ahead), (y, aside)] = [0, 1].map(|axis| {
        let places = || hits.iter().map(|shot| shot.lay.vector()[axis]);
        let centre = mean(places());
        (centre, 2.0 * root_mean_square(places().map(|place| place - centre)).max(motion.tolerance.vector()[axis]))
    });
    let (left, off) =
        (|shot: &Shot| (shot.lay.y - y) / aside, |shot: &Shot| wrap_angle(shot.direction - motion.direction));
    let slope = |cause: &dyn Fn(&Shot) -> f32, effect: &dyn Fn(&Shot) -> f32| {
        mean(hits.iter().map(|shot| cause(shot) * effect(shot))) / mean(hits.iter().map(|shot| cause(shot).powi(2)))
    };
    let off_centre = |shot: &Shot| ((shot.lay.x - x) / ahead).powi(2) + left(shot).powi(2);
    let (veer, fading) =
        (slope(&left, &off), slope(&off_centre, &|shot| 1.0 - shot.distance / range[2]).clamp(0.0, 1.0));
    let errors = || powers[2].iter().map(|shot| off(shot) - veer * left(shot));
    let bias = median(errors());
    let [direction, veer, spread] =
        [motion.direction + bias, veer, spread(errors().map(|error| error - bias))].map(f32::to_degrees);
    format!(
        "
[kicks.{}]
centre = [{x:.3}, {y:.3}]
reach = [{ahead:.3}, {aside:.3}]
delay = {delay:.3?}
range = {range:.2?}
scatter = {scatter:.2?}
fading = {fading:.2}
direction = {direction:.1}
veer = {veer:.1}
spread = {spread:.1}
",
        kick.file()
    )
}
