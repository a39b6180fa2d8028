//! A match's line of JSON: its result, and all that decided it.

use std::cell::OnceCell;

use robosoccer_core::{Match, MatchSettings};
use robosoccer_sim::Outcome;
use serde::Serialize;

pub const VERSION: u32 = 1;

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    outcome: Outcome,
    version: u32,
    program: &'static str,
    data: &'a str,
    settings: MatchSettings,
}

/// The setups of a batch, which share their data files.
pub struct Origin<'a> {
    setups: &'a [Match],
    data: OnceCell<String>,
}

impl<'a> Origin<'a> {
    pub fn of(setups: &'a [Match]) -> Self {
        Self { setups, data: OnceCell::new() }
    }

    pub fn line(&self, setup: usize, outcome: Outcome) -> String {
        let setup = &self.setups[setup];
        let line = Line {
            outcome,
            version: VERSION,
            program: env!("CARGO_PKG_VERSION"),
            data: self.data.get_or_init(|| setup.data.checksum(|_| true)),
            settings: MatchSettings { seed: outcome.seed, ..setup.full_settings() },
        };
        serde_json::to_string(&line).expect("a line is plain numbers and names")
    }
}
