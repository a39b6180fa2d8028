//! Cameras, odometry and the ball tracker.

use bevy_robosoccer::core::{CameraKind, Readings};
use bevy_robosoccer::model::{GoalColor, Hand, Pose2, Xyz};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::world::{Physics, RobotBody};
use nalgebra::Vector3;

use crate::lone::{Lone, looking, robot, settings, walking};

fn share_with(frames: &[Percepts], what: Seen) -> f32 {
    frames.iter().filter(|frame| frame.of(what).next().is_some()).count() as f32 / frames.len() as f32
}

fn mean_and_spread(values: impl Iterator<Item = f32>) -> (f32, f32) {
    let values: Vec<_> = values.collect();
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt())
}

#[test]
fn the_default_noise_is_as_stated() {
    let mut settings = settings([0.0; 3], [1.15, 0.0]);
    settings.home.noise.false_ball = 0.0;
    let mut lone = Lone::with(settings);
    lone.0.run_for(1.0);
    let frames = lone.frames(2000);
    let truth = lone.place().inverse() * lone.ball() - frames[0].lens_to_ground.position().xy();
    let rays = || {
        frames
            .iter()
            .flat_map(|frame| frame.of(Seen::Ball).map(|ball| ball.position - frame.lens_to_ground.position().xy()))
    };
    let (range, range_spread) = mean_and_spread(rays().map(|ray| ray.length() / truth.length()));
    let (bearing, bearing_spread) = mean_and_spread(rays().map(|ray| (ray.angle() - truth.angle()).to_degrees()));
    assert!((range - 1.0).abs() < 0.01 && (range_spread - 0.1).abs() < 0.006, "{range} ± {range_spread}");
    assert!(bearing.abs() < 0.2 && (bearing_spread - 2.0).abs() < 0.12, "{bearing}° ± {bearing_spread}°");
    assert!((share_with(&frames, Seen::Ball) - 0.9).abs() < 0.02);
}

#[test]
fn a_far_ball_is_missed_more_and_trusted_less() {
    let [near, far] = [-1.5, 2.6].map(|x| Lone::new([-2.5, 0.0, 0.0], [x, 0.0]).frames(500));
    assert!(share_with(&far, Seen::Ball) < share_with(&near, Seen::Ball) - 0.1);
    let trust = |frames: &[Percepts]| {
        mean_and_spread(frames.iter().flat_map(|frame| frame.of(Seen::Ball)).map(|ball| ball.reliability)).0
    };
    assert!(trust(&near) > 0.9 && trust(&far) < 0.7);
}

#[test]
fn a_ball_behind_shows_only_as_false_ones_which_are_hardly_ever_believed() {
    let mut lone = Lone::new([0.0; 3], [-1.0, 0.0]);
    let (mut seen, mut believed) = (0, 0);
    for _ in 0..4000 {
        seen += lone.frames(1)[0].of(Seen::Ball).count();
        believed += usize::from(lone.get::<BallBelief>().0.is_some());
    }
    assert!((22..60).contains(&seen), "{seen} false balls in 4000 frames");
    assert!(believed < 20, "believed on {believed} frames");
}

#[test]
fn a_robot_hides_what_is_behind_it() {
    let seen_past = |y| {
        let mut settings = settings([0.0; 3], [1.5, 0.0]);
        settings.start.as_mut().unwrap().robots.push(robot(Team::Away, 2, [1.0, y, 1.57]));
        let frames = Lone::with(settings).frames(200);
        assert!(share_with(&frames, Seen::Robot(Team::Away)) > 0.8);
        assert_eq!(share_with(&frames, Seen::Robot(Team::Home)), 0.0);
        share_with(&frames, Seen::Ball)
    };
    assert!(seen_past(0.0) < 0.05 && seen_past(0.3) > 0.8);
}

#[test]
fn a_sweep_of_the_head_shows_the_landmarks_ahead_and_none_behind() {
    let mut lone = Lone::new([0.8, 0.0, 0.0], [-1.0, 0.0]);
    lone.command(looking(Look::Around));
    let frames = lone.frames(300);
    let (pitch, to_pitch) = (lone.0.setup().league.pitch.clone(), lone.place());
    let posts = GoalColor::BOTH
        .into_iter()
        .flat_map(|goal| Hand::BOTH.map(|hand| (Seen::Post(goal, hand), pitch.post(goal, hand))));
    for (what, place) in pitch.beacons().map(|(beacon, place)| (Seen::Beacon(beacon), place)).chain(posts) {
        let seen: Vec<_> =
            frames.iter().flat_map(|frame| frame.of(what)).map(|seen| to_pitch * seen.position).collect();
        assert_eq!(!seen.is_empty(), place.x > 0.0, "{what:?}");
        if place.x > 0.0 {
            let mean = seen.iter().fold(Xy::ZERO, |sum, &seen| sum + seen) / seen.len() as f32;
            assert!(mean.distance(place) < 0.15, "{what:?} is seen at {mean:?}");
        }
    }
    assert!(frames.iter().flat_map(|frame| &frame.objects).any(|percept| matches!(percept.what, Seen::Corner(_))));
    let ends = frames.iter().flat_map(|frame| &frame.lines).flat_map(|line| line.ends).map(|end| to_pitch * end);
    let (area_front, _) = mean_and_spread(ends.filter(|end| end.y.abs() < 0.4 && end.x < 2.4).map(|end| end.x));
    assert!((area_front - 2.06).abs() < 0.1, "the area's front is seen at {area_front}");
}

