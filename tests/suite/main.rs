//! Whole-match and scenario tests, in one binary because each binary takes long to link.

mod batches;
mod beliefs;
mod bots;
mod command_line;
#[cfg(feature = "ui")]
mod editor;
#[cfg(feature = "ui")]
mod examples;
mod files;
mod folder;
#[cfg(feature = "ui")]
mod game;
mod hosting;
mod humanoid;
#[cfg(feature = "input")]
mod input;
mod kinematics;
mod lone;
mod pictures;
mod referee;
mod replays;
mod rigid;
mod senses;
mod skills;
mod tactics;
#[cfg(feature = "input")]
mod view;
mod vision;
