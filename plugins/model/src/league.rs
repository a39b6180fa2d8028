//! A league: its robot, pitch, ball and the figures in its rules.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{BallSpec, DataFiles, InputError, PitchSpec, TypedFile, bounds};

/// The most robots that a team can have.
pub const MAX_TEAM_SIZE: u8 = 11;

/// A file in `leagues/`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct League {
    /// The name of its file in `robots/`.
    pub robot: String,
    /// Robots a side, unless the match says otherwise.
    pub size: u8,
    /// Seconds in a half, unless the match says otherwise.
    #[serde(deserialize_with = "bounds::seconds")]
    pub half: f32,
    /// The pitch.
    pub pitch: PitchSpec,
    /// The ball.
    pub ball: BallSpec,
    /// The radio.
    pub radio: RadioSpec,
    /// The figures in the rules.
    pub rules: RuleFigures,
    /// What changes for smaller teams.
    #[serde(default)]
    smaller: Vec<Smaller>,
    /// By a rulebook's name, the keys of `rules` in which it is to differ in this league.
    #[serde(default)]
    rulebooks: BTreeMap<String, toml::Table>,
    /// A team's settings, where the match file has none.
    #[serde(default)]
    team: toml::Table,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Smaller {
    up_to: u8,
    #[serde(default)]
    pitch: toml::Table,
    #[serde(default)]
    rules: toml::Table,
}

impl League {
    /// Reads `leagues/<name>.toml`, as it is for the largest teams.
    pub fn load(data: &DataFiles, name: &str) -> Result<Self, InputError> {
        let league = data.load("leagues", name, "league", |league: Self| league.checked(data))?;
        let file = data.find("leagues", name, "league")?;
        let check = |changed: TypedFile| changed.read().and_then(|league: Self| league.checked(data));
        for rulebook in league.rulebooks.keys() {
            let mut amended = file.clone();
            league.amend(&mut amended, rulebook);
            let key = |key: &str| format!("rulebooks.{rulebook}.{}", key.trim_start_matches("rules."));
            check(amended).map_err(|error| InputError { key: key(&error.key), ..error.in_file(file.name()) })?;
        }
        for (index, smaller) in league.smaller.iter().enumerate() {
            check(league.sized(file, smaller.up_to)).map_err(|error| InputError {
                key: format!("smaller[{index}].{}", error.key),
                ..error.in_file(file.name())
            })?;
        }
        Ok(league)
    }

    /// The same for teams of this size, or of its own, with the figures of `rulebooks/<rulebook>.toml` in place of its own.
    pub fn under(data: &DataFiles, name: &str, rulebook: &str, size: Option<u8>) -> Result<Self, InputError> {
        let whole = Self::load(data, name)?;
        let mut file = whole.sized(data.find("leagues", name, "league")?, size.unwrap_or(whole.size));
        let changes = data.find("rulebooks", rulebook, "rulebook")?;
        changes.read::<Rulebook>()?;
        file.overlay(changes);
        whole.amend(&mut file, rulebook);
        // The league is sound by itself, so any fault is the rulebook's.
        let league = file.read().and_then(|league: Self| league.checked(data));
        league.map_err(|error| InputError { file: changes.name().into(), ..error })
    }

    /// The keys of a match file that choosing this league sets: its name, and its `team` for both teams.
    pub fn match_keys(data: &DataFiles, name: &str) -> Result<TypedFile, InputError> {
        let (team, file) = (Self::load(data, name)?.team, data.find("leagues", name, "league")?);
        Ok(file.with_keys([("league", name.into()), ("home", team.clone().into()), ("away", team.into())]))
    }

    fn amend(&self, file: &mut TypedFile, rulebook: &str) {
        file.overlay(&file.with_keys(self.rulebooks.get(rulebook).map(|rules| ("rules", rules.clone().into()))));
    }

    fn sized(&self, file: &TypedFile, size: u8) -> TypedFile {
        let mut sized = file.clone();
        let fitting = self.smaller.iter().filter(|smaller| size <= smaller.up_to).min_by_key(|smaller| smaller.up_to);
        if let Some(Smaller { pitch, rules, .. }) = fitting.cloned() {
            sized.overlay(&file.with_keys([("pitch", pitch.into()), ("rules", rules.into())]));
        }
        sized
    }

