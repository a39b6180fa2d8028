//! The clock and the game states.

use bevy_ecs::prelude::*;
use robosoccer_core::formation::{ball_mark, line_up};
use robosoccer_core::{DrillGoal, Phase, Team, Teams};

use crate::Event;
use crate::official::Official;

/// Seconds in the initial state: long enough to show in a trace.
const INITIAL: f32 = 0.1;
/// A ball that is this far from its mark at the whistle is put back.
const OFF_THE_MARK: f32 = 0.002;

/// How far a match has got. Time is counted in ticks, so that rounding does not add up.
#[derive(Component, Clone)]
pub(crate) struct Progress {
    /// Since the game state last changed.
    waited: u64,
    /// Since any robot walked in the ready state.
    pub calm: u64,
    /// Of the half, or of the shoot-out attempt.
    left: u64,
    /// The shoot-out attempts that each team has begun.
    pub attempts: Teams<u32>,
}

impl Progress {
    pub fn new(half: u64) -> Self {
        Self { waited: 0, calm: 0, left: half, attempts: Teams::default() }
    }
}

impl Official<'_, '_, '_> {
    pub fn keep_time(&mut self) {
        self.progress.waited += 1;
        let (waited, clock, figures) = (self.progress.waited, self.clock, self.scene.figures());
        let over = |seconds| waited >= clock.ticks_in(seconds);
        let walks_in = self.scene.game.is_walking_in(&self.scene.setup.settings);
        // The state in which the tick began, so that one which ends in a goal still counts as play.
        let phase = self.scene.game.phase;
        match phase {
            Phase::Initial if self.game.shootout.is_some() => self.next_attempt(),
            Phase::Initial if over(INITIAL) => self.get_ready(self.game.kick_off),
            Phase::Ready if walks_in && (self.all_stand(figures.ready) || over(figures.walk_in)) => self.set(),
            Phase::Ready if !walks_in && over(figures.ready) => self.set(),
            Phase::Set if over(figures.set) => self.whistle(),
            Phase::Playing if self.game.shootout.is_none() => self.run_half(),
            Phase::Playing if self.game.phase == Phase::Playing => self.run_attempt(),
            _ => {}
        }
    }

    pub fn enter(&mut self, phase: Phase) {
        self.game.phase = phase;
        (self.game.kick_off_pending, self.game.restart) = (false, None);
        (self.progress.waited, self.progress.calm) = (0, 0);
    }

    pub fn get_ready(&mut self, kicking: Team) {
        self.enter(Phase::Ready);
        self.game.kick_off = kicking;
    }

    fn set(&mut self) {
        let walked_in = self.game.is_walking_in(&self.scene.setup.settings);
        self.enter(Phase::Set);
        self.game.kick_off_pending = self.scene.setup.settings.rules.kick_off && self.game.shootout.is_none();
        let playing = if self.game.shootout.is_some() {
            self.pick_for_attempt()
        } else {
            self.scene.players().map(|player| player.id).collect()
        };
        let places =
            if walked_in { self.stragglers(&playing) } else { line_up(&self.scene.setup, self.game, &playing) };
        places.iter().for_each(|&(robot, _)| self.floor.lift(robot));
        self.place_ball(ball_mark(&self.scene.setup, self.game));
        for (robot, place) in places {
            self.place_robot(robot, place);
        }
    }

    fn whistle(&mut self) {
        let mark = ball_mark(&self.scene.setup, self.game);
        if self.scene.ball_position().distance(mark) > OFF_THE_MARK {
            self.place_ball(mark);
        }
        self.game.phase = Phase::Playing;
        self.events.push(Event::KickOff { team: self.game.kick_off });
    }

    pub fn wind_clock(&mut self, seconds: f32) {
        self.progress.left = self.clock.ticks_in(seconds);
        self.game.remaining = seconds;
    }

    /// Lets a tick of play pass, and says whether time is up.
    pub fn run_clock(&mut self) -> bool {
        self.serve_penalties();
        self.progress.left = self.progress.left.saturating_sub(1);
        self.game.remaining = self.progress.left as f32 * self.clock.tick();
        self.progress.left == 0
    }

    fn run_half(&mut self) {
        if self.game.phase == Phase::Finished || !self.run_clock() {
            return;
        }
        let is_level = self.game.lead(Team::Home) == 0;
        let extra_time = self.scene.figures().extra_time.filter(|_| is_level && !self.game.golden_goal);
        if self.is_race_to_score() {
            self.finish();
        } else if self.game.half == 1 {
            self.events.push(Event::HalfTime);
            self.enter(Phase::Initial);
            self.game.half = 2;
            self.game.kick_off = Team::Away;
            self.wind_clock(self.scene.setup.half());
            self.pardon_all();
        } else if let Some(seconds) = extra_time {
            self.events.push(Event::GoldenGoal);
            self.game.golden_goal = true;
            self.wind_clock(seconds);
            self.get_ready(Team::Home);
        } else if is_level && self.scene.setup.settings.shootout {
            self.game.golden_goal = false;
            self.game.half = 3;
            self.game.shootout = Some(Teams::default());
            self.next_attempt();
        } else {
            self.finish();
        }
    }

    /// Whether it is a drill that a goal, or the end of a half, brings to an end.
    pub fn is_race_to_score(&self) -> bool {
        self.scene.setup.settings.drill.is_some_and(|drill| drill.goal == DrillGoal::Score)
    }

    pub fn finish(&mut self) {
        self.enter(Phase::Finished);
        self.events.push(Event::FullTime);
    }
}
