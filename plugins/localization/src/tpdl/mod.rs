//! Triangular probabilistic distribution localization, from section 5.1 of the Impossibles report.

mod hypothesis;
mod linear;

use std::f32::consts::{PI, TAU};

use nalgebra::{Matrix3, Vector3};
use robosoccer_core::{Accuracy, Evidence, Guess, Localizer, Map, PoseEstimate};
use robosoccer_model::wrap_angle;

pub use hypothesis::Hypothesis;
use linear::Moments;

use crate::Pdf;
use crate::cluster::{anywhere, cluster};
use crate::resetting::{Agreement, Anchor};

/// The most hypotheses that it keeps, and the least weight that one may have beside the best.
const HYPOTHESES: usize = 12;
const LEAST_WEIGHT: f32 = 1e-4;
/// Sensor resetting draws this many hypotheses round a landmark, each with this weight.
const RING: u8 = 12;
const NEW_WEIGHT: f32 = 0.002;
/// What each update costs a hypothesis that is off the map, as a logarithm.
const OFF_THE_MAP: f32 = -3.0;

/// A few weighted hypotheses, each with a piecewise-linear density for x, for y and for the heading.
#[derive(Clone, Debug)]
pub struct Tpdl {
    map: Map,
    hypotheses: Vec<Hypothesis>,
    agreement: Agreement,
}

impl Tpdl {
    /// A localizer that could be anywhere on the map.
    pub fn new(map: Map) -> Self {
        Self { map, hypotheses: Vec::new(), agreement: Agreement::default() }
    }

    /// Its hypotheses, the most probable first.
    pub fn hypotheses(&self) -> &[Hypothesis] {
        &self.hypotheses
    }

    fn reset_round(&mut self, anchor: Anchor, accuracy: Accuracy) {
        let (gap, range) = (TAU / f32::from(RING), anchor.seen.length());
        // The ring bends away from each hypothesis's straight line, which adds to the doubt about its range.
        let variance = ((accuracy.range + 0.05) * range + 0.02).powi(2);
        for pose in (0..RING).map(|index| anchor.pose(gap * f32::from(index))) {
            if self.map.holds(pose.position, gap * range / 2.0) {
                let along = (pose.position - anchor.place).left();
                let along = Vector3::new(along.x, along.y, 1.0) * gap / 2.0;
                let own = Vector3::new(variance, variance, accuracy.bearing.powi(2));
                let mean = Vector3::new(pose.position.x, pose.position.y, pose.heading);
                let moments = Moments { mean, covariance: along * along.transpose() + Matrix3::from_diagonal(&own) };
                self.hypotheses.extend(Hypothesis::new(NEW_WEIGHT, &moments));
            }
        }
    }

    fn see(&mut self, evidence: &Evidence) {
        let Self { map, hypotheses, agreement } = self;
        let seeing = |(rank, hypothesis): (usize, &Hypothesis)| {
            let (after, score) = hypothesis.seeing(map, evidence, |sighting, fits| {
                if rank == 0 {
                    agreement.note(map, sighting, f32::from(fits));
                }
            })?;
            let PoseEstimate { ground_to_pitch, spread, .. } = after.guess().estimate;
            let doubt = if map.holds(ground_to_pitch.position, spread) { 0.0 } else { OFF_THE_MAP };
            Some((after, score + doubt + hypothesis.weight.ln()))
        };
        let scored: Vec<_> = hypotheses.iter().enumerate().filter_map(seeing).collect();
        let best = scored.iter().map(|&(_, score)| score).fold(f32::MIN, f32::max);
        let weighted = scored.into_iter().map(|(mut hypothesis, score)| {
            hypothesis.weight = (score - best).exp();
            hypothesis
        });
        *hypotheses = weighted.filter(|hypothesis| hypothesis.weight > LEAST_WEIGHT).collect();
    }

    /// Mixes those that are alike, and keeps the most probable.
    fn filter(&mut self) {
        let by_weight = |one: &Hypothesis, other: &Hypothesis| other.weight.total_cmp(&one.weight);
        self.hypotheses.sort_by(by_weight);
        for hypothesis in std::mem::take(&mut self.hypotheses) {
            match self.hypotheses.iter_mut().find(|kept| kept.resembles(&hypothesis)) {
                Some(kept) => {
                    kept.weight += hypothesis.weight;
                    *kept = kept.mixed(&hypothesis, hypothesis.weight / kept.weight).unwrap_or(hypothesis);
                }
                None => self.hypotheses.push(hypothesis),
            }
        }
        self.hypotheses.sort_by(by_weight);
        self.hypotheses.truncate(HYPOTHESES);
        let total: f32 = self.hypotheses.iter().map(|hypothesis| hypothesis.weight).sum();
        self.hypotheses.iter_mut().for_each(|hypothesis| hypothesis.weight /= total);
    }

    /// The weighted sum of one density of each hypothesis, at their knots.
    fn plot(&self, axis: impl Fn(&Hypothesis) -> &Pdf) -> Vec<[f32; 2]> {
        let mut values: Vec<_> = self.hypotheses.iter().flat_map(|one| axis(one).knots()).map(|(x, _)| x).collect();
        values.sort_by(f32::total_cmp);
        let density = |x| self.hypotheses.iter().map(|one| one.weight * axis(one).density(x)).sum();
        values.into_iter().map(|x| [x, density(x)]).collect()
    }
}

impl Localizer for Tpdl {
    fn update(&mut self, evidence: &Evidence) -> PoseEstimate {
        self.hypotheses =
            self.hypotheses.iter().filter_map(|hypothesis| hypothesis.moved(&evidence.movement)).collect();
        if self.hypotheses.is_empty() {
            self.forget();
        }
        if let Some(anchor) = self.agreement.anchor(&self.map, &evidence.sightings) {
            self.reset_round(anchor, evidence.accuracy);
        }
        if !evidence.sightings.is_empty() {
            self.see(evidence);
            self.filter();
        }
        let guesses = self.guesses();
        cluster(&guesses, guesses.iter().map(|guess| guess.estimate.ground_to_pitch))
            .unwrap_or_else(|| anywhere(&self.map))
    }

    fn forget(&mut self) {
        self.hypotheses.clear();
        self.agreement = Agreement::default();
    }

    fn guesses(&self) -> Vec<Guess> {
        self.hypotheses.iter().map(Hypothesis::guess).collect()
    }

    fn densities(&self) -> [Vec<[f32; 2]>; 3] {
        let knots = self.hypotheses.iter().flat_map(|one| one.heading.unwound().knots());
        let mut angles: Vec<_> = knots.map(|(angle, _)| wrap_angle(angle)).chain([-PI, PI]).collect();
        angles.sort_by(f32::total_cmp);
        let density = |angle| self.hypotheses.iter().map(|one| one.weight * one.heading.density(angle)).sum();
        let headings = angles.into_iter().map(|angle| [angle, density(angle)]).collect();
        [self.plot(|one| &one.x), self.plot(|one| &one.y), headings]
    }
}
