//! The built-in data files of `bevy_robosoccer`, embedded so that they reach any host.

use include_dir::{Dir, DirEntry, include_dir};

static FOLDERS: [(&str, Dir); 14] = [
    ("cups", include_dir!("$CARGO_MANIFEST_DIR/cups")),
    ("difficulties", include_dir!("$CARGO_MANIFEST_DIR/difficulties")),
    ("drills", include_dir!("$CARGO_MANIFEST_DIR/drills")),
    ("gaits", include_dir!("$CARGO_MANIFEST_DIR/gaits")),
    ("leagues", include_dir!("$CARGO_MANIFEST_DIR/leagues")),
    ("motions", include_dir!("$CARGO_MANIFEST_DIR/motions")),
    ("networks", include_dir!("$CARGO_MANIFEST_DIR/networks")),
    ("personalities", include_dir!("$CARGO_MANIFEST_DIR/personalities")),
    ("rigid", include_dir!("$CARGO_MANIFEST_DIR/rigid")),
    ("robots", include_dir!("$CARGO_MANIFEST_DIR/robots")),
    ("rulebooks", include_dir!("$CARGO_MANIFEST_DIR/rulebooks")),
    ("strategies", include_dir!("$CARGO_MANIFEST_DIR/strategies")),
    ("tactics", include_dir!("$CARGO_MANIFEST_DIR/tactics")),
    ("vision", include_dir!("$CARGO_MANIFEST_DIR/vision")),
];

/// Every built-in file as its path, with `/` between folders, and its bytes.
pub fn files() -> Vec<(String, &'static [u8])> {
    let mut found = Vec::new();
    for (name, folder) in &FOLDERS {
        collect(name, folder, &mut found);
    }
    found
}

fn collect(root: &str, folder: &Dir<'static>, found: &mut Vec<(String, &'static [u8])>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => collect(root, inner, found),
            DirEntry::File(file) => found.push((format!("{root}/{}", file.path().display()), file.contents())),
        }
    }
}
