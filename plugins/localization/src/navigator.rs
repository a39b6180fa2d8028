//! Feeds a localizer. Odometry and sightings are gathered, and handed over several frames at a time.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Accuracy, Case, Evidence, Localizer, Movement, PoseBelief, PoseEstimate, Sighting};
use robosoccer_model::frame::Ground;
use robosoccer_model::{Pose2, Xy};

use crate::case::{CaseDetector, LOST};

/// Seconds between updates of the localizer, and the most that may pass while nothing is seen.
const PERIOD: f32 = 0.12;
const BLIND_PERIOD: f32 = 0.5;
/// Nothing is seen, and no step taken, over more metres than this.
const FURTHEST: f32 = 1e4;

/// How fast odometry goes wrong. Each is a standard deviation, and they add as variances do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drift {
    /// Of the place, in metres: after a second, a metre walked and a radian turned.
    pub place: [f32; 3],
    /// Of the heading, in radians, after the same.
    pub heading: [f32; 3],
}

impl Drift {
    /// A robot on legs, among others that jostle it.
    pub const LEGS: Self = Self { place: [0.02, 0.05, 0.02], heading: [0.03, 0.07, 0.06] };

    /// A robot on wheels, or one of which nothing is known.
    pub const WHEELS: Self = Self { place: [0.007, 0.04, 0.03], heading: [0.01, 0.04, 0.08] };

    fn variances(self, step: Pose2<Ground, Ground>, seconds: f32) -> [f32; 2] {
        let amounts = [seconds, step.position.length(), step.heading.abs()];
        [self.place, self.heading]
            .map(|rates| rates.iter().zip(amounts).map(|(rate, amount)| rate * rate * amount).sum())
    }
}

/// One robot's self-localization. It needs no `App`: tell it how the robot [`moved`](Self::moved) and what it
/// [`saw`](Self::saw), and then ask for its [`belief`](Self::belief).
#[derive(Component, Clone, Reflect)]
#[reflect(opaque, Component)]
pub struct Navigator {
    localizer: Box<dyn Localizer>,
    detector: CaseDetector,
    /// As of the latest update.
    estimate: PoseEstimate,
    /// What has been gathered since then. Its sightings are in the robot's frame of that time.
    evidence: Evidence,
    variances: [f32; 2],
    seconds: f32,
}

impl Navigator {
    /// A robot that does not know where it is.
    pub fn new(mut localizer: Box<dyn Localizer>) -> Self {
        let evidence = Evidence::default();
        let estimate = localizer.update(&evidence);
        Self { localizer, detector: CaseDetector::default(), estimate, evidence, variances: [0.0; 2], seconds: 0.0 }
    }

    /// Its localizer, to look into.
    pub fn localizer(&self) -> &dyn Localizer {
        &*self.localizer
    }

    /// The robot was picked up and put down.
    pub fn lifted(&mut self) {
        self.localizer.forget();
        *self = Self::new(self.localizer.clone());
    }

    /// The robot took a step, which lasted `seconds`.
    pub fn moved(&mut self, step: Pose2<Ground, Ground>, seconds: f32, drift: Drift) {
        let variances = drift.variances(step, seconds);
        if is_sound(step.position) && seconds >= 0.0 && variances.iter().all(|variance| *variance < FURTHEST) {
            self.evidence.movement.step = self.evidence.movement.step * step;
            self.variances = [0, 1].map(|index| self.variances[index] + variances[index]);
            self.seconds += seconds;
        }
    }

    /// The robot saw these things from where it is now. Any with a number that is not finite is passed over.
    pub fn saw(&mut self, sightings: impl IntoIterator<Item = Sighting>, accuracy: Accuracy) {
        let step = self.evidence.movement.step;
        self.evidence.sightings.extend(sightings.into_iter().filter_map(carried(step)));
        let share = |value: f32| if value >= 0.0 { value.min(1.0) } else { 1.0 };
        self.evidence.accuracy = Accuracy { range: share(accuracy.range), bearing: share(accuracy.bearing) };
    }

    /// Where it is now. The localizer is updated if that is due, and odometry makes up the rest.
    pub fn belief(&mut self) -> PoseBelief {
        if self.seconds >= if self.evidence.sightings.is_empty() { BLIND_PERIOD } else { PERIOD } {
            self.update();
        }
        let (case, mut step) = (self.detector.case, self.evidence.movement.step);
        if case == Case::Blocked {
            step.position = Xy::ZERO;
        }
        let estimate = PoseEstimate { ground_to_pitch: self.estimate.ground_to_pitch * step, ..self.estimate };
        PoseBelief { estimate, case, wants_closer_look: case == Case::Kidnapped || estimate.spread > LOST }
    }

    fn update(&mut self) {
        let Evidence { movement, sightings, .. } = &mut self.evidence;
        let [spread, heading_spread] = std::mem::take(&mut self.variances).map(f32::sqrt);
        *movement = Movement { spread, heading_spread, is_blocked: self.detector.case == Case::Blocked, ..*movement };
        let to_now = carried(movement.step.inverse());
        sightings.retain_mut(|sighting| to_now(*sighting).map(|carried| *sighting = carried).is_some());
        let estimate = self.localizer.update(&self.evidence);
        self.detector.update(&self.estimate, &estimate, &self.evidence, std::mem::take(&mut self.seconds));
        self.estimate = estimate;
        self.evidence.movement = Movement::default();
        self.evidence.sightings.clear();
    }
}

fn is_sound<F: Copy>(point: Xy<F>) -> bool {
    point.dot(point) < FURTHEST * FURTHEST
}

/// Takes sightings into another of the robot's frames, and drops those that are not sound.
fn carried(old_to_new: Pose2<Ground, Ground>) -> impl Fn(Sighting) -> Option<Sighting> {
    let ahead = old_to_new.turn(Xy::new(1.0, 0.0));
    let carry = move |point: Xy<Ground>| {
        is_sound(point).then(|| old_to_new.position + ahead * point.x + ahead.left() * point.y)
    };
    move |sighting| match sighting {
        Sighting::Landmark { kind, from, at } => Some(Sighting::Landmark { kind, from: carry(from)?, at: carry(at)? }),
        Sighting::Line { from, ends } => {
            Some(Sighting::Line { from: carry(from)?, ends: [carry(ends[0])?, carry(ends[1])?] })
        }
        Sighting::Reported { place, spread } => (is_sound(place) && spread.abs() < FURTHEST).then_some(sighting),
    }
}
