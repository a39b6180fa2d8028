//! A Kalman filter on a ball's place and velocity, relative to a robot that moves.

use nalgebra::{Matrix2, Matrix4, Rotation2, Vector4};
use robosoccer_model::frame::Ground;
use robosoccer_model::{BallSpec, Pose2, Xy};

/// Odometry's error in one frame, as a share of how far it moves the ball in the robot's eyes.
const ODOMETRY_ERROR: f32 = 0.5;
/// How far a ball that is taken to be still drifts in the robot's eyes, in m/√s.
const DRIFT: f32 = 0.01;

/// A sighting and its covariance.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub position: Xy<Ground>,
    pub covariance: Matrix2<f32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Kalman {
    pub position: Xy<Ground>,
    pub velocity: Xy<Ground>,
    covariance: Matrix4<f32>,
}

impl Kalman {
    /// A ball just seen, whose speed is unknown to `speed_spread` m/s.
    pub fn new(sighting: Sighting, speed_spread: f32) -> Self {
        let mut covariance = Matrix4::identity() * speed_spread.powi(2);
        covariance.fixed_view_mut::<2, 2>(0, 0).copy_from(&sighting.covariance);
        Self { position: sighting.position, velocity: Xy::ZERO, covariance }
    }

    /// The same place, for a ball that is known to be still.
    pub fn stopped(&self) -> Self {
        Self::new(Sighting { position: self.position, covariance: self.place_covariance() }, 0.0)
    }

    /// Lets the ball roll while the robot moves. `knocks` is how fast its velocity may wander, in m/s/√s.
    pub fn predict(&mut self, ball: &BallSpec, old_to_new: Pose2<Ground, Ground>, seconds: f32, knocks: f32) {
        let (travel, velocity) = ball.roll(self.velocity, seconds);
        let rolled = self.position + travel;
        self.position = old_to_new * rolled;
        self.velocity = old_to_new.turn(velocity);

        let turn = Rotation2::new(old_to_new.heading).into_inner();
        let mut change = Matrix2::new(1.0, seconds, 0.0, 1.0).kronecker(&turn);
        change = change * self.covariance * change.transpose();
        let place = (ODOMETRY_ERROR * self.position.distance(rolled)).powi(2) + DRIFT.powi(2) * seconds;
        let speed = knocks.powi(2) * seconds;
        self.covariance = change + Matrix4::from_diagonal(&Vector4::new(place, place, speed, speed));
    }

    /// The squared Mahalanobis distance of a sighting, and its log-likelihood up to a constant.
    pub fn fit(&self, sighting: &Sighting) -> (f32, f32) {
        let (surprise, precision) = ((sighting.position - self.position).vector(), self.precision(sighting));
        let distance = surprise.dot(&(precision * surprise));
        (distance, (precision.determinant().max(f32::MIN_POSITIVE).ln() - distance) / 2.0)
    }

    pub fn correct(&mut self, sighting: &Sighting) {
        let gain = self.covariance.fixed_columns::<2>(0) * self.precision(sighting);
        let shift = gain * (sighting.position - self.position).vector();
        self.position += Xy::new(shift.x, shift.y);
        self.velocity += Xy::new(shift.z, shift.w);
        let shrunk = self.covariance - gain * self.covariance.fixed_rows::<2>(0);
        self.covariance = shrunk.symmetric_part();
    }

    pub fn spread(&self) -> f32 {
        (self.place_covariance().trace().max(0.0) / 2.0).sqrt()
    }

    fn place_covariance(&self) -> Matrix2<f32> {
        self.covariance.fixed_view::<2, 2>(0, 0).into()
    }

    fn precision(&self, sighting: &Sighting) -> Matrix2<f32> {
        (self.place_covariance() + sighting.covariance).try_inverse().unwrap_or_default()
    }
}
