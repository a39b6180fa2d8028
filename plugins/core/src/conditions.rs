//! The settings that can change while a match runs.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_model::InputError;
use serde::{Deserialize, Serialize};

use crate::{MatchSettings, Team, Teams};

/// How good each team's senses and radio are now, on the match's entity. They start as its settings say.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Conditions {
    /// The senses.
    pub noise: Teams<Noise>,
    /// The radio.
    pub radio: Teams<RadioSettings>,
}

impl Conditions {
    pub(crate) fn new(settings: &MatchSettings) -> Self {
        let teams = Team::BOTH.map(|team| settings.team(team));
        Self { noise: Teams(teams.map(|team| team.noise)), radio: Teams(teams.map(|team| team.radio)) }
    }
}

/// How wrong a robot's senses are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, deny_unknown_fields)]
pub struct Noise {
    /// The standard deviation of a range, as a share of it.
    pub range: f32,
    /// The standard deviation of a sight line's direction, across and up, in radians.
    pub bearing: f32,
    /// The share of sightings missed; more are when the thing looks small.
    pub missed: f32,
    /// The share of frames that hold a ball that is not there.
    pub false_ball: f32,
    /// The standard deviation of the inertial unit's roll and pitch, in radians.
    pub tilt: f32,
}

impl Default for Noise {
    fn default() -> Self {
        Self { range: 0.1, bearing: 2f32.to_radians(), missed: 0.1, false_ball: 0.01, tilt: 0.005 }
    }
}

impl Noise {
    pub(crate) fn check(self, team: Team) -> Result<(), InputError> {
        let Self { range, bearing, missed, false_ball, tilt } = self;
        [("range", range), ("bearing", bearing), ("missed", missed), ("false_ball", false_ball), ("tilt", tilt)]
            .into_iter()
            .try_for_each(|(key, value)| InputError::check(format!("{team}.noise.{key}"), value, 0.0..=1.0))
    }
}

/// How a team's radio works.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, deny_unknown_fields)]
pub struct RadioSettings {
    /// With the radio off, nothing is sent.
    pub on: bool,
    /// The share of packets that each team-mate misses.
    pub loss: f32,
    /// Seconds from the end of a packet's time on the air to its arrival.
    pub delay: f32,
    /// Bits a second for the whole team; the league's if unset.
    pub bandwidth: Option<f32>,
    /// A fault to test against: the robot with this number always reports a ball that is not there.
    pub false_reporter: Option<u8>,
}

impl Default for RadioSettings {
    fn default() -> Self {
        Self { on: true, loss: 0.1, delay: 0.02, bandwidth: None, false_reporter: None }
    }
}

impl RadioSettings {
    pub(crate) fn check(self, team: Team) -> Result<(), InputError> {
        InputError::check(format!("{team}.radio.loss"), self.loss, 0.0..=1.0)?;
        InputError::check(format!("{team}.radio.delay"), self.delay, 0.0..=10.0)?;
        self.bandwidth.map_or(Ok(()), |bits| InputError::check(format!("{team}.radio.bandwidth"), bits, 1.0..=1e9))
    }
}
