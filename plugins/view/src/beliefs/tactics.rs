//! One robot's tactics on the pitch: the blended surface, the regions, its team's paths, and its aim.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use robosoccer_behavior::Deliberation;
use robosoccer_core::{GameState, InMatch, Match, Members, RobotId, Team};
use robosoccer_model::{Surface, Xy};
use robosoccer_tactics::{Assignment, Survey, blend};

use super::Inspected;
use super::pen::{BeliefGizmos, Pen};
use super::sheet::{COLD, HEIGHT, HOT};
use crate::palette::{BALL_BELIEF, GHOST, NAVY, PATH};

/// Hottest where the surface is highest.
pub fn surface(setup: &Match, game: &GameState, team: Team, fear: f32) -> Mesh {
    let (surface, to_pitch) = (blend(&setup.tactics[team].strategies, fear), game.pitch_to_field(team).inverse());
    let highest = surface.values().iter().copied().fold(f32::EPSILON, f32::max);
    let (places, colors): (Vec<_>, Vec<_>) = surface
        .points(&setup.league.pitch)
        .map(|(place, value)| {
            let (place, heat) = (to_pitch * place, (value / highest).max(0.0).powi(3));
            ([place.x, place.y, HEIGHT], COLD.mix(&HOT, heat).with_alpha(0.6).to_linear().to_f32_array())
        })
        .unzip();
    let [along, across] = Surface::SIZE.map(|count| count as u32);
    let corners = (0..along - 1).flat_map(|row| (0..across - 1).map(move |column| row * across + column));
    let triangles = corners.flat_map(|at| [at, at + across, at + 1, at + 1, at + across, at + across + 1]);
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![[0.0, 0.0, 1.0]; places.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_indices(Indices::U32(triangles.collect()))
}

pub fn draw(
    mut gizmos: Gizmos<BeliefGizmos>,
    inspected: Res<Inspected>,
    robots: Query<(&RobotId, &InMatch, &Survey, &Assignment, Option<&Deliberation>)>,
    matches: Query<(&Match, &GameState, &Members, &GlobalTransform)>,
) {
    let Some((id, in_match, own_survey, assignment, _)) = inspected.robot.and_then(|robot| robots.get(robot).ok())
    else {
        return;
    };
    let Ok((setup, game, members, match_to_world)) = matches.get(in_match.0) else { return };
    let (mut pen, to_pitch) = (Pen::new(&mut gizmos, match_to_world), game.pitch_to_field(id.team).inverse());
    pen.ring(to_pitch * own_survey.here(), 1.2 * setup.robot.reach(), GHOST);
    for &(_, region) in &assignment.regions {
        let color = if assignment.region() == Some(region) { GHOST } else { NAVY };
        pen.ring(to_pitch * region.centre, region.radius, color);
        pen.cross(to_pitch * region.centre, region.radius / 3.0, color);
    }
    let team = robots.iter_many(members.robots()).matched().filter(|(mate, ..)| mate.team == id.team);
    for (survey, thoughts) in team.filter_map(|(_, _, survey, _, thoughts)| Some((survey, thoughts?))) {
        let corners = [survey.here()].into_iter().chain(thoughts.path.iter().copied());
        pen.path(corners.map(|corner| (to_pitch * corner).at_height(0.0)), PATH);
        if let Some((choice, ball)) = thoughts.choice.zip(survey.ball) {
            let end = ball.position + Xy::polar(choice.range, choice.direction);
            pen.path([ball.position, end].map(|end| (to_pitch * end).at_height(0.0)), BALL_BELIEF);
            pen.ring(to_pitch * end, setup.league.ball.radius, BALL_BELIEF);
        }
    }
}
