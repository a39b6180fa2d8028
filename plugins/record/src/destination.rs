//! Opens a path so that an old file stays as it is until the new one is whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{self, Path, PathBuf};

use tempfile::TempPath;

/// A file that takes the place of another when saved, and is deleted when dropped.
pub struct Draft {
    written: TempPath,
    target: PathBuf,
}

impl Draft {
    /// Puts it in its place. Close it first: Windows can't rename a file that is open.
    pub fn save(self) -> io::Result<()> {
        Ok(self.written.persist(self.target)?)
    }
}

/// Writes a whole file. One that is there already stays as it is if that fails.
pub fn save(path: &Path, mut contents: impl Read) -> io::Result<()> {
    let (mut file, draft) = open(path)?;
    io::copy(&mut contents, &mut file)?;
    // Windows can't rename a file that is open.
    drop(file);
    draft.map_or(Ok(()), Draft::save)
}

/// The file to write in place of the one at `path`. A pipe or a device is written directly, and has no [`Draft`].
pub fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    // Opening what is there refuses a folder or a read-only file now, and not after the match.
    let (target, permissions) = match File::options().append(true).open(path) {
        Ok(old) if !old.metadata()?.is_file() || is_descriptor(path) => return Ok((old, None)),
        Ok(old) => (fs::canonicalize(path)?, Some(old.metadata()?.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound && !path.to_string_lossy().ends_with(path::is_separator) => {
            (path::absolute(path)?, None)
        }
        Err(error) => return Err(error),
    };
    // tempfile's own way to create a file would hide it from other users.
    let create = |path: &Path| File::create_new(path);
    let folder = target.parent().unwrap_or(&target);
    let (file, written) =
        tempfile::Builder::new().prefix("robosoccer-").suffix(".partial").make_in(folder, create)?.into_parts();
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
    Ok((file, Some(Draft { written, target })))
}

/// `/dev/stdout` and its like lead to a file that a shell holds open, which a rename would take from it.
fn is_descriptor(path: &Path) -> bool {
    path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"))
}
