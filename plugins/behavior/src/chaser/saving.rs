//! When a keeper drops in the ball's way.

use robosoccer_core::{BallEstimate, Block};

/// A ball is a shot if it comes this fast, in m/s, and will arrive within this many seconds.
pub const SHOT_SPEED: f32 = 0.3;
const SHOT_TIME: f32 = 0.9;
/// How far to the side it blocks without leaning, and at all, in metres.
const BODY_REACH: f32 = 0.1;
const BLOCK_REACH: f32 = 0.4;
/// Seconds that it stays down.
const BLOCK_TIME: f32 = 1.2;

/// The block that a keeper is in, and the seconds left of it.
#[derive(Clone, Debug, Default)]
pub struct Saving(Option<(Block, f32)>);

impl Saving {
    pub fn block(&mut self, ball: Option<BallEstimate>, seconds: f32) -> Option<Block> {
        let held = self.0.map(|(block, left)| (block, left - seconds)).filter(|&(_, left)| left > 0.0);
        self.0 = held.or_else(|| Some((block_for(&ball?)?, BLOCK_TIME)));
        self.0.map(|(block, _)| block)
    }
}

fn block_for(ball: &BallEstimate) -> Option<Block> {
    let (arrival, aside) = ball.arrival()?;
    let is_shot = ball.velocity.x < -SHOT_SPEED && arrival < SHOT_TIME && aside.abs() < BLOCK_REACH;
    is_shot.then_some(Block::against(aside, BODY_REACH))
}
