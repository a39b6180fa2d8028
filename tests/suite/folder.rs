//! Runs the real binary.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run the binary in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Gives the first line that sets `key` another value.
    pub fn edit(&self, name: &str, key: &str, value: &str) {
        let text = self.read(name);
        let line = text.lines().find(|line| line.starts_with(&format!("{key} ="))).unwrap();
        self.write(name, &text.replacen(&format!("\n{line}"), &format!("\n{key} = {value}"), 1));
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_robosoccer"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Its standard output and its standard error.
    #[track_caller]
    pub fn run(&self, arguments: &str, expected_status: i32) -> [String; 2] {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let [out, errors] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(expected_status), "{arguments}: {errors}");
        [out, errors]
    }

    #[track_caller]
    pub fn prints(&self, arguments: &str) -> String {
        let [out, _] = self.run(arguments, 0);
        out
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let [out, errors] = self.run(arguments, 2);
        assert!(
            out.is_empty() && words.iter().all(|word| errors.contains(word)),
            "{arguments}: wanted {words:?} in: {out}{errors}"
        );
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
