//! The camera that films the [`Featured`] match.

mod shot;
mod stand_in;

use bevy::camera::RenderTarget;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use robosoccer_core::{GameState, Match, Members, RobotId};

pub use shot::Shot;

use crate::{Featured, Figure, Marker, PoseFigures, pitch_to_match};

const FIELD_OF_VIEW: f32 = 0.62;
/// In a window narrower than this, the camera draws back to show as much of the pitch.
const WIDE: f32 = 1.6;

/// Moves each [`MatchCamera`], and spawns one if there is a match and the host has no camera.
pub struct MatchCameraPlugin;

impl Plugin for MatchCameraPlugin {
    fn build(&self, app: &mut App) {
        Featured::require(app);
        app.add_plugins(stand_in::plugin);
        app.add_systems(PostUpdate, film.after(PoseFigures).before(TransformSystems::Propagate));
    }
}

/// A camera that films the [`Featured`] match, wherever that is. Give it no parent.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Camera3d, Projection::Perspective(PerspectiveProjection { fov: FIELD_OF_VIEW, near: 0.03, ..default() }))]
pub struct MatchCamera {
    /// How it chooses its shot.
    pub mode: CameraMode,
    /// Its shot, once it has a match to film.
    pub shot: Option<Shot>,
}

/// How a [`MatchCamera`] chooses its shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum CameraMode {
    /// From the side line, with the ball and the marked robots in view.
    #[default]
    Broadcast,
    /// Close behind the marked robot, toward the goal that it attacks; or close to the ball.
    Follow,
    /// It leaves its shot to you.
    Free,
}

impl CameraMode {
    /// The mode after this one, round and round.
    pub fn next(self) -> Self {
        match self {
            Self::Broadcast => Self::Follow,
            Self::Follow => Self::Free,
            Self::Free => Self::Broadcast,
        }
    }
}

/// Finds the camera through which people see the scene, whether it is ours or a host's.
#[derive(SystemParam)]
pub struct SceneCamera<'w, 's> {
    cameras: Query<
        'w,
        's,
        (&'static Camera, &'static GlobalTransform, &'static RenderTarget, Has<MatchCamera>),
        With<Camera3d>,
    >,
}

impl SceneCamera<'_, '_> {
    /// The first that draws to a window, since later ones draw insets on it; or else a [`MatchCamera`].
    pub fn get(&self) -> Option<(&Camera, &GlobalTransform)> {
        let ranked = self.cameras.iter().filter_map(|(camera, transform, target, is_ours)| {
            let in_window = matches!(target, RenderTarget::Window(_));
            (camera.is_active && (in_window || is_ours)).then_some(((!in_window, camera.order), (camera, transform)))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, camera)| camera)
    }
}

fn film(
    time: Res<Time<Real>>,
    featured: Res<Featured>,
    mut cameras: Query<(&mut MatchCamera, &Camera, &mut Transform)>,
    matches: Query<(&Match, &GameState, &Members, &GlobalTransform)>,
    figures: Query<(&Figure, &Transform), Without<MatchCamera>>,
    markers: Query<&Marker>,
    ids: Query<&RobotId>,
) {
    let Some((setup, game, members, match_to_world)) = featured.0.and_then(|entity| matches.get(entity).ok()) else {
        return;
    };
    let place =
        |entity| figures.iter().find(|(figure, _)| figure.0 == entity).map(|(_, transform)| transform.translation.xy());
    let ball = place(members.ball()).unwrap_or_default();
    let marked = || markers.iter().filter_map(|marker| marker.0).filter(|robot| members.robots().contains(robot));
    let in_view = marked().filter_map(place).fold(Rect::from_corners(ball, ball), |all, robot| all.union_point(robot));
    let marked = marked().next();
    let robot = marked.and_then(place).unwrap_or(ball);
    let attack = marked.and_then(|robot| ids.get(robot).ok()).map(|id| game.far_goal(id.team));
    for (mut camera, lens, mut transform) in &mut cameras {
        let narrowness = lens.logical_viewport_size().map_or(1.0, |size| (WIDE * size.y / size.x.max(1.0)).max(1.0));
        let wanted = match (camera.mode, camera.shot) {
            (CameraMode::Free, Some(shot)) => shot,
            (CameraMode::Follow, _) => Shot::follow(&setup.robot, robot, attack),
            _ => Shot::broadcast(&setup.league.pitch, in_view, narrowness),
        };
        let shot = camera.shot.map_or(wanted, |shot| shot.toward(wanted, time.delta_secs()));
        camera.shot = Some(shot);
        *transform = match_to_world
            .mul_transform(pitch_to_match() * shot.camera_to_pitch())
            .compute_transform()
            .with_scale(Vec3::ONE);
    }
}
