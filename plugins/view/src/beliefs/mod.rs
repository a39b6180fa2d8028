//! Draws what one robot sees and believes over the pitch.

mod heat;
mod pen;
mod sheet;
mod tactics;

use bevy::prelude::*;
use robosoccer_core::{
    Believed, InMatch, Match, Percepts, PoseBelief, PoseEstimate, RobotId, Seen, Sketch, WorldModel,
};
use robosoccer_localization::Navigator;
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, RobotSpec, Xy, Xyz};
use robosoccer_world::RobotBody;

use crate::palette::{self, BALL_BELIEF, GHOST, GUESS, SEEN};
use pen::{BeliefGizmos, Pen};

/// How far the view cone is drawn, in metres.
const CONE: f32 = 2.0;

/// Draws the view cone, percepts and beliefs of the [`Inspected`] robot, or its tactics.
pub struct BeliefsPlugin;

/// What is being looked into. Set it to choose.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource)]
pub struct Inspected {
    /// The robot whose beliefs are shown.
    pub robot: Option<Entity>,
    /// A robot or a ball that is being dragged, and the spot that it is over.
    pub dragged: Option<(Entity, Xy<Pitch>)>,
    /// Which side of its mind is shown.
    pub layer: Layer,
}

/// A side of a robot's mind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum Layer {
    /// What it sees, and where it thinks that things are.
    #[default]
    Beliefs,
    /// Its team's blended strategy, the regions, and its own path and aim.
    Tactics,
}

fn shows(layer: Layer) -> impl Fn(Res<Inspected>) -> bool {
    move |inspected| inspected.layer == layer
}

impl Plugin for BeliefsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Inspected>().add_plugins(sheet::plugin);
    }

    /// Only now is it known whether the host draws gizmos.
    fn finish(&self, app: &mut App) {
        if app.is_plugin_added::<bevy::gizmos::GizmoPlugin>() {
            let line = GizmoLineConfig { width: 2.5, ..default() };
            app.insert_gizmo_config(BeliefGizmos, GizmoConfig { line, ..default() });
            let systems = (
                (draw_percepts, draw_beliefs).run_if(shows(Layer::Beliefs)),
                tactics::draw.run_if(shows(Layer::Tactics)),
                draw_sketch,
                draw_drag,
            );
            app.add_systems(PostUpdate, systems.after(TransformSystems::Propagate));
        }
    }
}

/// Percepts are drawn from where the robot really is, so that what shows is the camera's error alone.
fn draw_percepts(
    mut gizmos: Gizmos<BeliefGizmos>,
    inspected: Res<Inspected>,
    robots: Query<(&RobotBody, &Percepts, &InMatch)>,
    matches: Query<(&Match, &GlobalTransform)>,
) {
    let Some((body, percepts, in_match)) = inspected.robot.and_then(|robot| robots.get(robot).ok()) else { return };
    let Ok((setup, match_to_world)) = matches.get(in_match.0) else { return };
    let (mut pen, to_pitch) = (Pen::new(&mut gizmos, match_to_world), body.now.ground_to_pitch());
    let lens_to_pitch = body.now.lens_to_pitch(&setup.robot);
    let (lens, view) = (lens_to_pitch.position(), setup.robot.camera.field_of_view());
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(left, up)| {
        let ray = (lens_to_pitch * view.ray(left, up)).vector() - lens.vector();
        let to_carpet = if ray.z < 0.0 { lens.z / -ray.z } else { f32::MAX };
        Xyz::from_vector(lens.vector() + ray * to_carpet.min(CONE))
    });
    for (index, &corner) in corners.iter().enumerate() {
        pen.path([lens, corner, corners[(index + 1) % 4]], palette::WHITE.with_alpha(0.3));
    }
    for percept in &percepts.objects {
        let place = to_pitch * percept.position;
        let color = if percept.what == Seen::Ball { BALL_BELIEF } else { SEEN };
        pen.path([lens, place.at_height(0.0)], color.with_alpha(0.5 * percept.reliability));
        pen.cross(place, 0.04, color);
    }
    for line in &percepts.lines {
        pen.path(line.ends.map(|end| (to_pitch * end).at_height(0.0)), SEEN);
    }
}

