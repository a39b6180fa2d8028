//! The totals of matches between the same two teams.

use std::fmt::{self, Display};

use robosoccer_core::{Team, Teams};
use robosoccer_sim::{Mean, Tally};

pub struct Summary {
    bots: Teams<String>,
    tallies: Teams<Tally>,
    home_lead: Mean,
}

impl Summary {
    pub fn new(bots: Teams<String>) -> Self {
        Self { bots, tallies: Teams::default(), home_lead: Mean::default() }
    }

    pub fn add(&mut self, goals: Teams<u32>) {
        Team::BOTH.into_iter().for_each(|team| self.tallies[team].add(goals, team));
        self.home_lead.add(f64::from(goals[Team::Home]) - f64::from(goals[Team::Away]));
    }
}

impl Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [home, away] = Team::BOTH.map(|team| {
            let Tally { won, drawn, lost, scored, .. } = self.tallies[team];
            format!("{team} ({}): won {won}, drew {drawn}, lost {lost}, scored {scored}", self.bots[team])
        });
        write!(out, "{home}\n{away}")?;
        self.home_lead.margin().map_or(Ok(()), |_| write!(out, "\nhome's lead a match: {} goals (95%)", self.home_lead))
    }
}
