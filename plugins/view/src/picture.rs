//! Keeps one picture under each match.
//!
//! The picture has entities of its own, and a match's hold no links to them. So saving and restoring a match, which
//! copies its components, can't disturb the picture.

use bevy::prelude::*;
use robosoccer_core::{Match, Members, RobotId};

use crate::painter::{Finishes, Painter};
use crate::robot::RobotModels;
use crate::{Venue, ball, ground, pitch_to_match};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (place_matches, draw_matches.run_if(resource_exists::<Finishes>)).chain());
}

/// Draws the robot or the ball that it names. Its `Transform` is in the pitch's frame, and is output only.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform, Visibility)]
pub struct Figure(pub Entity);

/// The root of all that is drawn for a match.
#[derive(Component, PartialEq)]
#[require(Transform = pitch_to_match(), Visibility, Name::new("picture"))]
struct Picture {
    /// A match that starts again has a new ball, and new robots too.
    ball: Entity,
    venue: bool,
}

fn place_matches(
    mut commands: Commands,
    unplaced: Query<Entity, (With<Match>, Or<(Without<Transform>, Without<Visibility>)>)>,
) {
    for entity in &unplaced {
        commands.entity(entity).insert_if_new((Transform::default(), Visibility::default()));
    }
}

fn draw_matches(
    mut commands: Commands,
    mut painter: Painter,
    matches: Query<(Entity, &Match, &Members, Has<Venue>)>,
    pictures: Query<(Entity, &Picture, &ChildOf)>,
    ids: Query<(Entity, &RobotId)>,
) {
    for (entity, setup, members, venue) in &matches {
        let wanted = Picture { ball: members.ball(), venue };
        match pictures.iter().find(|(.., child_of)| child_of.parent() == entity) {
            Some((_, picture, _)) if *picture == wanted => continue,
            Some((stale, ..)) => commands.entity(stale).despawn(),
            None => {}
        }
        commands.spawn((wanted, ChildOf(entity))).with_children(|picture| {
            ground::draw(picture, &mut painter, &setup.league.pitch, venue);
            picture.spawn((Figure(members.ball()), ball::model(&mut painter, setup.league.ball.radius)));
            let models = RobotModels::new(&mut painter, &setup.robot);
            for (robot, &id) in ids.iter_many(members.robots()).matched() {
                models.draw(picture.spawn(Figure(robot)), &mut painter, &setup.robot, id);
            }
        });
    }
}
