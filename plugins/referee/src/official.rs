//! The one place where calls are carried out.

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{Clock, GameState, Match, Members, Penalty, Phase, Restart, SetUp, Stage, Tick};
use robosoccer_world::Placer;

use crate::call::Calls;
use crate::floor::Floor;
use crate::phases::Progress;
use crate::{Call, Event, Requests, Scene, Step, TickEvents};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, set_up.in_set(Stage::Referee)).add_systems(Tick, officiate.in_set(Step::Act));
}

/// All that the referee may change in one match, for the length of a tick.
pub(crate) struct Official<'a, 'w, 's> {
    pub scene: &'a Scene,
    pub clock: &'a Clock,
    pub members: &'a Members,
    pub game: &'a mut GameState,
    pub progress: &'a mut Progress,
    pub events: &'a mut Vec<Event>,
    pub floor: Floor<'a>,
    pub placer: &'a mut Placer<'w, 's>,
    pub penalties: Query<'a, 'a, &'static mut Penalty>,
}

fn set_up(mut commands: Commands, mut matches: Query<(Entity, &Match, &Clock, &mut GameState)>) {
    for (entity, setup, clock, mut game) in &mut matches {
        if setup.settings.start.is_some() && game.shootout.is_none() {
            game.phase = Phase::Playing;
        }
        commands.entity(entity).insert((
            Progress::new(clock.ticks_in(setup.first_state().remaining)),
            Calls::default(),
            Requests::default(),
        ));
    }
}

fn officiate(
    mut matches: Query<(
        &Scene,
        &Clock,
        &Members,
        &mut Calls,
        &mut Requests,
        &mut GameState,
        &mut Progress,
        &mut TickEvents,
    )>,
    mut penalties: Query<&'static mut Penalty>,
    mut placer: Placer,
) {
    for (scene, clock, members, mut calls, mut requests, mut game, mut progress, mut events) in &mut matches {
        let mut official = Official {
            scene,
            clock,
            members,
            game: &mut game,
            progress: &mut progress,
            events: &mut events.0,
            floor: Floor::new(scene),
            placer: &mut placer,
            penalties: penalties.reborrow(),
        };
        for call in calls.0.drain(..) {
            if official.game.phase == Phase::Playing {
                official.carry_out(call);
            }
        }
        for call in requests.0.drain(..) {
            match call {
                Call::PlaceBall(spot) => official.place_ball(spot),
                Call::PlaceRobot(robot, place) => official.place_robot(robot, place),
                _ if official.game.phase == Phase::Playing => official.carry_out(call),
                _ => {}
            }
        }
        official.keep_time();
    }
}

impl Official<'_, '_, '_> {
    fn carry_out(&mut self, call: Call) {
        let in_shootout = self.game.shootout.is_some();
        match call {
            Call::Goal { team, ball } if !in_shootout || team == self.game.kick_off => {
                self.events.push(Event::Goal { team, ball: ball.vector().into() });
                self.game.shootout.as_mut().unwrap_or(&mut self.game.score)[team] += 1;
                if in_shootout {
                    self.next_attempt();
                } else if self.game.golden_goal || self.is_race_to_score() {
                    self.finish();
                } else {
                    self.get_ready(team.opponent());
                }
            }
            Call::Goal { .. } => self.miss(),
            Call::KickOff(_) | Call::PlaceBall(_) | Call::Restart(_) if in_shootout => self.miss(),
            Call::KickOff(team) => self.get_ready(team),
            Call::OpenCircle => self.game.kick_off_pending = false,
            Call::Restart(restart) => {
                self.place_ball(restart.spot);
                self.game.restart = Some(Restart { spot: self.floor.ball(), ..restart });
                self.game.kick_off_pending = false;
                self.events.push(Event::Restart { team: restart.team, reason: restart.kind });
            }
            Call::PlayOn => self.game.restart = None,
            Call::PlaceBall(spot) => self.place_ball(spot),
            Call::PlaceRobot(robot, place) => self.place_robot(robot, place),
            Call::Penalize(robot, reason) => self.penalize(robot, reason),
            Call::Announce(Event::BallOut) => {
                (self.game.throw_ins, self.game.put_out_by) = (self.game.throw_ins + 1, self.scene.last_touch.team());
                self.events.push(Event::BallOut);
            }
            Call::Announce(event) => self.events.push(event),
        }
    }
}
