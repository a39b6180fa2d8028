//! A line of advice during play: the controls in the first match, and the goal of a drill.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use robosoccer_core::{DrillGoal, GameState, Match, Pace, Phase, Team};
use robosoccer_input::{Person, PlayerAction};
use robosoccer_model::GoalColor;
use robosoccer_ui::key_names;
use robosoccer_view::Badge;

use crate::library::{Library, title};
use crate::progress::Progress;
use crate::session::{Occasion, Session};

/// Each says its key in place of `KEY`.
const LESSONS: [(PlayerAction, &str); 6] = [
    (PlayerAction::Move, "You are the robot in the ring. Walk with KEY."),
    (PlayerAction::Kick, "Tap KEY to kick at the GOAL goal. Steer to aim elsewhere."),
    (PlayerAction::Switch, "KEY gives you the team-mate that is best placed for the ball."),
    (PlayerAction::Pass, "KEY passes, and you go with the ball."),
    (PlayerAction::Kick, "Hold KEY to line up a harder and truer shot."),
    (PlayerAction::Call, "KEY calls for a pass from a team-mate."),
];
/// A lesson is shown for this many real seconds at most, and for this many once it has been tried.
const LESSON: (f32, f32) = (10.0, 3.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<Advice>().add_systems(PostUpdate, advise);
}

#[derive(Resource, Default)]
pub struct Advice {
    pub line: Option<String>,
    lesson: usize,
    shown_for: f32,
}

/// What a drill asks for.
pub fn brief(setup: &Match) -> Option<String> {
    let first = setup.first_state();
    Some(match setup.settings.drill?.goal {
        DrillGoal::Score => {
            format!("Score in the {} goal within {:.0} s.", goal_name(&first, Team::Home), first.remaining)
        }
        DrillGoal::Win if first.shootout.is_some() => "Win the shoot-out. You kick, and you keep goal.".into(),
        DrillGoal::Win => "Win the match.".into(),
    })
}

fn goal_name(game: &GameState, team: Team) -> &'static str {
    if game.far_goal(team) == GoalColor::Blue { "sky-blue" } else { "yellow" }
}

fn advise(
    mut advice: ResMut<Advice>,
    mut progress: ResMut<Progress>,
    (time, session, library): (Res<Time<Real>>, Res<Session>, Res<Library>),
    people: Query<(&Person, &Badge, &InputMap<PlayerAction>, &ActionState<PlayerAction>)>,
    matches: Query<(&Match, &GameState, &Pace)>,
) {
    advice.line = None;
    let first = people.iter().find(|(_, badge, ..)| badge.0 == 0);
    let (Some((person, _, map, actions)), Ok((setup, game, pace))) = (first, matches.get(session.in_match)) else {
        return;
    };
    if progress.taught || setup.settings.drill.is_some() {
        let is_lining_up = game.phase != Phase::Playing && game.remaining >= setup.half();
        let round = match &session.occasion {
            Occasion::Cup(name, round) => {
                library.cup_team(name, *round).map(|team| format!("Round {}: the {}. ", round + 1, title(&team.name)))
            }
            _ => None,
        };
        let ends = is_lining_up
            .then(|| format!("{}You attack the {} goal.", round.unwrap_or_default(), goal_name(game, person.0)));
        advice.line = brief(setup).or(ends);
        return;
    }
    let (action, words) = LESSONS[advice.lesson];
    advice.line =
        Some(words.replace("KEY", &format!("[{}]", key_names(map, action))).replace("GOAL", goal_name(game, person.0)));
    if pace.paused || game.phase != Phase::Playing {
        return;
    }
    let is_tried = if action == PlayerAction::Move {
        actions.axis_pair(&action) != Vec2::ZERO
    } else {
        actions.just_pressed(&action)
    };
    advice.shown_for = (advice.shown_for + time.delta_secs()).max(if is_tried { LESSON.0 - LESSON.1 } else { 0.0 });
    if advice.shown_for >= LESSON.0 {
        (advice.lesson, advice.shown_for) = ((advice.lesson + 1) % LESSONS.len(), 0.0);
        progress.taught = advice.lesson == 0;
    }
}
