//! Shows which robot a person drives, and where it will kick.

use std::f32::consts::FRAC_PI_2;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use robosoccer_core::Match;
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;

use crate::convert::point;
use crate::painter::{Finish, Finishes, Painter};
use crate::solids::{join, painted};
use crate::{Figure, PoseFigures, palette, pitch_to_match};

/// Just above the lines.
const RING_HEIGHT: f32 = 0.002;
const DASHES: u8 = 12;
const LINE_WIDTH: f32 = 0.03;

/// How far over a robot's head its arrow floats, as a share of the robot's reach.
const ABOVE: f32 = 0.65;

pub fn plugin(app: &mut App) {
    app.add_systems(SpawnScene, draw.run_if(resource_exists::<Finishes>));
    app.add_systems(PostUpdate, (follow, point_line).chain().after(PoseFigures).before(TransformSystems::Propagate));
}

/// On a child of a match: draws a ring round a robot and an arrow over it, and the camera keeps that robot in view.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[require(Transform, Visibility::Hidden, NotShadowCaster, Badge, Aim)]
pub struct Marker(pub Option<Entity>);

/// Which of several people a [`Marker`] is for, from 0. It gives the colour.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub struct Badge(pub usize);

/// What a [`Marker`]'s robot is about to do.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Aim {
    /// Where a kick would take the ball from and to, from the robot and along the pitch's axes.
    pub line: Option<[Xy<Pitch>; 2]>,
    /// How full the power bar is, from 0 to 1, while a kick is on its way.
    pub charge: Option<f32>,
    /// Whether it is calling for a pass.
    pub calling: bool,
}

/// A child of the marker, one metre long until it is scaled.
#[derive(Component)]
#[require(Transform, Visibility::Hidden, NotShadowCaster)]
struct AimLine;

fn draw(
    mut commands: Commands,
    mut painter: Painter,
    new: Query<(Entity, &Badge, &ChildOf), (With<Marker>, Changed<Badge>)>,
    lines: Query<(Entity, &ChildOf), With<AimLine>>,
    matches: Query<&Match>,
) {
    for (marker, badge, child_of) in &new {
        let Ok(setup) = matches.get(child_of.parent()) else { continue };
        let (reach, color) = (setup.robot.reach(), palette::person(badge.0));
        let ring = painted(color, Annulus::new(1.15 * reach, 1.3 * reach).mesh().resolution(48));
        let arrow = painted(color, Cone::new(0.2 * reach, 0.36 * reach)).rotated_by(Quat::from_rotation_x(-FRAC_PI_2));
        let mesh = join([ring, arrow.translated_by(Vec3::Z * (setup.robot.height() + ABOVE * reach))]);
        commands.entity(marker).insert(painter.model(Finish::Glow, mesh));
        for (stale, _) in lines.iter().filter(|(_, child_of)| child_of.parent() == marker) {
            commands.entity(stale).despawn();
        }
        commands.spawn((AimLine, painter.model(Finish::Glow, dashed_arrow(color)), ChildOf(marker)));
    }
}

fn dashed_arrow(color: Color) -> Mesh {
    let step = 1.0 / f32::from(DASHES);
    let dash = painted(color, Rectangle::new(step / 2.0, LINE_WIDTH));
    let head =
        Triangle2d::new(Vec2::X, vec2(1.0 - step / 1.5, 2.0 * LINE_WIDTH), vec2(1.0 - step / 1.5, -2.0 * LINE_WIDTH));
    let dashes = (1..DASHES).map(|index| dash.clone().translated_by(Vec3::X * (f32::from(index) - 0.25) * step));
    join(dashes.chain([painted(color, head)]))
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

fn point_line(mut lines: Query<(&ChildOf, &mut Transform, &mut Visibility), With<AimLine>>, aims: Query<&Aim>) {
    for (child_of, mut transform, mut visibility) in &mut lines {
        let line = aims.get(child_of.parent()).ok().and_then(|aim| aim.line);
        visibility.set_if_neq(if line.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some([from, to]) = line {
            *transform = Transform::from_translation(point(from).extend(0.0))
                .with_rotation(Quat::from_rotation_z((to - from).angle()))
                .with_scale(vec3(to.distance(from).max(0.01), 1.0, 1.0));
        }
    }
}
