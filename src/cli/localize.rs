//! `robosoccer localize`: a localizer on a robot's log.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use rand::SeedableRng;
use robosoccer_core::{Random, Registry};
use robosoccer_model::InputError;
use robosoccer_record::{Fix, Log, Trial, Truth};

use super::failure::{Failure, print};
use super::{Extension, tell};

/// A comparison leaves out this many seconds, in which the localizers find the start, or this share of a short log.
const SETTLING: (f64, f64) = (30.0, 0.25);

#[derive(Args)]
pub struct Localize {
    /// A folder with landmarks.csv, odometry.csv and sightings.csv, as `sim --log` writes
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The method: tpdl or particles
    #[arg(long, value_name = "NAME", default_value = "tpdl", conflicts_with = "compare")]
    localizer: String,
    /// Run every localizer, and print each one's cost and its error against truth.csv
    #[arg(long)]
    compare: bool,
    /// The standard deviation of a range, as a share of it [default: from the sightings' scatter]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    range_noise: Option<f32>,
    /// The standard deviation of a bearing [default: from the sightings' scatter]
    #[arg(long, value_name = "RADIANS", allow_negative_numbers = true)]
    bearing_noise: Option<f32>,
    /// For a localizer that draws at random
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Localize {
    pub fn run(&self, extension: Extension) -> Result<(), Failure> {
        let registry = extension.headless_app().world().resource::<Registry>().clone();
        let new = registry.localizer("--localizer", self.localizer.trim())?;
        let log = self.open_log()?;
        if self.compare {
            return self.compare(&log, &registry);
        }
        let mut out = BufWriter::new(io::stdout().lock());
        let mut write = || {
            writeln!(out, "t,x,y,heading")?;
            for Fix { time, x, y, heading } in log.follow(new, Random::seed_from_u64(self.seed)) {
                writeln!(out, "{time:.1},{x:.4},{y:.4},{heading:.4}")?;
            }
            out.flush()
        };
        write().map_err(|error| Failure::writing("standard output", &error))
    }

    fn open_log(&self) -> Result<Log, InputError> {
        for (flag, noise) in [("--range-noise", self.range_noise), ("--bearing-noise", self.bearing_noise)] {
            noise.map_or(Ok(()), |noise| InputError::check(flag, noise, 0.0..=1.0))?;
        }
        let mut log = Log::open(&self.folder)?;
        log.accuracy.range = self.range_noise.unwrap_or(log.accuracy.range);
        log.accuracy.bearing = self.bearing_noise.unwrap_or(log.accuracy.bearing);
        if log.unknown > 0 {
            tell(format_args!("warning: passing over {} sightings whose id is not in landmarks.csv", log.unknown));
        }
        Ok(log)
    }

    fn compare(&self, log: &Log, registry: &Registry) -> Result<(), Failure> {
        let (truth, [start, end]) = (Truth::open(&self.folder)?, log.times());
        let settling = SETTLING.0.min(SETTLING.1 * (end - start));
        let mut table = format!("Errors after the first {settling:.0} s; cost for each second of the log.\n");
        table += &format!("{:<14}{:>10}{:>10}{:>13}{:>10}", "localizer", "mean m", "95% m", "heading deg", "cost ms");
        for (name, new) in registry.localizers() {
            let trial = log.trial(new, Random::seed_from_u64(self.seed), &truth, settling);
            let problem = format!(
                "needs poses a second apart or less between t = {:.1} and {end:.1}, on the log's clock",
                start + settling
            );
            let Trial { mean, most, heading, cost } =
                trial.ok_or_else(|| InputError::file(self.folder.join("truth.csv").display(), problem))?;
            table += &format!(
                "\n{name:<14}{mean:>10.3}{most:>10.3}{:>13.2}{:>10.3}",
                heading.to_degrees(),
                cost.as_secs_f64() * 1e3
            );
        }
        print(table)
    }
}
