//! Both localizers, with no `App`, on a map that is no pitch.

use std::f32::consts::PI;

use bevy_robosoccer::core::{Accuracy, Case, Evidence, Localizer, Map, Movement, Random, Sighting};
use bevy_robosoccer::localization::{Drift, Navigator, Particles, Pdf, Tpdl};
use bevy_robosoccer::model::frame::{Ground, Pitch};
use bevy_robosoccer::model::{Pose2, Xy, wrap_angle};
use rand::{RngExt, SeedableRng};

const ACCURACY: Accuracy = Accuracy { range: 0.05, bearing: 0.02 };
const FRAME: f32 = 0.04;
const LANDMARKS: [Xy<Pitch>; 4] = [Xy::new(3.0, 0.5), Xy::new(-1.0, 2.5), Xy::new(-2.5, -2.0), Xy::new(1.0, -3.0)];

struct Rover {
    navigator: Navigator,
    pose: Pose2<Ground, Pitch>,
    random: Random,
}

const LINE: [Xy<Pitch>; 2] = [Xy::new(-1.0, 0.0), Xy::new(1.0, 0.0)];

fn map() -> Map {
    Map {
        landmarks: LANDMARKS.map(|place| vec![place]).into(),
        lines: vec![LINE],
        bounds: [Xy::new(-4.0, -4.0), Xy::new(4.0, 4.0)],
    }
}

impl Rover {
    fn both() -> [Self; 2] {
        let random = Random::seed_from_u64(1);
        let localizers: [Box<dyn Localizer>; 2] =
            [Box::new(Tpdl::new(map())), Box::new(Particles::new(map(), Particles::USUAL_COUNT, random.clone()))];
        let pose = Pose2::new(Xy::new(1.0, -0.5), 2.0);
        localizers.map(|localizer| Self { navigator: Navigator::new(localizer), pose, random: random.clone() })
    }

    /// Drives in an arc, makes `headway` of what its odometry says, and sees the first `landmarks` landmarks.
    fn drive(&mut self, seconds: f32, turn: f32, headway: f32, landmarks: usize) {
        for _ in 0..(seconds / FRAME) as u32 {
            let step = Pose2::new(Xy::new(0.3 * FRAME, 0.0), turn * FRAME);
            self.pose = self.pose * Pose2::new(step.position * headway, step.heading);
            self.navigator.moved(step, FRAME, Drift::LEGS);
            for (kind, &place) in LANDMARKS.iter().enumerate().take(landmarks) {
                let [range, bearing] =
                    [ACCURACY.range, ACCURACY.bearing].map(|noise| noise * self.random.random_range(-1.7..1.7));
                let at = (self.pose.inverse() * place).turned(bearing) * (1.0 + range);
                self.navigator.saw([Sighting::Landmark { kind, from: Xy::ZERO, at }], ACCURACY);
            }
            self.navigator.belief();
        }
    }

    #[track_caller]
    fn assert_within(&mut self, metres: f32) {
        let belief = self.navigator.belief();
        let error = self.pose.inverse() * belief.estimate.ground_to_pitch;
        assert!(error.position.length() < metres && wrap_angle(error.heading).abs() < 0.1, "{error:?} with {belief:?}");
    }
}

#[test]
fn it_finds_the_start_and_finds_itself_again_when_carried_off_unawares() {
    for mut rover in Rover::both() {
        assert!(rover.navigator.belief().wants_closer_look);
        for heading in [0.0, PI, -1.0] {
            rover.drive(4.0, 0.5, 1.0, 4);
            rover.assert_within(0.1);
            assert!(!rover.navigator.belief().wants_closer_look);
            rover.pose = Pose2::new(-rover.pose.position.direction() * 1.5, heading);
            let mut cases = (0..50).map(|_| {
                rover.drive(FRAME, 0.5, 1.0, 4);
                rover.navigator.belief().case
            });
            assert!(cases.any(|case| case == Case::Kidnapped));
        }
    }
}

#[test]
fn one_landmark_gives_a_ring_however_often_it_is_seen() {
    for mut rover in Rover::both() {
        rover.drive(2.0, 0.0, 1.0, 1);
        let belief = rover.navigator.belief();
        assert!(belief.estimate.spread > 0.5 && belief.wants_closer_look, "{belief:?}");
    }
}

