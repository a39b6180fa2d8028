use std::f32::consts::{FRAC_PI_2, PI};

use bevy_robosoccer::core::{Block, BodyTier, Gist, MotorRequest, Readings, Timing};
use bevy_robosoccer::model::{Hand, Kick, wrap_angle};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::world::Physics;
use nalgebra::Vector3;

use super::{biped, settings};
use crate::lone::{Lone, walking};

const FAR_OFF: [f32; 2] = [-8.0, 5.0];

fn is_upright(lone: &Lone) -> bool {
    lone.get::<RobotBody>().now.is_upright()
}

fn shove(lone: &mut Lone, impulse: Vector3<f32>) {
    let (entity, robot) = (lone.0.entity(), *lone.get::<RobotId>());
    lone.0.get_mut::<Physics>(entity).shove(robot, impulse);
}

#[test]
fn it_stands_still_and_feels_its_weight_on_its_soles() {
    let mut lone = biped(FAR_OFF);
    lone.0.run_for(2.0);
    let before = lone.place();
    lone.0.run_for(3.0);
    assert!(lone.place().position.distance(before.position) < 0.002);
    let Readings { pressure: [0.0, 0.0, left, right], paws_down, acceleration, .. } = *lone.get() else { panic!() };
    assert!((left + right - 4.61 * 9.81).abs() < 3.0 && left.min(right) > 10.0, "{left} {right}");
    assert_eq!(paws_down, [false, false, true, true]);
    assert!((acceleration.norm() - 9.81).abs() < 1.0);
}

#[test]
fn it_walks_each_way_at_the_speed_asked_in_both_tiers_and_reckons_it() {
    let walks = [
        [0.62, 0.0, 0.0],
        [0.2, 0.0, 0.0],
        [-0.3, 0.0, 0.0],
        [0.0, 0.26, 0.0],
        [0.0, -0.26, 0.0],
        [0.0, 0.0, 1.6],
        [0.3, 0.1, -0.6],
    ];
    for (bodies, [forward, left, turn]) in
        [BodyTier::Articulated, BodyTier::Rigid].into_iter().flat_map(|tier| walks.map(|walk| (tier, walk)))
    {
        let mut lone = Lone::with(MatchSettings { bodies, ..settings(FAR_OFF) });
        lone.follow(walking(forward, left, turn), 1.5);
        let (mut went, mut reckoned) = (Vector3::zeros(), Vector3::zeros());
        lone.until(3.0, |lone| {
            let RobotBody { before, now, .. } = lone.get();
            let steps = [before.ground_to_pitch().inverse() * now.ground_to_pitch(), lone.get::<Odometry>().step];
            let [step, odometry] =
                steps.map(|step| Vector3::new(step.position.x, step.position.y, step.heading / 4.0) / 3.0);
            (went, reckoned) = (went + step, reckoned + odometry);
            false
        });
        assert!(
            (went - Vector3::new(forward, left, turn / 4.0)).norm() < 0.06,
            "{bodies:?} {forward} {left} {turn}: {went:?}"
        );
        assert!((went - reckoned).norm() < 0.08, "{bodies:?}: went {went:?}, and reckoned {reckoned:?}");
    }
}

#[test]
fn it_walks_as_fast_at_a_quarter_of_the_step() {
    let [usual, fine] = [0.01, 0.0025].map(|tick| {
        let mut lone = Lone::with(MatchSettings { tick: Some(tick), ..settings(FAR_OFF) });
        lone.follow(walking(9.0, 0.0, 0.0), 8.0);
        lone.place().position.length()
    });
    assert!(usual > 4.5 && (fine / usual - 1.0).abs() < 0.1, "{fine} against {usual}");
}

#[test]
fn it_rides_out_a_light_shove_and_gets_up_from_a_hard_one() {
    for way in [0.0, FRAC_PI_2, PI, -FRAC_PI_2] {
        let (mut lone, push) = (biped(FAR_OFF), Vector3::new(way.cos(), way.sin(), 0.0));
        lone.follow(walking(0.3, 0.0, 0.0), 1.0);
        shove(&mut lone, push * 0.8);
        assert!(!lone.until(2.0, |lone| !is_upright(lone)), "{way}");
        shove(&mut lone, push * 6.0);
        assert!(lone.until(1.5, |lone| lone.get::<RobotBody>().now.trunk_to_pitch.position().z < 0.2), "{way}");
        let limits = |lone: &mut Lone| {
            let (step, tick) = (lone.get::<Odometry>().step, lone.0.clock().tick());
            assert!(step.position.length() < 4.0 * tick && step.heading.abs() < 20.0 * tick, "it reckons on {step:?}");
            let joints = lone.0.setup().robot.limbs.iter().zip(lone.get::<RobotBody>().now.angles);
            for (joint, angle) in joints.flat_map(|(limb, angles)| limb.joints.iter().zip(angles)) {
                assert!((joint.clamp(angle) - angle).abs() < 0.1, "{angle} is outside {joint:?}");
            }
        };
        let is_walking = |lone: &mut Lone| is_upright(lone) && lone.report().walk == SkillStatus::Succeeded;
        assert!(lone.until(8.0, |lone| (limits(lone), is_walking(lone)).1), "{way}");
    }
}

