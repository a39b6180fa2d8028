//! The flags that write a single match down.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use bevy_app::App;
use clap::Args;
use robosoccer_core::{Match, RobotId};
use robosoccer_model::InputError;
use robosoccer_record::{LogWriter, Recorder, Replay, Trace};
use robosoccer_sim::{Outcome, Simulation};

use super::batch_flags::BatchFlags;
use super::failure::Failure;
use super::output::Output;

#[derive(Args, Default)]
pub struct Recording {
    /// Write the trace of a single match; `-` is standard output
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a replay of a single match, for `robosoccer replay`
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write one robot's odometry, sightings and true poses in a single match, for `localize`
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
    /// Whose log, such as away:3 [default: home:2, or the first robot if there is none]
    #[arg(long, value_name = "TEAM:NUMBER", requires = "log")]
    log_robot: Option<String>,
}

impl Recording {
    pub fn is_wanted(&self) -> bool {
        self.trace.is_some() || self.replay.is_some() || self.log.is_some()
    }

    pub fn takes_standard_output(&self) -> bool {
        self.trace.as_deref().is_some_and(super::is_standard_output)
    }

    pub fn check(&self, batch: &BatchFlags) -> Result<(), InputError> {
        let given = [("--trace", &self.trace), ("--replay", &self.replay), ("--log", &self.log)];
        if let Some((flag, _)) = given.into_iter().find(|(_, path)| path.is_some() && batch.matches > 1) {
            return Err(InputError::file(flag, "holds a single match, so --matches must be 1"));
        }
        let spared = ["toml", "csv"];
        let trace = Output { flag: "--trace", path: self.trace.as_deref(), example: "trace.jsonl", spared };
        let replay = Output { flag: "--replay", path: self.replay.as_deref(), example: "final.replay", spared };
        if replay.is_standard() {
            return Err(replay.needs_its_own());
        }
        batch.check(&[trace, replay])
    }

    pub fn play(&self, setup: Match, app: App) -> Result<Outcome, Failure> {
        let (bad_trace, bad_log) =
            (Failure::unwritable("--trace", &self.trace), Failure::unwritable("--log", &self.log));
        let bad_replay = Failure::unwritable("--replay", &self.replay);
        let began = Instant::now();
        let mut simulation = Simulation::in_app(app, setup.clone())?;
        let (in_match, mut logged) = (simulation.entity(), None);
        if let Some(folder) = &self.log {
            let robot = simulation.robot(self.logged_robot(&setup)?).expect("it is on the roster");
            let log = LogWriter::create(folder, &setup.league.pitch).map_err(&bad_log)?;
            logged = Some(simulation.world_mut().entity_mut(robot).insert(log).id());
        }
        if let Some(path) = &self.trace {
            let trace = if self.takes_standard_output() { Ok(Trace::new(io::stdout())) } else { Trace::create(path) };
            simulation.world_mut().entity_mut(in_match).insert(trace.map_err(&bad_trace)?);
        }
        if let Some(path) = &self.replay {
            let longest = Replay::longest(&setup);
            if 2.0 * setup.half() > longest {
                return Err(InputError::file(
                    "--replay",
                    format!("holds {longest:.0} s of this match at most; shorten --half"),
                )
                .into());
            }
            simulation.world_mut().entity_mut(in_match).insert(Recorder::create(path).map_err(&bad_replay)?);
        }
        simulation.run_to_end_unless(|written| {
            written.get().is_some_and(Trace::has_failed) || written.get().is_some_and(Recorder::has_failed)
        });
        let outcome = Outcome::of(&simulation, began.elapsed())?;
        // A failure of one cuts the other short, which must then not take the place of an older file.
        let mut recorder = simulation.world_mut().entity_mut(in_match).take::<Recorder>();
        recorder.take_if(|recorder| recorder.has_failed()).map_or(Ok(()), Recorder::finish).map_err(&bad_replay)?;
        if self.trace.is_some() {
            Trace::finish(simulation.world_mut(), in_match).map_err(bad_trace)?;
        }
        recorder.map_or(Ok(()), Recorder::finish).map_err(bad_replay)?;
        let log = logged.and_then(|robot| simulation.world_mut().entity_mut(robot).take::<LogWriter>());
        log.map_or(Ok(()), LogWriter::finish).map_err(bad_log)?;
        Ok(outcome)
    }

    fn logged_robot(&self, setup: &Match) -> Result<RobotId, InputError> {
        let (roster, wanted) = (setup.roster(), self.log_robot.as_deref().unwrap_or("home:2"));
        let plain = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let named = roster.iter().find(|robot| plain(&robot.to_string()) == plain(wanted));
        let names = roster.iter().map(|robot| format!("{}:{}", robot.team, robot.number));
        named
            .or(roster.first().filter(|_| self.log_robot.is_none()))
            .copied()
            .ok_or_else(|| InputError::unknown("--log-robot", wanted, names))
    }
}
