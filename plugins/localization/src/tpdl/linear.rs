//! The measurement model, linearized round a hypothesis. Summing likelihoods over a grid would cost far more.

use nalgebra::{Matrix3, Vector3};
use robosoccer_core::{Evidence, Map, Sighting};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Xy};

use crate::measurement::{Fit, Residual};
use crate::resetting::Anchor;

/// Things that look alike move the pose only if it puts them within this many metres, so that they are not mistaken.
const TELLING_APART: f32 = 0.25;
/// The range, in metres, at which such things are seen.
const MARKING_RANGE: f32 = 1.5;

/// The mean and the covariance of x, y and heading.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    pub mean: Vector3<f32>,
    pub covariance: Matrix3<f32>,
}

/// What some sightings, taken together, make of a hypothesis.
pub struct Reading {
    pub moments: Moments,
    /// The logarithm of their likelihood.
    pub score: f32,
    /// How many of them fit it too badly to be used.
    pub misfits: usize,
}

impl Moments {
    pub fn pose(&self) -> Pose2<Ground, Pitch> {
        Pose2::new(Xy::new(self.mean.x, self.mean.y), self.mean.z)
    }

    pub fn spreads(&self) -> Vector3<f32> {
        self.covariance.diagonal().map(f32::sqrt)
    }

    /// Takes in the sightings. `note` hears whether each one fitted.
    pub fn read(self, map: &Map, evidence: &Evidence, mut note: impl FnMut(&Sighting, bool)) -> Reading {
        let mut reading = Reading { moments: self, score: 0.0, misfits: 0 };
        // Landmarks that can't be mistaken go first, which helps to tell the others apart.
        for unique in [true, false] {
            for sighting in evidence.sightings.iter().filter(|sighting| Anchor::new(map, sighting).is_some() == unique)
            {
                let Some(fit) = Fit::new(map, evidence.accuracy, sighting, reading.moments.pose().into()) else {
                    continue;
                };
                let (corrected, likelihood) = reading.moments.corrected(&fit);
                let fits = likelihood > fit.wrong || (unique && reading.moments.is_near(&fit));
                if fits && (unique || reading.moments.is_sharp()) {
                    reading.moments = corrected;
                }
                reading.score += (likelihood + fit.wrong).ln();
                reading.misfits += usize::from(!fits && !matches!(sighting, Sighting::Reported { .. }));
                note(sighting, fits);
            }
        }
        reading
    }

    /// A vague hypothesis makes no sighting likely, and yet one within its doubt is no misfit.
    fn is_near(&self, fit: &Fit) -> bool {
        fit.residuals.iter().all(|residual| residual.error.powi(2) < 6.0 * self.variance_of(residual))
    }

    fn is_sharp(&self) -> bool {
        self.covariance.diagonal().dot(&Vector3::new(1.0, 1.0, MARKING_RANGE.powi(2))) < TELLING_APART.powi(2)
    }

    fn variance_of(&self, residual: &Residual) -> f32 {
        residual.variance + residual.gradient.dot(&(self.covariance * residual.gradient)).max(0.0)
    }

    fn corrected(self, fit: &Fit) -> (Self, f32) {
        let (mut after, mut errors, mut variances) = (self, [0.0; 2], [0.0; 2]);
        for (index, residual) in fit.residuals.iter().enumerate() {
            let pull = after.covariance * residual.gradient;
            errors[index] = residual.error - residual.gradient.dot(&(after.mean - self.mean));
            variances[index] = after.variance_of(residual);
            after.mean += pull * (errors[index] / variances[index]);
            after.covariance -= pull * (pull / variances[index]).transpose();
        }
        (after, fit.likelihood(errors, variances))
    }
}
