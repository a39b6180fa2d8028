//! An evolution strategy that adapts its covariance and its step size (Hansen's CMA-ES), in the unit cube.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_distr::StandardNormal;
use robosoccer_core::Random;

pub struct Evolution {
    pub mean: DVector<f64>,
    pub step: f64,
    covariance: DMatrix<f64>,
    step_path: DVector<f64>,
    covariance_path: DVector<f64>,
}

impl Evolution {
    pub fn new(mean: DVector<f64>, step: f64) -> Self {
        let size = mean.len();
        let covariance = DMatrix::identity(size, size);
        Self { mean, step, covariance, step_path: DVector::zeros(size), covariance_path: DVector::zeros(size) }
    }

    /// Draws `count` candidates, has `costs` judge them all, and moves toward the better half. Gives the median cost.
    pub fn breed(&mut self, count: usize, random: &mut Random, costs: impl Fn(&[DVector<f64>]) -> Vec<f64>) -> f64 {
        let size = self.mean.len();
        let eigen = self.covariance.clone().symmetric_eigen();
        let scales = DMatrix::from_diagonal(&eigen.eigenvalues.map(|value| value.max(1e-12).sqrt()));
        let root = &eigen.eigenvectors * scales * eigen.eigenvectors.transpose();
        let draws: Vec<_> = (0..count).map(|_| DVector::from_fn(size, |_, _| random.sample(StandardNormal))).collect();
        let candidates: Vec<_> = draws.iter().map(|draw| &self.mean + &root * draw * self.step).collect();
        let mut ranked: Vec<_> = costs(&candidates).into_iter().zip(draws).collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));

        let parents = count / 2;
        let weights = DVector::from_fn(parents, |rank, _| ((parents as f64 + 0.5) / (rank + 1) as f64).ln());
        let weights = &weights / weights.sum();
        let weighted = || weights.iter().zip(&ranked).map(|(&weight, (_, draw))| (weight, draw));
        let shift = weighted().map(|(weight, draw)| draw * weight).sum::<DVector<f64>>();
        let spread = weighted().map(|(weight, draw)| draw * draw.transpose() * weight).sum::<DMatrix<f64>>();
        self.mean += &root * &shift * self.step;

        let (size, mass) = (size as f64, 1.0 / weights.norm_squared());
        let follow =
            |path: &DVector<f64>, rate: f64, shift| path * (1.0 - rate) + shift * (rate * (2.0 - rate) * mass).sqrt();
        let step_rate = (mass + 2.0) / (size + mass + 5.0);
        self.covariance_path = follow(&self.covariance_path, 4.0 / (size + 4.0), &root * &shift);
        self.step_path = follow(&self.step_path, step_rate, shift);
        self.step *= (step_rate / 2.0 * (self.step_path.norm_squared() / size - 1.0)).min(0.5).exp();
        let rank_one = 2.0 / ((size + 1.3).powi(2) + mass);
        let rank_many = 2.0 * (mass - 2.0 + 1.0 / mass) / ((size + 2.0).powi(2) + mass);
        self.covariance = &self.covariance * (1.0 - rank_one - rank_many)
            + &self.covariance_path * self.covariance_path.transpose() * rank_one
            + &root * spread * &root * rank_many;
        ranked[parents].0
    }
}
