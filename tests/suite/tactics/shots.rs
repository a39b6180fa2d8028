//! The kicks besides the lunge, the block before a grab, and paths.

use bevy_robosoccer::core::SkillStatus::{Failed, Succeeded};
use bevy_robosoccer::core::{Failure, Path, Penalty, RuleSwitches};
use bevy_robosoccer::model::frame::Pitch;
use bevy_robosoccer::model::{Kick, Xyz, wrap_angle};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::world::RobotBody;
use nalgebra::Vector3;

use crate::lone::{Lone, settings};

fn shoot(lone: &mut Lone, kick: Kick, aim: f32) -> bool {
    let mut has_held = false;
    assert!(lone.until(12.0, |lone| {
        let shoot = Some(Shoot { direction: wrap_angle(aim - lone.place().heading), power: 1.0 });
        lone.command(Intent { shoot, kick, ..Intent::default() });
        has_held |= lone.report().has_ball;
        lone.report().shoot == Succeeded
    }));
    has_held
}

#[test]
fn each_kick_goes_the_way_and_the_distance_that_its_file_says() {
    for (kick, motion) in Match::default().motions.kicks() {
        let good = [-0.5, -0.2, 0.0, 0.3, 0.6].into_iter().filter(|&turn| {
            let (aim, facing) = (0.2, 0.2 - motion.direction + turn);
            let from = Xy::<Pitch>::new(-1.8, 0.0) - Xy::polar(0.45, facing);
            let mut lone = Lone::new([from.x, from.y, wrap_angle(facing)], [-1.8, 0.0]);
            assert_eq!(shoot(&mut lone, kick, aim), kick.is_controlled(), "{kick}");
            lone.follow(Intent::default(), 5.0);
            let travel = lone.ball() - Xy::new(-1.8, 0.0);
            travel.length() > 0.6 * motion.measured.range[2]
                && (travel.angle() - aim).abs() < 0.1 + 2.0 * motion.measured.spread
        });
        assert!(good.count() >= 3, "{kick}");
    }
}

#[test]
fn a_controlled_shot_lets_go_before_it_is_a_foul() {
    let mut lone = Lone::with(MatchSettings { rules: RuleSwitches::default(), ..settings([0.0; 3], [0.4, 0.0]) });
    // It can never come to face this aim, which is always behind it.
    lone.command(Intent { shoot: Some(Shoot { direction: 3.0, power: 1.0 }), kick: Kick::Chest, ..Intent::default() });
    assert!(lone.until(8.0, |lone| lone.report().shoot == Succeeded));
    assert_eq!(lone.get::<Penalty>().0, None);
}

#[test]
fn a_grab_blocks_a_fast_ball_first_and_not_a_slow_one() {
    for (speed, is_fast) in [(1.3, true), (0.55, false)] {
        let mut lone = Lone::new([0.0; 3], [1.3, 0.05]);
        lone.follow(Intent { look: Some(Look::Ball), ..Intent::default() }, 1.0);
        let ball = lone.0.ball();
        lone.0.place(|placer| placer.launch_ball(ball, Xyz::new(1.3, 0.05, 0.0), Vector3::x() * -speed));
        lone.command(Intent { grab: true, ..Intent::default() });
        let mut has_dropped = false;
        assert!(lone.until(10.0, |lone| {
            has_dropped |= lone.get::<RobotBody>().now.trunk_to_pitch.position().z < 0.08;
            lone.report().grab == Succeeded
        }));
        assert_eq!(has_dropped, is_fast);
    }
}

#[test]
fn it_walks_a_path_at_the_power_given_and_stops_at_its_end() {
    let seconds = [1.0, 0.5].map(|power| {
        let (mut lone, points) = (Lone::new([0.0; 3], [-2.0, 0.0]), [(1.0, 0.0), (1.0, 1.0), (2.0, 1.0)]);
        let mut path = Path::through(points.map(|(x, y)| Xy::new(x, y))).unwrap();
        (path.power, path.facing) = (power, Some(-1.0));
        lone.command(Intent { path: Some(path), ..Intent::default() });
        for (x, y) in points {
            assert!(lone.until(8.0, |lone| lone.place().position.distance(Xy::new(x, y)) < 0.25), "{:?}", lone.place());
        }
        assert!(lone.until(4.0, |lone| lone.report().walk == Succeeded));
        assert!((lone.place().heading + 1.0).abs() < 0.35, "{:?}", lone.place());
        lone.0.clock().seconds()
    });
    assert!(seconds[1] > 1.5 * seconds[0], "{seconds:?}");
}

#[test]
fn it_carries_the_ball_along_a_path() {
    let arrives = |&seed: &u64| {
        let mut lone = Lone::with(MatchSettings { seed, ..settings([0.0; 3], [0.4, 0.0]) });
        let path = Path::through([Xy::new(0.9, 0.0), Xy::new(1.2, 0.6)]);
        lone.command(Intent { grab: true, path, ..Intent::default() });
        lone.until(12.0, |lone| lone.report().walk == Succeeded)
            && lone.report().has_ball
            && lone.ball().distance(Xy::new(1.2, 0.6)) < 0.3
    };
    // This is three times as far as the rules allow, and about half of such carries lose the ball.
    let arrivals = (0..16).filter(arrives).count();
    assert!(arrivals >= 5, "{arrivals}");
}

#[test]
fn a_path_that_cannot_be_walked_is_refused() {
    assert_eq!([0, Path::MOST_POINTS + 1].map(|count| Path::through(vec![Xy::ZERO; count])), [None, None]);
    let mut lone = Lone::new([0.0; 3], [-2.0, 0.0]);
    lone.follow(Intent { path: Path::through([Xy::new(f32::NAN, 0.0)]), ..Intent::default() }, 0.1);
    assert_eq!(lone.report().walk, Failed(Failure::NotFinite));
}
