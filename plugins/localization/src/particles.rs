//! A particle filter with sampling-importance resampling, as BehRobot describes it, and sensor resetting.

use std::f32::consts::PI;

use rand::RngExt;
use rand_distr::StandardNormal;
use robosoccer_core::{Accuracy, Evidence, Guess, Localizer, Map, Movement, PoseEstimate, Random};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Xy, wrap_angle};

use crate::cluster::{anywhere, cluster, near_offset};
use crate::measurement::{Fit, Viewpoint};
use crate::resetting::{Agreement, Anchor};

/// In each update this share of the particles gets a shove that odometry missed, this many times its usual error.
const SHOVED: f32 = 0.05;
const SHOVE: f32 = 4.0;
/// The weight that sensor resetting gives to all its new particles together.
const NEW_WEIGHT: f32 = 0.02;
/// It resamples when the particles are worth less than this share of their number.
const DEPLETED: f32 = 0.5;
/// After that, copies are parted by this share of the cloud's size.
const ROUGHENING: f32 = 0.2;
/// A cloud is tight when its spread is below this, in metres, and ranges are better than this share.
const TIGHT: (f32, f32) = (0.08, 0.01);
/// It then keeps only one particle in this many.
const THINNING: usize = 6;
/// No bearing is taken to be better than this, in radians. Too few particles would fit a sharper one.
const SHARPEST: f32 = 0.015;
/// The bars of each plotted density.
const BARS: usize = 24;

/// Weighted poses, each with no spread.
#[derive(Clone, Debug)]
pub struct Particles {
    map: Map,
    count: usize,
    random: Random,
    particles: Vec<Guess>,
    agreement: Agreement,
    latest: Option<Pose2<Ground, Pitch>>,
    is_tight: bool,
}

impl Particles {
    /// How many particles the `particles` localizer has.
    pub const USUAL_COUNT: usize = 500;

    /// A filter of up to `count` particles, one at the least, that could be anywhere on the map.
    pub fn new(map: Map, count: usize, random: Random) -> Self {
        let (count, agreement) = (count.max(1), Agreement::default());
        Self { map, count, random, particles: Vec::new(), agreement, latest: None, is_tight: false }
    }

    fn step(&mut self, movement: &Movement) {
        for particle in &mut self.particles {
            let size = if self.random.random::<f32>() < SHOVED { SHOVE } else { 1.0 };
            let [ahead, left, turn] = normal(&mut self.random).map(|error| error * size);
            let made = if movement.is_blocked { 1.0 - self.random.random::<f32>().sqrt() } else { 1.0 };
            let travel = movement.step.position * made + Xy::new(ahead, left) * movement.spread;
            let pose = &mut particle.estimate.ground_to_pitch;
            *pose = *pose * Pose2::new(travel, movement.step.heading + turn * movement.heading_spread);
        }
    }

    fn reset_round(&mut self, anchor: Anchor, accuracy: Accuracy) {
        // Most of a ring can be off the map.
        for _ in 0..2 * self.count {
            let [along, across, _] = normal(&mut self.random);
            let seen = anchor.seen * (1.0 + along * accuracy.range) + anchor.seen.left() * (across * accuracy.bearing);
            let ground_to_pitch = Anchor { seen, ..anchor }.pose(self.random.random_range(-PI..PI));
            if self.map.holds(ground_to_pitch.position, 0.0) {
                let estimate = PoseEstimate { ground_to_pitch, ..PoseEstimate::default() };
                self.particles.push(Guess { estimate, weight: NEW_WEIGHT / self.count as f32 });
            }
        }
    }

    fn weigh(&mut self, evidence: &Evidence) {
        let mut fitting = vec![0.0; evidence.sightings.len()];
        let accuracy = Accuracy { bearing: evidence.accuracy.bearing.max(SHARPEST), ..evidence.accuracy };
        // All of a tight cloud takes a sighting for the same thing.
        let shared = self.latest.filter(|_| self.is_tight).map(|pose| Viewpoint::from(pose * evidence.movement.step));
        let pairs: Vec<_> = evidence.sightings.iter().map(|sighting| Fit::pair(&self.map, sighting, shared?)).collect();
        let mut score = |particle: &Guess| {
            let view = Viewpoint::from(particle.estimate.ground_to_pitch);
            let mut score = particle.weight.ln();
            for ((sighting, pair), fitting) in evidence.sightings.iter().zip(&pairs).zip(&mut fitting) {
                let Some(thing) = pair.or_else(|| Fit::pair(&self.map, sighting, view)) else { continue };
                let fit = Fit::to(thing, accuracy, sighting, view);
                let likelihood =
                    fit.likelihood(fit.residuals.map(|one| one.error), fit.residuals.map(|one| one.variance));
                *fitting += particle.weight * f32::from(likelihood > fit.wrong);
                score += (likelihood + fit.wrong).ln();
            }
            score
        };
        let scores: Vec<_> = self.particles.iter().map(&mut score).collect();
        for (sighting, fitting) in evidence.sightings.iter().zip(fitting) {
            self.agreement.note(&self.map, sighting, fitting);
        }
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        self.particles.iter_mut().zip(scores).for_each(|(particle, score)| particle.weight = (score - best).exp());
        let total: f32 = self.particles.iter().map(|particle| particle.weight).sum();
        self.particles.iter_mut().for_each(|particle| particle.weight /= total);
    }

