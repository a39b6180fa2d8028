//! What a robot has heard from one team-mate.

use robosoccer_core::{Believed, Mate};
use robosoccer_model::BallSpec;

use crate::fading::{rolled, wandered};
use crate::message::{Item, Message, Wire};
use crate::modeller::Frame;
use crate::placing::agree;
use crate::trust::Trust;

/// A report is checked against the robot's own sighting if both are this fresh, in seconds, and this reliable.
const FRESH: f32 = 0.25;
const SURE: f32 = 0.4;

/// One team-mate's messages, as one robot has received them.
#[derive(Clone, Debug)]
pub struct Link {
    /// The team-mate's number.
    pub number: u8,
    /// Messages that came.
    pub received: u32,
    /// Messages that never came, going by the gaps in their sequence.
    pub lost: u32,
    next: Option<u16>,
    trust: Trust,
    pub(crate) mate: Option<Mate>,
    ball: Option<Believed>,
    pub(crate) opponents: Vec<(u8, Believed)>,
}

impl Link {
    pub(crate) fn new(number: u8) -> Self {
        Self {
            number,
            received: 0,
            lost: 0,
            next: None,
            trust: Trust::default(),
            mate: None,
            ball: None,
            opponents: Vec::new(),
        }
    }

    /// From 0 to 1: it falls while the team-mate reports a ball other than the one that this robot sees.
    pub fn trust(&self) -> f32 {
        self.trust.level()
    }

    /// Its report of the ball, discounted by that trust.
    pub(crate) fn ball(&self) -> Option<Believed> {
        let trusted = self.ball.map(|ball| Believed { reliability: ball.reliability * self.trust(), ..ball });
        trusted.filter(|ball| ball.reliability > Believed::FAINT)
    }

    pub(crate) fn pass(&mut self, seconds: f32, spec: &BallSpec) {
        self.ball = self.ball.map(|ball| rolled(ball, spec, seconds)).filter(|ball| ball.reliability > Believed::FAINT);
        let mate = self.mate.map(|mate| Mate { place: wandered(mate.place, seconds), ..mate });
        self.mate = mate.filter(|mate| mate.place.reliability > Believed::FAINT);
    }

    pub(crate) fn age_opponents(&mut self, seconds: f32) {
        self.opponents.iter_mut().for_each(|(_, place)| *place = wandered(*place, seconds));
        self.opponents.retain(|(_, place)| place.reliability > Believed::FAINT);
    }

    /// Takes in a message, aged by its time on the way, and adds its sightings of team-mates to `mates`.
    pub(crate) fn hear(
        &mut self,
        message: &Message,
        now: &Frame,
        own_ball: Option<Believed>,
        mates: &mut Vec<(u8, Believed)>,
    ) {
        let late = now.time.seconds_since(message.sent);
        let by_now = |robot: Wire| wandered(robot.into(), late);
        let next = self.next.replace(message.sequence.wrapping_add(1));
        self.lost = self.lost.saturating_add(next.map_or(0, |next| message.sequence.wrapping_sub(next).into()));
        self.received += 1;
        for &item in &message.items {
            match item {
                Item::Sender { place, can_play } => {
                    self.mate = Some(Mate { number: Some(self.number), place: by_now(place), can_play });
                }
                Item::Ball(place) => {
                    let ball = rolled(place.into(), &now.setup.league.ball, late);
                    if let Some(own) = own_ball.filter(|own| is_sure(own) && is_sure(&place.into())) {
                        self.trust.note(agree(&own, &ball));
                    }
                    self.ball = Some(ball);
                }
                Item::NoBall => self.ball = None,
                Item::Opponent { label, place } => {
                    self.opponents.retain(|&(known, _)| known != label);
                    self.opponents.push((label, by_now(place)));
                }
                Item::Mate { place, .. } => mates.push((self.number, by_now(place))),
            }
        }
    }
}

fn is_sure(ball: &Believed) -> bool {
    ball.age < FRESH && ball.reliability > SURE
}