#[test]
fn it_walks_up_and_kicks_with_either_foot() {
    for (kick, aside, hand) in
        [(Kick::Lunge, 0.4, Hand::Left), (Kick::Lunge, -0.4, Hand::Right), (Kick::Foot(Hand::Right), 0.4, Hand::Right)]
    {
        let mut lone = Lone::with(MatchSettings { size: Some(11), ..settings([0.9, aside]) });
        let has_kicked = lone.until(10.0, |lone| {
            let direction = wrap_angle(-lone.place().heading);
            lone.command(Intent { shoot: Some(Shoot { direction, power: 1.0 }), kick, ..Intent::default() });
            lone.get::<MotorRequest>().kicking
        });
        assert!(has_kicked);
        assert_eq!(lone.get::<MotorRequest>().gist, Gist::Kick(Kick::Foot(hand), 1.0));
        lone.follow(Intent::default(), 6.0);
        let travel = lone.ball() - Xy::new(0.9, aside);
        assert!(travel.length() > 5.0 && travel.angle().abs() < 0.27 && is_upright(&lone), "{kick}: {travel:?}");
    }
}

#[test]
fn no_command_cuts_a_step_off_with_a_foot_in_the_air() {
    let kick = Intent { shoot: Some(Shoot { direction: 0.0, power: 1.0 }), timing: Timing::Now, ..Intent::default() };
    let block = Intent { block: Some(Block::Ahead), ..Intent::default() };
    for (ticks, intent) in (0..16).step_by(3).flat_map(|ticks| [(ticks, kick), (ticks, block)]) {
        let mut lone = biped(FAR_OFF);
        lone.follow(walking(0.5, 0.0, 0.0), 1.0 + 0.01 * ticks as f32);
        lone.command(intent);
        let mut last = lone.get::<RobotBody>().soles;
        assert!(lone.until(2.5, |lone| {
            let has_taken_over = !matches!(lone.get::<MotorRequest>().gist, Gist::Walk(_));
            last = if has_taken_over { last } else { lone.get::<RobotBody>().soles };
            has_taken_over
        }));
        assert!(last[2].z.max(last[3].z) < 0.006, "{last:?}");
    }
}

#[test]
fn it_dribbles_the_ball_along() {
    for bodies in [BodyTier::Articulated, BodyTier::Rigid] {
        let mut lone = Lone::with(MatchSettings { bodies, ..settings([0.5, 0.2]) });
        lone.until(16.0, |lone| {
            let velocity = Xy::polar(0.5, 0.5 - lone.place().heading);
            lone.command(Intent { grab: true, walk: Some(Walk { velocity, turn: 0.0 }), ..Intent::default() });
            assert!(!lone.get::<MotorRequest>().kicking && lone.ball().distance(lone.place().position) < 2.0);
            false
        });
        let travel = lone.ball() - Xy::new(0.5, 0.2);
        assert!(travel.length() > 3.0 && (travel.angle() - 0.5).abs() < 0.35, "{bodies:?}: {travel:?}");
    }
}

#[test]
fn a_dive_stops_a_ball_that_would_pass_and_the_keeper_gets_up() {
    for bodies in [BodyTier::Articulated, BodyTier::Rigid] {
        for (block, aside) in [(Block::Left, 0.4), (Block::Right, -0.4)] {
            let mut settings = MatchSettings { bodies, ..settings([2.5, aside]) };
            settings.start.as_mut().unwrap().ball.velocity = [-2.8, 0.0, 0.0];
            let mut lone = Lone::with(settings);
            lone.follow(Intent { block: Some(block), ..Intent::default() }, 2.0);
            assert!(lone.ball().x > -0.1 && !is_upright(&lone), "{bodies:?} {block:?}: {:?}", lone.ball());
            lone.command(walking(0.0, 0.0, 0.0));
            assert!(lone.until(8.0, |lone| is_upright(lone) && lone.report().walk == SkillStatus::Succeeded));
        }
    }
}
