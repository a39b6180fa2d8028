//! Keeps a few guesses at the ball, so that a false sighting or a sudden kick does not spoil the good one.

mod kalman;
mod track;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use nalgebra::Matrix2;
use robosoccer_core::{BallEstimate, Odometry, Percept, Percepts, Seen};
use robosoccer_model::frame::Ground;
use robosoccer_model::{BallSpec, CameraSpec, FieldOfView, Xy};

use kalman::Sighting;
use track::Track;

const MAX_TRACKS: usize = 4;
/// A sighting belongs to a track within this squared Mahalanobis distance.
const GATE: f32 = 16.0;
/// A track is believed after this many sightings.
const CONFIRMED: u32 = 2;
/// Seconds unseen after which a track is dropped: an unconfirmed one, one in plain view, and any other.
const UNCONFIRMED_LIFE: f32 = 0.2;
const MISSING_LIFE: f32 = 0.35;
const LIFE: f32 = 3.0;
/// Seconds over which old sightings lose their weight.
const MEMORY: f32 = 0.5;
/// There is one ball, so a track keeps only this share of its weight when it is seen elsewhere.
const SEEN_ELSEWHERE: f32 = 0.7;
/// A robot this near the sight line may be hiding the ball, in metres.
const HIDING_DISTANCE: f32 = 0.2;
/// What a sighting's place owes to the robot's own sway, in metres.
const SWAY: f32 = 0.003;

/// One robot's ball tracker.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Debug)]
pub struct BallTracker {
    ball: BallSpec,
    view: FieldOfView,
    tracks: Vec<Track>,
    since_frame: f32,
}

impl BallTracker {
    /// A tracker that knows of no ball.
    pub fn new(ball: &BallSpec, camera: &CameraSpec) -> Self {
        Self { ball: ball.clone(), view: camera.field_of_view(), tracks: Vec::new(), since_frame: 0.0 }
    }

    /// Takes one tick of `seconds`, and gives the best guess.
    pub fn update(&mut self, percepts: &Percepts, odometry: &Odometry, seconds: f32) -> Option<BallEstimate> {
        if odometry.lifted_since_frame {
            self.tracks.clear();
        }
        self.since_frame += seconds;
        let frame_to_now = odometry.since_frame.inverse();
        if percepts.is_new {
            let seconds = std::mem::take(&mut self.since_frame);
            self.tracks.iter_mut().for_each(|track| track.predict(&self.ball, frame_to_now, seconds));
            percepts.of(Seen::Ball).for_each(|percept| self.take_sighting(percept, percepts));
            self.forget(percepts, seconds);
            return self.best();
        }
        self.best().map(|ball| BallEstimate {
            position: frame_to_now * (ball.position + ball.velocity * self.since_frame),
            velocity: frame_to_now.turn(ball.velocity),
            age: ball.age + self.since_frame,
            ..ball
        })
    }

    fn best(&self) -> Option<BallEstimate> {
        self.tracks.iter().find(|track| track.sightings >= CONFIRMED).map(Track::estimate)
    }

    fn take_sighting(&mut self, percept: &Percept, percepts: &Percepts) {
        // The noise is reckoned from where a track expects the ball: from the sighting, short ones would count for more.
        let sighting =
            |expected| Sighting { position: percept.position, covariance: self.covariance(expected, percepts) };
        let fitting = self.tracks.iter().enumerate().find_map(|(index, track)| {
            let sighting = sighting(track.rolling.position);
            (track.age > 0.0 && track.rolling.fit(&sighting).0 < GATE).then_some((index, sighting))
        });
        match fitting {
            Some((index, sighting)) => self.tracks[index].correct(&sighting, percept.reliability),
            None => self.tracks.push(Track::new(sighting(percept.position), percept.reliability, &self.ball)),
        }
    }

    fn covariance(&self, ball: Xy<Ground>, percepts: &Percepts) -> Matrix2<f32> {
        let ray = ball.at_height(self.ball.radius).vector() - percepts.lens_to_ground.position().vector();
        let along = ray.xy() * percepts.accuracy.range;
        let across = ray.norm() * percepts.accuracy.bearing + SWAY;
        along * along.transpose() + Matrix2::identity() * across.powi(2)
    }

    fn forget(&mut self, percepts: &Percepts, seconds: f32) {
        let was_seen = self.tracks.iter().any(|track| track.age == 0.0);
        for track in &mut self.tracks {
            track.weight *= (-seconds / MEMORY).exp();
            if track.age > 0.0 {
                let should_show = is_in_plain_view(track.estimate().position, &self.ball, &self.view, percepts);
                track.missing += if should_show { seconds } else { 0.0 };
                track.weight *= if was_seen { SEEN_ELSEWHERE } else { 1.0 };
            }
        }
        self.tracks.retain(|track| {
            track.missing < MISSING_LIFE
                && track.age < if track.sightings < CONFIRMED { UNCONFIRMED_LIFE } else { LIFE }
        });
        self.tracks.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        self.tracks.truncate(MAX_TRACKS);
    }
}

/// Whether a ball at this place should show in the frame.
pub(crate) fn is_in_plain_view(place: Xy<Ground>, ball: &BallSpec, view: &FieldOfView, percepts: &Percepts) -> bool {
    view.depth_inside(percepts.lens_to_ground.inverse() * place.at_height(ball.radius)) > 0.0
        && !may_be_hidden(place, percepts)
}

fn may_be_hidden(ball: Xy<Ground>, percepts: &Percepts) -> bool {
    percepts.objects.iter().filter(|percept| matches!(percept.what, Seen::Robot(_))).any(|robot| {
        let along = robot.position.dot(ball.direction()).clamp(0.0, ball.length());
        robot.position.distance(ball.direction() * along) < HIDING_DISTANCE
    })
}
