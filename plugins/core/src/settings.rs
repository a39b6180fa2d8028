//! What a user asks of a match: the keys of the match file.

use bevy_reflect::Reflect;
use robosoccer_model::{DataFiles, InputError, League, MAX_TEAM_SIZE};
use serde::{Deserialize, Serialize};

use crate::{Drill, Noise, RadioSettings, Start, Team};

/// Every key of a match file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, deny_unknown_fields)]
pub struct MatchSettings {
    /// The name of a file in `leagues/`. To have its teams' settings too, start from [`of_league`](Self::of_league).
    pub league: String,
    /// The name of a file in `rulebooks/`: `league`, or `arcade`.
    pub rulebook: String,
    /// The same seed gives the same match.
    pub seed: u64,
    /// Seconds of play in each half; the league's if unset.
    pub half: Option<f32>,
    /// Robots a side; the league's number if unset.
    pub size: Option<u8>,
    /// Seconds in a tick, which is one step of the physics; if unset, the robot's control frame, or 0.016 when rigid.
    pub tick: Option<f32>,
    /// How robots are simulated.
    pub bodies: BodyTier,
    /// Whether a level match goes to a shoot-out.
    pub shootout: bool,
    /// Whether robots walk to their kick-off places. The referee still places those that don't get there.
    pub walk_in: bool,
    /// How bright the hall is to cameras that render, where 1 shows each paint as it is; by the seed if unset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub light: Option<f32>,
    /// Which rules are on.
    pub rules: RuleSwitches,
    /// The home team.
    pub home: TeamSettings,
    /// The away team.
    pub away: TeamSettings,
    /// A situation to begin from, in play, in place of a kick-off.
    pub start: Option<Start>,
    /// A goal to reach, which makes the match a drill.
    pub drill: Option<Drill>,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self {
            league: "four-legged".into(),
            rulebook: "league".into(),
            seed: 0,
            half: None,
            size: None,
            tick: None,
            bodies: BodyTier::default(),
            shootout: false,
            walk_in: false,
            light: None,
            rules: RuleSwitches::default(),
            home: TeamSettings::default(),
            away: TeamSettings::default(),
            start: None,
            drill: None,
        }
    }
}

impl MatchSettings {
    /// The default match under the arcade rules, which suit people.
    pub fn arcade() -> Self {
        Self { rulebook: "arcade".into(), ..Self::default() }
    }

    /// The default match of the humanoid league.
    pub fn humanoid() -> Self {
        Self::of_league(&DataFiles::default(), "humanoid").expect("the built-in files are valid")
    }

    /// The default match of a league, whose teams have its bot, its localizer and its noise.
    pub fn of_league(data: &DataFiles, league: &str) -> Result<Self, InputError> {
        League::match_keys(data, league)?.read()
    }

    /// One team's settings.
    pub fn team(&self, team: Team) -> &TeamSettings {
        match team {
            Team::Home => &self.home,
            Team::Away => &self.away,
        }
    }

    /// One team's settings, to change.
    pub fn team_mut(&mut self, team: Team) -> &mut TeamSettings {
        match team {
            Team::Home => &mut self.home,
            Team::Away => &mut self.away,
        }
    }

    /// Whether either team sees by pixels.
    pub fn has_pixels(&self) -> bool {
        self.home.camera == CameraKind::Pixels || self.away.camera == CameraKind::Pixels
    }

    pub(crate) fn check(&self) -> Result<(), InputError> {
        self.half.map_or(Ok(()), |half| InputError::check("half", half, 0.1..=86_400.0))?;
        self.size.map_or(Ok(()), |size| InputError::check("size", size, 1..=MAX_TEAM_SIZE))?;
        self.tick.map_or(Ok(()), |tick| InputError::check("tick", tick, 0.001..=self.bodies.longest_tick()))?;
        self.light.map_or(Ok(()), |light| InputError::check("light", light, 0.05..=4.0))?;
        for team in Team::BOTH {
            self.team(team).noise.check(team)?;
            self.team(team).radio.check(team)?;
            InputError::check(format!("{team}.opponent_strength"), self.team(team).opponent_strength, 0.0..=1.0)?;
        }
        Ok(())
    }
}

/// How robots are simulated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum BodyTier {
    /// Jointed bodies, moved by their motors alone.
    #[default]
    Articulated,
    /// One body a robot, which does what the jointed one was measured to do. It is many times as fast.
    Rigid,
}

impl BodyTier {
    /// The most seconds in a tick. The rigid tier takes that many unless it is told otherwise.
    pub fn longest_tick(self) -> f32 {
        match self {
            Self::Articulated => 0.01,
            Self::Rigid => 0.016,
        }
    }
}

/// The keys under `home` and `away`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, deny_unknown_fields)]
pub struct TeamSettings {
    /// The name of a registered bot.
    pub bot: String,
    /// How its robots see.
    pub camera: CameraKind,
    /// How wrong their senses are.
    pub noise: Noise,
    /// How their radio works.
    pub radio: RadioSettings,
    /// The name of a registered localizer, for a bot that keeps a map.
    pub localizer: String,
    /// The name of a file in `gaits/`; the robot's own if unset.
    pub gait: Option<String>,
    /// The name of a file in `personalities/`, for a bot with tactics.
    pub personality: String,
    /// The name of a file in `difficulties/`, for such a bot.
    pub difficulty: String,
    /// How strong it takes the other team to be before the match, from 0 to 1.
    pub opponent_strength: f32,
}

impl Default for TeamSettings {
    fn default() -> Self {
        Self {
            bot: "emotional".into(),
            camera: CameraKind::default(),
            noise: Noise::default(),
            radio: RadioSettings::default(),
            localizer: "tpdl".into(),
            gait: None,
            personality: "balanced".into(),
            difficulty: "normal".into(),
            opponent_strength: 0.5,
        }
    }
}

/// How a robot sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum CameraKind {
    /// What is in the field of view and not hidden, with [`Noise`].
    #[default]
    Geometric,
    /// A rendered image, in which the robot finds everything itself.
    Pixels,
    /// A baseline that sees all round, through everything, with no noise.
    Exact,
}

/// The keys under `rules`. Each rule that the league has is on unless turned off, but for offside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(default, deny_unknown_fields)]
pub struct RuleSwitches {
    /// A ball that leaves the pitch is put back.
    pub ball_out: bool,
    /// A robot may not hold or carry the ball for long.
    pub holding: bool,
    /// Only the keeper, or only so many robots, may enter their team's penalty area.
    pub illegal_defender: bool,
    /// Opponents stay out of the circle until a kick-off is taken, and no goal comes straight from it.
    pub kick_off: bool,
    /// A robot may not push another for long, charge it, or crowd the ball.
    pub pushing: bool,
    /// A ball that goes nowhere is freed.
    pub stuck: bool,
    /// A robot may not play a pass that it got while offside. It needs a league with restarts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub offside: bool,
}

impl RuleSwitches {
    /// Every rule but offside on, or every rule off.
    pub const fn all(on: bool) -> Self {
        Self { ball_out: on, holding: on, illegal_defender: on, kick_off: on, pushing: on, stuck: on, offside: false }
    }
}

impl Default for RuleSwitches {
    fn default() -> Self {
        Self::all(true)
    }
}