    fn checked(self, data: &DataFiles) -> Result<Self, InputError> {
        InputError::check("size", self.size, 1..=MAX_TEAM_SIZE)?;
        InputError::check("half", self.half, 0.1..=86_400.0)?;
        InputError::check("radio.bandwidth", self.radio.bandwidth, 1.0..=1e9)?;
        InputError::check("radio.header", self.radio.header, 0..=1000)?;
        InputError::check("radio.packet", self.radio.packet, 1..=65_535)?;
        InputError::check("rules.shootout_kicks", self.rules.shootout_kicks, 1..=100)?;
        InputError::check("rules.sudden_death_rounds", self.rules.sudden_death_rounds, 0..=100)?;
        let (pitch, rules) = (&self.pitch, &self.rules);
        pitch.check()?;
        InputError::check("ball.radius", self.ball.radius, 0.01..=pitch.goal_depth.min(pitch.goal_height) / 2.0)?;
        InputError::check("rules.throw_in_inset", rules.throw_in_inset, 0.0..=pitch.width / 2.0)?;
        InputError::check("rules.throw_in_setback", rules.throw_in_setback, 0.0..=pitch.length / 2.0)?;
        InputError::check("rules.shootout_mark", rules.shootout_mark, 0.5..=pitch.length / 2.0)?;
        InputError::check("rules.stuck_robot", rules.stuck_robot, 1.0..=600.0)?;
        InputError::check("rules.stuck_game", rules.stuck_game, 1.0..=600.0)?;
        InputError::check("rules.speed", rules.speed, 0.1..=10.0)?;
        if let Some(restarts) = rules.restarts {
            InputError::check("rules.restarts.distance", restarts.distance, 0.1..=(pitch.width / 4.0).min(3.0))?;
        }
        for (key, robots) in
            rules.fouls.iter().flat_map(|fouls| [("in_area", fouls.in_area), ("at_ball", fouls.at_ball)])
        {
            InputError::check(format!("rules.fouls.{key}"), robots, 1..=MAX_TEAM_SIZE)?;
        }
        for (index, Smaller { up_to, .. }) in self.smaller.iter().enumerate() {
            let key = format!("smaller[{index}].up_to");
            InputError::check(&key, *up_to, 1..=MAX_TEAM_SIZE)?;
            if self.smaller[..index].iter().any(|earlier| earlier.up_to == *up_to) {
                return Err(InputError::at(key, format!("{up_to} is given twice; each size may be given once")));
            }
        }
        let optional = [
            ("warning", rules.warning),
            ("scrum", rules.scrum),
            ("loose_ball", rules.loose_ball),
            ("extra_time", rules.extra_time),
        ];
        for (key, seconds) in optional {
            seconds.map_or(Ok(()), |seconds| InputError::check(format!("rules.{key}"), seconds, 0.1..=3600.0))?;
        }
        data.find("robots", &self.robot, "robot")?;
        Ok(self)
    }
}

/// What a league allows a team's radio.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RadioSpec {
    /// Bits a second for the whole team.
    pub bandwidth: f32,
    /// The bytes that each packet takes on the air beyond its contents.
    pub header: u32,
    /// The most bytes that a packet can hold.
    pub packet: u32,
    /// The least time that a packet has the air for, in seconds.
    #[serde(default, deserialize_with = "bounds::share")]
    pub slot: f32,
}

