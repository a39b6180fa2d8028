//! The five commands, on a robot under physics. The lab measures the same things over many seeds.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy_robosoccer::core::SkillStatus::{Failed, Running, Succeeded};
use bevy_robosoccer::core::{Failure, MotorRequest};
use bevy_robosoccer::model::{Pose3, Xyz, wrap_angle};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::world::{BallBody, RobotBody, RobotPose};
use nalgebra::{Isometry3, Vector3};

use crate::lone::{Lone, looking, settings, walking};

const OUT_OF_THE_WAY: [f32; 2] = [-2.5, 1.7];

/// Shoots toward `aim` on the pitch until the kick is over, and gives how far the ball then goes.
fn kick(lone: &mut Lone, aim: f32, power: f32) -> Xy<bevy_robosoccer::model::frame::Pitch> {
    let lay = lone.ball();
    let succeeded = lone.until(12.0, |lone| {
        let direction = wrap_angle(aim - lone.place().heading);
        lone.command(Intent { shoot: Some(Shoot { direction, power }), ..Intent::default() });
        lone.report().shoot == Succeeded
    });
    assert!(succeeded, "{:?}", lone.report());
    lone.follow(Intent::default(), 6.0);
    lone.ball() - lay
}

#[test]
fn the_ball_slows_and_bounces_as_its_spec_says() {
    let mut lone = Lone::new([-2.0, 1.5, 0.0], [0.0, 0.0]);
    let ball = lone.0.ball();
    lone.0.place(|placer| placer.launch_ball(ball, Xyz::new(-1.0, 0.0, 0.0), Vector3::x()));
    lone.0.run_for(5.0);
    assert!((lone.ball().x + 1.0 - 1.0 / 0.6).abs() < 0.03, "{:?}", lone.ball());

    lone.0.place(|placer| placer.launch_ball(ball, Xyz::new(0.0, 0.0, 0.542), Vector3::zeros()));
    assert!(lone.until(1.0, |lone| lone.0.get::<BallBody>(ball).velocity.z > 0.0));
    assert!(lone.until(1.0, |lone| lone.0.get::<BallBody>(ball).velocity.z < 0.0));
    let bounce = lone.0.get::<BallBody>(ball).now.position.z - 0.042;
    assert!((bounce - 0.125).abs() < 0.03, "it bounced {bounce} m");
}

#[test]
fn a_robot_with_no_commands_stays_where_it_is() {
    let mut lone = Lone::new([0.0; 3], OUT_OF_THE_WAY);
    lone.0.run_for(30.0);
    assert!(lone.place().position.length() < 0.005 && lone.place().heading.abs() < 0.02, "{:?}", lone.place());
}

#[test]
fn it_walks_every_way_at_its_stated_speed() {
    for [forward, left, turn] in
        [[0.41, 0.0, 0.0], [-0.2, 0.0, 0.0], [0.0, 0.2, 0.0], [0.0, -0.2, 0.0], [0.0, 0.0, 2.0], [0.0, 0.0, -2.0]]
    {
        let mut lone = Lone::new([-1.0, 0.0, 0.0], OUT_OF_THE_WAY);
        lone.follow(walking(9.0 * forward, 9.0 * left, 9.0 * turn), 1.0);
        let before = lone.place();
        lone.0.run_for(1.1);
        let step = before.inverse() * lone.place();
        let wanted = Xy::new(forward, left);
        let share =
            if turn == 0.0 { step.position.dot(wanted) / wanted.dot(wanted) } else { step.heading / turn } / 1.1;
        assert!((1.0..1.2).contains(&share), "{share} of {forward}, {left}, {turn}");
        assert_eq!(lone.report().walk, Succeeded);
    }
}

#[test]
fn it_finds_the_ball_walks_round_it_and_kicks_it_on_its_aim() {
    let cases = [
        ([-1.8, 0.0, 0.0], 0.0),
        ([-1.0, 0.3, 1.0], 0.3),
        ([-1.5, -0.6, PI], -0.3),
        ([-0.7, 0.0, PI], 0.0),
        ([-2.0, 0.5, -2.0], 0.2),
    ];
    let good = cases.into_iter().filter(|&(pose, aim)| {
        let travel = kick(&mut Lone::new(pose, [-1.3, 0.0]), aim, 1.0);
        travel.length() > 2.0 && wrap_angle(travel.angle() - aim).abs() < 15f32.to_radians()
    });
    assert!(good.count() >= 4);
}

#[test]
fn power_changes_the_distance() {
    let [soft, middling, hard] = [0.0, 0.5, 1.0].map(|power| {
        let mut distances =
            [-0.2, -0.1, 0.0, 0.1, 0.2].map(|y| kick(&mut Lone::new([-2.0, y, 0.0], [-1.5, 0.0]), 0.0, power).length());
        distances.sort_by(f32::total_cmp);
        distances[2]
    });
    assert!(0.1 < soft && soft + 0.3 < middling && middling + 0.3 < hard, "{soft}, {middling}, {hard}");
}

#[test]
fn a_grab_holds_the_ball_through_a_turn_and_knows_when_it_is_gone() {
    let mut lone = Lone::new([0.0; 3], [0.5, 0.2]);
    lone.command(Intent { grab: true, ..Intent::default() });
    assert!(lone.until(8.0, |lone| lone.report().grab == Succeeded));
    let heading = lone.place().heading;
    lone.follow(Intent { grab: true, ..walking(0.0, 0.0, 0.8) }, 2.0);
    let ball = lone.place().inverse() * lone.ball();
    assert!(wrap_angle(lone.place().heading - heading) > 0.8 && ball.distance(Xy::new(0.15, 0.0)) < 0.04, "{ball:?}");
    assert_eq!(lone.report().grab, Succeeded);

    let ball = lone.0.ball();
    lone.0.place(|placer| placer.place_ball(ball, Xy::new(2.0, 1.0)));
    assert!(lone.until(1.0, |lone| lone.report().grab == Failed(Failure::Missed)));
}

