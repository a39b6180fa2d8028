//! The play state of Ahmadi, Shahri and Delshad's BehRobot team description, by fuzzy rules.

use std::fmt::{self, Display};

use bevy_reflect::Reflect;

/// Seconds over which the support for each state is averaged.
const SMOOTHING: f32 = 1.5;
/// A state takes over once it has this much more support than the present one, which has lasted this many seconds.
const TAKING_OVER: (f32, f32) = (0.2, 3.0);
/// A team that is at the ball this many seconds sooner wholly has it.
const HEAD_START: f32 = 3.0;
/// The ball is wholly at one end when it is this share of the way there from the halfway line.
const END: f32 = 0.6;

/// How a team stands in the play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum PlayState {
    /// Most robots stay between the ball and the own goal.
    Defending,
    /// They are spread to both sides of the ball.
    #[default]
    Contesting,
    /// Most go forward.
    Attacking,
}

impl PlayState {
    /// Every state.
    pub const ALL: [Self; 3] = [Defending, Contesting, Attacking];
}

impl Display for PlayState {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["defending", "contesting", "attacking"][*self as usize])
    }
}

use PlayState::{Attacking, Contesting, Defending};

/// A row for whose ball it is: theirs, anyone's, ours. A column for where it is: own end, midfield, far end.
const RULES: [[PlayState; 3]; 3] =
    [[Defending, Defending, Contesting], [Defending, Contesting, Attacking], [Contesting, Attacking, Attacking]];

/// A robot's running judgement of the [`PlayState`], which is slow to change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct StateOfPlay {
    /// The state.
    pub state: PlayState,
    /// How far the rules have lately supported each state, in their order.
    pub support: [f32; 3],
    held_for: f32,
}

impl StateOfPlay {
    /// Takes the seconds by which the team would be first at the ball, and how far forward that is, from −1 to 1.
    pub fn update(&mut self, head_start: f32, forward: f32, seconds: f32) {
        let (whose, place) = (memberships(head_start / HEAD_START), memberships(forward / END));
        let mut support = [0.0_f32; 3];
        for (row, whose) in RULES.into_iter().zip(whose) {
            for (state, place) in row.into_iter().zip(place) {
                support[state as usize] = support[state as usize].max(whose.min(place));
            }
        }
        for (smoothed, now) in self.support.iter_mut().zip(support) {
            *smoothed += (now - *smoothed) * (seconds / SMOOTHING).min(1.0);
        }
        self.held_for += seconds;
        let support = |state: PlayState| self.support[state as usize];
        let best = [Defending, Attacking]
            .into_iter()
            .fold(Contesting, |best, state| if support(state) > support(best) { state } else { best });
        if support(best) > support(self.state) + TAKING_OVER.0 && self.held_for > TAKING_OVER.1 {
            (self.state, self.held_for) = (best, 0.0);
        }
    }
}

/// In the triangular sets that peak at −1, 0 and 1.
fn memberships(value: f32) -> [f32; 3] {
    let value = value.clamp(-1.0, 1.0);
    [(-value).max(0.0), 1.0 - value.abs(), value.max(0.0)]
}
