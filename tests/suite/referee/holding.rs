use bevy_ecs::prelude::{IntoScheduleConfigs, Schedules, Single};
use robosoccer_core::{
    CameraKind, Intent, MatchSettings, MotorRequest, PenaltyReason, RobotId, SkillReport, SkillStatus, Stage, Tick,
};
use robosoccer_model::Xy;
use robosoccer_referee::Event;

use super::trial::{Trial, Way, assert_after};

fn at_the_ball(way: Way, robot: RobotId, x: f32) -> MatchSettings {
    let mut settings = way.start([x + 0.25, 0.0], &[(robot, [x, 0.0, 0.0])]);
    // These tests are about the referee, so the robot need not search.
    (settings.home.camera, settings.away.camera) = (CameraKind::Exact, CameraKind::Exact);
    settings
}

/// From the moment that the robot has the ball. It then keeps that pose, whatever its skills would do.
fn grabbed(way: Way, robot: RobotId, settings: MatchSettings) -> Trial {
    let mut trial = way.play(settings);
    trial.command(robot, Intent { grab: true, ..Intent::default() });
    let entity = trial.robot(robot).unwrap();
    let has_it = |trial: &mut Trial| trial.get::<SkillReport>(entity).grab == SkillStatus::Succeeded;
    assert!(trial.until(10.0, has_it).is_some(), "it never got the ball");
    let holding = *trial.get::<MotorRequest>(entity);
    let keep = move |mut request: Single<&mut MotorRequest>| **request = holding;
    trial.world_mut().resource_mut::<Schedules>().add_systems(Tick, keep.after(Stage::Move).before(Stage::Physics));
    trial
}

#[test]
fn a_robot_may_hold_for_three_seconds_and_a_keeper_in_its_area_for_five() {
    for way in Way::both_ends() {
        for (number, x, limit) in [(2, 0.0, 3.0), (1, -1.5, 3.0), (1, -2.5, 5.0), (1, 2.1, 3.0)] {
            let mut trial = grabbed(way, way.ours(number), at_the_ball(way, way.ours(number), x));
            assert_after(trial.until_foul(6.0), limit, 0.5);
            assert_eq!(trial.fouls(), [(way.ours(number), PenaltyReason::BallHolding)]);
        }
    }
}

#[test]
fn a_robot_may_not_carry_the_ball_over_half_a_metre() {
    for (way, robot) in Way::both_ends().map(|way| (way, way.ours(2))) {
        let mut trial = grabbed(way, robot, at_the_ball(way, robot, 0.0));
        let step = way.xy(0.0, 0.08);
        for steps in 1..=7 {
            let (entity, mut pose, ball) = (trial.robots()[0], trial.body(robot).now, trial.ball_at());
            pose.trunk_to_pitch.isometry.translation.vector += step.at_height(0.0).vector();
            trial.place(|placer| placer.pose_robot(entity, &pose));
            trial.roll(ball + step, Xy::ZERO);
            assert_eq!(trial.until_foul(0.05).is_some(), steps == 7, "after {steps} steps");
        }
        assert_eq!(trial.fouls(), [(robot, PenaltyReason::BallHolding)]);
    }
}

#[test]
fn only_letting_go_for_more_than_a_moment_ends_a_hold() {
    for (free, fouls) in [(0.1, 1), (0.5, 0)] {
        let (way, robot) = (Way::PLAIN, Way::PLAIN.ours(2));
        let mut trial = grabbed(way, robot, at_the_ball(way, robot, 0.0));
        trial.run(1.5);
        let (entity, pose, ball) = (trial.robots()[0], trial.body(robot).now, trial.ball_at());
        trial.roll(Xy::new(1.0, 1.0), Xy::ZERO);
        trial.run(free);
        trial.place(|placer| placer.pose_robot(entity, &pose));
        trial.roll(ball, Xy::ZERO);
        trial.run(2.0);
        assert_eq!(trial.fouls().len(), fouls, "free for {free} s");
    }
}

#[test]
fn standing_against_the_ball_is_not_holding() {
    let (way, robot) = (Way::PLAIN, Way::PLAIN.ours(2));
    let mut trial = way.play(at_the_ball(way, robot, 0.0));
    trial.until(4.0, |trial| {
        if trial.clock().every(0.1) {
            trial.roll(trial.ball_at(), Xy::new(-0.3, 0.0));
        }
        false
    });
    assert!(trial.events.contains(&Event::Touch(robot)) && trial.ball_at().length() < 0.25);
    assert_eq!(trial.fouls(), []);
}

#[test]
fn dribbling_is_not_holding() {
    let (way, robot) = (Way::PLAIN, Way::PLAIN.ours(2));
    let mut trial = way.play(at_the_ball(way, robot, -1.5));
    trial.walk(robot, 0.2);
    trial.until(6.0, |trial| {
        let ahead = trial.place_of(robot) * Xy::new(0.15, 0.0);
        if trial.ball_at().distance(ahead) > 0.03 {
            trial.roll(ahead, Xy::ZERO);
        }
        false
    });
    assert!(trial.count(|&event| event == Event::Touch(robot)) > 0 && trial.ball_at().x > -0.7);
    assert_eq!(trial.fouls(), []);
}

#[test]
fn the_rule_can_be_turned_off() {
    let (way, robot) = (Way::PLAIN, Way::PLAIN.ours(2));
    let mut settings = at_the_ball(way, robot, 0.0);
    settings.rules.holding = false;
    assert_eq!(grabbed(way, robot, settings).until_foul(4.0), None);
}
