//! Whole matches of two 10 s halves, through each way in.

use std::process::Command;
use std::time::Duration;

use bevy_app::App;
use bevy_robosoccer::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use divan::Bencher;

use crate::{KINDS, Kind};

const HALF: f32 = 10.0;

fn sim(flags: &str) {
    let output = Command::new(env!("CARGO_BIN_EXE_robosoccer")).arg("sim").args(flags.split_whitespace()).output();
    assert!(output.is_ok_and(|output| output.status.success()), "`sim {flags}` failed");
}

#[divan::bench(args = KINDS, sample_count = 3)]
fn library(kind: Kind) {
    Simulation::new(kind.setup(HALF)).expect("its bots are built in").run_to_end();
}

#[divan::bench(args = KINDS, sample_count = 3)]
fn command_line(kind: Kind) {
    sim(&format!("--bodies {} --size {} --half {HALF} --seed 1000", kind.tier(), kind.1));
}

/// In a host's app, at 60 frames a second and with no renderer.
#[divan::bench(args = KINDS, sample_count = 3)]
fn plugin(kind: Kind) {
    let mut app = App::new();
    app.add_plugins((TimePlugin, SimulationPlugins))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    let in_match = app.world_mut().spawn(kind.setup(HALF)).id();
    while app.world().get::<GameState>(in_match).is_none_or(|game| game.phase != Phase::Finished) {
        app.update();
    }
}

/// The whole process, for the last second of a 4v4 match.
#[divan::bench(args = ["articulated", "rigid"], sample_count = 20)]
fn one_simulated_second(bencher: Bencher, tier: &str) {
    let robot = |team, number: u8, x: f32| {
        format!("{{team='{team}',number={number},pose=[{x},{},0]}}", f32::from(number) / 2.0 - 1.25)
    };
    let robots: Vec<_> = (1..=4).flat_map(|number| [robot("home", number, 1.0), robot("away", number, -1.0)]).collect();
    let flags = format!("--bodies {tier} --set start={{half=2,remaining=1,robots=[{}]}}", robots.join(","));
    bencher.bench(|| sim(&flags));
}
