//! Forward and inverse kinematics, with no app.

use bevy_robosoccer::model::{DataFiles, HEAD, Limb, LimbAngles, RobotSpec, Xyz, limb_angles};
use bevy_robosoccer::motion::{look_at, place_foot, reach};
use nalgebra::{Isometry3, Translation3, Vector3};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

fn ers7() -> RobotSpec {
    RobotSpec::load(&DataFiles::default(), "ers7").unwrap()
}

fn any_angles(limb: &Limb, random: &mut Random) -> LimbAngles {
    limb_angles(limb.joints.iter().map(|joint| random.random_range(joint.min..=joint.max)))
}

fn miss(limb: &Limb, angles: LimbAngles, target: Vector3<f32>) -> f32 {
    assert_eq!(angles, limb.clamp(angles), "outside the limits, or NaN");
    (limb.tip_position(angles).vector() - target).norm()
}

#[test]
fn forward_kinematics_gives_the_robots_measurements() {
    let robot = ers7();
    let quarter = std::f32::consts::FRAC_PI_2;
    let cases = [
        (0, [0.0; 3], [0.074, 0.0672, -0.1347]),
        (3, [0.0; 3], [-0.074, -0.0672, -0.1372]),
        (0, [quarter, 0.0, 0.0], [0.1997, 0.0672, 0.009]),
        (1, [0.0, quarter, 0.0], [0.074, -0.1972, 0.0047]),
        (0, [0.0, 0.0, quarter], [0.1392, 0.0672, -0.0695]),
        (2, [0.0, 0.0, quarter], [-0.1417, 0.0672, -0.0695]),
        (HEAD, [0.0; 3], [0.1485, 0.0, 0.0849]),
        (HEAD, [0.0, quarter, 0.0], [0.0675, 0.081, 0.0849]),
        (HEAD, [-quarter, 0.0, 0.0], [0.1329, 0.0, -0.0615]),
    ];
    for (limb, angles, expected) in cases {
        let tip = robot.limbs[limb].tip_position(limb_angles(angles)).vector();
        assert!((tip - Vector3::from(expected)).norm() < 1e-5, "limb {limb} at {angles:?} is at {tip:?}");
    }
}

#[test]
fn inverse_kinematics_undoes_forward_within_a_tenth_of_a_millimetre() {
    let mut random = Random::seed_from_u64(1);
    for limb in &ers7().limbs {
        for _ in 0..20_000 {
            let angles = any_angles(limb, &mut random);
            let target = limb.tip_position(angles);
            let found = reach(limb, target, any_angles(limb, &mut random));
            assert!(miss(limb, found, target.vector()) < 1e-4, "{angles:?} came back as {found:?}");
        }
    }
}

#[test]
fn a_target_out_of_reach_gives_the_nearest_pose() {
    let mut random = Random::seed_from_u64(2);
    for limb in &ers7().limbs {
        let steps = |joint: usize| {
            let joint = limb.joints[joint];
            (0..=24).map(move |step| joint.min + (joint.max - joint.min) * step as f32 / 24.0)
        };
        let poses = steps(0).flat_map(|a| steps(1).flat_map(move |b| steps(2).map(move |c| limb_angles([a, b, c]))));
        let tips: Vec<_> = poses.map(|angles| limb.tip_position(angles).vector()).collect();
        for _ in 0..1000 {
            let size = random.random_range(0.0..0.4);
            let target = limb.shoulder() + Vector3::from_fn(|_, _| random.random_range(-size..=size));
            let best = tips.iter().map(|tip| (tip - target).norm()).fold(f32::MAX, f32::min);
            let found = miss(limb, reach(limb, Xyz::from_vector(target), [0.0; 6]), target);
            assert!(found < best + 1e-4, "{target:?} is missed by {found}, and a grid misses it by {best}");
        }
    }
}

