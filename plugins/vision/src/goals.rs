//! Goal posts: the thin legs that a blob of a goal's colour has. The crossbar tells left from right.

use robosoccer_core::Seen;
use robosoccer_model::{ColorClass, GoalColor, Hand, PitchSpec};

use crate::frame::{Frame, farthest};
use crate::ranging::{Clue, agreed};
use crate::{Blob, Finding, Run};

const CANDIDATES: usize = 4;
const LEAST_AREA: usize = 15;
/// How much of the crossbar must show beside a post, in radii of the post.
const LEAST_BAR: f32 = 5.0;
const TOLERANCE: f32 = 2.5;

pub fn find(frame: &Frame, pitch: &PitchSpec) -> Vec<Finding> {
    let mut posts: Vec<Finding> = Vec::new();
    for goal in GoalColor::BOTH {
        for blob in frame.blobs(ColorClass::of_goal(goal)).take(CANDIDATES).filter(|blob| blob.area >= LEAST_AREA) {
            let under_bar = under_bar(frame, pitch, blob);
            let is_low = |run: &&Run| run.ends().iter().all(|&end| frame.ray(end).z < under_bar);
            let low: Vec<_> = blob.runs.iter().filter(is_low).map(|&run| (blob.class, run)).collect();
            for post in Blob::join(&low).iter().take(CANDIDATES).filter_map(|leg| post(frame, pitch, goal, blob, leg)) {
                if posts.iter().all(|earlier| earlier.percept.what != post.percept.what) {
                    posts.push(post);
                }
            }
        }
    }
    posts
}

/// How far a ray that passes under the crossbar rises. To a robot, the horizon cuts both posts however the goal lies.
fn under_bar(frame: &Frame, pitch: &PitchSpec, goal: &Blob) -> f32 {
    if frame.eye.z < 0.75 * pitch.goal_height {
        return 0.0;
    }
    let [top_left, bottom_right] = goal.bounds();
    frame.ray((top_left + bottom_right) / 2.0).z
}

fn post(frame: &Frame, pitch: &PitchSpec, goal: GoalColor, whole: &Blob, leg: &Blob) -> Option<Finding> {
    let [up, right] = frame.up_and_right(leg.centre);
    let [foot, knee] = leg.span(leg.centre, up);
    let width = leg.area as f32 / (knee - foot);
    let ends = || whole.runs.iter().flat_map(Run::ends).map(|end| end - leg.centre);
    let above = ends().filter(|end| end.dot(&right).abs() <= width / 2.0 + 1.0);
    let top = above.map(|end| end.dot(&up) + 0.5).fold(knee, f32::max);
    let [foot_spot, top_spot] = [foot, top].map(|along| leg.centre + up * along);
    if knee - foot < 1.5 * width || frame.is_at_edge(top_spot) {
        return None;
    }
    let ([foot_slope, top_slope], height) =
        ([foot_spot, top_spot].map(|spot| frame.sight(spot).slope), pitch.goal_height + 2.0 * pitch.post_radius);
    let by_top = Clue::of_height(frame, top_slope, height, 0.005);
    let range = if frame.is_at_edge(foot_spot) {
        agreed(
            &[by_top, Clue::of_size(width * frame.pixel_angle, 2.0 * pitch.post_radius, frame.pixel_angle)],
            TOLERANCE,
        )
    } else {
        // The foot gives away a top that has merged with clutter.
        let by_foot = Clue::of_height(frame, foot_slope, 0.0, 0.005);
        agreed(&[by_top, by_foot, Clue::of_size(top_slope - foot_slope, height, 1.2 * frame.pixel_angle)], TOLERANCE)
    }?;
    let radius = pitch.post_radius / range / frame.pixel_angle;
    let [left_end, right_end] = whole.span(leg.centre, right);
    let hand = match [-left_end, right_end].map(|bar| bar > LEAST_BAR * radius + 2.0) {
        [false, true] => Hand::Left,
        [true, false] => Hand::Right,
        _ => return None,
    };
    let is_post = width < 3.0 * radius + 2.0 && range < farthest(pitch);
    is_post.then(|| frame.finding(Seen::Post(goal, hand), leg.centre, range, pitch.goal_height / 2.0))
}
