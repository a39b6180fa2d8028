//! The `robosoccer` binary.

fn main() -> std::process::ExitCode {
    bevy_robosoccer::command_line(|_| {})
}
