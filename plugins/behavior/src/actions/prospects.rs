//! What would come of sending the ball each way, each distance.

use std::cell::LazyCell;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use robosoccer_core::formation::throw_in;
use robosoccer_model::Xy;
use robosoccer_model::frame::Field;

use super::worth::logistic;
use super::{Action, Chooser};

/// The directions that are tried, and the distances: this many, evenly up to the longest kick's.
pub const WAYS: usize = 120;
const DISTANCES: usize = 7;
/// A robot stops a ball that passes this near, in metres, and this much further off for each second that it has.
const REACH: (f32, f32) = (0.12, 0.09);
/// A robot in its goal reaches this much further, by lying down.
const DIVING: f32 = 0.03;
/// The doubt about that, in metres, and how it grows with each metre from the ball.
const DOUBT: (f32, f32) = (0.02, 0.02);
/// What the haste of a match adds to the spread that a kick has in trials, in radians.
const HASTE: f32 = 0.05;
/// A kick's distance is wrong by about this share.
const SCATTER: f32 = 0.1;
/// The worth of a goal against the team, and of one that is disallowed.
const OWN_GOAL: f32 = -1.5;
const DISALLOWED: f32 = -0.3;
/// What it costs to put the ball out, beyond where it is put back.
const PUTTING_OUT: f32 = 0.08;

pub fn direction(way: usize) -> f32 {
    way as f32 * TAU / WAYS as f32
}

/// The unit vector along a way.
pub fn heading(way: usize) -> Xy<Field> {
    static ALL: LazyLock<[Xy<Field>; WAYS]> =
        LazyLock::new(|| std::array::from_fn(|way| Xy::polar(1.0, direction(way))));
    ALL[way]
}

pub fn way(direction: f32) -> usize {
    (direction.rem_euclid(TAU) / TAU * WAYS as f32).round() as usize % WAYS
}

/// Ways to each side of an aim that stand for a normal spread, with their weights.
pub struct Smear([(usize, f32); 7]);

impl Smear {
    pub fn new(spread: f32) -> Self {
        let spread = spread.hypot(HASTE);
        let taps = [(-2.1, 0.04), (-1.2, 0.13), (-0.6, 0.21), (0.0, 0.24), (0.6, 0.21), (1.2, 0.13), (2.1, 0.04)];
        Self(taps.map(|(spreads, weight)| (way(spreads * spread), weight)))
    }
}

pub struct Prospects {
    step: f32,
    /// For each way, what a ball that goes each distance amounts to, and its worth.
    table: Vec<([Action; DISTANCES], [f32; DISTANCES])>,
}

impl Prospects {
    pub fn new(chooser: &Chooser) -> Self {
        let longest = chooser.setup.motions.kicks().map(|(_, motion)| motion.measured.range[2]).fold(0.1, f32::max);
        let step = longest / DISTANCES as f32;
        let rows = (0..WAYS).map(|way| chooser.along(heading(way), step));
        Self { step, table: rows.map(|row| (row.map(|end| end.0), row.map(|end| end.1))).collect() }
    }

    /// For each range, what a kick with this aim amounts to, and its mean worth.
    #[inline]
    pub fn of(&self, way: usize, smear: &Smear) -> impl Fn(f32) -> (Action, f32) {
        let mut worth = [0.0; DISTANCES];
        for (aside, weight) in smear.0 {
            let row = &self.table[if way + aside < WAYS { way + aside } else { way + aside - WAYS }].1;
            worth = std::array::from_fn(|index| worth[index] + weight * row[index]);
        }
        move |range| {
            let at = (range / self.step - 1.0).clamp(0.0, DISTANCES as f32 - 1.001);
            let short = at as usize;
            let share = at - short as f32;
            (
                self.table[way].0[short + usize::from(share >= 0.5)],
                worth[short] * (1.0 - share) + worth[short + 1] * share,
            )
        }
    }
}

/// A robot beside a ball's way.
struct Bystander {
    along: f32,
    aside: f32,
    is_opponent: bool,
    /// What the kick comes to if the ball stops at this robot.
    outcome: (Action, f32),
}