/// The times, in seconds, and distances, in metres, that the referee goes by.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleFigures {
    /// The ready state, before robots are put in place.
    #[serde(deserialize_with = "bounds::seconds")]
    pub ready: f32,
    /// The longest ready state, when robots walk to their places.
    #[serde(deserialize_with = "bounds::seconds")]
    pub walk_in: f32,
    /// The set state, before the whistle.
    #[serde(deserialize_with = "bounds::seconds")]
    pub set: f32,
    /// How long a team has to take its kick-off before the ball is anyone's.
    #[serde(deserialize_with = "bounds::seconds")]
    pub kick_off: f32,
    /// How long a penalized robot stays off.
    #[serde(deserialize_with = "bounds::seconds")]
    pub penalty: f32,
    /// How long a robot may hold the ball.
    #[serde(default = "no_limit", deserialize_with = "bounds::seconds")]
    pub holding: f32,
    /// How long a keeper may hold it in its own area.
    #[serde(default = "no_limit", deserialize_with = "bounds::seconds")]
    pub keeper_holding: f32,
    /// How far a robot may carry it.
    #[serde(default = "no_limit", deserialize_with = "bounds::length")]
    pub carry_distance: f32,
    /// How long a robot may push another.
    #[serde(default = "no_limit", deserialize_with = "bounds::seconds")]
    pub pushing: f32,
    /// Each team's nearest robot may push while it is this near the ball.
    #[serde(deserialize_with = "bounds::length")]
    pub ball_contest_radius: f32,
    /// How far inside the side line a ball that went out is put back.
    pub throw_in_inset: f32,
    /// How far it goes toward the goal of the team that touched it last, and how far it stays from either end.
    pub throw_in_setback: f32,
    /// How long the ball may go nowhere before the nearest robot is moved to the halfway line.
    pub stuck_robot: f32,
    /// How long it may go nowhere before a new kick-off.
    pub stuck_game: f32,
    /// How long a robot may stay down, or off the carpet, before it is stood on the pitch.
    #[serde(deserialize_with = "bounds::seconds")]
    pub pick_up: f32,
    /// Attempts a team in a shoot-out, before sudden death.
    pub shootout_kicks: u32,
    /// The time for one attempt.
    #[serde(deserialize_with = "bounds::seconds")]
    pub shootout_attempt: f32,
    /// How far from the goal line the ball starts.
    pub shootout_mark: f32,
    /// Rounds of sudden death after which a level shoot-out stays a draw.
    pub sudden_death_rounds: u32,
    /// Match seconds for each of a host's, until its `Pace` is set.
    #[serde(default = "real_speed")]
    pub speed: f32,
    /// If set, a foul is called only when it goes on for this long after a warning.
    pub warning: Option<f32>,
    /// If set, a ball that goes nowhere for this long between opponents is dropped clear of them.
    pub scrum: Option<f32>,
    /// If set, so is any ball that goes nowhere for this long.
    pub loose_ball: Option<f32>,
    /// If set, a level match goes on for this long at most, and the next goal wins.
    pub extra_time: Option<f32>,
    /// If set, a ball that went out, and some fouls, give one team a free kick.
    pub restarts: Option<RestartFigures>,
    /// If set, these fouls are called, and outfield robots may enter their own area.
    pub fouls: Option<FoulFigures>,
}

/// How kick-ins, corners, goal kicks and free kicks are taken.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RestartFigures {
    /// How far opponents keep from the ball.
    #[serde(deserialize_with = "bounds::length")]
    pub distance: f32,
    /// How long the team has before the ball is anyone's.
    #[serde(deserialize_with = "bounds::seconds")]
    pub drop_ball: f32,
}

/// The fouls of the humanoid league.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoulFigures {
    /// The most robots of a team in its own area.
    pub in_area: u8,
    /// The most robots of a team at a ball that an opponent is at too.
    pub at_ball: u8,
    /// How long a robot may stay down.
    #[serde(deserialize_with = "bounds::seconds")]
    pub down: f32,
    /// How long a keeper may.
    #[serde(deserialize_with = "bounds::seconds")]
    pub keeper_down: f32,
    /// The speed from which walking into an opponent is a charge, in m/s.
    #[serde(deserialize_with = "bounds::rate")]
    pub charging: f32,
}

fn no_limit() -> f32 {
    f32::INFINITY
}

fn real_speed() -> f32 {
    1.0
}

/// The keys of a league that a rulebook may change.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "reading it is the check")]
struct Rulebook {
    half: Option<IgnoredAny>,
    rules: Option<IgnoredAny>,
}