#[test]
fn a_ball_straight_above_below_or_at_the_camera_gives_finite_percepts() {
    for camera in [CameraKind::Geometric, CameraKind::Exact] {
        for above in [0.3, 0.05, 0.0, -0.1] {
            let mut settings = settings([0.0; 3], [1.0, 0.0]);
            settings.home.camera = camera;
            let mut lone = Lone::with(settings);
            lone.follow(looking(Look::At(Xyz::new(0.15, 0.0, 0.2 + above))), 0.5);
            for _ in 0..60 {
                let (pose, ball) = (lone.get::<RobotBody>().now, lone.0.ball());
                let lens = (pose.trunk_to_pitch * lone.0.setup().robot.lens_to_trunk(&pose.angles)).position();
                lone.0.place(|placer| {
                    placer.launch_ball(ball, Xyz::new(lens.x, lens.y, lens.z + above), Vector3::zeros())
                });
                lone.0.tick();
                for percept in &lone.get::<Percepts>().objects {
                    assert!(percept.position.length().is_finite() && (0.0..=1.0).contains(&percept.reliability));
                }
                assert!(
                    lone.get::<BallBelief>().0.is_none_or(|ball| (ball.position + ball.velocity).length().is_finite())
                );
            }
        }
    }
}

#[test]
fn the_exact_camera_sees_behind_with_no_noise() {
    let mut settings = settings([0.5, 0.2, 1.0], [-1.0, -1.0]);
    settings.home.camera = CameraKind::Exact;
    let mut lone = Lone::with(settings);
    lone.0.run_for(1.0);
    for frame in lone.frames(20) {
        let balls: Vec<_> = frame.of(Seen::Ball).map(|ball| lone.place() * ball.position).collect();
        assert!(balls.len() == 1 && balls[0].distance(lone.ball()) < 1e-3, "{balls:?}");
    }
}

#[test]
fn odometry_follows_a_walk_and_misses_a_push() {
    let mut lone = Lone::new([-1.0, -1.0, 0.0], [2.0, 1.5]);
    let mut reckoned = lone.place();
    let mut reckon = |lone: &mut Lone, seconds| -> Pose2<_, _> {
        lone.until(seconds, |lone| {
            reckoned = reckoned * lone.get::<Odometry>().step;
            false
        });
        reckoned
    };
    lone.command(walking(0.3, 0.05, 0.3));
    let walked = reckon(&mut lone, 4.0);
    let error = lone.place().inverse() * walked;
    assert!(error.position.length() < 0.25 && error.heading.abs() < 0.4, "{error:?} after 1.2 m and 1.2 rad");

    lone.command(Intent::default());
    let (before, stood) = (reckon(&mut lone, 1.0), lone.place());
    let (entity, id, forward) = (lone.0.entity(), *lone.get::<RobotId>(), Xy::<()>::polar(0.8, stood.heading));
    for _ in 0..10 {
        lone.0.get_mut::<Physics>(entity).shove(id, Vector3::new(forward.x, forward.y, 0.0));
        reckon(&mut lone, 0.4);
    }
    let (pushed, felt) =
        (lone.place().position.distance(stood.position), reckon(&mut lone, 0.5).position.distance(before.position));
    assert!(pushed > 0.05 && felt < pushed / 2.0, "pushed {pushed} m, felt {felt} m");
}

#[test]
fn a_standing_robot_feels_gravity_and_its_four_paws() {
    let mut lone = Lone::new([0.0, 0.0, 2.0], [1.0, 0.0]);
    lone.0.run_for(1.5);
    let readings = lone.get::<Readings>();
    assert!((readings.acceleration - readings.up() * Physics::GRAVITY).norm() < 0.3);
    assert!(readings.paws_down == [true; 4] && readings.spin.norm() < 0.05 && readings.tilt.angle() < 0.15);
}

#[test]
fn the_tracker_tells_a_rolling_ball_from_a_still_one() {
    let mut lone = Lone::new([0.0; 3], [1.3, 0.0]);
    lone.follow(looking(Look::Ball), 2.0);
    let still = lone.get::<BallBelief>().0.unwrap();
    assert!((lone.place() * still.position).distance(lone.ball()) < 0.06 && still.velocity.length() < 0.1, "{still:?}");
    let ball = lone.0.ball();
    lone.0.place(|placer| placer.launch_ball(ball, Xyz::new(1.3, 0.0, 0.0), Vector3::new(-1.2, 0.2, 0.0)));
    lone.0.run_for(0.7);
    let rolling = lone.get::<BallBelief>().0.unwrap();
    assert!((lone.place() * rolling.position).distance(lone.ball()) < 0.1, "{rolling:?}");
    assert!(lone.place().turn(rolling.velocity).distance(Xy::new(-0.99, 0.17)) < 0.35, "{rolling:?}");
}
