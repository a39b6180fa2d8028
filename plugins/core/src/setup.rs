//! Settings joined with the data files that they name.

use robosoccer_model::{DataFiles, GaitSpec, InputError, League, Motions, RobotSpec};

use crate::{MatchSettings, RobotId, RobotStart, Team, Teams};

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
    /// Each team's gait.
    pub gaits: Teams<GaitSpec>,
}

impl MatchSetup {
    /// Checks the settings, and reads the files that they name.
    pub fn new(settings: MatchSettings, data: &DataFiles) -> Result<Self, InputError> {
        settings.check()?;
        let league = League::load(data, &settings.league)?;
        let robot = RobotSpec::load(data, &league.robot)?;
        let motions = Motions::load(data, &league.robot, &robot)?;
        let [home, away] = Team::BOTH.map(|team| {
            GaitSpec::load(data, settings.team(team).gait.as_ref().unwrap_or(&robot.gait), &format!("{team}.gait"))
        });
        if let Some(start) = &settings.start {
            start.check(&league, &robot)?;
        }
        let setup = Self { gaits: Teams([home?, away?]), settings, league, robot, motions };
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

    /// Seconds of play in each half.
    pub fn half(&self) -> f32 {
        self.settings.half.unwrap_or(self.league.half)
    }

    /// Robots a side, unless the match starts from a situation.
    pub fn size(&self) -> u8 {
        self.settings.size.unwrap_or(self.league.size)
    }

    /// Seconds in a tick.
    pub fn tick(&self) -> f32 {
        self.settings.tick.unwrap_or(self.robot.control_frame)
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
