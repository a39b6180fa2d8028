//! A camera, for an app that has none.

use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use robosoccer_core::Match;

use crate::MatchCamera;
use crate::palette::DUSK;

pub fn plugin(app: &mut App) {
    let needed = any_with_component::<Match>.and_then(not(any_with_component::<StandIn>)).and_then(not(host_has_one));
    app.add_systems(PreUpdate, stand_in.run_if(resource_exists::<Assets<Image>>.and_then(needed)));
    // This late, so that a camera which the host spawns in `Update` never shares a frame with ours.
    app.add_systems(PostUpdate, give_way.run_if(host_has_one).before(TransformSystems::Propagate));
}

/// It outlasts the matches, so that the window is still drawn between them.
#[derive(Component)]
struct StandIn;

fn host_has_one(cameras: Query<&RenderTarget, (With<Camera>, Without<StandIn>)>) -> bool {
    cameras.iter().any(|target| matches!(target, RenderTarget::Window(_)))
}

fn give_way(mut commands: Commands, ours: Single<Entity, With<StandIn>>) {
    commands.entity(*ours).despawn();
}

fn stand_in(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    commands.spawn((StandIn, MatchCamera::lit(&mut images)));
}

impl MatchCamera {
    /// A camera with a background and a soft light of its own, so that `ClearColor` and ambient light stay as they are.
    pub fn lit(images: &mut Assets<Image>) -> impl Bundle + use<> {
        let (above, around, below) =
            (Color::srgb(0.95, 0.97, 1.0), Color::srgb(0.7, 0.73, 0.8), Color::srgb(0.35, 0.45, 0.36));
        let soft_light = EnvironmentMapLight {
            intensity: 620.0,
            ..EnvironmentMapLight::hemispherical_gradient(images, above, around, below)
        };
        let camera = Camera { clear_color: DUSK.into(), ..default() };
        (Name::new("match camera"), Self::default(), camera, soft_light, Tonemapping::KhronosPbrNeutral)
    }
}
