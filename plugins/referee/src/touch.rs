//! Who touched the ball.

use std::collections::BTreeMap;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Clock, GameState, Match, Members, MotorRequest, Phase, RobotId, SetUp, Stage, Team, Tick};
use robosoccer_world::{BallTouch, Contacts};

use crate::{Event, Step, TickEvents};

/// Contacts that are less than this many seconds apart are one touch.
const CHATTER: f32 = 0.2;
/// An impulse that is this share of the hardest ties with it. Less than that is the solver's noise.
const TIE: f32 = 0.98;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, set_up.in_set(Stage::Referee)).add_systems(Tick, note_touches.in_set(Step::Touches));
}

/// Who last touched the ball in play, on the match's entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub enum LastTouch {
    /// Nobody has since it was put down for the kick-off.
    Nobody,
    /// The team that the match file's `start.last_touch` names.
    Team(Team),
    /// This robot.
    Robot(RobotId),
}

impl LastTouch {
    /// The team that touched it.
    pub fn team(self) -> Option<Team> {
        match self {
            Self::Nobody => None,
            Self::Team(team) | Self::Robot(RobotId { team, .. }) => Some(team),
        }
    }
}

/// The tick on which each robot last pressed on the ball, in the kick that it is in, and outside any.
#[derive(Component, Clone, Default)]
struct Presses(BTreeMap<(RobotId, bool), u64>);

fn set_up(mut commands: Commands, matches: Query<(Entity, &Match)>) {
    for (entity, setup) in &matches {
        let team = setup.settings.start.as_ref().and_then(|start| start.last_touch);
        commands.entity(entity).insert((team.map_or(LastTouch::Nobody, LastTouch::Team), Presses::default()));
    }
}

fn note_touches(
    mut matches: Query<(
        (&Match, &GameState, &Clock, &Contacts, &Members),
        (&mut LastTouch, &mut Presses, &mut TickEvents),
    )>,
    robots: Query<(&RobotId, &MotorRequest)>,
) {
    for ((setup, game, clock, contacts, members), (mut last_touch, mut presses, mut events)) in &mut matches {
        if game.phase == Phase::Set {
            *last_touch = LastTouch::Nobody;
        }
        let is_kicking =
            |robot| robots.iter_many(members.robots()).matched().any(|(&id, request)| id == robot && request.kicking);
        presses.0.retain(|&(robot, kicking), _| !kicking || is_kicking(robot));
        let lot = setup.settings.seed.wrapping_add(clock.ticks());
        let Some(last) = hardest(&contacts.ball, lot).filter(|_| game.phase == Phase::Playing) else { continue };
        *last_touch = LastTouch::Robot(last);

        let others = contacts.ball.iter().map(|touch| touch.robot).filter(|&robot| robot != last);
        for robot in others.chain([last]) {
            let kicking = is_kicking(robot);
            let before = presses.0.insert((robot, kicking), clock.ticks());
            if before.is_none_or(|before| !kicking && clock.ticks() - before > clock.ticks_in(CHATTER)) {
                events.0.push(if kicking { Event::Kick(robot) } else { Event::Touch(robot) });
            }
        }
    }
}

/// The robot that pressed hardest. A tie goes by `lot`, so that it favours neither team.
fn hardest(touches: &[BallTouch], lot: u64) -> Option<RobotId> {
    let most = touches.iter().map(|touch| touch.impulse).fold(0.0, f32::max);
    let mut tied = touches.iter().filter(|touch| touch.impulse >= TIE * most);
    let drawn = lot.checked_rem(tied.clone().count() as u64)?;
    tied.nth(drawn as usize).map(|touch| touch.robot)
}