    /// Draws at even steps along the summed weights, which adds less chance than drawing each particle alone.
    fn resample(&mut self) {
        let count = if self.is_tight { self.count.div_ceil(THINNING) } else { self.count };
        let worth = self.particles.iter().map(|particle| particle.weight.powi(2)).sum::<f32>().recip();
        if self.particles.len() == count && worth > DEPLETED * count as f32 {
            return;
        }
        let (weight, mut reached) = (1.0 / count as f32, self.random.random::<f32>());
        let mut drawn = Vec::with_capacity(count);
        for particle in &self.particles {
            reached += particle.weight / weight;
            drawn.resize((reached as usize).clamp(drawn.len(), count), Guess { weight, ..*particle });
        }
        self.particles = drawn;
        self.roughen();
    }

    /// Moves each particle by a share of the gap between two others, which parts the copies along the cloud's own shape.
    fn roughen(&mut self) {
        let poses: Vec<_> = self.particles.iter().map(|particle| particle.estimate.ground_to_pitch).collect();
        for particle in &mut self.particles {
            let [one, other] = [(); 2].map(|()| poses[self.random.random_range(0..poses.len())]);
            if let Some((gap, turn)) = near_offset(one, other) {
                let pose = &mut particle.estimate.ground_to_pitch;
                *pose = Pose2::new(pose.position + gap * ROUGHENING, pose.heading + turn * ROUGHENING);
            }
        }
    }

    fn histogram(&self, value: impl Fn(Pose2<Ground, Pitch>) -> f32) -> Vec<[f32; 2]> {
        let values =
            || self.particles.iter().map(|particle| (value(particle.estimate.ground_to_pitch), particle.weight));
        let Some(low) = values().map(|(value, _)| value).reduce(f32::min) else { return Vec::new() };
        let width = values().map(|(value, _)| value - low).fold(0.01, f32::max) / (BARS - 1) as f32;
        let mut points: Vec<_> = (0..BARS + 2).map(|bar| [low + (bar as f32 - 1.0) * width, 0.0]).collect();
        values().for_each(|(value, weight)| points[1 + ((value - low) / width).round() as usize][1] += weight / width);
        points
    }
}

fn normal(random: &mut Random) -> [f32; 3] {
    [(); 3].map(|()| random.sample(StandardNormal))
}

impl Localizer for Particles {
    fn update(&mut self, evidence: &Evidence) -> PoseEstimate {
        self.step(&evidence.movement);
        if let Some(anchor) = self.agreement.anchor(&self.map, &evidence.sightings) {
            self.reset_round(anchor, evidence.accuracy);
            self.is_tight = false;
        }
        self.weigh(evidence);
        let heaviest = self.particles.iter().max_by(|one, other| one.weight.total_cmp(&other.weight));
        let seeds =
            [self.latest.map(|pose| pose * evidence.movement.step), heaviest.map(|one| one.estimate.ground_to_pitch)];
        let estimate = cluster(&self.particles, seeds.into_iter().flatten());
        self.latest = estimate.map(|estimate| estimate.ground_to_pitch);
        self.is_tight = estimate.is_some_and(|estimate| estimate.spread < TIGHT.0) && evidence.accuracy.range < TIGHT.1;
        self.resample();
        estimate.unwrap_or_else(|| anywhere(&self.map))
    }

    fn forget(&mut self) {
        self.particles.clear();
        self.is_tight = false;
        self.agreement = Agreement::default();
    }

    fn guesses(&self) -> Vec<Guess> {
        self.particles.clone()
    }

    fn densities(&self) -> [Vec<[f32; 2]>; 3] {
        let heading = self.histogram(|pose| wrap_angle(pose.heading));
        [self.histogram(|pose| pose.position.x), self.histogram(|pose| pose.position.y), heading]
    }
}
