//! A camera, for an app that has none.

use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use robosoccer_core::Match;

use crate::MatchCamera;
use crate::palette::NIGHT;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, stand_in.run_if(resource_exists::<Assets<Image>>));
}

#[derive(Component)]
struct StandIn;

/// It outlasts the matches, so that the window is still drawn between them, but gives way to a host's camera.
fn stand_in(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    ours: Option<Single<Entity, With<StandIn>>>,
    others: Query<&RenderTarget, (With<Camera>, Without<StandIn>)>,
    matches: Query<(), With<Match>>,
) {
    let host_has_one = others.iter().any(|target| matches!(target, RenderTarget::Window(_)));
    match ours {
        Some(ours) if host_has_one => commands.entity(*ours).despawn(),
        None if !host_has_one && !matches.is_empty() => _ = commands.spawn(camera(&mut images)),
        _ => {}
    }
}

/// Its background and its soft light are its own, so the host's `ClearColor` and ambient light stay as they are.
fn camera(images: &mut Assets<Image>) -> impl Bundle + use<> {
    let (above, around, below) =
        (Color::srgb(0.95, 0.97, 1.0), Color::srgb(0.7, 0.73, 0.8), Color::srgb(0.35, 0.45, 0.36));
    let soft_light = EnvironmentMapLight {
        intensity: 450.0,
        ..EnvironmentMapLight::hemispherical_gradient(images, above, around, below)
    };
    let camera = Camera { clear_color: NIGHT.into(), ..default() };
    (StandIn, Name::new("match camera"), MatchCamera::default(), camera, soft_light, Tonemapping::KhronosPbrNeutral)
}