#[test]
fn a_line_alone_or_a_team_mate_s_report_alone_corrects_a_drift() {
    let clues: [fn(Pose2<Ground, Pitch>) -> Sighting; 2] = [
        |pose| Sighting::Line { from: Xy::ZERO, ends: LINE.map(|end| pose.inverse() * (end * 0.5)) },
        |pose| Sighting::Reported { place: pose.position, spread: 0.1 },
    ];
    for clue in clues {
        for mut rover in Rover::both() {
            rover.pose = Pose2::new(Xy::new(0.0, -1.6), PI / 2.0);
            rover.drive(3.0, 0.0, 1.0, 4);
            rover.pose.position.y += 0.08;
            for _ in 0..500 {
                rover.navigator.moved(Pose2::default(), FRAME, Drift::LEGS);
                rover.navigator.saw([clue(rover.pose)], ACCURACY);
                rover.navigator.belief();
            }
            let error = rover.navigator.belief().estimate.ground_to_pitch.position.y - rover.pose.position.y;
            assert!(error.abs() < 0.03, "{error} after {:?}", clue(rover.pose));
        }
    }
}

#[test]
fn a_blocked_step_skews_a_hypothesis_s_density() {
    let skew = |pdf: &Pdf| {
        let peak = pdf.knots().max_by(|one, other| one.1.total_cmp(&other.1)).unwrap().0;
        (pdf.mean() - peak) / pdf.spread()
    };
    let mut tpdl = Tpdl::new(map());
    let seen =
        |(kind, place): (usize, Xy<Pitch>)| Sighting::Landmark { kind, from: Xy::ZERO, at: Xy::new(place.x, place.y) };
    let movement = Movement { spread: 0.01, heading_spread: 0.01, ..Movement::default() };
    let looking =
        Evidence { movement, sightings: LANDMARKS.into_iter().enumerate().map(seen).collect(), accuracy: ACCURACY };
    for _ in 0..10 {
        tpdl.update(&looking);
    }
    assert!(skew(&tpdl.hypotheses()[0].x).abs() < 0.25);
    let movement = Movement { step: Pose2::new(Xy::new(0.5, 0.0), 0.0), is_blocked: true, ..movement };
    tpdl.update(&Evidence { movement, sightings: Vec::new(), accuracy: ACCURACY });
    assert!(skew(&tpdl.hypotheses()[0].x) > 0.5);
}

#[test]
fn it_tells_blocked_from_free() {
    for mut rover in Rover::both() {
        for (headway, case) in [(1.0, Case::Free), (0.0, Case::Blocked), (1.0, Case::Free)] {
            rover.drive(3.0, 0.0, headway, 4);
            assert_eq!(rover.navigator.belief().case, case);
            rover.assert_within(0.15);
        }
    }
}

#[test]
fn no_sightings_or_steps_give_a_nan_or_stop_it_from_recovering() {
    let odd = [0.0, -0.0, 1e-30, 1e-6, -1.0, 0.5, 3.0, 9e3, 1e30, f32::MAX, f32::INFINITY, f32::NAN];
    let mut random = Random::seed_from_u64(2);
    let mut number = || {
        if random.random_bool(0.3) { odd[random.random_range(0..odd.len())] } else { random.random_range(-3.0..3.0) }
    };
    for mut rover in Rover::both() {
        for round in 0..3000 {
            let [from, one, other, step] = [(); 4].map(|()| Xy::new(number(), number()));
            let sightings = [
                Sighting::Landmark { kind: round % 6, from, at: one },
                Sighting::Line { from, ends: [one, if round % 5 == 0 { one } else { other }] },
                Sighting::Reported { place: Xy::new(number(), number()), spread: number() },
            ];
            rover.navigator.moved(Pose2::new(step, number()), number(), Drift::LEGS);
            rover.navigator.saw(sightings, Accuracy { range: number(), bearing: number() });
            let estimate = rover.navigator.belief().estimate;
            let Pose2 { position, heading, .. } = estimate.ground_to_pitch;
            let plotted = rover.navigator.localizer().densities().into_iter().flatten().flatten();
            let mut numbers =
                [position.x, position.y, heading, estimate.spread, estimate.heading_spread].into_iter().chain(plotted);
            assert!(numbers.all(f32::is_finite), "round {round}: {estimate:?}");
        }
        rover.drive(5.0, 0.5, 1.0, 4);
        rover.assert_within(0.1);
    }
}