#[test]
fn a_block_stops_a_ball_that_would_pass_a_standing_robot() {
    let passes = |block: Option<Block>, y| {
        let mut lone = Lone::new([0.0; 3], OUT_OF_THE_WAY);
        lone.follow(Intent { block, ..Intent::default() }, 0.3);
        let ball = lone.0.ball();
        lone.0.place(|placer| placer.launch_ball(ball, Xyz::new(0.5, y, 0.0), Vector3::new(-1.0, 0.0, 0.0)));
        lone.0.run_for(1.5);
        let passed = lone.ball().x < -0.3;
        lone.command(Intent::default());
        assert!(block.is_none() || lone.until(1.5, |lone| lone.report().block == Succeeded));
        assert!(lone.get::<RobotBody>().now.is_upright());
        passed
    };
    for (block, y) in [(Block::Ahead, 0.16), (Block::Ahead, -0.16), (Block::Left, 0.21), (Block::Right, -0.21)] {
        assert!(passes(None, y) && !passes(Some(block), y), "{block:?} at {y}");
    }
}

#[test]
fn a_fallen_robot_is_up_within_four_seconds() {
    for roll in [PI, FRAC_PI_2, -FRAC_PI_2] {
        let mut lone = Lone::new([0.0; 3], OUT_OF_THE_WAY);
        let trunk_to_pitch = Pose3::new(Isometry3::new(Vector3::z() * 0.15, Vector3::x() * roll));
        let (robot, angles) = (lone.0.robots()[0], lone.0.setup().robot.rest());
        lone.0.place(|placer| placer.pose_robot(robot, &RobotPose { trunk_to_pitch, angles }));
        lone.command(walking(0.1, 0.0, 0.0));
        assert!(lone.until(1.0, |lone| lone.report().walk == Failed(Failure::Fallen)));
        assert!(
            lone.until(3.5, |lone| lone.report().walk == Succeeded && lone.get::<RobotBody>().now.is_upright()),
            "roll {roll}"
        );
    }
}

#[test]
fn looking_turns_the_body_only_where_the_head_cannot_reach() {
    for (bearing, body_turns) in [(1.0, false), (-1.0, false), (2.6, true), (-2.6, true)] {
        let mut lone = Lone::new([0.0; 3], OUT_OF_THE_WAY);
        let point = Xy::polar(1.5, bearing);
        let centred = lone.until(4.0, |lone| {
            lone.command(looking(Look::At((lone.place().inverse() * point).at_height(0.1))));
            lone.report().look == Succeeded
        });
        assert!(centred && (lone.place().heading * bearing > 1.0) == body_turns, "{bearing}: {:?}", lone.place());
    }
}

#[test]
fn a_higher_command_takes_the_legs_but_only_with_every_paw_down() {
    let mut waits = Vec::new();
    for delay in 0..12 {
        let mut lone = Lone::new([-1.0, 0.0, 0.0], OUT_OF_THE_WAY);
        lone.follow(walking(0.3, 0.0, 0.0), 1.0 + 0.008 * delay as f32);
        lone.command(Intent { block: Some(Block::Ahead), look: Some(Look::Around), ..walking(0.3, 0.0, 0.0) });
        let mut wait = 0;
        // The head is left to the look until the block begins.
        assert!(lone.until(0.3, |lone| {
            wait += 1;
            lone.report().look == Failed(Failure::JointsTaken)
        }));
        assert_eq!((lone.report().block, lone.report().walk), (Running, Failed(Failure::JointsTaken)));
        assert!(lone.get::<RobotBody>().soles.iter().all(|sole| sole.z < 0.009), "{:?}", lone.get::<RobotBody>().soles);
        waits.push(wait);
    }
    assert!(waits.iter().max() > Some(&8), "{waits:?}");
}

#[test]
fn a_command_that_cannot_be_followed_says_why() {
    let mut lone = Lone::new([0.0; 3], [-2.0, 0.0]);
    lone.follow(Intent { shoot: Some(Shoot { direction: 0.0, power: 1.0 }), ..Intent::default() }, 0.1);
    assert_eq!(lone.report().shoot, Failed(Failure::BallLost));

    let look = Some(Look::At(Xyz::new(f32::INFINITY, 0.0, 0.0)));
    lone.follow(
        Intent { look, shoot: Some(Shoot { direction: f32::NAN, power: 1.0 }), ..walking(0.0, f32::NAN, 0.0) },
        1.0,
    );
    let SkillReport { shoot, walk, look, .. } = lone.report();
    assert_eq!([shoot, walk, look], [Failed(Failure::NotFinite); 3]);
    assert!(lone.get::<MotorRequest>().angles.as_flattened().iter().all(|angle| angle.is_finite()));

    let mut before_kick_off = Lone::with(MatchSettings { start: None, ..settings([0.0; 3], [0.0; 2]) });
    let stood = before_kick_off.place().position;
    before_kick_off.follow(walking(0.3, 0.0, 0.0), 1.0);
    assert_eq!(before_kick_off.report().walk, Failed(Failure::NotInPlay));
    assert!(before_kick_off.place().position.distance(stood) < 0.01);
}
