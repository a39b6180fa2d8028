//! How far a robot believes one team-mate's reports of the ball.

/// How far one check moves the recent share of reports that were borne out, and the least that it moves the lasting share.
const RECENT_PULL: f32 = 0.06;
const LASTING_PULL: f32 = 0.003;
/// A team-mate starts as if this many of its reports had been borne out.
const CREDIT: f32 = 2.0;
/// Trust goes from none to all between these shares.
const DOUBTED: f32 = 0.3;
const TRUSTED: f32 = 0.7;

/// The recent record catches a team-mate that goes wrong. The lasting one holds against a false report that is right by luck.
#[derive(Clone, Debug)]
pub struct Trust {
    recent: f32,
    lasting: f32,
    checks: f32,
}

impl Default for Trust {
    fn default() -> Self {
        Self { recent: 1.0, lasting: 1.0, checks: CREDIT }
    }
}

impl Trust {
    pub fn note(&mut self, is_borne_out: bool) {
        self.checks += 1.0;
        self.recent += RECENT_PULL * (f32::from(is_borne_out) - self.recent);
        self.lasting += self.checks.recip().max(LASTING_PULL) * (f32::from(is_borne_out) - self.lasting);
    }

    /// From 0 to 1.
    pub fn level(&self) -> f32 {
        ((self.recent.min(self.lasting) - DOUBTED) / (TRUSTED - DOUBTED)).clamp(0.0, 1.0)
    }
}
