//! A tournament's table, for people and for spreadsheets.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::io::{self, Write};

use robosoccer_sim::{Mean, Standing, Tally};

const COUNTS: [&str; 7] = ["played", "won", "drawn", "lost", "scored", "conceded", "points"];
const MEANS: [&str; 3] = ["points a match", "lead a match", "points beyond first"];

pub struct Table<'a> {
    /// The best first.
    rows: Vec<(&'a String, &'a Standing)>,
    means: &'static [&'static str],
}

impl<'a> Table<'a> {
    pub fn new(names: &'a [String], rows: &'a [Standing], is_paired: bool) -> Self {
        let mut rows: Vec<_> = names.iter().zip(rows).collect();
        rows.sort_by_key(|(_, Standing { total, .. })| {
            Reverse((total.points(), total.scored as i64 - total.conceded as i64))
        });
        Self { rows, means: &MEANS[..if is_paired { 3 } else { 2 }] }
    }

    fn cells(&self, row: &Standing) -> (impl Iterator<Item = String>, impl Iterator<Item = Mean>) {
        let Tally { won, drawn, lost, scored, conceded } = row.total;
        let counts = [row.total.played(), won, drawn, lost, scored, conceded, row.total.points()];
        let means = [row.points, row.lead, row.beyond_first].into_iter().take(self.means.len());
        (counts.into_iter().map(|count| count.to_string()), means)
    }

    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        let means = self.means.iter().flat_map(|mean| ["", "_low", "_high"].map(|end| mean.replace(' ', "_") + end));
        csv.write_record(["entrant"].into_iter().chain(COUNTS).map(String::from).chain(means))?;
        for (name, row) in &self.rows {
            let (counts, means) = self.cells(row);
            let ends = means.flat_map(|mean| {
                let end = |sign: f64| mean.margin().map(|margin| mean.value + sign * margin);
                [Some(mean.value), end(-1.0), end(1.0)]
                    .map(|value| value.map_or_else(String::new, |value| format!("{value:.4}")))
            });
            csv.write_record([as_text(name)].into_iter().chain(counts).chain(ends))?;
        }
        // The library's own errors would hide a closed pipe.
        out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

/// A spreadsheet would run a name that starts like a formula.
fn as_text(name: &str) -> String {
    let mark = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{mark}{name}")
}

impl Display for Table<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let heading = ["entrant"].iter().chain(&COUNTS).chain(self.means).map(ToString::to_string).collect();
        let rows = self.rows.iter().map(|&(name, row)| {
            let (counts, means) = self.cells(row);
            [name.clone()].into_iter().chain(counts).chain(means.map(|mean| mean.to_string())).collect()
        });
        let lines: Vec<Vec<String>> = [heading].into_iter().chain(rows).collect();
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        for line in &lines {
            write!(out, "{:<1$}", line[0], width(0))?;
            (1..line.len()).try_for_each(|column| write!(out, "  {:>1$}", line[column], width(column)))?;
            writeln!(out)?;
        }
        write!(out, "A win is 3 points and a draw 1. Each ± is a 95% confidence interval.")
    }
}
