//! What a robot makes of the referee's calls. They say that the ball has been moved, and the rules say where to.

use robosoccer_core::formation::{ball_mark, throw_in};
use robosoccer_core::{Believed, Phase, Restart};

use crate::modeller::Frame;

/// A ball that was believed to be further inside the lines than this, in metres, is no clue to where it went out.
const NEAR_A_LINE: f32 = 0.6;
/// How far a robot trusts its reckoning of a throw-in: the spread, in metres, and the reliability.
const RECKONED: (f32, f32) = (0.2, 0.5);

#[derive(Clone, Debug)]
pub struct Restarts {
    throw_ins: u32,
    restart: Option<Restart>,
    /// Seconds since the ball was last moved.
    since: f32,
}

impl Default for Restarts {
    fn default() -> Self {
        Self { throw_ins: 0, restart: None, since: f32::INFINITY }
    }
}

impl Restarts {
    /// Takes one frame, and gives a new guess in place of the `last` if the referee has moved the ball.
    pub fn hear(&mut self, now: &Frame, last: Option<Believed>) -> Option<Believed> {
        self.since += now.seconds;
        let was_out = std::mem::replace(&mut self.throw_ins, now.game.throw_ins) != now.game.throw_ins;
        if now.game.phase == Phase::Set {
            self.since = 0.0;
            return Some(Believed {
                position: ball_mark(now.setup, now.game),
                reliability: 1.0,
                ..Believed::default()
            });
        }
        let was_awarded = std::mem::replace(&mut self.restart, now.game.restart) != now.game.restart;
        if let Some(restart) = now.game.restart.filter(|_| was_awarded) {
            self.since = 0.0;
            return Some(Believed { position: restart.spot, reliability: 1.0, ..Believed::default() });
        }
        if !was_out {
            return None;
        }
        self.since = 0.0;
        let last = last?;
        let is_clue = now.setup.league.pitch.beyond_lines(last.position) > -NEAR_A_LINE;
        Some(Believed {
            position: throw_in(now.setup, now.game, last.position, now.game.put_out_by),
            spread: RECKONED.0,
            reliability: if is_clue { RECKONED.1 * last.reliability } else { 0.0 },
            ..Believed::default()
        })
    }

    /// Whether a report is of the ball since it was last moved.
    pub fn is_current(&self, report: &Believed) -> bool {
        report.age < self.since
    }
}
