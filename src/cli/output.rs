//! Keeps a file that a flag asks for from taking the place of the user's work.

use std::fs::File;
use std::io::Read;
use std::path::{self, Path};

use encoding_rs_io::DecodeReaderBytes;
use robosoccer_model::InputError;

/// A flag whose file is written anew.
pub struct Output<'a> {
    pub flag: &'static str,
    pub path: Option<&'a Path>,
    pub example: &'static str,
    /// The endings of the command's inputs. One of those most likely means that the flag's own name was left out.
    pub spared: [&'static str; 2],
}

impl Output<'_> {
    pub fn is_standard(&self) -> bool {
        self.path.is_some_and(super::is_standard_output)
    }

    pub fn needs_its_own(&self) -> InputError {
        InputError::file(self.flag, format!("needs a file of its own, such as {}", self.example))
    }

    /// `earlier` are the run's other outputs, and `results` is the file that it adds its lines to.
    pub fn check(&self, earlier: &[Self], results: Option<&Path>, json: bool) -> Result<(), InputError> {
        let Some(path) = self.path else { return Ok(()) };
        let problem = if json && self.is_standard() {
            "can't share standard output with --json; name a file".into()
        } else if super::has_ending(path, &self.spared) {
            format!("won't write over a .{} file; name one such as {}", self.spared.join(" or ."), self.example)
        } else if is_same(path, results) || holds_results(path) {
            "won't write over the results of matches; it needs a file of its own".into()
        } else if earlier.iter().any(|other| is_same(path, other.path)) {
            return Err(self.needs_its_own());
        } else {
            return Ok(());
        };
        Err(InputError::file(self.flag, problem))
    }
}

/// Whether the two name the same file, which need not be there yet.
fn is_same(path: &Path, other: Option<&Path>) -> bool {
    let resolved = |path: &Path| {
        let path = path.canonicalize().or_else(|_| path::absolute(path)).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    other.and_then(resolved).is_some_and(|other| resolved(path) == Some(other))
}

/// Results are JSON lines with `goals`, which no trace or replay begins with.
fn holds_results(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| DecodeReaderBytes::new(file).take(4096).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains("\"goals\"")
}
