//! Reads the lines that `sim --json` wrote.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use robosoccer_core::Teams;
use robosoccer_model::InputError;
use robosoccer_sim::Batch;
use serde::Deserialize;
use serde_json::Value;

use crate::cli::result_line::VERSION;
use crate::cli::tell;

const MAX_LINE_BYTES: u64 = 1 << 20;

/// What a report needs of a line. Those from before `version` have no more than a result.
#[derive(Deserialize)]
pub struct Line {
    pub seed: u64,
    pub goals: Teams<u32>,
    version: Option<u32>,
    #[serde(default)]
    pub program: Value,
    #[serde(default)]
    pub data: Value,
    #[serde(default)]
    pub settings: Value,
}

/// Gives `take` each line, and its place for a message to name.
pub fn read(path: &Path, mut take: impl FnMut(&dyn Display, Line) -> Result<(), InputError>) -> Result<(), InputError> {
    let unreadable = |error| InputError::file(path.display(), format!("can't be read: {error}"));
    let bytes: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(unreadable)?) };
    // PowerShell's `>` writes UTF-16, with a byte-order mark.
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().build(bytes));
    let mut line = Vec::new();
    for number in 1u64.. {
        line.clear();
        let length = text.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).map_err(unreadable)? as u64;
        let place = format_args!("{}: line {number}", path.display());
        match serde_json::from_slice::<Line>(line.trim_ascii_end()) {
            _ if length == 0 => break,
            _ if length == MAX_LINE_BYTES => return Err(InputError::file(place, "is longer than the 1 MiB allowed")),
            _ if line.trim_ascii().is_empty() => {}
            Ok(line) => line.check().and_then(|()| take(&place, line)).map_err(|error| error.in_file(place))?,
            Err(error) if error.is_eof() && line.starts_with(b"{\"") => {
                tell(format_args!("warning: {place}: was cut off, and is left out"));
            }
            Err(error) => {
                let problem = format!("must be one whole result, as `robosoccer sim --json` writes: {error}");
                return Err(InputError::file(place, problem.replace(" at line 1 column", ", at column")));
            }
        }
    }
    Ok(())
}

impl Line {
    fn check(&self) -> Result<(), InputError> {
        InputError::check("seed", self.seed, 0..=Batch::MAX_SEED)?;
        let other = self.version.filter(|&version| version != VERSION);
        other.map_or(Ok(()), |other| Err(InputError::version(VERSION, other)))
    }
}
