//! `--profile`: the time that each stage of the tick takes.

use std::fmt::{self, Display};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{Stage, Tick};

type Times = [Duration; Stage::ALL.len()];

/// The sums over every app that it has watched, once those are dropped.
#[derive(Clone, Default)]
pub struct Profile(Arc<Mutex<(Times, u64)>>);

#[derive(Resource)]
struct Stopwatch {
    lap_began: Instant,
    times: Times,
    ticks: u64,
    profile: Profile,
}

impl Profile {
    pub fn watch(&self, app: &mut App) {
        let start = |mut watch: ResMut<Stopwatch>| (watch.lap_began, watch.ticks) = (Instant::now(), watch.ticks + 1);
        app.insert_resource(Stopwatch {
            lap_began: Instant::now(),
            times: Times::default(),
            ticks: 0,
            profile: self.clone(),
        })
        .add_systems(Tick, start.in_set(Lap(0)));
        for (index, stage) in Stage::ALL.into_iter().enumerate() {
            let lap = move |mut watch: ResMut<Stopwatch>| {
                let now = Instant::now();
                let began = std::mem::replace(&mut watch.lap_began, now);
                watch.times[index] += now - began;
            };
            app.add_systems(Tick, lap.in_set(Lap(index + 1)))
                .configure_sets(Tick, stage.after(Lap(index)).before(Lap(index + 1)));
        }
    }
}

/// What comes just before the stage of this index.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Lap(usize);

impl Drop for Stopwatch {
    fn drop(&mut self) {
        let (times, ticks) = &mut *self.profile.0.lock().unwrap_or_else(PoisonError::into_inner);
        times.iter_mut().zip(self.times).for_each(|(sum, time)| *sum += time);
        *ticks += self.ticks;
    }
}

impl Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (times, ticks) = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let all: Duration = times.iter().sum();
        let stages = Stage::ALL.map(|stage| format!("{stage:?}").to_lowercase());
        write!(out, "{:<10}{:>7}{:>12}", "stage", "share", "µs a tick")?;
        stages.iter().map(String::as_str).zip(times).chain([("all", all)]).try_for_each(|(stage, time)| {
            let (share, micros) = (100.0 * time.div_duration_f64(all), 1e6 * time.as_secs_f64() / ticks as f64);
            write!(out, "\n{stage:<10}{share:>6.1}%{micros:>12.1}")
        })
    }
}