fn draw_beliefs(
    mut gizmos: Gizmos<BeliefGizmos>,
    inspected: Res<Inspected>,
    robots: Query<(&RobotId, &PoseBelief, &WorldModel, Option<&Navigator>, &InMatch)>,
    matches: Query<(&Match, &GlobalTransform)>,
) {
    let Some((id, pose, world, navigator, in_match)) = inspected.robot.and_then(|robot| robots.get(robot).ok()) else {
        return;
    };
    let Ok((setup, match_to_world)) = matches.get(in_match.0) else { return };
    let mut pen = Pen::new(&mut gizmos, match_to_world);
    let guesses = navigator.map(|navigator| navigator.localizer().guesses()).unwrap_or_default();
    let heaviest = guesses.iter().map(|guess| guess.weight).fold(f32::MIN_POSITIVE, f32::max);
    for guess in guesses {
        let PoseEstimate { ground_to_pitch, spread, .. } = guess.estimate;
        let color = GUESS.with_alpha(0.35 + 0.65 * guess.weight / heaviest);
        let length = if spread > 0.0 { 0.3 } else { 0.06 };
        pen.path([Xy::ZERO, Xy::new(length, 0.0)].map(|end| (ground_to_pitch * end).at_height(0.0)), color);
        pen.ring(ground_to_pitch.position, 2.0 * spread, color);
    }
    ghost(&mut pen, &setup.robot, pose.estimate.ground_to_pitch);
    let mut mark = |thing: &Believed, radius: f32, color: Color| {
        pen.ring(thing.position, radius + thing.spread, color.with_alpha(0.3 + 0.7 * thing.reliability));
    };
    let (reach, ball) = (setup.robot.reach(), &setup.league.ball);
    world.mates.iter().for_each(|mate| mark(&mate.place, reach, palette::team(id.team)));
    world.opponents.iter().for_each(|opponent| mark(opponent, reach, palette::team(id.team.opponent())));
    if let Some(believed) = world.known_ball() {
        mark(&believed, ball.radius, BALL_BELIEF);
        pen.path([believed.position, believed.resting_place(ball)].map(|end| end.at_height(0.0)), BALL_BELIEF);
    }
}

/// A robot's outline, standing where it believes that it is.
fn ghost(pen: &mut Pen, robot: &RobotSpec, ground_to_pitch: Pose2<Ground, Pitch>) {
    let (reach, height) = (robot.reach(), 2.0 * robot.standing().position().z);
    let outline = [(-0.8, 0.55), (0.6, 0.55), (1.15, 0.0), (0.6, -0.55), (-0.8, -0.55), (-0.8, 0.55)];
    let outline = outline.map(|(x, y)| ground_to_pitch * (Xy::new(x, y) * reach));
    for z in [0.0, height] {
        pen.path(outline.map(|corner| corner.at_height(z)), GHOST);
    }
    for corner in outline {
        pen.path([0.0, height].map(|z| corner.at_height(z)), GHOST);
    }
}

fn draw_sketch(
    mut gizmos: Gizmos<BeliefGizmos>,
    inspected: Res<Inspected>,
    robots: Query<(&RobotBody, &Sketch, &InMatch)>,
    matches: Query<&GlobalTransform>,
) {
    let Some((body, sketch, in_match)) = inspected.robot.and_then(|robot| robots.get(robot).ok()) else { return };
    let Ok(match_to_world) = matches.get(in_match.0) else { return };
    let (mut pen, to_pitch) = (Pen::new(&mut gizmos, match_to_world), body.now.ground_to_pitch());
    sketch.lines.iter().for_each(|line| pen.path(line.map(|end| (to_pitch * end).at_height(0.0)), palette::PATH));
    sketch.rings.iter().for_each(|&(centre, radius)| pen.ring(to_pitch * centre, radius, palette::PATH));
}

fn draw_drag(
    mut gizmos: Gizmos<BeliefGizmos>,
    inspected: Res<Inspected>,
    members: Query<&InMatch>,
    matches: Query<&GlobalTransform>,
) {
    let Some((thing, spot)) = inspected.dragged else { return };
    let Some(match_to_world) = members.get(thing).ok().and_then(|in_match| matches.get(in_match.0).ok()) else {
        return;
    };
    let mut pen = Pen::new(&mut gizmos, match_to_world);
    pen.ring(spot, 0.12, palette::HIGHLIGHT);
    pen.cross(spot, 0.06, palette::HIGHLIGHT);
}
