//! Ball ownership, and danger and safety: equations 6 to 11 of the Impossibles report, in bounded forms.

use robosoccer_model::Xy;
use robosoccer_model::frame::Field;

/// No robot's centre comes nearer to the ball than about this, in metres. It keeps a claim finite.
const TOUCHING: f32 = 0.15;

/// The team's share of all claims on the ball, from 0 to 1. A claim falls with the square of the distance.
pub fn ball_ownership(ball: Xy<Field>, team: &[Xy<Field>], opponents: &[Xy<Field>]) -> f32 {
    let claim = |robots: &[Xy<Field>]| -> f32 {
        robots.iter().map(|robot| robot.distance(ball).max(TOUCHING).powi(-2)).sum::<f32>() + f32::EPSILON
    };
    claim(team) / (claim(team) + claim(opponents))
}

/// The danger of an opponent at this place, from −1 in its own goal to 1 in the team's. It is the same all along a
/// hyperbola whose foci are the goals. The safety that a team-mate gives there is its negative.
pub fn danger(place: Xy<Field>, pitch_length: f32) -> f32 {
    let far_goal = Xy::new(pitch_length / 2.0, 0.0);
    (place.distance(far_goal) - place.distance(-far_goal)) / pitch_length
}

/// The team's mean safety less the opponents' mean danger, brought to between 0 and 1.
pub fn safety(team: &[Xy<Field>], opponents: &[Xy<Field>], pitch_length: f32) -> f32 {
    let mean_danger = |robots: &[Xy<Field>]| {
        robots.iter().map(|&robot| danger(robot, pitch_length)).sum::<f32>() / robots.len().max(1) as f32
    };
    0.5 - (mean_danger(team) + mean_danger(opponents)) / 4.0
}
