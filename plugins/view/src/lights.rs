//! Light, for an app that has none.

use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use robosoccer_core::Match;

use crate::{Detail, Quality};

/// Lights the scene for as long as there is a match, and no light of the host's.
pub struct LightsPlugin;

impl Plugin for LightsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Quality>().add_systems(PreUpdate, (stand_in, cast_shadows).chain());
    }
}

#[derive(Component)]
struct Floodlight;

fn stand_in(
    mut commands: Commands,
    ours: Option<Single<Entity, With<Floodlight>>>,
    hosts: Query<
        (),
        (Or<(With<DirectionalLight>, With<PointLight>, With<SpotLight>, With<RectLight>)>, Without<Floodlight>),
    >,
    matches: Query<(), With<Match>>,
) {
    match (ours, hosts.is_empty() && !matches.is_empty()) {
        (None, true) => _ = commands.spawn(floodlight()),
        (Some(ours), false) => commands.entity(*ours).despawn(),
        _ => {}
    }
}

fn cast_shadows(quality: Res<Quality>, light: Single<&mut DirectionalLight, With<Floodlight>>) {
    light.into_inner().map_unchanged(|light| &mut light.shadow_maps_enabled).set_if_neq(quality.detail == Detail::Full);
}

fn floodlight() -> impl Bundle {
    let light = DirectionalLight {
        color: Color::srgb(1.0, 0.97, 0.92),
        illuminance: 2500.0,
        shadow_maps_enabled: true,
        // Bevy's default suits things a metre across, and would part a paw from its shadow.
        shadow_depth_bias: 0.004,
        ..default()
    };
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 2,
        first_cascade_far_bound: 2.5,
        maximum_distance: 16.0,
        ..default()
    };
    (
        Floodlight,
        Name::new("floodlight"),
        light,
        cascades.build(),
        Transform::default().looking_to(vec3(0.5, -1.0, -0.35), Vec3::Y),
    )
}