#[test]
fn no_target_gives_a_nan() {
    let robot = ers7();
    for limb in &robot.limbs {
        let odd = [f32::NAN, f32::INFINITY, f32::MAX, 1e18, 0.0].map(Vector3::repeat);
        for target in odd.into_iter().chain([limb.shoulder(), limb.shoulder() + Vector3::y()]).map(Xyz::from_vector) {
            let angles = reach(limb, target, [0.0; 6]);
            assert_eq!(angles, limb.clamp(angles));
            let angles = look_at(&robot.limbs[HEAD], target, -1.0);
            assert_eq!(angles, robot.limbs[HEAD].clamp(angles));
        }
    }
}

#[test]
fn the_head_points_the_camera_at_its_target() {
    let (robot, mut random) = (ers7(), Random::seed_from_u64(3));
    for _ in 0..1000 {
        let (range, bearing) = (random.random_range(0.7..5.0), random.random_range(-1.2f32..1.2));
        let target = Xyz::new(range * bearing.cos(), range * bearing.sin(), random.random_range(-0.07..0.3));
        let mut angles = robot.rest();
        angles[HEAD] = look_at(&robot.limbs[HEAD], target, -1.0);
        let seen = robot.lens_to_trunk(&angles).inverse() * target;
        assert!(seen.x > 0.0 && seen.y.hypot(seen.z) < 1e-4, "{target:?} is seen at {seen:?}");
    }
}

fn nao() -> RobotSpec {
    RobotSpec::load(&DataFiles::default(), "nao").unwrap()
}

#[test]
fn the_biped_has_the_leagues_measurements() {
    let (robot, quarter) = (nao(), std::f32::consts::FRAC_PI_2);
    assert_eq!(robot.limbs.iter().map(|limb| limb.joints.len()).sum::<usize>(), 22);
    assert!((robot.mass() - 4.6).abs() < 0.02);
    let cases = [
        (2, vec![], [0.02, 0.055, -0.385]),
        (2, vec![0.0, 0.0, quarter, -quarter], [0.14, 0.055, -0.265]),
        (3, vec![0.0, quarter], [0.02, -0.325, -0.115]),
        // Half a turn about an axis at 45° lays the leg out to the side.
        (2, vec![-2.0 * quarter], [-0.04, 0.325, -0.115]),
        (1, vec![-quarter], [0.0, -0.098, -0.115]),
        (0, vec![0.0, quarter, 0.0, -quarter], [0.1, 0.188, 0.075]),
        (HEAD, vec![0.0, quarter], [-0.03, 0.0, 0.09]),
    ];
    for (limb, angles, expected) in cases {
        let tip = robot.limbs[limb].tip_position(limb_angles(angles.clone())).vector();
        assert!((tip - Vector3::from(expected)).norm() < 1e-5, "limb {limb} at {angles:?} is at {tip:?}");
    }
}

#[test]
fn six_joints_put_a_sole_in_any_pose_that_they_can() {
    let mut random = Random::seed_from_u64(4);
    for leg in &nao().limbs[2..4] {
        let sole = |angles| leg.end_pose(angles) * Translation3::from(leg.tip);
        for _ in 0..20_000 {
            let angles = any_angles(leg, &mut random);
            // The knee is never bent backward, and with the hip level with the ankle, the ankle's roll no longer moves it.
            if angles[3] > -0.02 || sole(angles).inverse_transform_point(&leg.shoulder().into()).z < 0.07 {
                continue;
            }
            let found = place_foot(leg, &sole(angles));
            let miss = sole(found).inverse() * sole(angles);
            assert!(
                miss.translation.vector.norm() < 5e-4 && miss.rotation.angle() < 5e-3,
                "{angles:?} came back as {found:?}"
            );
        }
        for far in [0.0, 9.0, 1e30, f32::NAN] {
            let found = place_foot(leg, &Isometry3::translation(far, 0.0, -far));
            assert_eq!(found, leg.clamp(found));
        }
    }
}
