//! Where the rules let a robot be.

use bevy_reflect::Reflect;
use robosoccer_core::formation::closed_circle;
use robosoccer_core::{GameState, Match, RobotId};
use robosoccer_model::Xy;
use robosoccer_model::frame::Field;

/// The carpet, less the own area where outfield robots may not enter it, and less the circle round the opponent's kick-off or restart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Limits {
    /// The far left corner of the carpet.
    carpet: Xy<Field>,
    /// The front left corner of the own area, if it must stay out.
    area: Option<Xy<Field>>,
    /// The centre and the radius of what it must stay out of.
    circle: Option<(Xy<Field>, f32)>,
}

impl Limits {
    /// For this robot, now.
    pub fn new(id: RobotId, setup: &Match, game: &GameState) -> Self {
        let pitch = &setup.league.pitch;
        let area = Xy::new(pitch.area_depth - pitch.length / 2.0, pitch.area_width / 2.0);
        Self {
            carpet: Xy::new(pitch.carpet_length, pitch.carpet_width) / 2.0,
            area: (!id.is_keeper() && setup.league.rules.fouls.is_none()).then_some(area),
            circle: closed_circle(setup, game, id.team)
                .map(|(centre, radius)| (game.pitch_to_field(id.team) * centre, radius)),
        }
    }

    /// Whether it must keep away from the ball, for the opponent's kick-off or restart.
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
        let circle = self.circle.map(|(centre, radius)| (centre, radius + margin));
        let Some((centre, radius)) = circle.filter(|&(centre, radius)| point.distance(centre) < radius) else {
            return point;
        };
        // A hair further out, so that rounding leaves the point allowed. On a small pitch the circle may reach the area.
        let (radius, front) = (radius * 1.001, self.area.map_or(f32::MIN, |corner| corner.x + margin));
        let x = ((point - centre).direction().x * radius).max(front.min(0.0));
        centre + Xy::new(x, (radius * radius - x * x).max(0.0).sqrt().copysign(point.y - centre.y))
    }
}