impl Chooser<'_> {
    fn along(&self, way: Xy<Field>, step: f32) -> [(Action, f32); DISTANCES] {
        let (to_line, over_line) = self.leaving(way);
        let bystanders = self.bystanders(way, to_line);
        let slowing = self.setup.league.ball.rolling_deceleration;
        // Every kick that would go further is judged by the same place, short of the line.
        let last_place = (to_line - 0.2).max(0.0);
        let at_last_place = LazyCell::new(|| self.worth_at_rest(self.ball + way * last_place));
        std::array::from_fn(|index| {
            let range = step * (index + 1) as f32;
            let gets_to = |along: f32| logistic((range - along) / (SCATTER * range) * 2.0);
            let (mut free, mut worth, mut likeliest) = (1.0, 0.0, (0.0, Action::Clear));
            let mut ends = |chance: f32, (action, its_worth): (Action, f32)| {
                let chance = free * chance;
                (free, worth) = (free - chance, worth + chance * its_worth);
                likeliest = if chance > likeliest.0 { (chance, action) } else { likeliest };
            };
            for robot in bystanders.iter().filter(|robot| robot.along < range) {
                let seconds = (2.0 / slowing).sqrt() * (range.sqrt() - (range - robot.along).sqrt());
                let reach = REACH.0 + if robot.is_opponent { REACH.1 * seconds } else { 0.0 };
                ends(logistic((reach - robot.aside) / (DOUBT.0 + DOUBT.1 * robot.along) * 2.0), robot.outcome);
            }
            ends(gets_to(to_line), over_line);
            ends(1.0, if range < last_place { self.worth_at_rest(self.ball + way * range) } else { *at_last_place });
            let is_shot = over_line.0 == Action::Shoot && range > to_line && likeliest.1 != Action::Pass;
            (if is_shot { Action::Shoot } else { likeliest.1 }, worth)
        })
    }

    /// The robots that a ball going this way would pass near, the first first.
    fn bystanders(&self, way: Xy<Field>, to_line: f32) -> Vec<Bystander> {
        let pitch = &self.setup.league.pitch;
        let opponents = self.survey.opponents.iter().map(|opponent| (opponent.position, true));
        let robots = opponents.chain(self.survey.mates().iter().map(|mate| (mate.position, false)));
        let mut near: Vec<_> = robots
            .filter_map(|(place, is_opponent)| {
                let (along, aside) = ((place - self.ball).dot(way), (place - self.ball).dot(way.left()).abs());
                let is_in_goal = place.distance(Xy::new(pitch.length / 2.0, 0.0)) < pitch.area_depth;
                let aside = aside - if is_in_goal && along > 0.6 { DIVING } else { 0.0 };
                ((0.0..to_line + 0.1).contains(&along) && aside < 0.5).then(|| {
                    let outcome = self.worth_at_rest(self.ball + way * (along - 0.2).max(0.0));
                    Bystander { along, aside, is_opponent, outcome }
                })
            })
            .collect();
        near.sort_by(|one, other| one.along.total_cmp(&other.along));
        near
    }

    /// How far a ball goes this way before it has left the pitch, and what the kick then comes to.
    fn leaving(&self, way: Xy<Field>) -> (f32, (Action, f32)) {
        let (pitch, radius) = (&self.setup.league.pitch, self.setup.league.ball.radius);
        let to_line = |at: f32, way: f32, size: f32| (size / 2.0 + radius - at * way.signum()) / way.abs().max(1e-6);
        let (to_end, to_side) = (to_line(self.ball.x, way.x, pitch.length), to_line(self.ball.y, way.y, pitch.width));
        let distance = to_end.min(to_side).max(0.0);
        let out = self.ball + way * distance;
        // How far each post lies outside the ball's way.
        let clearance = |side: f32| {
            let post =
                Xy::new(pitch.length / 2.0, side * (pitch.goal_width / 2.0 + pitch.post_radius)) * way.x.signum();
            side * (post - self.ball).dot(way.left()) - pitch.post_radius
        };
        if to_end < to_side && clearance(1.0).min(clearance(-1.0)) > radius {
            let goal = if self.survey.is_kick_off { (Action::Clear, DISALLOWED) } else { (Action::Shoot, 1.0) };
            return (distance, if way.x > 0.0 { goal } else { (Action::Clear, OWN_GOAL) });
        }
        let to_field = self.game.pitch_to_field(self.team);
        let put_back = to_field * throw_in(self.setup, self.game, to_field.inverse() * out, Some(self.team));
        (distance, (Action::Clear, self.worth_at_rest(put_back).1 - PUTTING_OUT))
    }
}
