//! Keeps one picture under each match.
//!
//! The picture has entities of its own, and a match's hold no links to them. So saving and restoring a match, which
//! copies its components, can't disturb the picture.

use bevy::prelude::*;
use robosoccer_core::{Match, Members, RobotId};

use crate::painter::{Finishes, Painter};
use crate::robot::{Rig, RobotModels};
use crate::{Venue, ball, ground, pitch_to_match};

pub fn plugin(app: &mut App) {
    // After `Update`, so that a match is drawn on the frame in which it is set up.
    app.add_systems(SpawnScene, (place_matches, draw_matches.run_if(resource_exists::<Finishes>)).chain());
}

/// Draws the robot or the ball that it names. Its `Transform` is in the pitch's frame, and is output only.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[require(Transform, Visibility)]
pub struct Figure(pub Entity);

/// On a match: its robots and its ball get no meshes of ours. Give each [`Part`] your own, when it is added.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct OwnModels;

/// A rigid piece of the picture, which moves as the real one does. Its frame is in metres, with x forward and z up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[require(Transform, Visibility)]
pub enum Part {
    /// The ball.
    Ball,
    /// A robot's trunk.
    Trunk(RobotId),
    /// `limbs[limb].links[link]` of a robot's spec.
    Link {
        /// Whose it is.
        robot: RobotId,
        /// The head comes last.
        limb: usize,
        /// 0 is next to the trunk.
        link: usize,
    },
}

/// The root of all that is drawn for a match.
#[derive(Component, PartialEq)]
#[require(Transform = pitch_to_match(), Visibility, Name::new("picture"))]
struct Picture {
    /// A match that starts again has a new ball, and new robots too.
    ball: Entity,
    venue: bool,
    own_models: bool,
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
    matches: Query<(Entity, &Match, &Members, Has<Venue>, Has<OwnModels>)>,
    pictures: Query<(Entity, &Picture, &ChildOf)>,
    ids: Query<(Entity, &RobotId)>,
) {
    for (entity, setup, members, venue, own_models) in &matches {
        let wanted = Picture { ball: members.ball(), venue, own_models };
        match pictures.iter().find(|(.., child_of)| child_of.parent() == entity) {
            Some((_, picture, _)) if *picture == wanted => continue,
            Some((stale, ..)) => commands.entity(stale).despawn(),
            None => {}
        }
        commands.spawn((wanted, ChildOf(entity))).with_children(|picture| {
            ground::draw(picture, &mut painter, &setup.league.pitch, venue);
            let mut ball = picture.spawn((Figure(members.ball()), Part::Ball));
            let models = (!own_models).then(|| {
                ball.insert(ball::model(&mut painter, setup.league.ball.radius));
                RobotModels::new(&mut painter, &setup.robot)
            });
            for (robot, &id) in ids.iter_many(members.robots()).matched() {
                let mut figure = picture.spawn((Figure(robot), Name::new(format!("figure of {id}"))));
                let rig = Rig::spawn(&mut figure, id, &setup.robot);
                if let Some(models) = &models {
                    models.dress(figure, &rig, &mut painter, &setup.robot, id);
                }
            }
        });
    }
}
