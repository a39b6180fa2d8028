//! Counts of results, and means with their confidence intervals.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use robosoccer_core::{Team, Teams};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// One team's results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Matches won.
    pub won: u64,
    /// Matches drawn.
    pub drawn: u64,
    /// Matches lost.
    pub lost: u64,
    /// Its goals.
    pub scored: u64,
    /// Its opponents' goals.
    pub conceded: u64,
}

impl Tally {
    /// Counts a match in which it was `team`.
    pub fn add(&mut self, goals: Teams<u32>, team: Team) {
        *match goals[team].cmp(&goals[team.opponent()]) {
            Ordering::Greater => &mut self.won,
            Ordering::Equal => &mut self.drawn,
            Ordering::Less => &mut self.lost,
        } += 1;
        self.scored += u64::from(goals[team]);
        self.conceded += u64::from(goals[team.opponent()]);
    }

    /// How many matches it counts.
    pub fn played(&self) -> u64 {
        self.won + self.drawn + self.lost
    }

    /// Three for a win, and one for a draw.
    pub fn points(&self) -> u64 {
        3 * self.won + self.drawn
    }
}

/// The mean of independent samples, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    count: f64,
    /// The mean so far.
    pub value: f64,
    squared_deviations: f64,
}

impl Mean {
    /// Takes one more sample.
    pub fn add(&mut self, sample: f64) {
        let deviation = sample - self.value;
        self.count += 1.0;
        self.value += deviation / self.count;
        self.squared_deviations += deviation * (sample - self.value);
    }

    /// Half of the 95% confidence interval, which takes two samples or more.
    pub fn margin(&self) -> Option<f64> {
        let (freedom, count) = (self.count - 1.0, self.count);
        let student = StudentsT::new(0.0, 1.0, freedom).ok()?;
        Some(student.inverse_cdf(0.975) * (self.squared_deviations / freedom / count).sqrt())
    }
}

impl Display for Mean {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.2}", self.value)?;
        self.margin().map_or(Ok(()), |margin| write!(out, " ± {margin:.2}"))
    }
}
