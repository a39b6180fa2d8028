//! One place where the robot may be, as three densities.

use nalgebra::{Matrix3, Vector3};
use robosoccer_core::{Evidence, Guess, Map, Movement, PoseEstimate, Sighting};
use robosoccer_model::wrap_angle;

use super::linear::Moments;
use crate::{Pdf, WrappedPdf};

/// The most knots that a density keeps.
const KNOTS: usize = 14;
/// No density gets narrower than this, in metres or radians.
const LEAST_SPREAD: f32 = 0.002;
/// Correlations are kept at this share, so that small errors in the densities can't make them contradict each other.
const CORRELATION_KEPT: f32 = 0.99;
/// A shove that odometry misses: its chance between two updates, and its spread in metres and radians.
const SHOVE_CHANCE: f32 = 0.02;
const SHOVE: Vector3<f32> = Vector3::new(0.15, 0.15, 0.3);
/// A reading that moves the mean by more than this many spreads contradicts the density, and gets this weight in the mixture.
const CONTRADICTION: f32 = 2.5;
const CONTRADICTING_WEIGHT: f32 = 0.9;
/// A likelihood that leaves less than this share of the variance is too sharp for the density's own knots.
const SHARP: f32 = 0.4;

/// A weighted hypothesis of TPDL.
#[derive(Clone, Debug)]
pub struct Hypothesis {
    /// Its probability.
    pub weight: f32,
    /// The density of x.
    pub x: Pdf,
    /// The density of y.
    pub y: Pdf,
    /// The density of the heading.
    pub heading: WrappedPdf,
    /// How the three go together. Without it, one beacon that is seen again and again would seem to fix them all.
    correlation: Matrix3<f32>,
}

impl Hypothesis {
    pub(super) fn new(weight: f32, moments: &Moments) -> Option<Self> {
        Self::from_axes(weight, moments, |axis| {
            Pdf::bell(moments.mean[axis], moments.spreads()[axis].max(LEAST_SPREAD))
        })
    }

    /// Takes each density from `axis`, and only the correlations from `moments`.
    fn from_axes(weight: f32, moments: &Moments, axis: impl Fn(usize) -> Option<Pdf>) -> Option<Self> {
        let spreads = moments.spreads();
        let mut correlation = moments.covariance.component_div(&(spreads * spreads.transpose())) * CORRELATION_KEPT;
        correlation.fill_diagonal(1.0);
        let hypothesis = Self { weight, x: axis(0)?, y: axis(1)?, heading: WrappedPdf::new(axis(2)?)?, correlation };
        correlation.iter().all(|share| share.abs() <= 1.0).then_some(hypothesis)
    }

    fn axes(&self) -> [&Pdf; 3] {
        [&self.x, &self.y, self.heading.unwound()]
    }

    pub(super) fn moments(&self) -> Moments {
        let spreads = Vector3::from(self.axes().map(Pdf::spread));
        let covariance = self.correlation.component_mul(&(spreads * spreads.transpose()));
        Moments { mean: self.axes().map(Pdf::mean).into(), covariance }
    }

    pub(super) fn guess(&self) -> Guess {
        let (spread, heading_spread) = (self.x.spread().hypot(self.y.spread()) / 2f32.sqrt(), self.axes()[2].spread());
        Guess {
            estimate: PoseEstimate { ground_to_pitch: self.moments().pose(), spread, heading_spread },
            weight: self.weight,
        }
    }

    /// The movement update: each density is convolved with that of the step.
    pub(super) fn moved(&self, movement: &Movement) -> Option<Self> {
        let before = self.moments();
        let travel = before.pose().turn(movement.step.position);
        let steps = [
            step(travel.x, movement.spread, movement.is_blocked)?,
            step(travel.y, movement.spread, movement.is_blocked)?,
            step(movement.step.heading, movement.heading_spread, false)?,
        ];
        let [means, spreads] = [Pdf::mean, Pdf::spread].map(|moment| Vector3::from(steps.each_ref().map(moment)));
        // Doubt about the heading swings the step sideways.
        let swing = Matrix3::new(1.0, 0.0, -means.y, 0.0, 1.0, means.x, 0.0, 0.0, 1.0);
        let covariance =
            swing * before.covariance * swing.transpose() + Matrix3::from_diagonal(&spreads.map(|s| s * s));
        let after = Moments { mean: before.mean + means, covariance };
        Self::from_axes(self.weight, &after, |axis| {
            let spread = after.spreads()[axis].max(LEAST_SPREAD);
            self.axes()[axis].convolved(&steps[axis])?.pruned(KNOTS)?.with_moments(after.mean[axis], spread)
        })
    }

