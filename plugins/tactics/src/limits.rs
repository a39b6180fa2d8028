//! Where the rules let a robot be.

use bevy_reflect::Reflect;
use robosoccer_core::formation::keep_out_radius;
use robosoccer_core::{GameState, Match, RobotId};
use robosoccer_model::Xy;
use robosoccer_model::frame::Field;

/// The carpet, less the own penalty area for an outfield robot, and less the circle during the opponent's kick-off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Limits {
    /// The far left corner of the carpet.
    carpet: Xy<Field>,
    /// The front left corner of the own area, if it must stay out.
    area: Option<Xy<Field>>,
    /// The radius round the centre spot that it must stay out of.
    circle: Option<f32>,
}

impl Limits {
    /// For this robot, now.
    pub fn new(id: RobotId, setup: &Match, game: &GameState) -> Self {
        let pitch = &setup.league.pitch;
        let area = Xy::new(pitch.area_depth - pitch.length / 2.0, pitch.area_width / 2.0);
        Self {
            carpet: Xy::new(pitch.carpet_length, pitch.carpet_width) / 2.0,
            area: (!id.is_keeper()).then_some(area),
            circle: (game.kick_off_pending && game.kick_off != id.team).then(|| keep_out_radius(setup)),
        }
    }

    /// Whether it must keep out of the centre circle.
    pub fn circle_is_closed(&self) -> bool {
        self.circle.is_some()
    }

    /// Whether a point is on the carpet, and `margin` clear of where the robot may not be.
    #[inline]
    pub fn allow(&self, point: Xy<Field>, margin: f32) -> bool {
        self.nearest(point, margin) == point
    }

    /// The nearest point that is.
    pub fn nearest(&self, point: Xy<Field>, margin: f32) -> Xy<Field> {
        let Xy { x: end, y: side, .. } = self.carpet;
        let mut point = Xy::new(point.x.clamp(-end, end), point.y.clamp(-side, side));
        if let Some(Xy { x: front, y: flank, .. }) = self.area.map(|corner| corner + Xy::new(margin, margin))
            && point.x < front
            && point.y.abs() < flank
        {
            let by_the_front = front - point.x < flank - point.y.abs() || flank > side;
            point = if by_the_front { Xy::new(front, point.y) } else { Xy::new(point.x, flank.copysign(point.y)) };
        }
        let Some(radius) = self.circle.map(|radius| radius + margin).filter(|&radius| point.length() < radius) else {
            return point;
        };
        // A hair further out, so that rounding leaves the point allowed. On a small pitch the circle may reach the area.
        let (radius, front) = (radius * 1.001, self.area.map_or(f32::MIN, |corner| corner.x + margin));
        let x = (point.direction().x * radius).max(front.min(0.0));
        Xy::new(x, (radius * radius - x * x).max(0.0).sqrt().copysign(point.y))
    }
}
