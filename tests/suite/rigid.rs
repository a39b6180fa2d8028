//! The rigid tier, held against the jointed robot that it stands in for.

use std::f32::consts::PI;

use bevy_robosoccer::core::SkillStatus::{Failed, Succeeded};
use bevy_robosoccer::core::{BodyTier, Failure, Timing};
use bevy_robosoccer::model::{Xyz, wrap_angle};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::referee::{Event, TickEvents};
use nalgebra::Vector3;
use serde_json::json;

use crate::folder::{Folder, json_lines};
use crate::lone::{Lone, robot, settings, walking};

const TIERS: [BodyTier; 2] = [BodyTier::Articulated, BodyTier::Rigid];
const OUT_OF_THE_WAY: [f32; 2] = [-2.5, 1.7];

fn lone(bodies: BodyTier, seed: u64, ball: [f32; 2]) -> Lone {
    Lone::with(MatchSettings { bodies, seed, ..settings([0.0; 3], ball) })
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

#[test]
fn it_starts_walks_and_stops_as_the_jointed_robot_does() {
    for [forward, left, turn] in
        [[9.0, 0.0, 0.0], [-9.0, 0.0, 0.0], [0.0, 9.0, 0.0], [0.0, 0.0, -9.0], [0.2, -0.1, 0.5]]
    {
        let [jointed, rigid] = TIERS.map(|bodies| {
            let mut lone = lone(bodies, 0, OUT_OF_THE_WAY);
            lone.follow(walking(forward, left, turn), 2.0);
            lone.follow(Intent::default(), 1.0);
            lone.place()
        });
        let gap = jointed.inverse() * rigid;
        assert!(gap.position.length() < 0.1 && gap.heading.abs() < 0.2, "{jointed:?} and {rigid:?}");
    }
}

#[test]
fn each_kick_goes_as_far_and_the_same_way_as_the_jointed_robots() {
    for (kick, _) in Match::default().motions.kicks() {
        let [jointed, rigid] = TIERS.map(|bodies| {
            let travels = (0..9).map(|seed| {
                let mut lone = lone(bodies, seed, [0.4, 0.0]);
                let aim = lone.0.setup().motions.nearest_kick(kick).1.direction;
                let has_kicked = lone.until(12.0, |lone| {
                    let direction = wrap_angle(aim - lone.place().heading);
                    lone.command(Intent { shoot: Some(Shoot { direction, power: 1.0 }), kick, ..Intent::default() });
                    lone.ball().distance(Xy::new(0.4, 0.0)) > 0.6
                });
                assert!(has_kicked, "{bodies:?} {kick}");
                let velocity = lone.0.get::<BallBody>(lone.0.ball()).velocity;
                (velocity.xy().norm(), wrap_angle(velocity.y.atan2(velocity.x) - aim))
            });
            let (speeds, errors) = travels.unzip();
            (median(speeds), median(errors))
        });
        // A right leg goes by the left's measurements, and the jointed robot's right swipe is the weaker.
        let slack = if kick.is_mirrored() { 0.4 } else { 0.15 };
        assert!(
            (rigid.0 / jointed.0 - 1.0).abs() < slack && (rigid.1 - jointed.1).abs() < 0.2,
            "{kick}: {jointed:?}, {rigid:?}"
        );
    }
}

#[test]
fn a_kick_moves_only_a_ball_that_it_reaches_and_counts_as_a_touch() {
    for (ball, is_reached) in [([0.165, 0.0], true), ([0.3, 0.0], false), ([0.0, 0.16], false), ([-0.17, 0.0], false)] {
        let mut lone = lone(BodyTier::Rigid, 0, ball);
        lone.command(Intent {
            shoot: Some(Shoot { direction: 0.0, power: 1.0 }),
            timing: Timing::Now,
            ..Intent::default()
        });
        let kick = Event::Kick(RobotId { team: Team::Home, number: 2 });
        let is_called = lone.until(0.6, |lone| lone.0.get::<TickEvents>(lone.0.entity()).0.contains(&kick));
        lone.follow(Intent::default(), 0.5);
        assert_eq!([is_called, lone.ball().distance(Xy::new(ball[0], ball[1])) > 0.001], [is_reached; 2], "{ball:?}");
    }
}

#[test]
fn the_chin_holds_the_ball_through_a_turn_and_feels_it_go() {
    let mut lone = lone(BodyTier::Rigid, 0, [0.5, 0.2]);
    lone.command(Intent { grab: true, ..Intent::default() });
    assert!(lone.until(8.0, |lone| lone.report().grab == Succeeded));
    lone.follow(Intent { grab: true, ..walking(0.0, 0.0, 0.8) }, 2.0);
    let ball = lone.place().inverse() * lone.ball();
    assert!(lone.report().has_ball && ball.distance(Xy::new(0.15, 0.0)) < 0.03, "{ball:?}");
    let ball = lone.0.ball();
    lone.0.place(|placer| placer.place_ball(ball, Xy::new(2.0, 1.0)));
    assert!(lone.until(1.0, |lone| lone.report().grab == Failed(Failure::Missed)));
}

#[test]
fn the_ball_rolls_and_is_blocked_alike_in_both_tiers() {
    for (block, aside, passes) in [
        (None, 0.16, true),
        (None, 0.05, false),
        (Some(Block::Ahead), -0.16, false),
        (Some(Block::Left), 0.21, false),
        (Some(Block::Ahead), 0.3, true),
    ] {
        let [jointed, rigid] = TIERS.map(|bodies| {
            let mut lone = lone(bodies, 0, OUT_OF_THE_WAY);
            lone.follow(Intent { block, ..Intent::default() }, 0.3);
            let ball = lone.0.ball();
            lone.0.place(|placer| placer.launch_ball(ball, Xyz::new(0.5, aside, 0.0), -Vector3::x()));
            lone.0.run_for(4.0);
            lone.ball().x
        });
        assert_eq!([jointed, rigid].map(|x| x < -0.3), [passes; 2], "{block:?} at {aside}");
        assert!(!passes || (jointed - rigid).abs() < 0.03, "{jointed}, {rigid}");
    }
}

#[test]
fn one_that_walks_into_another_neither_passes_through_nor_shoves_it_far() {
    let mut settings = MatchSettings { bodies: BodyTier::Rigid, ..settings([0.0; 3], OUT_OF_THE_WAY) };
    settings.start.as_mut().unwrap().robots.push(robot(Team::Away, 2, [0.5, 0.0, PI / 2.0]));
    let mut lone = Lone::with(settings);
    lone.follow(walking(9.0, 0.0, 0.0), 3.0);
    let other = lone.0.get::<RobotBody>(lone.0.robots()[1]).now.ground_to_pitch().position;
    assert!(
        other.distance(Xy::new(0.5, 0.0)) < 0.1 && (0.2..0.4).contains(&lone.place().position.x),
        "{other:?} {:?}",
        lone.place()
    );
}

#[test]
fn a_restored_rigid_match_goes_on_exactly_as_it_did() {
    let setup = Match::new(MatchSettings { bodies: BodyTier::Rigid, ..MatchSettings::default() }).unwrap();
    let mut simulation = Simulation::new(setup).unwrap();
    simulation.run_for(10.0);
    let in_match = simulation.entity();
    let saved = SavedMatch::new(simulation.world_mut(), in_match).unwrap();
    let [first, again] = [(); 2].map(|()| {
        assert!(saved.restore(simulation.world_mut()));
        simulation.run_for(30.0);
        simulation.robots().iter().map(|&robot| simulation.get::<RobotBody>(robot).clone()).collect::<Vec<_>>()
    });
    assert_eq!(first, again);
}

#[test]
fn a_rigid_match_has_goals_and_its_records_have_legs_that_step() {
    let folder = Folder::new();
    let flags = "--bodies rigid --away idle --half 60 --json --trace trace.jsonl --replay match.replay";
    let result = &json_lines(&folder.prints(&format!("sim {flags}")))[0];
    assert!(
        result["goals"][0].as_u64() > Some(0) && result["errors"][0]["pose_error_m"].as_f64() < Some(0.1),
        "{result}"
    );
    assert_eq!(json!([result["settings"]["bodies"], result["settings"]["tick"]]), json!(["rigid", 0.016]));
    let frames = json_lines(&folder.read("trace.jsonl"));
    let heights: Vec<_> = frames[1..].iter().map(|frame| frame["robots"][1]["feet"][0][2].as_f64().unwrap()).collect();
    let steps = heights.array_windows().filter(|&&[before, now]| before < 0.005 && now >= 0.005).count();
    assert!(steps > 100 && heights.iter().all(|&height| height > -0.001), "{steps}");
    assert!(folder.prints("replay match.replay").contains("goal"));
}

#[test]
fn measurements_that_are_missing_wrong_or_stale_are_pointed_out() {
    let folder = Folder::new();
    folder.prints("assets data");
    let rigid = "sim --assets data --half 0.1 --size 1 --bodies rigid";
    assert_eq!(folder.run(rigid, 0)[1], "", "the built-in robot must be measured again");
    folder.edit("data/gaits/trot.toml", "period", "0.3");
    let [_, warnings] = folder.run(rigid, 0);
    assert!(warnings.contains("rigid/ers7.toml") && warnings.contains("measure"), "{warnings}");

    let measured = folder.read("data/rigid/ers7.toml");
    folder.edit("data/rigid/ers7.toml", "grip", "-1");
    folder.refuses(rigid, &["rigid", "grip", "from 0.01 to 1000"]);
    folder.write("data/rigid/ers7.toml", &measured.replace("kicks.paw_left", "kicks.paw"));
    folder.refuses(rigid, &["kicks.paw_left", "measure"]);
}

#[test]
fn robots_that_block_across_each_other_are_not_flung() {
    for case in 0..24u8 {
        let mut settings = MatchSettings { bodies: BodyTier::Rigid, ..settings([0.0; 3], OUT_OF_THE_WAY) };
        let heading = f32::from(case / 3) / 5.0 - 0.7;
        settings.start.as_mut().unwrap().robots.push(robot(Team::Away, 2, [0.02 * f32::from(case % 3), 0.27, heading]));
        let mut lone = Lone::with(settings);
        let other = lone.0.robots()[1];
        lone.follow(Intent { block: Some(Block::Ahead), ..Intent::default() }, f32::from(case) / 200.0);
        lone.0.get_mut::<Intent>(other).block = Some(Block::Ahead);
        assert!(!lone.until(1.0, |lone| lone.get::<RobotBody>().velocity.norm() > 1.5), "case {case}");
    }
}
