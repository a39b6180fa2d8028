//! What team-mates say to each other. Each says only what it saw itself, since Dempster's rule needs distinct evidence.

use robosoccer_core::Believed;
use robosoccer_model::Xy;
use serde::{Deserialize, Serialize};

/// The first byte of each message, which tells it from a bot's own packets.
const TAG: u8 = 0xB1;
/// That of a brief one.
const BRIEF_TAG: u8 = 0xB4;
/// A brief message has this many bytes: where the sender is, and the ball. It is for a radio of small packets.
pub const BRIEF_BYTES: usize = 20;
/// It gives a ball's speeds in steps of this many hundredths.
const COARSE: i16 = 8;
/// Numbers are sent as whole hundredths, and small ones take fewer bytes.
const STEPS: f32 = 100.0;
/// The most bytes that a message takes before its items.
pub const HEAD_BYTES: usize = 9;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    /// Counts up, so that a gap shows a lost message.
    pub sequence: u16,
    pub sent: Stamp,
    pub items: Vec<Item>,
}

/// The match's clock, which all robots share. It wraps round every eleven minutes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stamp(u16);

impl Stamp {
    pub fn at(seconds: f64) -> Self {
        Self((seconds * f64::from(STEPS)) as u64 as u16)
    }

    pub fn seconds_since(self, earlier: Self) -> f32 {
        f32::from(self.0.wrapping_sub(earlier.0)) / STEPS
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Item {
    /// Where the sender is.
    Sender {
        place: Wire,
        can_play: bool,
    },
    Ball(Wire),
    /// The sender has lost the ball, so what it last said of it no longer holds.
    NoBall,
    Opponent {
        label: u8,
        place: Wire,
    },
    /// A robot of the sender's team.
    Mate {
        label: u8,
        place: Wire,
    },
}

/// A [`Believed`], as it is sent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Wire([i16; 4], [u16; 3]);

impl From<Believed> for Wire {
    fn from(Believed { position, velocity, spread, reliability, age }: Believed) -> Self {
        let signed = [position.x, position.y, velocity.x, velocity.y].map(|number| (number * STEPS).round() as i16);
        Self(signed, [spread, reliability, age].map(|number| (number * STEPS + 0.5) as u16))
    }
}

impl From<Wire> for Believed {
    fn from(Wire(signed, unsigned): Wire) -> Self {
        let [x, y, forward, left] = signed.map(|steps| f32::from(steps) / STEPS);
        let [spread, reliability, age] = unsigned.map(|steps| f32::from(steps) / STEPS);
        Self {
            position: Xy::new(x, y),
            velocity: Xy::new(forward, left),
            spread,
            reliability: reliability.min(1.0),
            age,
        }
    }
}

impl Item {
    pub fn bytes(&self) -> usize {
        postcard::serialized_size(self).expect("counting can't fail")
    }
}

impl Message {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(128);
        bytes.push(TAG);
        postcard::to_extend(self, &mut bytes).expect("a vector has room");
        bytes
    }

    /// Leaves out all but the sender and the ball.
    pub fn to_brief_bytes(&self) -> Vec<u8> {
        let byte = |steps: u16| steps.min(u8::MAX.into()) as u8;
        let mut brief =
            Brief { sequence: self.sequence.to_le_bytes(), sent: self.sent.0.to_le_bytes(), ..Brief::default() };
        for item in &self.items {
            match *item {
                Item::Sender { place: Wire([x, y, ..], [spread, ..]), can_play } => {
                    (brief.sender, brief.doubt, brief.can_play) =
                        ([x, y].map(i16::to_le_bytes), byte(spread), can_play);
                }
                Item::Ball(Wire([x, y, forward, left], quality)) => {
                    brief.velocity = [forward, left].map(|speed| (speed / COARSE).clamp(-127, 127) as i8);
                    (brief.ball, brief.quality) = ([x, y].map(i16::to_le_bytes), quality.map(byte));
                }
                _ => {}
            }
        }
        let mut bytes = vec![BRIEF_TAG];
        postcard::to_extend(&brief, &mut bytes).expect("a vector has room");
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        match bytes.split_first()? {
            (&TAG, rest) => postcard::from_bytes(rest).ok(),
            (&BRIEF_TAG, rest) => postcard::from_bytes(rest).ok().map(Brief::unpack),
            _ => None,
        }
    }
}

/// Every part has a fixed size. A ball of no reliability is no ball.
#[derive(Default, Serialize, Deserialize)]
struct Brief {
    sequence: [u8; 2],
    sent: [u8; 2],
    sender: [[u8; 2]; 2],
    doubt: u8,
    can_play: bool,
    ball: [[u8; 2]; 2],
    velocity: [i8; 2],
    /// The ball's spread, reliability and age.
    quality: [u8; 3],
}

impl Brief {
    fn unpack(self) -> Message {
        let [x, y] = self.sender.map(i16::from_le_bytes);
        let sender =
            Item::Sender { place: Wire([x, y, 0, 0], [self.doubt.into(), STEPS as u16, 0]), can_play: self.can_play };
        let ([x, y], [forward, left]) =
            (self.ball.map(i16::from_le_bytes), self.velocity.map(|speed| i16::from(speed) * COARSE));
        let ball = if self.quality[1] == 0 {
            Item::NoBall
        } else {
            Item::Ball(Wire([x, y, forward, left], self.quality.map(u16::from)))
        };
        Message {
            sequence: u16::from_le_bytes(self.sequence),
            sent: Stamp(u16::from_le_bytes(self.sent)),
            items: vec![sender, ball],
        }
    }
}
