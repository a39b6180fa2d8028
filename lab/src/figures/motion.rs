//! One robot's walk, kick and get-up.

use std::f32::consts::{FRAC_PI_2, PI};

use rand::SeedableRng;
use robosoccer_core::{Match, MatchSettings, Random};
use robosoccer_model::{DataFiles, Kick};

use super::{ANY, Figure, figure, median, share};
use crate::Failure;
use crate::rig::{Conditions, trials};
use crate::statistics::spread;
use crate::trials::walk::{WAYS, Walker, along};
use crate::trials::{fall, kick};

pub fn walk(data: &DataFiles, seed: u64) -> Vec<Figure> {
    let usual = Conditions::usual(data, seed);
    let mut figures = Vec::new();
    for ((name, way), least) in WAYS.into_iter().zip([0.41, 0.2, 0.2, 2.0]) {
        let [speed, fine] =
            [1.0, 0.25].map(|step| along(Walker::new(Conditions { step, ..usual }).steady(way, 10.0).speed, way));
        figures.push(figure(
            format!("walk {name}, {}/s", if way.turn == 0.0 { "m" } else { "rad" }),
            speed,
            least..=ANY,
        ));
        figures.push(figure("  at a quarter of the step, as a share of that", fine / speed, 0.85..=1.15));
    }
    let mut walker = Walker::new(usual);
    walker.wander(&mut Random::seed_from_u64(seed), 600.0);
    figures.push(figure("falls in ten minutes of random commands", walker.falls as f32, 0.0..=0.0));
    figures.push(figure("  the fastest joint, as a share of its limit", walker.joint_speed, 0.0..=1.1));
    figures
}

pub fn kicks(data: &DataFiles, seed: u64) -> Vec<Figure> {
    let shots = |count, step, power| {
        trials(data, seed, count, |usual| kick::walk_up(Conditions { step, ..usual }, Kick::Lunge, 1.0, power))
    };
    let distance = |shots: &[kick::Shot]| median(shots.iter().map(|shot| shot.distance));
    let (full, fine, half, soft) =
        (shots(300, 1.0, 1.0), shots(60, 0.25, 1.0), shots(40, 1.0, 0.5), shots(40, 1.0, 0.0));
    let grabs = trials(data, seed, 100, kick::grab);
    vec![
        figure("kicks that go 2 m or more within 15°", share(full.iter().map(kick::Shot::is_good)), 0.8..=ANY),
        figure("  at a quarter of the step", share(fine.iter().map(kick::Shot::is_good)), 0.0..=ANY),
        figure("  median time to the kick, s", median(full.iter().map(|shot| shot.seconds)), 0.0..=5.0),
        figure("  median distance, m", distance(&full), 2.0..=ANY),
        figure("  at half power, as a share of that", distance(&half) / distance(&full), 0.2..=0.8),
        figure("  at no power, as a share of that", distance(&soft) / distance(&full), 0.0..=0.3),
        figure("grabs that hold the ball", share(grabs.iter().map(Option::is_some)), 0.8..=ANY),
        figure("  median time to the grab, s", median(grabs.iter().flatten().copied()), 0.0..=ANY),
    ]
}

/// Each kick against what its file says of it, which is what bots choose by.
pub fn shots(data: &DataFiles, seed: u64) -> Result<Vec<Figure>, Failure> {
    let (setup, mut figures) = (Match::with_data(MatchSettings::default(), data)?, Vec::new());
    let about = |value: f32, slack: f32| {
        ((value - slack).max(0.01) * 100.0).round() / 100.0..=((value + slack) * 100.0).round() / 100.0
    };
    for (kick, motion) in setup.motions.kicks().filter(|(kick, _)| kick.has_own_file()) {
        // A file stands for both hands, so they take turns.
        let hands: Vec<_> =
            setup.motions.kicks().map(|(kick, _)| kick).filter(|other| other.file() == kick.file()).collect();
        let step_up = |usual: Conditions, turn, power| {
            kick::step_up(usual, hands[usual.seed as usize % hands.len()], turn, power)
        };
        let [soft, half, full] = [(20, 0.0), (20, 0.5), (40, 1.0)]
            .map(|(count, power)| trials(data, seed, count, |usual| step_up(usual, 0.4, power)));
        for ((shots, power), range) in
            [(&full, "full"), (&half, "half"), (&soft, "no")].into_iter().zip(motion.measured.range.into_iter().rev())
        {
            let name = if power == "full" {
                format!("{}: median range, m", kick.file())
            } else {
                format!("  at {power} power")
            };
            figures.push(figure(
                name,
                median(shots.iter().map(|shot| shot.distance)),
                about(range, 0.15 + range / 5.0),
            ));
        }
        let from_aside = trials(data, seed, 160, |usual| step_up(usual, 1.5, 1.0));
        let spread = spread(from_aside.iter().map(|shot| shot.error.to_degrees()));
        let stated = motion.measured.spread.to_degrees();
        let is_fair = |shot: &kick::Shot| shot.distance > motion.measured.range[2] / 2.0 && shot.error.abs() < 0.5;
        figures.extend([
            figure("  spread, °", spread, about(stated, 1.0 + stated / 3.0)),
            figure(
                "  median delay, s",
                median(full.iter().map(|shot| shot.seconds)),
                about(motion.measured.delay, 0.3),
            ),
            figure(
                "  from aside: share that go half that range within 29°",
                share(from_aside.iter().map(is_fair)),
                0.8..=ANY,
            ),
        ]);
    }
    Ok(figures)
}

pub fn get_up(data: &DataFiles, seed: u64) -> Vec<Figure> {
    let falls = [
        ("back", PI, 0.0),
        ("left", -FRAC_PI_2, 0.0),
        ("right", FRAC_PI_2, 0.0),
        ("nose", 0.0, FRAC_PI_2),
        ("tail", 0.0, -FRAC_PI_2),
    ];
    let slowest = |(name, roll, pitch)| {
        let times = trials(data, seed, 50, |conditions| fall::get_up(conditions, roll, pitch, fall::PATIENCE).seconds);
        figure(
            format!("slowest of 50 get-ups, dropped on its {name}, s"),
            times.into_iter().fold(0.0, f32::max),
            0.0..=4.0,
        )
    };
    let dismounts = trials(data, seed, 100, |conditions| fall::dismount(conditions, fall::PATIENCE).0);
    let off_the_ball =
        figure("off a ball that it sat on within 4 s", share(dismounts.iter().map(|&time| time < 4.0)), 0.9..=ANY);
    falls.map(slowest).into_iter().chain([off_the_ball]).collect()
}
