//! The totals of a batch.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::time::Instant;

use robosoccer_core::{Match, Team, Teams};
use robosoccer_sim::Outcome;

pub struct Summary {
    setup: Match,
    began: Instant,
    wins: Teams<u64>,
    draws: u64,
    goals: Teams<u64>,
    sim_seconds: f64,
}

impl Summary {
    pub fn new(setup: &Match) -> Self {
        Self {
            setup: setup.clone(),
            began: Instant::now(),
            wins: Teams::default(),
            draws: 0,
            goals: Teams::default(),
            sim_seconds: 0.0,
        }
    }

    pub fn add(&mut self, outcome: &Outcome) {
        match outcome.goals[Team::Home].cmp(&outcome.goals[Team::Away]) {
            Ordering::Greater => self.wins[Team::Home] += 1,
            Ordering::Less => self.wins[Team::Away] += 1,
            Ordering::Equal => self.draws += 1,
        }
        for team in Team::BOTH {
            self.goals[team] += u64::from(outcome.goals[team]);
        }
        self.sim_seconds += outcome.sim_seconds;
    }
}

impl Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for team in Team::BOTH {
            let (bot, won, lost) = (&self.setup.settings.team(team).bot, self.wins[team], self.wins[team.opponent()]);
            writeln!(out, "{team} ({bot}): won {won}, drew {}, lost {lost}, scored {}", self.draws, self.goals[team])?;
        }
        let (simulated, wall) = (self.sim_seconds, self.began.elapsed().as_secs_f64());
        write!(out, "{simulated:.1} s simulated in {wall:.1} s, {:.1}× real time", simulated / wall)
    }
}
