//! What robots work out, from the arithmetic up to whole matches.

mod densities;
mod evidence;
#[cfg(feature = "ui")]
mod inspector;
mod localizers;
mod logs;
mod on_the_pitch;
mod radio;
