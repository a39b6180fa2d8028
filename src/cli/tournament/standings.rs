//! Adds up a tournament. All the matches of one seed make one sample, so who met whom adds nothing to an interval.

use robosoccer_core::{Team, Teams};

use crate::cli::tally::{Mean, Tally};

pub struct Standings {
    fixtures: Vec<Teams<usize>>,
    rows: Vec<Row>,
}

/// One entrant's results. The means are of a match.
#[derive(Clone, Default)]
pub struct Row {
    pub total: Tally,
    pub points: Mean,
    pub lead: Mean,
    /// Its points less the first entrant's, on the same seed.
    pub beyond_first: Mean,
    this_seed: Tally,
}

impl Standings {
    pub fn new(entrants: usize, fixtures: Vec<Teams<usize>>) -> Self {
        Self { fixtures, rows: vec![Row::default(); entrants] }
    }

    /// Takes the results in order: every fixture of one seed, and then those of the next.
    pub fn add(&mut self, fixture: usize, goals: Teams<u32>) {
        for team in Team::BOTH {
            // An opponent that all play against has no row.
            if let Some(row) = self.rows.get_mut(self.fixtures[fixture][team]) {
                row.total.add(goals, team);
                row.this_seed.add(goals, team);
            }
        }
        if fixture + 1 == self.fixtures.len() {
            self.end_seed();
        }
    }

    fn end_seed(&mut self) {
        let points = |tally: Tally| tally.points() as f64 / tally.played() as f64;
        let first = points(self.rows[0].this_seed);
        for row in &mut self.rows {
            let tally = std::mem::take(&mut row.this_seed);
            row.points.add(points(tally));
            row.lead.add((tally.scored as f64 - tally.conceded as f64) / tally.played() as f64);
            row.beyond_first.add(points(tally) - first);
        }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }
}
