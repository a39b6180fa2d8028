//! Runs a localizer through a log.

use std::time::{Duration, Instant};

use robosoccer_core::{NewLocalizer, Random, Sighting, Walk};
use robosoccer_localization::Navigator;
use robosoccer_model::{Pose2, Xy, wrap_angle};

use super::{Log, Truth};

/// Poses that are given for each second.
const RATE: f64 = 10.0;
/// The truth is known between two of its rows that are no more than this many seconds apart.
const TRUTH_GAP: f64 = 1.0;

/// A pose at a time, in a log's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fix {
    /// In seconds.
    pub time: f64,
    /// In metres.
    pub x: f64,
    /// In metres.
    pub y: f64,
    /// In radians.
    pub heading: f32,
}

/// How a localizer did on a log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// The mean error of its position, in metres.
    pub mean: f32,
    /// The error that 95% of its positions were within.
    pub most: f32,
    /// The mean error of its heading, in radians.
    pub heading: f32,
    /// The time that it took for each second of the log.
    pub cost: Duration,
}

impl Log {
    /// The first and the last time in it.
    pub fn times(&self) -> [f64; 2] {
        let times = || self.speeds.iter().map(|&(time, _)| time).chain(self.sightings.iter().map(|seen| seen.time));
        [f64::min, f64::max].map(|pick| times().fold(f64::NAN, pick))
    }

    /// Ten poses a second from a localizer that is not told the start.
    pub fn follow(&self, new: NewLocalizer, random: Random) -> impl Iterator<Item = Fix> {
        let mut navigator = Navigator::new(new(self.map.clone(), random));
        let (mut speeds, mut sightings) = (self.speeds.iter().peekable(), self.sightings.iter().peekable());
        let [start, end] = self.times();
        let (mut now, mut walk) = (start, Walk::default());
        let mut walk_until = move |navigator: &mut Navigator, time: f64| {
            while now < time {
                let next = speeds.next_if(|&&(at, _)| at <= time);
                let until = next.map_or(time, |&(at, _)| at);
                let seconds = (until - now) as f32;
                let turn = walk.turn * seconds;
                navigator.moved(Pose2::new(walk.velocity.turned(turn / 2.0) * seconds, turn), seconds, self.drift);
                (now, walk) = (until, next.map_or(walk, |&(_, walk)| walk));
            }
        };
        ((start * RATE).ceil() as i64..=(end * RATE).floor() as i64).map(move |row| {
            let time = row as f64 / RATE;
            while let Some(seen) = sightings.next_if(|seen| seen.time <= time) {
                walk_until(&mut navigator, seen.time);
                let at = Xy::polar(seen.range, seen.bearing);
                navigator.saw([Sighting::Landmark { kind: seen.kind, from: Xy::ZERO, at }], self.accuracy);
            }
            walk_until(&mut navigator, time);
            let Pose2 { position, heading, .. } = navigator.belief().estimate.ground_to_pitch;
            Fix { time, x: self.origin[0] + f64::from(position.x), y: self.origin[1] + f64::from(position.y), heading }
        })
    }

    /// Times a localizer, and holds it against the truth from `settling` seconds on.
    /// Gives `None` if the truth has no pose for any of that time.
    pub fn trial(&self, new: NewLocalizer, random: Random, truth: &Truth, settling: f64) -> Option<Trial> {
        let (began, [start, end]) = (Instant::now(), self.times());
        let fixes: Vec<_> = self.follow(new, random).collect();
        let cost = began.elapsed().div_f64((end - start).max(1.0 / RATE));
        let judged = fixes.iter().filter(|fix| fix.time >= start + settling);
        let (mut errors, turns): (Vec<_>, Vec<_>) = judged.filter_map(|fix| truth.error(fix)).unzip();
        errors.sort_by(f32::total_cmp);
        let mean = |values: &[f32]| (values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64) as f32;
        Some(Trial { most: *errors.get(errors.len() * 95 / 100)?, mean: mean(&errors), heading: mean(&turns), cost })
    }
}

impl Truth {
    /// How far off a fix is, in metres and in radians.
    fn error(&self, fix: &Fix) -> Option<(f32, f32)> {
        let index = self.0.partition_point(|real| real.time < fix.time);
        let after = self.0.get(index)?;
        let before = if after.time == fix.time { after } else { self.0.get(index.checked_sub(1)?)? };
        let share = (fix.time - before.time) / (after.time - before.time).max(f64::EPSILON);
        let (x, y) = (before.x + (after.x - before.x) * share, before.y + (after.y - before.y) * share);
        let heading = before.heading + wrap_angle(after.heading - before.heading) * share as f32;
        let errors = ((fix.x - x).hypot(fix.y - y) as f32, wrap_angle(fix.heading - heading).abs());
        (after.time - before.time <= TRUTH_GAP).then_some(errors)
    }
}