    /// The sensor update. Gives the logarithm of the sightings' likelihood too, and `note` hears whether each fitted.
    pub(super) fn seeing(
        &self,
        map: &Map,
        evidence: &Evidence,
        note: impl FnMut(&Sighting, bool),
    ) -> Option<(Self, f32)> {
        let before = self.moments();
        let reading = before.read(map, evidence, note);
        let after = reading.moments;
        let sharpened = Self::from_axes(self.weight, &after, |axis| {
            take_in(self.axes()[axis], after.mean[axis], after.spreads()[axis])
        })?;
        if reading.misfits == 0 || 3 * reading.misfits < evidence.sightings.len() {
            return Some((sharpened, reading.score));
        }
        let covariance = before.covariance + Matrix3::from_diagonal(&SHOVE.map(|spread| spread * spread));
        let shoved = Moments { covariance, ..before }.read(map, evidence, |_, _| {});
        let odds = (shoved.score + SHOVE_CHANCE.ln() - reading.score).min(30.0).exp();
        let mixed = sharpened.mixed(&Self::new(0.0, &shoved.moments)?, odds / (1.0 + odds))?;
        Some((mixed, reading.score + odds.ln_1p()))
    }

    /// Whether the two are so alike that one mixture can stand for both.
    pub(super) fn resembles(&self, other: &Self) -> bool {
        let (own, other) = (self.moments(), other.moments());
        let reach = own.spreads().inf(&other.spreads()).add_scalar(0.08);
        gap(&own, &other).iter().zip(&reach).all(|(gap, reach)| gap.abs() < *reach)
    }

    /// Equation 1 on each density, with `p` for the other. The weight stays this one's.
    pub(super) fn mixed(&self, other: &Self, p: f32) -> Option<Self> {
        let (own, others) = (self.moments(), other.moments());
        let gap = gap(&own, &others);
        let covariance = own.covariance * (1.0 - p) + others.covariance * p + gap * gap.transpose() * (p * (1.0 - p));
        Self::from_axes(self.weight, &Moments { mean: own.mean + gap * p, covariance }, |axis| match axis {
            0 | 1 => self.axes()[axis].mixed(other.axes()[axis], p)?.pruned(KNOTS),
            _ => self.heading.mixed(&other.heading, p)?.unwound().clone().pruned(KNOTS),
        })
    }
}

fn gap(from: &Moments, to: &Moments) -> Vector3<f32> {
    let gap = to.mean - from.mean;
    Vector3::new(gap.x, gap.y, wrap_angle(gap.z))
}

/// A triangle round what odometry says, or for a blocked robot, one that leans on zero and tails off toward it.
fn step(reckoned: f32, spread: f32, is_blocked: bool) -> Option<Pdf> {
    let (peak, reach) = (if is_blocked { 0.0 } else { reckoned }, spread.max(1e-4) * 6f32.sqrt());
    Pdf::triangle(peak.min(reckoned) - reach, peak, peak.max(reckoned) + reach)
}

/// Multiplies a density by the likelihood that, in the linearized model, takes it to this mean and spread.
fn take_in(pdf: &Pdf, mean: f32, spread: f32) -> Option<Pdf> {
    let (centre, shift, variance) = (pdf.mean(), mean - pdf.mean(), spread.max(LEAST_SPREAD).powi(2));
    let (slope, sharpness) = (shift / variance, (1.0 / variance - pdf.spread().powi(-2)).max(0.0));
    let product = if shift.abs() > CONTRADICTION * pdf.spread() {
        None
    } else if variance < SHARP * pdf.spread().powi(2) {
        Pdf::bell(centre + slope / sharpness, sharpness.sqrt().recip()).and_then(|likelihood| pdf.product(&likelihood))
    } else {
        pdf.clone().weighed(|x| ((x - centre) * (slope - sharpness * (x - centre) / 2.0)).exp())
    };
    product.or_else(|| pdf.mixed(&Pdf::bell(mean, variance.sqrt())?, CONTRADICTING_WEIGHT))
}
