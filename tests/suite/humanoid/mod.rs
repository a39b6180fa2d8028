//! The humanoid league.

mod body;
mod league;
mod network;
mod team;

use bevy_robosoccer::prelude::*;

use crate::lone::{self, Lone};

/// One idle biped at the origin.
fn settings(ball: [f32; 2]) -> MatchSettings {
    let MatchSettings { start, rules, .. } = lone::settings([0.0; 3], ball);
    let mut settings = MatchSettings { start, rules, ..MatchSettings::humanoid() };
    (settings.home.bot, settings.away.bot) = ("idle".into(), "idle".into());
    settings
}

fn biped(ball: [f32; 2]) -> Lone {
    Lone::with(settings(ball))
}
