//! The `emotional` bot. It plays by its map: the team holds places, and its nearest robot goes for the ball.

mod places;
mod steering;

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::formation::line_up;
use robosoccer_core::{
    BallBelief, BallEstimate, Believed, Clock, GameState, InMatch, Intent, Look, Match, Members, Penalty, Percepts,
    Phase, PoseBelief, Register, RobotId, Shoot, Stage, Tick, Walk, WorldModel,
};
use robosoccer_model::frame::{Field, Ground, Pitch};
use robosoccer_model::{PitchSpec, Pose2, Xy, wrap_angle};

use crate::Attention;
use crate::saving::{SHOT_SPEED, Saving};
use steering::Steering;

/// A robot that is going for the ball counts as this much nearer to it, in metres.
const LEAD: f32 = 0.15;
/// Its own sighting is of the team's ball within this many metres, and this share of its range more.
const SAME_BALL: (f32, f32) = (0.4, 0.3);
/// Nearer than this, in metres, the shot does the walking.
const SHOOTING_RANGE: f32 = 0.8;
/// How fast it turns to look for landmarks, in rad/s.
const LOOKING_ROUND: f32 = 1.2;
/// Seconds of turning on the spot for a lost ball before it walks on, and of both together.
const SEARCH: [f32; 2] = [3.5, 8.0];
/// It stops this far behind its kick-off place, in metres, so that its doubt does not put it over a line.
const KICK_OFF_MARGIN: f32 = 0.08;

pub(crate) fn plugin(app: &mut App) {
    app.register_bot::<Emotional>("emotional")
        .add_systems(Tick, decide.in_set(Stage::Decide).after(crate::chaser::decide));
}

/// Plays by its map. Each robot decides from its own beliefs: no command crosses the radio.
#[derive(Component, Clone, Debug, Default)]
#[require(PoseBelief)]
pub struct Emotional {
    attention: Option<Attention>,
    steering: Steering,
    saving: Saving,
    is_striker: bool,
    lost_for: f32,
}

/// What a robot knows on one camera frame.
struct Outlook<'a> {
    id: RobotId,
    keeps_goal: bool,
    setup: &'a Match,
    game: &'a GameState,
    pitch: &'a PitchSpec,
    pitch_to_field: Pose2<Pitch, Field>,
    ground_to_field: Pose2<Ground, Field>,
    world: &'a WorldModel,
    own_ball: Option<BallEstimate>,
    seconds: f32,
}

impl Outlook<'_> {
    fn place(&self, thing: &Believed) -> Xy<Field> {
        self.pitch_to_field * thing.position
    }

    fn must_keep_out_of_circle(&self) -> bool {
        self.game.kick_off_pending && self.game.kick_off != self.id.team
    }
}

fn decide(
    mut robots: Query<(
        (&mut Emotional, &mut Intent),
        (&PoseBelief, &WorldModel, &BallBelief, &Percepts, &Penalty),
        (&RobotId, &InMatch),
    )>,
    matches: Query<(&Match, &Clock, &GameState, &Members)>,
    penalties: Query<(&RobotId, &Penalty)>,
) -> Result {
    for ((mut bot, mut intent), (pose, world, ball, percepts, penalty), (&id, in_match)) in &mut robots {
        if !percepts.is_new {
            continue;
        }
        let (setup, clock, game, members) = matches.get(in_match.0)?;
        let (pitch, pitch_to_field) = (&setup.league.pitch, game.pitch_to_field(id.team));
        let now = Outlook {
            id,
            keeps_goal: crate::keeps_goal(id, setup, game),
            setup,
            game,
            pitch,
            pitch_to_field,
            ground_to_field: pitch_to_field * pose.estimate.ground_to_pitch,
            world,
            own_ball: ball.0,
            seconds: clock.period(setup.robot.camera.period),
        };
        let attention = bot.attention.get_or_insert_with(|| Attention::new(pitch, &setup.robot));
        let look = attention.look(pose, world, percepts, now.seconds);
        let is_walking_in = game.is_walking_in(&setup.settings);
        let walking = |walk, look| Intent { walk: Some(walk), look: Some(look), ..Intent::default() };
        *intent = if penalty.0.is_some() || !(game.phase == Phase::Playing || is_walking_in) {
            walking(Walk::default(), Look::Around)
        } else if pose.wants_closer_look {
            walking(Walk::new(0.0, 0.0, LOOKING_ROUND), look)
        } else if is_walking_in {
            // The referee announces penalties to all.
            let playing = penalties.iter_many(members.robots()).filter(|(_, penalty)| penalty.0.is_none());
            walking(bot.walk_in(&now, &playing.map(|(&id, _)| id).collect::<Vec<_>>()), Look::Around)
        } else {
            Intent { look: Some(look), ..bot.play(&now) }
        };
    }
    Ok(())
}

