//! Active looking, from section 6.3.2.1 of the Impossibles report.

use robosoccer_core::{Believed, Look, Map, Percepts, PoseBelief, Seen, WorldModel};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{PitchSpec, RobotSpec, Xy, wrap_angle};

/// Seconds for which the head stays on a landmark once it is in view, and the most that it spends on one.
const DWELL: f32 = 0.1;
const PATIENCE: f32 = 0.5;
/// Seconds in which a landmark, an opponent and the ball become wholly worth another look.
const LANDMARK_AGE: f32 = 3.0;
const OPPONENT_AGE: f32 = 4.0;
const BALL_AGE: f32 = 0.4;
/// Seconds for which the head watches the ball before anything else has a chance.
const WATCH: f32 = 0.5;
/// Landmarks are as important as the ball when the pose's spread is this, in metres.
const DOUBT: f32 = 0.05;
const OPPONENT_IMPORTANCE: f32 = 0.7;
/// What each radian of turning the head takes off a score.
const TURNING_COST: f32 = 0.12;
/// A thing this many metres off is half as visible as a near one.
const FAR: f32 = 3.5;
/// A robot this near the sight line, in metres, leaves a target this share of its visibility.
const HIDING: (f32, f32) = (0.15, 0.4);
/// The head looks this high above a thing's foot, in metres, which shows the lines on the way too.
const HEIGHT: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Target {
    #[default]
    Ball,
    Landmark(usize),
    Opponent(Xy<Pitch>),
}

#[derive(Clone, Debug)]
struct Landmark {
    look: Seen,
    place: Xy<Pitch>,
    /// Seconds since it was seen, or looked for.
    age: f32,
}

/// Picks where a robot looks: at what is important, long unseen, visible, and cheap to turn to.
#[derive(Clone, Debug)]
pub struct Attention {
    landmarks: Vec<Landmark>,
    target: Target,
    /// Seconds left on that target.
    left: f32,
    /// How far to each side the head can show a thing, in radians.
    reach: f32,
}

impl Attention {
    /// For this robot on this pitch.
    pub fn new(pitch: &PitchSpec, robot: &RobotSpec) -> Self {
        let (map, looks) = Map::of(pitch);
        let tall = looks.into_iter().enumerate().filter(|(_, look)| matches!(look, Seen::Beacon(_) | Seen::Post(..)));
        let landmarks =
            tall.filter_map(|(kind, look)| Some(Landmark { look, place: map.unique(kind)?, age: LANDMARK_AGE }));
        let reach = robot.pan().max + robot.camera.horizontal_view / 3.0;
        Self { landmarks: landmarks.collect(), target: Target::Ball, left: 0.0, reach }
    }

    /// Takes one camera frame, `seconds` after the last.
    pub fn look(&mut self, pose: &PoseBelief, world: &WorldModel, percepts: &Percepts, seconds: f32) -> Look {
        self.left -= seconds;
        for (index, landmark) in self.landmarks.iter_mut().enumerate() {
            landmark.age += seconds;
            if percepts.of(landmark.look).next().is_some() {
                landmark.age = 0.0;
                self.left = if self.target == Target::Landmark(index) { self.left.min(DWELL) } else { self.left };
            }
        }
        if pose.wants_closer_look {
            return Look::Around;
        }
        let Some(ball) = world.known_ball() else { return Look::Ball };
        let to_ground = pose.estimate.ground_to_pitch.inverse();
        if self.left <= 0.0 {
            self.choose(pose, world, &ball, percepts);
        }
        Look::At(match self.target {
            Target::Ball => (to_ground * ball.position).at_height(0.0),
            Target::Landmark(index) => (to_ground * self.landmarks[index].place).at_height(HEIGHT),
            Target::Opponent(place) => (to_ground * place).at_height(HEIGHT),
        })
    }

    fn choose(&mut self, pose: &PoseBelief, world: &WorldModel, ball: &Believed, percepts: &Percepts) {
        if let Target::Landmark(index) = self.target {
            self.landmarks[index].age = 0.0;
        }
        let to_ground = pose.estimate.ground_to_pitch.inverse();
        let axis = percepts.lens_to_ground.isometry * nalgebra::Vector3::x();
        let score = |place: Xy<Pitch>, importance: f32, staleness: f32| {
            let point = to_ground * place;
            let robots = world.opponents.iter().chain(world.mates.iter().map(|mate| &mate.place));
            let visibility = self.visibility(point, robots.map(|robot| to_ground * robot.position));
            importance * staleness.min(1.0) * visibility
                - TURNING_COST * wrap_angle(point.angle() - axis.y.atan2(axis.x)).abs()
        };
        // After a glance elsewhere the ball is due, whoever else has seen it.
        let staleness = if self.target == Target::Ball { 0.3 + ball.age / BALL_AGE } else { 1.0 };
        let importance = if self.target == Target::Ball { 1.0 } else { 2.0 };
        let landmarks = self.landmarks.iter().enumerate().map(|(index, landmark)| {
            let importance = (pose.estimate.spread_at(1.0) / DOUBT).min(4.0) / 2.0;
            (Target::Landmark(index), score(landmark.place, importance, landmark.age / LANDMARK_AGE))
        });
        let opponents = world.opponents.iter().map(|opponent| {
            (
                Target::Opponent(opponent.position),
                score(opponent.position, OPPONENT_IMPORTANCE, opponent.age / OPPONENT_AGE),
            )
        });
        let scores =
            [(Target::Ball, score(ball.position, importance, staleness))].into_iter().chain(landmarks).chain(opponents);
        self.target = scores.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(Target::Ball, |(target, _)| target);
        self.left = if self.target == Target::Ball { WATCH } else { PATIENCE };
    }

    fn visibility(&self, point: Xy<Ground>, mut robots: impl Iterator<Item = Xy<Ground>>) -> f32 {
        let (range, way) = (point.length(), point.direction());
        let hides = |robot: Xy<Ground>| {
            (0.0..range - HIDING.0).contains(&robot.dot(way)) && robot.dot(way.left()).abs() < HIDING.0
        };
        let shown = if robots.any(hides) { HIDING.1 } else { 1.0 };
        if point.angle().abs() > self.reach { 0.0 } else { shown / (1.0 + (range / FAR).powi(2)) }
    }
}
