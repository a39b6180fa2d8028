//! Shows which robot a person drives.

use std::f32::consts::FRAC_PI_2;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use robosoccer_core::Match;

use crate::painter::{Finish, Finishes, Painter};
use crate::palette::HIGHLIGHT;
use crate::solids::{join, painted};
use crate::{Figure, PoseFigures, pitch_to_match};

/// Just above the lines.
const RING_HEIGHT: f32 = 0.002;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, draw.run_if(resource_exists::<Finishes>));
    app.add_systems(PostUpdate, follow.after(PoseFigures).before(TransformSystems::Propagate));
}

/// On a child of a match: draws a ring round a robot and an arrow over it, and the camera keeps that robot in view.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Transform, Visibility::Hidden, NotShadowCaster)]
pub struct Marker(pub Option<Entity>);

fn draw(
    mut commands: Commands,
    mut painter: Painter,
    new: Query<(Entity, &ChildOf), (With<Marker>, Without<Mesh3d>)>,
    matches: Query<&Match>,
) {
    for (marker, child_of) in &new {
        let Ok(setup) = matches.get(child_of.parent()) else { continue };
        let reach = setup.robot.reach();
        let ring = painted(HIGHLIGHT, Annulus::new(1.15 * reach, 1.27 * reach).mesh().resolution(48));
        let arrow =
            painted(HIGHLIGHT, Cone::new(0.2 * reach, 0.36 * reach)).rotated_by(Quat::from_rotation_x(-FRAC_PI_2));
        let mesh = join([ring, arrow.translated_by(Vec3::Z * 2.1 * reach)]);
        commands.entity(marker).insert(painter.model(Finish::Glow, mesh));
    }
}

fn follow(
    mut markers: Query<(&Marker, &mut Transform, &mut Visibility)>,
    figures: Query<(&Figure, &Transform), Without<Marker>>,
) {
    for (marker, mut transform, mut visibility) in &mut markers {
        let figure = figures.iter().find(|(figure, _)| Some(figure.0) == marker.0);
        visibility.set_if_neq(if figure.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some((_, trunk)) = figure {
            *transform = pitch_to_match() * Transform::from_translation(trunk.translation.with_z(RING_HEIGHT));
        }
    }
}
