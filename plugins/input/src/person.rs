//! A person, and which robot they drive.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use robosoccer_core::{GameState, Match, Members, Penalty, Phase, RobotId, Team};
use robosoccer_model::Xy;
use robosoccer_view::Marker;
use robosoccer_world::{BallBody, RobotBody};

use crate::{Captured, Driven, PlayerAction};

/// How much nearer the ball a robot must be, in metres, to be given for a kick-off in place of the one driven.
const CLEARLY_NEARER: f32 = 0.1;
/// Robots are ranked by their distance from where the ball will be in this many seconds.
const FORESIGHT: f32 = 1.5;
/// For a switch, one that the stick points at counts as this many metres nearer, and the keeper as this many further.
const POINTED_AT: f32 = 0.6;
const KEEPER: f32 = 0.7;

/// Someone who drives one robot of a team. Spawn it as a child of the match, and despawn it to leave.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[require(InputMap<PlayerAction> = PlayerAction::default_map(), Marker, Name::new("person"))]
pub struct Person(pub Team);

/// Frees the robots of people who have left.
pub fn release_robots(mut commands: Commands, robots: Query<(Entity, &Driven)>, people: Query<(), With<Person>>) {
    for (robot, _) in robots.iter().filter(|(_, driven)| !people.contains(driven.person())) {
        commands.entity(robot).remove::<Driven>();
    }
}

pub fn choose_robots(
    mut commands: Commands,
    captured: Res<Captured>,
    mut people: Query<(Entity, &Person, &ChildOf, &ActionState<PlayerAction>, &mut Marker)>,
    matches: Query<(&Match, &Members, &GameState)>,
    mut robots: Query<(Entity, &RobotId, &RobotBody, &Penalty, Option<&mut Driven>)>,
    balls: Query<&BallBody>,
) {
    let mut just_taken = Vec::new();
    for (person, &Person(team), child_of, actions, mut marker) in &mut people {
        let Ok((setup, members, game)) = matches.get(child_of.parent()) else { continue };
        let Ok(ball) = balls.get(members.ball()) else { continue };
        let tapped = |action| !captured.has_buttons() && actions.just_pressed(&action);
        let rolling = setup.league.ball.roll(Xy::new(ball.velocity.x, ball.velocity.y), FORESIGHT).0;
        let own = robots.iter_mut().find_map(|(robot, _, body, _, driven)| {
            let mut driven = driven.filter(|driven| driven.person() == person)?;
            Some((robot, body.now.ground_to_pitch().position, driven.way(), driven.receiver.take()))
        });
        let current = own.map(|(robot, ..)| robot);
        let pointing = own.and_then(|(_, from, way, _)| Some((from, way?))).filter(|_| tapped(PlayerAction::Switch));
        let mut free = Vec::new();
        for (robot, &id, body, penalty, driven) in robots.iter_many(members.robots()).matched() {
            let is_free = driven.is_none_or(|driven| driven.person() == person) && !just_taken.contains(&robot);
            if id.team == team && penalty.0.is_none() && is_free {
                let place = body.now.ground_to_pitch().position;
                let pointed = pointing.map_or(0.0, |(from, way)| way.dot((place - from).direction()));
                let bias = KEEPER * f32::from(id.is_keeper()) - POINTED_AT * pointed;
                free.push(Candidate { robot, id, to_ball: place.distance(ball.now.position.xy() + rolling) + bias });
            }
        }
        let receiver =
            own.and_then(|(.., receiver)| receiver).and_then(|mate| free.iter().find(|free| free.id == mate));
        let receiver = receiver.map(|candidate| candidate.robot);
        let choice = receiver.or_else(|| choose(free, current, game.phase, tapped));
        if choice != current {
            if let Some(left) = current {
                commands.entity(left).remove::<Driven>();
            }
            if let Some(taken) = choice {
                commands.entity(taken).insert(Driven::by(person));
                just_taken.push(taken);
            }
        }
        marker.set_if_neq(Marker(choice));
    }
}

struct Candidate {
    robot: Entity,
    id: RobotId,
    to_ball: f32,
}

fn choose(
    mut free: Vec<Candidate>,
    current: Option<Entity>,
    phase: Phase,
    tapped: impl Fn(PlayerAction) -> bool,
) -> Option<Entity> {
    let switching = tapped(PlayerAction::Switch);
    // Nobody is given the keeper unasked while another robot is free.
    let last_resort = |candidate: &Candidate| candidate.id.is_keeper() && !switching;
    free.sort_by(|one, other| last_resort(one).cmp(&last_resort(other)).then(one.to_ball.total_cmp(&other.to_ball)));
    let picked = free.iter().find(|candidate| tapped(PlayerAction::Pick(candidate.id.number)));
    let nearest_other = free.iter().find(|candidate| Some(candidate.robot) != current);
    let same = free.iter().find(|candidate| Some(candidate.robot) == current);
    let for_kick_off = |same: &Candidate, other: &Candidate| {
        phase == Phase::Set
            && !same.id.is_keeper()
            && !other.id.is_keeper()
            && other.to_ball + CLEARLY_NEARER < same.to_ball
    };
    let moving_on = nearest_other.filter(|other| switching || same.is_none_or(|same| for_kick_off(same, other)));
    picked.or(moving_on).or(same).map(|candidate| candidate.robot)
}
