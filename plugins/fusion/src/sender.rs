//! Picks what to say, by age, reliability and importance, within a robot's share of the bandwidth.

use robosoccer_core::Believed;
use robosoccer_model::RadioSpec;

use crate::message::{BRIEF_BYTES, HEAD_BYTES, Item, Message, Stamp, Wire};

/// Seconds between messages, where none are lost.
const PERIOD: f32 = 0.15;
/// An item is worth sending once its importance, times its reliability, times the seconds since it was sent, is this.
const WORTH: f32 = 0.05;
/// A robot saves up no more than this many seconds of its share.
const SAVINGS: f32 = 0.4;
/// Bytes that are enough for any one item.
const ITEM_BYTES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Topic {
    Sender,
    Ball,
    Robot(u8),
}

#[derive(Clone, Debug, Default)]
pub struct Sender {
    sequence: u16,
    since_message: f32,
    /// Bytes that it may send now.
    allowance: f32,
    /// Seconds since each topic was sent.
    told: Vec<(Topic, f32)>,
}

/// How long a topic is remembered, in seconds. One that is forgotten counts as that old.
const LONG_AGO: f32 = 5.0;

/// Whether a packet is too small for a message of its own choice of items.
fn is_brief(radio: RadioSpec) -> bool {
    (BRIEF_BYTES..HEAD_BYTES + ITEM_BYTES).contains(&(radio.packet as usize))
}

impl Sender {
    /// `turn` is from 0 to 1. Robots that all spoke at once would queue for a slow radio, so each starts in its turn.
    pub fn new(turn: f32, radio: RadioSpec) -> Self {
        Self { allowance: if is_brief(radio) { turn * BRIEF_BYTES as f32 } else { 0.0 }, ..Self::default() }
    }

    /// Lets time pass, and says whether a message is due. `share` is in bytes a second, and `loss` is the share of
    /// team-mates' messages that it has missed: it takes its own to be lost as often, and speaks more.
    pub fn is_due(&mut self, seconds: f32, share: f32, loss: f32, radio: RadioSpec) -> bool {
        let least =
            (radio.header as usize + if is_brief(radio) { BRIEF_BYTES } else { HEAD_BYTES + 2 * ITEM_BYTES }) as f32;
        self.allowance = (self.allowance + share * seconds).min(least.max(share * SAVINGS));
        self.since_message += seconds;
        self.since_message >= PERIOD * (1.0 - loss) && self.allowance >= least
    }

    /// The bytes of a message with the items that are most worth sending, unless none are.
    pub fn compose(&mut self, items: impl Iterator<Item = Item>, sent: Stamp, radio: RadioSpec) -> Option<Vec<u8>> {
        let seconds = std::mem::take(&mut self.since_message);
        if is_brief(radio) {
            return Some(
                self.send(Message { sequence: self.sequence, sent, items: items.collect() }.to_brief_bytes(), radio),
            );
        }
        self.told.iter_mut().for_each(|(_, age)| *age += seconds);
        self.told.retain(|&(_, age)| age < LONG_AGO);
        let mut items: Vec<_> =
            items.map(|item| (self.worth(&item), item)).filter(|&(worth, _)| worth > WORTH).collect();
        items.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut room =
            (self.allowance as usize - radio.header as usize).min(radio.packet as usize).checked_sub(HEAD_BYTES);
        let items = items.into_iter().map_while(|(_, item)| {
            room = room?.checked_sub(item.bytes());
            room.map(|_| item)
        });
        let message = Message { sequence: self.sequence, sent, items: items.collect() };
        for item in &message.items {
            let topic = rate(item).0;
            self.told.retain(|&(told, _)| told != topic);
            self.told.push((topic, 0.0));
        }
        (!message.items.is_empty()).then(|| self.send(message.to_bytes(), radio))
    }

    fn send(&mut self, bytes: Vec<u8>, radio: RadioSpec) -> Vec<u8> {
        self.sequence = self.sequence.wrapping_add(1);
        self.allowance -= (bytes.len() + radio.header as usize) as f32;
        bytes
    }

    fn worth(&self, item: &Item) -> f32 {
        let (topic, value) = rate(item);
        value * self.told.iter().find(|&&(told, _)| told == topic).map_or(LONG_AGO, |&(_, age)| age)
    }
}

/// What an item is about, and its importance times its reliability.
fn rate(item: &Item) -> (Topic, f32) {
    let reliability = |place: Wire| Believed::from(place).reliability;
    match *item {
        Item::Ball(place) => (Topic::Ball, 4.0 * reliability(place)),
        Item::NoBall => (Topic::Ball, 0.5),
        Item::Sender { .. } => (Topic::Sender, 0.5),
        Item::Opponent { label, place } | Item::Mate { label, place } => {
            (Topic::Robot(label), 0.2 * reliability(place))
        }
    }
}
