//! Where to kick the ball. Every score is in metres that the team gains.

use std::f32::consts::TAU;

use robosoccer_model::frame::Field;
use robosoccer_model::{Xy, wrap_angle};

use crate::basics::Outlook;

/// The directions that are tried all round, and the places across the goal, in shares of its width.
const WAYS: u8 = 40;
const ACROSS_GOAL: [f32; 5] = [-0.33, -0.17, 0.0, 0.17, 0.33];
/// The ranges that are tried, as shares of the longest.
const RANGES: [f32; 3] = [0.35, 0.65, 1.0];
/// What a goal is worth beyond getting the ball there, and what it costs to put the ball out, in kicks.
const GOAL: f32 = 1.5;
const OUT: f32 = 1.0;
/// Each metre by which the team is nearer to where the ball stops is worth this, up to this many metres.
const RACE: (f32, f32) = (0.7, 3.0);
/// Each radian of walking round the ball costs this, and this much more with an opponent on the ball.
const TURNING: (f32, f32) = (0.5, 2.5);
/// A robot stops a ball that passes this near, in metres, and a keeper that has time to dive this near.
const BLOCKING: (f32, f32) = (0.17, 0.4);
/// The target that it already has is worth this much more.
const STUBBORNNESS: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub place: Xy<Field>,
    pub power: f32,
}

pub fn choose(ball: Xy<Field>, last: Option<Target>, now: &Outlook) -> Target {
    let measured = now.setup.motions.kick.measured;
    let ranges = RANGES.map(|share| share * measured.range[2]);
    let round = (0..WAYS).map(|way| Xy::polar(1.0, TAU * f32::from(way) / f32::from(WAYS)));
    let shots =
        ACROSS_GOAL.map(|share| (now.far_goal() + Xy::new(0.0, share * now.pitch.goal_width) - ball).direction());
    let targets = round
        .chain(shots)
        .flat_map(|way| ranges.map(|range| Target { place: ball + way * range, power: measured.power_for(range) }));
    let rated = targets.map(|target| (target, score(ball, target.place, now)));
    let kept = last.map(|last| (last, score(ball, last.place, now) + STUBBORNNESS));
    rated.chain(kept).max_by(|one, other| one.1.total_cmp(&other.1)).expect("some ways are always tried").0
}

fn score(ball: Xy<Field>, place: Xy<Field>, now: &Outlook) -> f32 {
    let (pitch, measured, way) = (now.pitch, &now.setup.motions.kick.measured, (place - ball).direction());
    let to_line = (now.far_goal().x - ball.x) / way.x.max(1e-3);
    let (kick, range) = (measured.range[2], ball.distance(place));
    // The chance that the ball passes clear of a thing this far along its way and this far to the side.
    let clears = |along: f32, aside: f32| (0.5 + aside / (3.0 * measured.spread * along.max(0.5))).clamp(0.0, 1.0);
    let inside_posts = (pitch.goal_width / 2.0 - (ball.y + way.y * to_line).abs()) * way.x;
    let goes_in = clears(to_line, inside_posts) * ((range / to_line - 0.9) * 4.0).clamp(0.0, 1.0);
    let goes_in = if now.survey.is_kick_off { 0.0 } else { goes_in };

    let opponents = || now.survey.opponents.iter().map(|opponent| opponent.position);
    let mates = || now.survey.team.iter().filter(|player| !player.keeps_goal).map(|player| player.position);
    let gets_through: f32 = (opponents().chain(now.survey.mates().iter().map(|mate| mate.position)))
        .map(|robot| (robot, (robot - ball).dot(way)))
        .filter(|&(_, along)| (0.0..0.8 * range).contains(&along))
        .map(|(robot, along)| {
            let can_dive = robot.distance(now.far_goal()) < pitch.area_depth && along > kick / 4.0;
            clears(along, (robot - ball).dot(way.left()).abs() - if can_dive { BLOCKING.1 } else { BLOCKING.0 })
        })
        .product();

    let nearest =
        |robots: &mut dyn Iterator<Item = Xy<Field>>, to| robots.map(|robot| robot.distance(to)).fold(kick, f32::min);
    // The middle of the goal's mouth is of more use than a corner that is as near.
    let to_go =
        |place: Xy<Field>| place.distance(now.far_goal()) + (place.y.abs() - (now.far_goal().x - place.x)).max(0.0);
    let at_rest = match pitch.beyond_lines(Xy::new(place.x, place.y)) + measured.spread * range > 0.0 {
        true => -OUT * kick,
        false => {
            let race = (nearest(&mut opponents(), place) - nearest(&mut mates(), place)).clamp(-RACE.1, RACE.1);
            to_go(ball) - to_go(place) + RACE.0 * race
        }
    };
    let gain = goes_in * (to_go(ball) + GOAL * kick) + (1.0 - goes_in) * at_rest;
    let pressure =
        if now.game.restart.is_some() { 0.0 } else { (1.0 - nearest(&mut opponents(), ball) / RACE.1).max(0.0) };
    let turn = wrap_angle(way.angle() - (ball - now.survey.here()).angle()).abs();
    gets_through * gain - (1.0 - gets_through) * RACE.0 * RACE.1 - turn * (TURNING.0 + TURNING.1 * pressure)
}
