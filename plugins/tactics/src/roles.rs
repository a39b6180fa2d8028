//! Shares out the roles, as in section 6.3.1 of the Impossibles report.

use std::fmt::{self, Display};

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Match, Team};
use robosoccer_model::PitchSpec;

use crate::striker::Election;
use crate::{Player, Region, Survey};

/// Two robots keep to the order of their numbers unless changing places eases their springs by this much.
const WORTH_SWAPPING: f32 = 0.15;
/// Seconds for which another region must suit a robot better before it goes there.
const DWELL: f32 = 1.0;
/// The open side changes once the ball is this share of the pitch's width into it.
const OVER_THE_MIDDLE: f32 = 0.1;

/// A robot's job.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum Role {
    /// Stays in goal, and clears the balls near it.
    Keeper,
    /// Goes for the ball.
    Striker,
    /// Stays between the ball and the own goal.
    #[default]
    Defender,
    /// Offers itself beside the ball.
    Midfielder,
    /// Waits for a pass or a rebound ahead of it.
    Forward,
}

impl Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["keeper", "striker", "defender", "midfielder", "forward"][*self as usize])
    }
}

/// What a robot takes its own job to be, and where it thinks that its team-mates belong.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Assignment {
    /// Its role.
    pub role: Role,
    /// Whether it is the one that goes for the ball: the striker, or the keeper near its goal.
    pub goes_for_ball: bool,
    /// The regions of the outfield robots that do not.
    pub regions: Vec<(Role, Region)>,
    /// Which of them is its own.
    post: Option<usize>,
    misplaced_for: f32,
    open_on_right: bool,
    #[reflect(ignore)]
    election: Election,
}

impl Assignment {
    /// Its own region, unless it keeps goal or goes for the ball.
    pub fn region(&self) -> Option<Region> {
        self.post.filter(|_| !self.goes_for_ball).map(|post| self.regions[post].1)
    }

    /// The robot that it thinks is going for the ball.
    pub fn striker(&self) -> Option<Player> {
        self.election.chosen
    }

    pub(crate) fn send_to_ball(&mut self, survey: &Survey, setup: &Match, team: Team, seconds: f32) {
        self.election.update(survey, setup, team, seconds);
        self.goes_for_ball = self.striker().is_some_and(|striker| striker.number == survey.team[0].number);
        self.name_role(survey);
    }

    /// `lay_out` gives the regions for the sign of y on the open side, and for so many robots.
    pub(crate) fn share_regions(
        &mut self,
        survey: &Survey,
        pitch: &PitchSpec,
        seconds: f32,
        lay_out: impl FnOnce(f32, usize) -> Vec<(Role, Region)>,
    ) {
        let ball = survey.last_ball;
        if ball.y.abs() > OVER_THE_MIDDLE * pitch.width {
            self.open_on_right = ball.y > 0.0;
        }
        let is_free = |player: &&Player| self.striker().is_none_or(|striker| striker != **player);
        let mut free: Vec<_> = survey.team.iter().filter(|player| !player.keeps_goal).filter(is_free).collect();
        free.sort_by_key(|player| std::cmp::Reverse(player.number));
        let open_side = if self.open_on_right { -1.0 } else { 1.0 };
        self.regions = lay_out(open_side, free.len());
        ease_springs(&mut free, &self.regions);
        let best = free.iter().position(|player| player.number == survey.team[0].number);
        self.misplaced_for = if best == self.post { 0.0 } else { self.misplaced_for + seconds };
        if best.is_none() || self.post.is_none_or(|post| post >= free.len()) || self.misplaced_for > DWELL {
            self.post = best;
        }
        self.name_role(survey);
    }

    fn name_role(&mut self, survey: &Survey) {
        self.role = match (survey.keeps_goal(), self.goes_for_ball, self.post) {
            (true, ..) => Role::Keeper,
            (false, false, Some(post)) => self.regions[post].0,
            // One that has just left the ball has no region until the next reckoning.
            (false, false, None) => self.role,
            (false, true, _) => Role::Striker,
        };
    }
}

/// Reorders the robots, a pair at a time, so that the regions in the same order pull on them less.
fn ease_springs(robots: &mut [&Player], regions: &[(Role, Region)]) {
    let pull = |robot: &Player, post: usize| regions[post].1.pull(robot.position, 1.0);
    let pairs = || (0..regions.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    while let Some((one, other)) = pairs().find(|&(one, other)| {
        let [now, swapped] = [[one, other], [other, one]].map(|[a, b]| pull(robots[one], a) + pull(robots[other], b));
        swapped + WORTH_SWAPPING < now
    }) {
        robots.swap(one, other);
    }
}
