//! What the referee announces to everyone.

use std::fmt::{self, Display};

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_model::frame::{Field, Pitch};
use robosoccer_model::{GoalColor, Pose2, Xy};
use serde::{Deserialize, Serialize};

use crate::{MatchSettings, Team, Teams};

/// The league's game states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Before a half.
    Initial,
    /// A kick-off is coming.
    Ready,
    /// All is in place for it.
    Set,
    /// The ball is in play, and the clock runs.
    Playing,
    /// The match is over.
    Finished,
}

/// The state of a match, on its entity.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub struct GameState {
    /// The game state.
    pub phase: Phase,
    /// 1 or 2, or 3 in a shoot-out.
    pub half: u8,
    /// Seconds of play left in the half, or in the shoot-out attempt.
    pub remaining: f32,
    /// Whether the second half has run into extra time, in which the next goal wins.
    pub golden_goal: bool,
    /// Goals, but for those of a shoot-out.
    pub score: Teams<u32>,
    /// Goals in the shoot-out, once it has begun.
    pub shootout: Option<Teams<u32>>,
    /// The team that has, or last had, the kick-off or the shoot-out attempt.
    pub kick_off: Team,
    /// Whether the other team must still keep out of the centre circle.
    pub kick_off_pending: bool,
    /// How often the referee has called the ball out.
    pub throw_ins: u32,
    /// The team that touched it last before the latest such call.
    pub put_out_by: Option<Team>,
    /// The free kick that a team has yet to take, in a league that gives them.
    pub restart: Option<Restart>,
}

/// A ball that only one team may play. The other keeps the league's distance from it.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Restart {
    /// What it is given for.
    pub kind: RestartKind,
    /// The team that takes it.
    pub team: Team,
    /// Where the ball lies.
    pub spot: Xy<Pitch>,
}

/// What a [`Restart`] is given for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum RestartKind {
    /// The ball went over a side line.
    KickIn,
    /// A defender put it over the end line.
    Corner,
    /// An attacker did.
    GoalKick,
    /// A foul.
    FreeKick,
    /// A robot played the ball from an offside position.
    Offside,
}

impl Display for RestartKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["kick-in", "corner", "goal kick", "free kick", "free kick for offside"][*self as usize])
    }
}

impl GameState {
    /// Before a match whose halves last this many seconds.
    pub fn new(half: f32) -> Self {
        Self {
            phase: Phase::Initial,
            half: 1,
            remaining: half,
            golden_goal: false,
            score: Teams::default(),
            shootout: None,
            kick_off: Team::Home,
            kick_off_pending: false,
            throw_ins: 0,
            put_out_by: None,
            restart: None,
        }
    }

    /// The goals by which a team is ahead, those of a shoot-out included.
    pub fn lead(&self, team: Team) -> i64 {
        let goals = |team| i64::from(self.score[team] + self.shootout.unwrap_or_default()[team]);
        goals(team) - goals(team.opponent())
    }

    /// The goal that a team shoots at. Every attempt in a shoot-out is on the blue one.
    pub fn far_goal(&self, team: Team) -> GoalColor {
        let attacks_blue = match self.half {
            1 => Team::Home,
            2 => Team::Away,
            _ => self.kick_off,
        };
        if team == attacks_blue { GoalColor::Blue } else { GoalColor::Yellow }
    }

    /// The goal that a team defends.
    pub fn own_goal(&self, team: Team) -> GoalColor {
        self.far_goal(team).opposite()
    }

    /// Turns the pitch so that a team attacks +x.
    pub fn pitch_to_field(&self, team: Team) -> Pose2<Pitch, Field> {
        Pose2::new(Xy::ZERO, self.far_goal(team).sign().acos())
    }

    /// Whether a team must wait for the other to take a kick-off or a restart.
    pub fn must_wait(&self, team: Team) -> bool {
        self.kick_off_pending && self.kick_off != team || self.restart.is_some_and(|restart| restart.team != team)
    }

    /// Whether robots are now to walk to their kick-off places.
    pub fn is_walking_in(&self, settings: &MatchSettings) -> bool {
        settings.walk_in && self.phase == Phase::Ready && self.shootout.is_none()
    }
}

/// A robot's sentence, if it is off the pitch.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Penalty(pub Option<Sentence>);

/// Why a robot is off the pitch, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Sentence {
    /// Why.
    pub reason: PenaltyReason,
    /// Seconds of play until it comes back.
    pub remaining: f32,
}

/// Why a robot is off the pitch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum PenaltyReason {
    /// It held or carried the ball for too long.
    BallHolding,
    /// It entered its own penalty area, where it had no right or no room to be.
    IllegalDefender,
    /// It pushed another robot for too long.
    Pushing,
    /// It was one too many of its team at the ball.
    Crowding,
    /// It knocked an opponent over, away from the ball.
    Charging,
    /// It did not get up in time.
    StayingDown,
    /// No foul: it has no part in this shoot-out attempt.
    SittingOut,
}

impl Display for PenaltyReason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::BallHolding => "ball holding",
            Self::IllegalDefender => "illegal defender",
            Self::Pushing => "pushing",
            Self::Crowding => "crowding",
            Self::Charging => "charging",
            Self::StayingDown => "staying down",
            Self::SittingOut => "sitting out",
        })
    }
}
