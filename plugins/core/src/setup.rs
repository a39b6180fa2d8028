//! Settings joined with the data files that they name.

use robosoccer_model::{
    Anatomy, ColorSamples, DataFiles, Difficulty, GaitSpec, InputError, League, Motions, NetworkWeights, Personality,
    RigidSpec, RobotSpec, RuleBase, Strategy, TacticsSpec,
};

use crate::{BodyTier, CameraKind, GameState, MatchSettings, RobotId, RobotStart, Team, Teams};

/// All that is fixed for the length of a match, checked and ready to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchSetup {
    /// What the user asked for.
    pub settings: MatchSettings,
    /// The pitch, the ball and the rules.
    pub league: League,
    /// The robot that both teams field.
    pub robot: RobotSpec,
    /// Its kicks, blocks and get-ups.
    pub motions: Motions,
    /// The network that helps its legs, if it has one.
    pub network: Option<NetworkWeights>,
    /// What it was measured to do, if its bodies are rigid.
    pub rigid: Option<RigidSpec>,
    /// What vision knows colours by, if a team sees by pixels.
    pub colors: Option<ColorSamples>,
    /// Each team's gait.
    pub gaits: Teams<GaitSpec>,
    /// Each team's tactics.
    pub tactics: Teams<TacticsSpec>,
    /// The files that these were read from.
    pub data: DataFiles,
}

impl MatchSetup {
    /// Checks the settings, and reads the files that they name.
    pub fn new(settings: MatchSettings, data: &DataFiles) -> Result<Self, InputError> {
        settings.check()?;
        let league = League::under(data, &settings.league, &settings.rulebook, settings.size)?;
        if settings.rules.offside && league.rules.restarts.is_none() {
            return Err(InputError::at("rules.offside", "needs a league with free kicks, such as `humanoid`"));
        }
        let robot = RobotSpec::load(data, &league.robot)?;
        let motions = Motions::load(data, &league.robot, &robot)?;
        let is_rigid = settings.bodies == BodyTier::Rigid;
        let rigid = is_rigid.then(|| RigidSpec::load(data, &league.robot, &motions)).transpose()?;
        let network = NetworkWeights::load(data, &league.robot)?;
        let colors = settings.has_pixels().then(|| load_colors(&settings, &robot, data)).transpose()?;
        let [home, away] = Team::BOTH.map(|team| {
            let name = settings.team(team).gait.as_ref().unwrap_or(&robot.gait);
            GaitSpec::load_for(robot.anatomy, data, name, &format!("{team}.gait"))
        });
        if let Some(start) = &settings.start {
            start.check(&league, &robot, settings.half.unwrap_or(league.half))?;
        }
        let (gaits, tactics) = (Teams([home?, away?]), load_tactics(&settings, data)?);
        let setup =
            Self { gaits, tactics, settings, league, robot, motions, network, rigid, colors, data: data.clone() };
        Team::BOTH.into_iter().try_for_each(|team| setup.check_false_reporter(team)).map(|()| setup)
    }

    fn check_false_reporter(&self, team: Team) -> Result<(), InputError> {
        let numbers = || self.roster().into_iter().filter(|robot| robot.team == team).map(|robot| robot.number);
        match self.settings.team(team).radio.false_reporter {
            Some(number) if numbers().all(|known| known != number) => {
                Err(InputError::unknown(format!("{team}.radio.false_reporter"), &number.to_string(), numbers()))
            }
            _ => Ok(()),
        }
    }

    /// The settings, with those that were left to a data file filled in.
    pub fn full_settings(&self) -> MatchSettings {
        let mut full = self.settings.clone();
        (full.half, full.size, full.tick) = (Some(self.half()), Some(self.size()), Some(self.tick()));
        for team in Team::BOTH {
            full.team_mut(team).gait.get_or_insert_with(|| self.robot.gait.clone());
            full.team_mut(team).radio.bandwidth.get_or_insert(self.league.radio.bandwidth);
        }
        full
    }

    /// Seconds of play in each half.
    pub fn half(&self) -> f32 {
        self.settings.half.unwrap_or(self.league.half)
    }

    /// The state of the game before the first tick.
    pub fn first_state(&self) -> GameState {
        let mut game = GameState::new(self.half());
        if let Some(start) = &self.settings.start {
            game.score = Teams(start.score);
            game.half = start.half.unwrap_or(game.half);
            game.shootout = (game.half == 3).then(Teams::default);
            game.remaining = start.remaining.unwrap_or(game.remaining);
        }
        game
    }

    /// Whether a robot is to stay in goal. Number 1 is, unless it is a whole team or has a kick to take in a shoot-out.
    pub fn keeps_goal(&self, id: RobotId, game: &GameState) -> bool {
        match game.shootout {
            Some(_) => game.kick_off != id.team,
            None => id.is_keeper() && (self.settings.start.is_some() || self.size() > 1),
        }
    }

    /// Robots a side, unless the match starts from a situation.
    pub fn size(&self) -> u8 {
        self.settings.size.unwrap_or(self.league.size)
    }

    /// Seconds in a tick.
    pub fn tick(&self) -> f32 {
        self.settings.tick.unwrap_or(match self.settings.bodies {
            BodyTier::Articulated => self.robot.control_frame,
            BodyTier::Rigid => BodyTier::Rigid.longest_tick(),
        })
    }

    /// Every robot in the match, by team and then by number, however they were listed.
    pub fn roster(&self) -> Vec<RobotId> {
        let mut roster: Vec<_> = match &self.settings.start {
            Some(start) => start.robots.iter().map(RobotStart::id).collect(),
            None => Team::BOTH
                .into_iter()
                .flat_map(|team| (1..=self.size()).map(move |number| RobotId { team, number }))
                .collect(),
        };
        roster.sort();
        roster
    }
}

fn load_colors(settings: &MatchSettings, robot: &RobotSpec, data: &DataFiles) -> Result<ColorSamples, InputError> {
    if robot.anatomy == Anatomy::Biped {
        let team = if settings.home.camera == CameraKind::Pixels { Team::Home } else { Team::Away };
        let problem = "`pixels` is for four-legged robots; allowed here: `geometric`, `exact`";
        return Err(InputError::at(format!("{team}.camera"), problem));
    }
    robot.camera.check_renderable()?;
    ColorSamples::load(data)
}

fn load_tactics(settings: &MatchSettings, data: &DataFiles) -> Result<Teams<TacticsSpec>, InputError> {
    let (caution, strategies) = (RuleBase::load(data)?, Strategy::load_all(data)?);
    let [home, away] = Team::BOTH.map(|team| {
        let personality = Personality::load(data, &settings.team(team).personality, &format!("{team}.personality"))?;
        let difficulty = Difficulty::load(data, &settings.team(team).difficulty, &format!("{team}.difficulty"))?;
        Ok(TacticsSpec { caution: caution.clone(), strategies: personality.pick(&strategies), personality, difficulty })
    });
    Ok(Teams([home?, away?]))
}
