//! Looks for a ball that the whole team has lost.

use robosoccer_core::Intent;
use robosoccer_model::Xy;
use robosoccer_model::frame::Field;

use super::Outlook;
use super::steering::{Steering, Trip};

/// Seconds of turning on the spot, and of that and walking on together.
const ROUND: [f32; 2] = [2.5, 6.5];
/// The robot nearest to where the ball was goes this far to the side of there, in metres, to see past what may hide it.
const PEERING: f32 = 0.55;

#[derive(Clone, Debug, Default)]
pub struct Search {
    lost_for: f32,
    /// Where it goes first, if it was the nearest.
    vantage: Option<Xy<Field>>,
}

impl Search {
    /// Takes a frame, and gives what an outfield robot is to do if the ball is lost.
    pub fn update(&mut self, now: &Outlook, steering: &mut Steering) -> Intent {
        let (here, last) = (now.survey.here(), now.survey.last_ball);
        if now.survey.ball.is_some() || now.survey.keeps_goal() {
            let mut mates = now.survey.mates().iter().filter(|mate| !mate.keeps_goal);
            let is_nearest = mates.all(|mate| mate.position.distance(last) > here.distance(last));
            let aside = (last - here).direction().left() * PEERING;
            let inward = if aside.dot(last) < 0.0 { aside } else { -aside };
            *self = Self { lost_for: 0.0, vantage: is_nearest.then_some(last + inward) };
            return Intent::default();
        }
        self.lost_for += now.seconds;
        // With no walk, the look command turns the body.
        if self.lost_for % ROUND[1] < ROUND[0] {
            return Intent::default();
        }
        let round = (self.lost_for / ROUND[1]) as usize;
        let place = self.vantage.filter(|_| round == 0).unwrap_or_else(|| lookout(round, now));
        steering.go(Trip::to(place, (last - place).angle()), now)
    }
}

/// One quarter of the pitch after another, and a different one for each robot.
fn lookout(round: usize, now: &Outlook) -> Xy<Field> {
    let (x, y) = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)][(round + usize::from(now.id.number) + 2) % 4];
    Xy::new(x * now.pitch.length, y * now.pitch.width) / 4.0
}
