//! `robosoccer tournament`: every pair of entrants, both ways round.

mod entrant;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use robosoccer_core::{Match, Team, Teams};
use robosoccer_model::InputError;
use robosoccer_record::{Draft, open_to_replace};
use robosoccer_sim::Standings;

use super::Extension;
use super::batch_flags::BatchFlags;
use super::failure::Failure;
use super::match_flags::{MatchFlags, warn_if_unmeasured};
use super::output::Output;
use super::recording::Recording;
use entrant::Entrant;
use table::Table;

const MAX_ENTRANTS: usize = 32;

#[derive(Args)]
#[command(
    mut_arg("file", |file| file.long("match")),
    mut_arg("home", |home| home.hide(true)),
    mut_arg("away", |away| away.hide(true)),
    mut_arg("matches", |matches| matches.default_value("10").help("How many seeds. Each pair plays each one both ways round")),
)]
pub struct Tournament {
    /// A bot, a personality, a difficulty, a personality's .toml file or a team's KEY=VALUE; or several, as in reckless+hard
    #[arg(value_name = "ENTRANT", required = true)]
    entrants: Vec<String>,
    /// Play each entrant against this one alone, and compare its points with the first entrant's, seed by seed
    #[arg(long, value_name = "ENTRANT")]
    against: Option<String>,
    /// Write the table as CSV too; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    flags: MatchFlags,
}

impl Tournament {
    pub fn run(&self, extension: Extension) -> Result<(), Failure> {
        self.check()?;
        let pair_up = if self.against.is_some() { Standings::against_one } else { Standings::of_all_pairs };
        let mut standings = pair_up(self.entrants.len());
        let setups = self.setups(standings.fixtures(), extension)?;
        let unwritable = Failure::unwritable("--csv", &self.csv);
        let csv = self.open_csv().transpose().map_err(&unwritable)?;

        let played = self.batch.play(&setups, &Recording::default(), extension, |fixture, outcome| {
            standings.add(fixture, outcome.goals);
            Ok(())
        });
        played.map_err(|failure| self.flags.blame_assets(failure))?;

        let table = Table::new(&self.entrants, standings.rows(), self.against.is_some());
        let said = self.batch.say(self.csv().is_standard(), &table);
        if let Some((out, draft)) = csv {
            table.write_csv(out).and_then(|()| draft.map_or(Ok(()), Draft::save)).map_err(unwritable)?;
        }
        said
    }

    fn check(&self) -> Result<(), InputError> {
        let least = if self.against.is_some() { 1 } else { 2 };
        InputError::check("entrants (how many)", self.entrants.len(), least..=MAX_ENTRANTS)?;
        if let Some((_, name)) = self
            .entrants
            .iter()
            .enumerate()
            .find(|&(index, name)| self.entrants[..index].iter().any(|earlier| earlier.eq_ignore_ascii_case(name)))
        {
            return Err(InputError::at("entrants", format!("`{name}` is named twice")));
        }
        if self.flags.names_a_bot() {
            return Err(InputError::file(
                "--home and --away",
                "don't go with a tournament, whose entrants take turns at each",
            ));
        }
        self.batch.check(&[self.csv()])
    }

    fn setups(&self, fixtures: &[Teams<usize>], extension: Extension) -> Result<Vec<Match>, InputError> {
        let sources = self.flags.sources(extension)?;
        let mut data = sources.data();
        let names = self.entrants.iter().chain(&self.against);
        let entrants: Vec<_> =
            names.map(|name| Entrant::new(name, &sources.registry, &mut data)).collect::<Result<_, _>>()?;
        let setup = |fixture: &Teams<usize>| {
            let mut file = sources.file.clone();
            Team::BOTH.into_iter().try_for_each(|team| entrants[fixture[team]].enter(team, &mut file))?;
            file.to_match(&data, &sources.registry)
        };
        let setups: Vec<_> = fixtures.iter().map(setup).collect::<Result<_, _>>()?;
        if setups[0].roster().is_empty() {
            return Err(InputError::at("start.robots", "lists no robot; with `start`, those listed are the only ones"));
        }
        warn_if_unmeasured(&setups[0]);
        Ok(setups)
    }

    fn csv(&self) -> Output<'_> {
        Output { flag: "--csv", path: self.csv.as_deref(), example: "table.csv", spared: ["toml", "jsonl"] }
    }

    /// It is opened before any match is played, so that a bad name costs none.
    fn open_csv(&self) -> Option<io::Result<(Box<dyn Write>, Option<Draft>)>> {
        if self.csv().is_standard() {
            return Some(Ok((Box::new(io::stdout()), None)));
        }
        Some(open_to_replace(self.csv.as_ref()?).map(|(file, draft)| (Box::new(file) as _, draft)))
    }
}
