//! `robosoccer assets`: writes out the built-in data files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::failure::{Failure, print};

pub fn write(folder: &Path) -> Result<(), Failure> {
    let mut lines = Vec::new();
    for (place, bytes) in robosoccer_assets::files() {
        let path = folder.join(place);
        let done = write_new(&path, bytes).map_err(|error| Failure::writing(path.display(), &error))?;
        lines.push(format!("{}: {done}", path.display()));
    }
    // Printing comes last, so that a closed pipe can't leave files out.
    print(lines.join("\n"))
}

/// Writes a file unless one is there, and says which it did.
fn write_new(path: &Path, bytes: &[u8]) -> io::Result<&'static str> {
    if path.try_exists()? {
        return Ok(if fs::read(path)? == bytes { "up to date" } else { "kept, as it differs from the built-in file" });
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let written = File::create_new(path)?.write_all(bytes);
    // Half a file would pass for an edited one next time.
    written.or_else(|error| fs::remove_file(path).and(Err(error))).map(|()| "written")
}
