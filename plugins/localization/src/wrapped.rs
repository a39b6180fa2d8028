//! A density of angles.

use std::f32::consts::{PI, TAU};

use robosoccer_model::wrap_angle;

use crate::Pdf;

/// A [`Pdf`] wound round the circle, so that what lies beyond π counts from −π.
#[derive(Clone, Debug, PartialEq)]
pub struct WrappedPdf(Pdf);

impl WrappedPdf {
    /// Winds a density round the circle. One that says next to nothing becomes level.
    pub fn new(pdf: Pdf) -> Option<Self> {
        if pdf.spread() > PI {
            // The two halves of this triangle add up to the same everywhere.
            return Pdf::triangle(-TAU, 0.0, TAU).map(Self);
        }
        Self(pdf).unwound_near(0.0).map(Self)
    }

    /// The density before it is wound. Its mean is from −π to π.
    pub fn unwound(&self) -> &Pdf {
        &self.0
    }

    fn unwound_near(self, angle: f32) -> Option<Pdf> {
        let (mean, spread) = (self.0.mean(), self.0.spread());
        if (mean - angle).abs() <= PI {
            Some(self.0)
        } else {
            self.0.with_moments(angle + wrap_angle(mean - angle), spread)
        }
    }

    /// The density at an angle.
    pub fn density(&self, angle: f32) -> f32 {
        let (low, high) = self.0.support().into_inner();
        let first = low + (angle - low).rem_euclid(TAU);
        (0..=((high - low) / TAU) as u16).map(|turns| self.0.density(first + TAU * f32::from(turns))).sum()
    }

    /// The density of the sum of this angle and a turn.
    pub fn convolved(&self, turn: &Pdf) -> Option<Self> {
        Self::new(self.0.convolved(turn)?)
    }

    /// [`Pdf::mixed`], the short way round.
    pub fn mixed(&self, reading: &Self, p: f32) -> Option<Self> {
        Self::new(self.0.mixed(&reading.clone().unwound_near(self.0.mean())?, p)?)
    }

    /// Bayes's rule, at the knots of the narrower of the two.
    pub fn product(&self, other: &Self) -> Option<Self> {
        let (wide, narrow) = if self.0.spread() < other.0.spread() { (other, self) } else { (self, other) };
        Self::new(narrow.0.clone().weighed(|angle| wide.density(angle))?)
    }
}
