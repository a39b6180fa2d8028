//! What each search counts against a candidate. Trials differ in step, friction and shoves, so that a
//! candidate can't live on the solver's errors.

use nalgebra::Vector3;
use rand::{RngExt, SeedableRng};
use robosoccer_core::{Random, Team};
use robosoccer_model::{DataFiles, Kick, Xy};

use crate::rig::Conditions;
use crate::trials::walk::{WAYS, Walker, along};
use crate::trials::{fall, kick};

/// Trial by trial: the usual conditions, a slippery carpet, the usual again, and a finer step.
pub fn varied(data: &DataFiles, seed: u64, count: u64) -> impl Iterator<Item = Conditions<'_>> {
    (0..count).map(move |trial| {
        let (step, friction) = [(1.0, 1.0), (1.0, 0.8), (1.0, 1.0), (0.5, 1.0)][trial as usize % 4];
        Conditions { data, seed: seed + trial, step, friction }
    })
}

/// Halfway between the mean and the worst.
pub fn wary(costs: impl Iterator<Item = f32>) -> f32 {
    let costs: Vec<_> = costs.collect();
    (costs.iter().sum::<f32>() / costs.len() as f32 + costs.iter().copied().fold(0.0, f32::max)) / 2.0
}

/// Each way at top speed: how far that is missed, and how far the robot strays and misreckons.
pub fn steady_walks(walker: &mut Walker) -> f32 {
    let top = walker.rig.simulation.setup().gaits[Team::Home].top_speed;
    let mut cost = 0.0;
    let tops = [(top.forward, 8.0), (top.back, 2.0), (top.sideways, 2.0), (top.turn, 2.0)];
    for ((_, way), (top, weight)) in WAYS.into_iter().zip(tops) {
        let stretch = walker.steady(way, 1.5);
        let (speed, reckoned) = (stretch.speed, stretch.reckoned);
        let astray = if way.turn == 0.0 {
            speed.velocity.dot(way.velocity.direction().left()).abs() * 3.0 + speed.turn.abs() / 2.0
        } else {
            speed.velocity.length() * 3.0
        };
        let misreckoned = speed.velocity.distance(reckoned.velocity) * 2.0 + (speed.turn - reckoned.turn).abs() / 4.0;
        cost += weight * (along(speed, way) / top - 1.0).abs() + astray + misreckoned;
    }
    cost
}

pub fn gait(data: &DataFiles, seed: u64) -> f32 {
    wary(varied(data, seed, 4).skip(1).map(|conditions| {
        let mut walker = Walker::new(conditions);
        let cost = steady_walks(&mut walker);
        let mut random = Random::seed_from_u64(conditions.seed);
        for _ in 0..if conditions.step == 1.0 { 3 } else { 0 } {
            walker.wander(&mut random, 1.0);
            walker.rig.shove(Vector3::new(random.random_range(-0.4..0.4), random.random_range(-0.4..0.4), 0.0));
        }
        let too_fast = (walker.joint_speed - 1.05).max(0.0);
        cost + walker.rocking() + 10.0 * walker.sliding() + 10.0 * too_fast + 5.0 * walker.falls as f32
    }))
}

fn shot(shot: kick::Shot) -> f32 {
    let short = (1.0 - (shot.distance * shot.error.cos()).max(0.0) / 3.0).max(0.0);
    let wide = (shot.error.abs() / 0.6).min(1.0) * (1.0 - short);
    short + wide + (shot.joint_speed - 1.08).clamp(0.0, 1.0) + f32::from(!shot.upright)
}

pub fn kick(data: &DataFiles, seed: u64) -> f32 {
    let placed = varied(data, seed, 4).enumerate().map(|(trial, conditions)| {
        let mut random = Random::seed_from_u64(conditions.seed);
        let ahead = [-0.012, 0.0, 0.018, 0.008][trial] + random.random_range(-0.004..0.004);
        kick::on_the_spot(conditions, Kick::Lunge, Xy::new(ahead, random.random_range(0.0..0.022)), 1.0)
    });
    let walked = varied(data, seed, 3).map(|conditions| shot(kick::step_up(conditions, Kick::Lunge, 0.4, 1.0)));
    let softer = [0.0, 0.3, 0.6].map(|power| {
        let kick = kick::on_the_spot(Conditions::usual(data, seed), Kick::Lunge, Xy::ZERO, power);
        (kick.distance - 0.5 - 2.5 * power).abs() / 4.0 + (kick.joint_speed - 1.08).clamp(0.0, 1.0)
    });
    placed.map(|kick| shot(kick) + kick.seconds.min(1.0) / 5.0).chain(walked).chain(softer).sum::<f32>() / 10.0
}

/// A kick that is to be quick, and to forgive a ball that lies off its spot.
pub fn other_kick(data: &DataFiles, seed: u64, kick: Kick) -> f32 {
    let slack = if kick.is_controlled() { 0.01 } else { 0.018 };
    let placed = varied(data, seed, 4).zip([(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]);
    let placed = placed.map(|(conditions, (ahead, left))| {
        let mut random = Random::seed_from_u64(conditions.seed);
        let offset = Xy::new(ahead * random.random_range(0.0..slack), left * random.random_range(0.0..slack));
        kick::on_the_spot(conditions, kick, offset, 1.0)
    });
    let walked = (0..6).map(|trial| kick::step_up(Conditions::usual(data, seed + trial), kick, 1.5, 1.0));
    let cost = |kick: kick::Shot| {
        // The root gives a search something to climb while the ball hardly moves.
        let worth = (kick.distance.min(3.0) / 3.0).sqrt() * (kick.error.cos() / 4.0 + (-3.0 * kick.error.abs()).exp());
        1.25 - worth
            + (kick.joint_speed - 1.08).clamp(0.0, 1.0) / 2.0
            + f32::from(!kick.upright)
            + kick.seconds.min(3.0) / 8.0
    };
    let [hard, soft] = [1.0, 0.1].map(|power| kick::on_the_spot(Conditions::usual(data, seed), kick, Xy::ZERO, power));
    let graded = (soft.distance / hard.distance.max(0.1) - 0.65).abs().min(0.5) + soft.error.abs().min(0.5);
    placed.chain(walked).map(cost).sum::<f32>() / 10.0 + graded / 5.0
}

pub fn approach(data: &DataFiles, seed: u64) -> f32 {
    let shots = (0..24).map(|trial| kick::walk_up(Conditions::usual(data, seed + trial), Kick::Lunge, 0.7, 1.0));
    shots.map(|kick| shot(kick) + f32::from(!kick.is_good()) / 2.0 + kick.seconds / 4.0).sum::<f32>() / 24.0
}

pub fn get_up(data: &DataFiles, seed: u64, roll: f32) -> f32 {
    wary(varied(data, seed, 4).map(|conditions| {
        let recovery = fall::get_up(conditions, roll, 0.0, 3.5);
        recovery.seconds + 2.0 * (1.0 - recovery.best_up)
    }))
}

/// The ball is to come out soon, and not to be sent far.
pub fn dismount(data: &DataFiles, seed: u64) -> f32 {
    let trials = (0..6).map(|trial| fall::dismount(Conditions::usual(data, seed + trial), 2.5));
    trials.map(|(seconds, gap)| seconds + 2.0 * (gap - 0.3).abs()).sum::<f32>() / 6.0
}
