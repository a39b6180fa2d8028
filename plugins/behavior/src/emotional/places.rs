//! Where each robot belongs, and where it aims.

use robosoccer_model::frame::Field;
use robosoccer_model::{MAX_TEAM_SIZE, PitchSpec, Xy};

use super::Outlook;

/// How far behind the ball a striker heads for, in metres.
pub const RUN_UP: f32 = 0.25;
/// A ball this near the own area is the keeper's: a robot that went round it would step inside. In metres.
const AREA_MARGIN: f32 = 0.3;
/// How far in front of its line a keeper stands, in metres.
const KEEPER_DEPTH: f32 = 0.22;
/// A robot that holds a place stays this far from the ball, in metres.
const ROOM: f32 = 0.8;
/// The places of numbers 2 and up, as shares of half the pitch's length and width, and how far they follow the ball.
const PLACES: [(f32, f32); MAX_TEAM_SIZE as usize - 1] = [
    (0.15, -0.4),
    (-0.05, 0.45),
    (-0.45, -0.05),
    (0.45, 0.2),
    (-0.4, 0.6),
    (-0.4, -0.65),
    (0.45, -0.7),
    (0.35, 0.75),
    (-0.15, -0.75),
    (-0.15, 0.0),
];
const FOLLOWING: Xy<Field> = Xy::new(0.4, 0.25);
/// From this near the goal it aims beside the keeper, in metres, and this share of the way to a post.
const CLOSE_RANGE: f32 = 1.8;
const BESIDE: f32 = 0.5;

pub fn is_keepers(ball: Xy<Field>, now: &Outlook) -> bool {
    let has_keeper = now.keeps_goal || now.world.mates.iter().any(|mate| mate.can_play && mate.number == Some(1));
    let (pitch, margin) = (now.pitch, if has_keeper { AREA_MARGIN } else { 0.0 });
    ball.x < pitch.area_depth + margin - pitch.length / 2.0 && ball.y.abs() < pitch.area_width / 2.0 + margin
}

/// Between the ball and the goal's middle.
pub fn in_goal(ball: Xy<Field>, pitch: &PitchSpec) -> Xy<Field> {
    let goal = Xy::new(-pitch.length / 2.0, 0.0);
    goal + Xy::new(KEEPER_DEPTH, (ball - goal).direction().y * pitch.goal_width / 3.0)
}

pub fn held(ball: Xy<Field>, now: &Outlook) -> Xy<Field> {
    let (x, y) = PLACES[usize::from(now.id.number.saturating_sub(2))];
    let place =
        Xy::new(x * now.pitch.length / 2.0 + ball.x * FOLLOWING.x, y * now.pitch.width / 2.0 + ball.y * FOLLOWING.y);
    ball + (place - ball).direction() * place.distance(ball).max(ROOM)
}

/// One quarter of the pitch after another, and a different one for each robot.
pub fn lookout(round: u32, now: &Outlook) -> Xy<Field> {
    let (x, y) =
        [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)][(round + u32::from(now.id.number) + 2) as usize % 4];
    Xy::new(x * now.pitch.length, y * now.pitch.width) / 4.0
}

/// Where to send the ball.
pub fn target(ball: Xy<Field>, now: &Outlook) -> Xy<Field> {
    let goal = Xy::new(now.pitch.length / 2.0, 0.0);
    let side = if now.id.number.is_multiple_of(2) { BESIDE } else { -BESIDE };
    goal + Xy::new(0.0, if goal.distance(ball) < CLOSE_RANGE { side * now.pitch.goal_width / 2.0 } else { 0.0 })
}
