//! Adds up a tournament. All the matches of one seed make one sample, so who met whom adds nothing to an interval.

use robosoccer_core::{Team, Teams};

use crate::{Mean, Tally};

/// The table of a tournament. Entrants go by their index.
#[derive(Clone, Debug)]
pub struct Standings {
    fixtures: Vec<Teams<usize>>,
    rows: Vec<Standing>,
}

/// One entrant's results. The means are of a match.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// All its matches.
    pub total: Tally,
    /// Its points.
    pub points: Mean,
    /// Its goals less its opponent's.
    pub lead: Mean,
    /// Its points less the first entrant's, on the same seed.
    pub beyond_first: Mean,
    this_seed: Tally,
}

impl Standings {
    /// For every pair of entrants, both ways round.
    pub fn of_all_pairs(entrants: usize) -> Self {
        Self::new(entrants, (0..entrants).flat_map(|one| (one + 1..entrants).map(move |other| (one, other))))
    }

    /// For each entrant against one opponent, both ways round. That one's index comes after theirs, and it has no row.
    pub fn against_one(entrants: usize) -> Self {
        Self::new(entrants, (0..entrants).map(|one| (one, entrants)))
    }

    fn new(entrants: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        let fixtures = pairs.flat_map(|(one, other)| [Teams([one, other]), Teams([other, one])]).collect();
        Self { fixtures, rows: vec![Standing::default(); entrants] }
    }

    /// Who is home and who is away in each match of a seed. [`Batch::of_each`](crate::Batch::of_each) plays them in order.
    pub fn fixtures(&self) -> &[Teams<usize>] {
        &self.fixtures
    }

    /// Takes the results in order: every fixture of one seed, and then those of the next.
    pub fn add(&mut self, fixture: usize, goals: Teams<u32>) {
        for team in Team::BOTH {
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

    /// A row for each entrant.
    pub fn rows(&self) -> &[Standing] {
        &self.rows
    }
}
