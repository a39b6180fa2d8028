//! Each method by itself.

use std::hint::black_box;

use bevy_robosoccer::behavior::{Chooser, Terrain};
use bevy_robosoccer::core::Readings;
use bevy_robosoccer::core::{Accuracy, Believed, BodyTier, Random};
use bevy_robosoccer::localization::{Drift, Navigator, Particles, Tpdl};
use bevy_robosoccer::model::HEAD;
use bevy_robosoccer::motion::{Gait, look_at, reach};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::tactics::{CautionRisk, Survey, blend};
use divan::Bencher;
use rand::SeedableRng;

use crate::Kind;

#[divan::bench]
fn forward_kinematics(bencher: Bencher) {
    let robot = &Match::default().robot;
    let angles = robot.rest()[0];
    bencher.bench(|| robot.limbs[0].tip_position(black_box(angles)));
}

#[divan::bench]
fn inverse_kinematics(bencher: Bencher) {
    let robot = &Match::default().robot;
    let (leg, rest) = (&robot.limbs[0], robot.rest()[0]);
    let target = leg.tip_position([0.2, 0.1, 1.0, 0.0, 0.0, 0.0]);
    bencher.bench(|| (reach(leg, black_box(target), rest), look_at(&robot.limbs[HEAD], black_box(target), -0.5)));
}

#[divan::bench(args = ["four-legged", "humanoid"])]
fn gait(bencher: Bencher, league: &str) {
    let setup =
        Match::new(MatchSettings { league: league.into(), ..MatchSettings::default() }).expect("it is built in");
    let (robot, spec, readings) = (&setup.robot, &setup.gaits[Team::Home], Readings::at_rest(&setup.robot));
    let mut gait = Gait::new(robot, spec);
    bencher.bench_local(|| gait.step(robot, spec, Walk::new(0.3, 0.1, 0.5), &readings, setup.tick()));
}

/// A second of frames, on a circle with every landmark in sight.
#[divan::bench(args = ["tpdl", "particles"])]
fn localizer(bencher: Bencher, name: &str) {
    let landmarks = [(3.0, 0.5), (-1.0, 2.5), (-2.5, -2.0)].map(|(x, y)| Xy::new(x, y));
    let bounds = [Xy::new(-4.0, -4.0), Xy::new(4.0, 4.0)];
    let map = Map { landmarks: landmarks.map(|place| vec![place]).into(), lines: Vec::new(), bounds };
    let mut navigator = Navigator::new(match name {
        "tpdl" => Box::new(Tpdl::new(map)),
        _ => Box::new(Particles::new(map, Particles::USUAL_COUNT, Random::seed_from_u64(0))),
    });
    let (mut pose, step) = (Pose2::new(Xy::new(0.0, -1.0), 0.0), Pose2::new(Xy::new(0.01, 0.0), 0.01));
    bencher.bench_local(|| {
        for _ in 0..31 {
            pose = pose * step;
            navigator.moved(step, 0.032, Drift::LEGS);
            let sighting = |kind| Sighting::Landmark { kind, from: Xy::ZERO, at: pose.inverse() * landmarks[kind] };
            navigator.saw([0, 1, 2].map(sighting), Accuracy { range: 0.1, bearing: 0.035 });
            black_box(navigator.belief());
        }
    });
}

#[divan::bench(args = [2, 4, 11])]
fn dempster(bencher: Bencher, reports: u8) {
    let report = |index| Believed {
        position: Xy::new(0.1 * f32::from(index), 0.0),
        spread: 0.1,
        reliability: 0.7,
        ..Default::default()
    };
    let reports = || (0..reports).map(report).collect::<Vec<_>>();
    bencher.with_inputs(reports).bench_refs(|reports| bevy_robosoccer::fusion::place(reports));
}

#[divan::bench]
fn fear_and_strategy(bencher: Bencher) {
    let tactics = &Match::default().tactics[Team::Home];
    bencher
        .bench(|| blend(&tactics.strategies, CautionRisk::infer(&tactics.caution, black_box(12.0), 1.0, 0.5).caution));
}

/// Gives a robot's reading of a match in play.
fn with_survey(size: u8, bench: impl FnOnce(&Simulation, &Survey)) {
    let simulation = Kind(BodyTier::Rigid, size).in_play();
    bench(&simulation, simulation.get(simulation.robots()[1]));
}

#[divan::bench(args = [2, 4, 11])]
fn choice_of_kick(bencher: Bencher, size: u8) {
    with_survey(size, |simulation, survey| {
        let (setup, game) = (simulation.setup(), simulation.game());
        let chooser = Chooser { setup, game, team: Team::Home, survey, ball: survey.last_ball, fear: 0.5, doubt: 0.05 };
        bencher.bench_local(|| chooser.choose(None));
    });
}

/// Across the pitch, past a wall of this many robots.
#[divan::bench(args = [1, 4, 11])]
fn path(bencher: Bencher, robots: u8) {
    let obstacles: Vec<_> =
        (0..robots).map(|index| Xy::new(0.0, 0.25 * (f32::from(index) - f32::from(robots / 2)))).collect();
    with_survey(4, |simulation, survey| {
        let terrain = Terrain { pitch: &simulation.setup().league.pitch, limits: survey.limits, obstacles: &obstacles };
        bencher.bench_local(|| terrain.route(Xy::new(-1.8, 0.0), Xy::new(1.8, 0.0)));
    });
}
