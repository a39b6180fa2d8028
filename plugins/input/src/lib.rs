//! Keyboard and gamepad control.
