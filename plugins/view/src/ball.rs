//! The ball.

use bevy::prelude::*;
use nalgebra::Isometry3;
use robosoccer_core::{InMatch, Pace};
use robosoccer_model::paint;
use robosoccer_world::BallBody;

use crate::painter::{Finish, Model, Painter};
use crate::palette::BALL;
use crate::solids::{join, painted, positions};
use crate::{Figure, PoseFigures, convert};

const SPOT: Color = Color::srgb_from_array(paint::BALL_SPOT);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, pose.in_set(PoseFigures));
}

/// Orange, with a spot at each corner of an icosahedron to show that it rolls.
pub fn model(painter: &mut Painter, radius: f32) -> Model {
    let sphere = |subdivisions| Sphere::new(radius).mesh().ico(subdivisions).expect("there are few subdivisions");
    let spot = painted(SPOT, Circle::new(0.26 * radius).mesh().resolution(5)).translated_by(Vec3::Z * radius);
    let corners = sphere(0);
    let spots =
        positions(&corners).map(|corner| spot.clone().rotated_by(Quat::from_rotation_arc(Vec3::Z, corner.normalize())));
    painter.model(Finish::Gloss, join(spots.chain([painted(BALL, sphere(7))])))
}

pub fn pose(mut figures: Query<(&Figure, &mut Transform)>, balls: Query<(&BallBody, &InMatch)>, paces: Query<&Pace>) {
    for (figure, mut transform) in &mut figures {
        let Ok((body, in_match)) = balls.get(figure.0) else { continue };
        let Ok(pace) = paces.get(in_match.0) else { continue };
        let [before, now] =
            [body.before, body.now].map(|pose| Isometry3::from_parts(pose.position.vector().into(), pose.rotation));
        *transform = convert::between(&before, &now, pace.between_ticks());
    }
}
