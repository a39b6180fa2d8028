//! Shows a replay as a match that has poses and beliefs, and no physics.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use robosoccer_core::{Ball, Clock, InMatch, Members, Pace, PoseBelief, WorldModel};
use robosoccer_referee::{Event, MatchEvent};
use robosoccer_tactics::Emotion;
use robosoccer_world::{BallBody, RobotBody};

use super::Replay;

pub fn plugin(app: &mut App) {
    app.add_message::<MatchEvent>().add_observer(begin).add_systems(Update, play.run_if(resource_exists::<Time>));
}

/// Spawn it to show a [`Replay`]. Its entity becomes a `Match` that is drawn like any other, follows its `Pace`, and
/// sends each `MatchEvent` again. No tick runs in it.
#[derive(Component)]
pub struct Playback {
    replay: Replay,
    seconds: f64,
}

impl Playback {
    /// At the first frame.
    pub fn new(replay: Replay) -> Self {
        Self { seconds: replay.span().0, replay }
    }

    /// What it shows.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The second of the match that it is at.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether it has come to the last frame.
    pub fn is_over(&self) -> bool {
        self.seconds >= self.replay.span().1
    }

    /// Goes to a second of the match, or as near to it as the replay reaches.
    pub fn seek(&mut self, seconds: f64) {
        let (first, last) = self.replay.span();
        self.seconds = seconds.max(first).min(last);
    }

    /// Goes this many frames on, or back.
    pub fn step(&mut self, frames: isize) {
        let index = self.replay.index_at(self.seconds).saturating_add_signed(frames);
        self.seconds = self.replay.frames.get(index).unwrap_or(self.replay.last()).t;
    }

    fn show(&self, commands: &mut Commands, in_match: Entity, ball: Entity, robots: &[Entity]) {
        let (frames, index) = (&self.replay.frames, self.replay.index_at(self.seconds));
        let (frame, next) = (&frames[index], frames.get(index + 1).unwrap_or(&frames[index]));
        // What the referee moves does not glide there.
        let is_cut = next.events.iter().any(|event| matches!(event, Event::BallPlaced { .. } | Event::RobotPlaced(_)));
        let share =
            if is_cut || next.t <= frame.t { 0.0 } else { ((self.seconds - frame.t) / (next.t - frame.t)) as f32 };
        commands.entity(in_match).insert((frame.game(), Clock::new(self.replay.setup.tick()).wound_to(self.seconds)));
        let now = frame.ball(next, share);
        commands.entity(ball).insert(BallBody { now, before: now, ..BallBody::default() });
        for ((&entity, robot), next) in robots.iter().zip(&frame.robots).zip(&next.robots) {
            let (now, mut entity) = (robot.pose(next, share), commands.entity(entity));
            entity.insert((RobotBody { now, before: now, ..RobotBody::default() }, robot.penalty()));
            if let Some(fear) = robot.fear() {
                entity.entry::<Emotion>().or_default().and_modify(move |mut emotion| emotion.fear = fear);
            }
            match robot.beliefs() {
                Some(beliefs) => entity.insert(beliefs),
                None => entity.remove::<(PoseBelief, WorldModel)>(),
            };
        }
    }
}

fn begin(added: On<Add<Playback>>, mut commands: Commands, playbacks: Query<&Playback>) -> Result {
    let (in_match, playback) = (added.entity, playbacks.get(added.entity)?);
    commands.entity(in_match).insert(playback.replay.setup.clone());
    let ball = commands.spawn((Ball, Name::new("ball"), InMatch(in_match))).id();
    let robots = playback
        .replay
        .robots
        .iter()
        .map(|&id| commands.spawn((id, Name::new(id.to_string()), InMatch(in_match))).id());
    let robots: Vec<_> = robots.collect();
    playback.show(&mut commands, in_match, ball, &robots);
    Ok(())
}

fn play(
    mut commands: Commands,
    time: Res<Time>,
    mut playbacks: Query<(Entity, &mut Playback, &Pace, &Members)>,
    mut messages: MessageWriter<MatchEvent>,
) {
    for (in_match, mut playback, pace, members) in &mut playbacks {
        let before = playback.seconds;
        if !pace.paused {
            playback.seek(before + time.delta_secs_f64() * f64::from(pace.speed.max(0.0)));
        }
        let [from, to] = [before, playback.seconds].map(|seconds| playback.replay.index_at(seconds) + 1);
        for frame in &playback.replay.frames[from..to] {
            messages.write_batch(frame.events.iter().map(|&event| MatchEvent {
                in_match,
                seconds: playback.seconds,
                event,
            }));
        }
        playback.show(&mut commands, in_match, members.ball(), members.robots());
    }
}
