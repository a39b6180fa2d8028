//! `robosoccer report`: the totals of any number of runs of `sim`.

mod lines;
mod merged;

use std::path::PathBuf;

use clap::{Args, value_parser};
use robosoccer_model::InputError;
use robosoccer_sim::Batch;

use super::failure::{Failure, print};
use super::tell;
use merged::Merged;

/// So many gaps are named, and the rest counted.
const NAMED_GAPS: usize = 50;

#[derive(Args)]
pub struct Report {
    /// Files from `sim --json` or `sim --results`; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The first seed that there should be [default: the lowest that there is]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(0..=Batch::MAX_SEED))]
    seed: Option<u64>,
    /// How many matches there should be [default: up to the highest seed that there is]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=Batch::MAX_MATCHES))]
    matches: Option<u64>,
}

impl Report {
    pub fn run(&self) -> Result<(), Failure> {
        let mut merged = Merged::default();
        for path in &self.files {
            lines::read(path, |place, line| merged.add(place, line))?;
        }
        let Some((summary, [lowest, highest])) = merged.summary().zip(merged.seed_range()) else {
            let problem = "holds no result; `robosoccer sim --json` writes one a line";
            return Err(InputError::file(self.files[0].display(), problem).into());
        };
        print(format_args!("{} matches, on seeds from {lowest} to {highest}\n{summary}", merged.count()))?;
        if merged.repeats > 0 {
            print(format_args!("repeats, each counted once: {}", merged.repeats))?;
        }
        let first = self.seed.unwrap_or(lowest);
        let last = self.matches.map_or(highest, |matches| first + (matches - 1));
        if lowest < first || highest > last {
            tell("warning: the totals include seeds outside those that --seed and --matches give");
        }
        let mut gaps = merged.gaps(first, last);
        let name = |[from, to]: [u64; 2]| if from == to { from.to_string() } else { format!("{from}-{to}") };
        let named: Vec<_> = gaps.by_ref().take(NAMED_GAPS).map(name).collect();
        match (named.join(", "), gaps.map(|[from, to]| to - from + 1).sum::<u64>()) {
            (named, _) if named.is_empty() => Ok(()),
            (named, 0) => print(format_args!("missing seeds: {named}")),
            (named, more) => print(format_args!("missing seeds: {named}, and {more} more")),
        }
    }
}
