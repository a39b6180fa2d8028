use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{Match, PenaltyReason, Phase, Teams};
use robosoccer_model::{Pose2, Xy};
use robosoccer_referee::{AddRule, Call, Rule, Scene};
use robosoccer_sim::{Simulation, SimulationPlugins};

use super::trial::{Trial, Way, assert_after};

fn playing_with<R: Rule>() -> Trial {
    let mut app = App::new();
    app.add_plugins(SimulationPlugins).add_rule::<R>();
    let settings = Way::PLAIN.start([1.0, 0.0], &[(Way::PLAIN.ours(2), [0.0, 1.0, 0.0])]);
    Simulation::in_app(app, Match::new(settings).unwrap()).unwrap().into()
}

/// No goal counts, and play restarts after a second.
#[derive(Component, Clone, Default)]
struct Spoilsport(f32);

impl Rule for Spoilsport {
    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        calls.retain(|call| !matches!(call, Call::Goal { .. }));
        self.0 += scene.tick;
        if self.0 > 1.0 {
            calls.push(Call::KickOff(scene.game.kick_off));
        }
    }
}

#[test]
fn a_users_rule_can_overrule_the_others_and_is_reset_when_play_stops() {
    let mut trial = playing_with::<Spoilsport>();
    trial.roll(Xy::new(2.6, 0.0), Xy::new(2.0, 0.0));
    for _ in 0..2 {
        assert_after(Some(trial.reach(Phase::Ready)), 1.0, 0.02);
        trial.reach(Phase::Playing);
    }
    assert_eq!(trial.game().score, Teams([0, 0]));
}

#[derive(Component, Clone, Default)]
struct Nonsense;

impl Rule for Nonsense {
    fn judge(&mut self, _: &Scene, calls: &mut Vec<Call>) {
        let (nowhere, absent) = (Xy::new(f32::NAN, f32::INFINITY), Way::PLAIN.theirs(9));
        calls.extend([
            Call::PlaceBall(nowhere),
            Call::PlaceRobot(Way::PLAIN.ours(2), Pose2::new(nowhere, f32::NAN)),
            Call::PlaceRobot(absent, Pose2::default()),
            Call::Penalize(absent, PenaltyReason::Pushing),
        ]);
    }
}

#[test]
fn calls_that_make_no_sense_do_no_harm() {
    let mut trial = playing_with::<Nonsense>();
    trial.run(0.1);
    trial.assert_nothing_overlaps();
    assert!(trial.setup().league.pitch.on_carpet(trial.ball_at()) && !trial.is_over());
    assert_eq!(trial.fouls(), []);
}
