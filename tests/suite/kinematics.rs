//! Forward and inverse kinematics, with no app.

use bevy_robosoccer::model::{DataFiles, HEAD, Limb, RobotSpec, Xyz};
use bevy_robosoccer::motion::{look_at, reach};
use nalgebra::Vector3;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

fn ers7() -> RobotSpec {
    RobotSpec::load(&DataFiles::default(), "ers7").unwrap()
}

fn any_angles(limb: &Limb, random: &mut Random) -> [f32; 3] {
    limb.joints.map(|joint| random.random_range(joint.min..=joint.max))
}

fn miss(limb: &Limb, angles: [f32; 3], target: Vector3<f32>) -> f32 {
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
        let tip = robot.limbs[limb].tip_position(angles).vector();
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
        let poses = steps(0).flat_map(|a| steps(1).flat_map(move |b| steps(2).map(move |c| [a, b, c])));
        let tips: Vec<_> = poses.map(|angles| limb.tip_position(angles).vector()).collect();
        for _ in 0..1000 {
            let size = random.random_range(0.0..0.4);
            let target = limb.shoulder + Vector3::from_fn(|_, _| random.random_range(-size..=size));
            let best = tips.iter().map(|tip| (tip - target).norm()).fold(f32::MAX, f32::min);
            let found = miss(limb, reach(limb, Xyz::from_vector(target), [0.0; 3]), target);
            assert!(found < best + 1e-4, "{target:?} is missed by {found}, and a grid misses it by {best}");
        }
    }
}

#[test]
fn no_target_gives_a_nan() {
    let robot = ers7();
    for limb in &robot.limbs {
        let odd = [f32::NAN, f32::INFINITY, f32::MAX, 1e18, 0.0].map(Vector3::repeat);
        for target in odd.into_iter().chain([limb.shoulder, limb.shoulder + Vector3::y()]).map(Xyz::from_vector) {
            let angles = reach(limb, target, [0.0; 3]);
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
