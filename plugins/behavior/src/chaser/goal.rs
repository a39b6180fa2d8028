//! Where a goal was last seen, carried along by odometry.

use robosoccer_core::{Odometry, Percepts, Seen};
use robosoccer_model::frame::Ground;
use robosoccer_model::{GoalColor, Hand, PitchSpec, Xy};

/// How far a sighting pulls a post that was seen a moment ago. An older memory counts for less.
const PULL: f32 = 0.25;
/// Seconds after which odometry has spoiled a memory.
const LIFE: f32 = 40.0;
/// Two posts make one goal if they were seen within this many seconds of each other.
const TOGETHER: f32 = 6.0;
/// How far in front of its line a keeper stands, in metres.
pub const KEEPER_DEPTH: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
struct Post {
    position: Xy<Ground>,
    age: f32,
}

#[derive(Clone, Debug, Default)]
pub struct GoalMemory {
    /// Left and right, as seen from the pitch.
    posts: [Option<Post>; 2],
}

impl GoalMemory {
    /// The goal of a keeper that stands in its place.
    pub fn just_behind(pitch: &PitchSpec) -> Self {
        let post =
            |hand: Hand| Post { position: Xy::new(-KEEPER_DEPTH, -hand.sign() * pitch.goal_width / 2.0), age: 0.0 };
        Self { posts: Hand::BOTH.map(|hand| Some(post(hand))) }
    }

    pub fn update(&mut self, color: GoalColor, percepts: &Percepts, odometry: &Odometry, seconds: f32) {
        let frame_to_now = odometry.since_frame.inverse();
        for (post, hand) in self.posts.iter_mut().zip(Hand::BOTH) {
            let carried = post.map(|post| Post { position: frame_to_now * post.position, age: post.age + seconds });
            *post = carried.filter(|post| post.age < LIFE);
            for seen in percepts.of(Seen::Post(color, hand)) {
                let pulled =
                    |post: Post| post.position + (seen.position - post.position) * (PULL + post.age / 4.0).min(1.0);
                *post = Some(Post { position: post.map_or(seen.position, pulled), age: 0.0 });
            }
        }
    }

    /// Seconds since either post was seen.
    pub fn age(&self) -> f32 {
        self.posts.iter().flatten().map(|post| post.age).fold(f32::INFINITY, f32::min)
    }

    /// Both posts, left first, if they were seen at about the same time.
    pub fn posts(&self) -> Option<[Xy<Ground>; 2]> {
        let [left, right] = [self.posts[0]?, self.posts[1]?];
        ((left.age - right.age).abs() < TOGETHER).then_some([left.position, right.position])
    }

    /// The middle of the goal's mouth.
    pub fn centre(&self, pitch: &PitchSpec) -> Option<Xy<Ground>> {
        if let Some([left, right]) = self.posts() {
            return Some((left + right) / 2.0);
        }
        let known = self.posts.into_iter().zip(Hand::BOTH).filter_map(|(post, hand)| Some((post?, hand)));
        let (post, hand) = known.min_by(|one, other| one.0.age.total_cmp(&other.0.age))?;
        // The goal is seldom seen square on, so its middle looks nearer to the post than it is.
        Some(post.position - post.position.direction().left() * (hand.sign() * pitch.goal_width / 3.0))
    }
}