impl Emotional {
    fn walk_in(&mut self, now: &Outlook, playing: &[RobotId]) -> Walk {
        let place = line_up(now.setup, now.game, playing).into_iter().find(|&(id, _)| id == now.id);
        let margin = Xy::new(if now.id.is_keeper() { 0.0 } else { KICK_OFF_MARGIN }, 0.0);
        place.map_or_else(Walk::default, |(_, place)| {
            self.steering.walk_to(now.pitch_to_field * place.position - margin, 0.0, now)
        })
    }

    fn play(&mut self, now: &Outlook) -> Intent {
        if let Some(block) = self.saving.block(now.own_ball.filter(|_| now.keeps_goal), now.seconds) {
            return Intent { block: Some(block), ..Intent::default() };
        }
        let Some(believed) = now.world.known_ball() else {
            return Intent { walk: self.search(now), ..Intent::default() };
        };
        self.lost_for = 0.0;
        let (ball, here) = (now.place(&believed), now.ground_to_field.position);
        self.is_striker = if now.keeps_goal {
            places::is_keepers(ball, now) && believed.velocity.length() < SHOT_SPEED
        } else {
            (now.id.is_keeper() || !places::is_keepers(ball, now))
                && !now.must_keep_out_of_circle()
                && self.is_nearest(ball, now)
        };
        let facing = (ball - here).angle();
        let place = match (self.is_striker, now.keeps_goal) {
            (true, _) => match shot(ball, now) {
                Some(shoot) => return Intent { shoot: Some(shoot), ..Intent::default() },
                None => ball - (places::target(ball, now) - ball).direction() * places::RUN_UP,
            },
            (false, true) => places::in_goal(ball, now.pitch),
            (false, false) => places::held(ball, now),
        };
        Intent { walk: Some(self.steering.walk_to(place, facing, now)), ..Intent::default() }
    }

    fn is_nearest(&self, ball: Xy<Field>, now: &Outlook) -> bool {
        let own = now.ground_to_field.position.distance(ball) - if self.is_striker { LEAD } else { 0.0 };
        let rivals = now.world.mates.iter().filter(|mate| mate.can_play && mate.number != Some(1));
        // Of two that are about level, the lower number goes.
        rivals.into_iter().all(|mate| {
            let is_senior = mate.number.is_none_or(|number| now.id.number < number);
            own < now.place(&mate.place).distance(ball) + if is_senior { LEAD / 2.0 } else { -LEAD / 2.0 }
        })
    }

    /// With no walk, the look command turns the body.
    fn search(&mut self, now: &Outlook) -> Option<Walk> {
        self.lost_for += now.seconds;
        if now.keeps_goal {
            return Some(self.steering.walk_to(places::in_goal(Xy::ZERO, now.pitch), 0.0, now));
        }
        let place = places::lookout((self.lost_for / SEARCH[1]) as u32, now);
        let facing = (place - now.ground_to_field.position).angle();
        (self.lost_for % SEARCH[1] > SEARCH[0]).then(|| self.steering.walk_to(place, facing, now))
    }
}

/// The kick, once the robot is near the ball and sees it for itself.
fn shot(ball: Xy<Field>, now: &Outlook) -> Option<Shoot> {
    let seen = now.own_ball?.position;
    let is_same = (now.ground_to_field * seen).distance(ball) < SAME_BALL.0 + SAME_BALL.1 * seen.length();
    let direction = wrap_angle((places::target(ball, now) - ball).angle() - now.ground_to_field.heading);
    (is_same && seen.length() < SHOOTING_RANGE).then_some(Shoot { direction, power: 1.0 })
}
