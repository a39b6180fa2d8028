//! The shoot-out.

use robosoccer_core::{PenaltyReason, RobotId, Team, Teams};
use robosoccer_model::RuleFigures;

use crate::Event;
use crate::official::Official;

impl Official<'_, '_, '_> {
    /// Gets ready for the next attempt, or ends the match if there is none.
    pub fn next_attempt(&mut self) {
        let figures = self.scene.figures();
        let Some(team) = next_team(figures, self.progress.attempts, self.game.shootout.unwrap_or_default()) else {
            return self.finish();
        };
        self.progress.attempts[team] += 1;
        self.wind_clock(figures.shootout_attempt);
        self.get_ready(team);
    }

    pub fn miss(&mut self) {
        self.events.push(Event::Miss { team: self.game.kick_off });
        self.next_attempt();
    }

    pub fn run_attempt(&mut self) {
        let has_kicker = self.scene.players().any(|player| player.id.team == self.game.kick_off);
        if self.run_clock() || !has_kicker {
            self.miss();
        }
    }

    /// Gives the kicker and the keeper, as far as the teams have them, and has the others sit out.
    /// Outfield robots take turns to kick.
    pub fn pick_for_attempt(&mut self) -> Vec<RobotId> {
        let (team, roster) = (self.game.kick_off, self.scene.robots.iter().map(|robot| robot.id));
        let (keepers, outfield): (Vec<_>, Vec<_>) =
            roster.clone().filter(|id| id.team == team).partition(|id| id.is_keeper());
        let turn = self.progress.attempts[team] as usize - 1;
        let kicker = outfield.iter().cycle().nth(turn).or(keepers.first()).copied();
        let plays = |&id: &RobotId| Some(id) == kicker || (id.team != team && id.is_keeper());
        let (playing, others): (Vec<_>, Vec<_>) = roster.partition(plays);
        playing.iter().for_each(|&robot| self.pardon(robot));
        others.into_iter().for_each(|robot| self.send_off(robot, PenaltyReason::SittingOut));
        playing
    }
}

/// Whose attempt comes next: nobody's once a team can't be caught, or sudden death has run out.
fn next_team(figures: &RuleFigures, attempts: Teams<u32>, goals: Teams<u32>) -> Option<Team> {
    let Teams([home, away]) = attempts;
    let rounds = figures.shootout_kicks.max(home);
    let beaten = |team: Team| goals[team] + (rounds - attempts[team]) < goals[team.opponent()];
    let over = Team::BOTH.into_iter().any(beaten) || away >= figures.shootout_kicks + figures.sudden_death_rounds;
    (!over).then_some(if home == away { Team::Home } else { Team::Away })
}
