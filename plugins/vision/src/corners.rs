//! Corners: where two lines meet at a right angle.

use robosoccer_core::{LinePercept, Seen};
use robosoccer_model::frame::Ground;
use robosoccer_model::{ColorClass, Corner, Xy};

use crate::Finding;
use crate::frame::Frame;

/// The cosine of the furthest that a corner may seem from square.
const SQUARE: f32 = 0.3;
/// In line widths: how far short of a corner or past it a line may seem to end, and how far on it is looked for.
const SLACK: f32 = 5.0;
const BEYOND: f32 = 6.0;

pub fn find(frame: &Frame, lines: &[LinePercept], line_width: f32) -> Vec<Finding> {
    let pairs = lines.iter().enumerate().flat_map(|(index, one)| lines[..index].iter().map(move |other| [one, other]));
    pairs.filter_map(|pair| corner(frame, pair.map(|line| line.ends), line_width)).collect()
}

fn corner(frame: &Frame, lines: [[Xy<Ground>; 2]; 2], line_width: f32) -> Option<Finding> {
    let [way, other_way] = lines.map(|[from, to]| (to - from).direction());
    if way.dot(other_way).abs() > SQUARE {
        return None;
    }
    let meeting = lines[0][0] + way * ((lines[1][0] - lines[0][0]).dot(other_way.left()) / way.dot(other_way.left()));
    let goes_through = |ends: [Xy<Ground>; 2]| {
        let [near, far] = if ends[0].distance(meeting) < ends[1].distance(meeting) { ends } else { [ends[1], ends[0]] };
        let outward = (near - far).direction();
        let past = (near - meeting).dot(outward) / line_width;
        // A line ends only if there is carpet to be seen beyond it.
        let beyond =
            frame.spot((meeting + outward * BEYOND * line_width).at_height(0.0)).and_then(|spot| frame.image.at(spot));
        if past > SLACK { Some(true) } else { (past > -SLACK && beyond == Some(ColorClass::Green)).then_some(false) }
    };
    let kind = match [goes_through(lines[0])?, goes_through(lines[1])?] {
        [false, false] => Corner::L,
        [true, true] => return None,
        _ => Corner::T,
    };
    let (spot, range) = (frame.spot(meeting.at_height(0.0))?, meeting.distance(frame.eye.xy()));
    Some(frame.finding(Seen::Corner(kind), spot, range, 2.0 * line_width))
}
