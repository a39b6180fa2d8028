use std::f32::consts::PI;

use robosoccer_core::{Match, MatchSettings, Pace, PenaltyReason, Phase, Team, Teams};
use robosoccer_model::{DataFiles, TypedFile};
use robosoccer_referee::Event;

use super::trial::{Trial, Way, assert_after, assert_near, idle};

fn arcade(settings: MatchSettings) -> MatchSettings {
    MatchSettings { rulebook: "arcade".into(), ..settings }
}

fn is_warning(event: &Event) -> bool {
    matches!(event, Event::Warning { reason: PenaltyReason::IllegalDefender, .. })
}

#[test]
fn a_foul_comes_after_a_warning_and_costs_five_seconds() {
    for way in Way::both_ends() {
        let mut trial = way.play(arcade(way.start([0.0, 0.0], &[(way.ours(2), [-2.3, 0.0, 0.0])])));
        assert_after(trial.until_foul(5.0), 3.0, 0.1);
        assert_eq!(trial.count(is_warning), 1);
        assert_after(trial.until(10.0, |trial| trial.penalty(way.ours(2)).is_none()), 5.0, 0.05);
    }
}

#[test]
fn a_robot_that_heeds_its_warning_stays_on_and_is_warned_again_next_time() {
    let way = Way::PLAIN;
    let mut trial = way.play(arcade(way.start([0.0, 0.0], &[(way.ours(2), [-2.3, 0.0, 0.0])])));
    trial.walk(way.ours(2), 0.3);
    trial.run(4.0);
    trial.walk(way.ours(2), 0.0);
    trial.stand(way.ours(2), way.xy(-2.4, 0.0), 0.0);
    trial.run(1.0);
    assert_eq!((trial.fouls(), trial.count(is_warning)), (vec![], 2));
}

#[test]
fn a_ball_in_a_scrum_is_freed_in_five_seconds_and_a_loose_one_in_ten() {
    for (way, (opponent, seconds)) in Way::all().flat_map(|way| [(1.25, 5.0), (2.0, 10.0)].map(|case| (way, case))) {
        let robots = [(way.ours(2), [0.75, 1.0, 0.0]), (way.theirs(2), [opponent, 1.0, PI])];
        let mut trial = way.play(arcade(way.start([1.0, 1.0], &robots)));
        assert_after(trial.until_event(12.0, |&event| event == Event::DropBall), seconds, 0.1);
        assert_near(trial.ball_at(), way.xy(1.0, 0.3), 0.02);
    }
}

#[test]
fn play_restarts_within_three_seconds_and_at_twice_real_speed() {
    let mut trial = Trial::new(Match::new(arcade(idle(2))).unwrap());
    assert!(trial.reach(Phase::Playing) <= 3.0);
    let mut world = bevy_ecs::world::World::new();
    let speeds = [trial.setup().clone(), Match::default()].map(|setup| {
        let in_match = world.spawn(setup).id();
        world.get::<Pace>(in_match).unwrap().speed
    });
    assert_eq!(speeds, [2.0, 1.0]);
}

#[test]
fn a_level_match_is_won_by_a_golden_goal_or_else_goes_to_its_shootout() {
    let way = Way { half: 2, ..Way::PLAIN };
    for scores in [true, false] {
        let mut settings = arcade(MatchSettings { half: Some(0.5), shootout: true, ..idle(1) });
        settings.rules.kick_off = false;
        let mut trial = Trial::new(super::trial::with_figures(settings, |figures| figures.extra_time = Some(3.0)));
        assert!(trial.until_event(10.0, |&event| event == Event::GoldenGoal).is_some());
        trial.reach(Phase::Playing);
        if scores {
            trial.roll(way.xy(2.5, 0.3), way.xy(1.5, 0.0));
            assert!(trial.reach(Phase::Finished) < 1.0);
            assert_eq!((trial.game().score, trial.game().lead(Team::Home)), (Teams([1, 0]), 1));
            assert_eq!(trial.count(|&event| event == Event::FullTime), 1);
        } else {
            assert_after(trial.until(5.0, |trial| trial.game().half == 3), 3.0, 0.05);
            assert!(!trial.game().golden_goal);
        }
    }
}

#[test]
fn a_fault_in_a_rulebook_names_that_file_and_key() {
    for (text, key) in [
        ("rules = { warning = -1 }", "rules.warning"),
        ("rules = { penalti = 1 }", "rules.penalti"),
        ("size = 3", "size"),
    ] {
        let mut data = DataFiles::default();
        data.insert("rulebooks/arcade.toml", TypedFile::parse("mine.toml", text.as_bytes()).unwrap());
        let error = Match::with_data(MatchSettings::arcade(), &data).unwrap_err();
        assert_eq!((error.file.as_str(), error.key.as_str()), ("mine.toml", key));
    }
}
