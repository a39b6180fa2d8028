//! The time that a robot takes to answer something.

/// Seconds over which it forgets a cause that has gone, so that one which flickers still adds up.
const FORGETTING: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Reaction {
    waited: f32,
}

impl Reaction {
    /// Takes a frame of `seconds`, and says whether the robot has by now had `time` to react to a cause that is still there.
    pub fn after(&mut self, time: f32, is_called_for: bool, seconds: f32) -> bool {
        self.waited = if is_called_for { self.waited + seconds } else { self.waited * (-seconds / FORGETTING).exp() };
        is_called_for && self.waited > time
    }
}
