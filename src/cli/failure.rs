//! The ways that a command ends early, and the exit status of each.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use robosoccer_model::InputError;

use super::tell;

pub enum Failure {
    /// Something that the user gave is wrong.
    Input(InputError),
    /// Some of the inputs were wrong, and each has been told of.
    Told,
    /// The reader of the output has had enough, as `head` does.
    ClosedPipe,
    /// The window has failed, and has said why.
    #[cfg(feature = "view")]
    Window(std::num::NonZero<u8>),
}

impl Failure {
    pub fn writing(target: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => InputError::file(target, format!("can't be written: {error}")).into(),
        }
    }

    /// What a failure to write this flag's file comes to.
    pub fn unwritable(flag: &str, path: &Option<PathBuf>) -> impl Fn(io::Error) -> Self {
        move |error| Self::writing(format_args!("{flag} {}", path.clone().unwrap_or_default().display()), &error)
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Input(error) => {
                tell(format_args!("error: {error}"));
                Self::Told.report()
            }
            Self::Told => ExitCode::from(2),
            Self::ClosedPipe => ExitCode::SUCCESS,
            #[cfg(feature = "view")]
            Self::Window(status) => status.get().into(),
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

/// Writes a line to standard output.
pub fn print(line: impl Display) -> Result<(), Failure> {
    use io::Write;
    // In one piece, so that a kill does not cut it off.
    io::stdout().write_all(format!("{line}\n").as_bytes()).map_err(|error| Failure::writing("standard output", &error))
}
