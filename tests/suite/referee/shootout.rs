use robosoccer_core::{MatchSettings, PenaltyReason, Phase, Team, Teams};
use robosoccer_model::frame::Pitch;
use robosoccer_model::{MAX_TEAM_SIZE, Xy};
use robosoccer_referee::Event;

use super::trial::{Trial, Way, assert_after, assert_near, idle, no_waiting, with_figures};

const MARK: Xy<Pitch> = Xy::new(1.7, 0.0);

/// Ready for the first attempt, after two short goalless halves.
fn shootout(settings: MatchSettings, attempt: f32) -> Trial {
    let settings = MatchSettings { half: Some(0.1), shootout: true, ..settings };
    let mut trial = Trial::new(with_figures(settings, |figures| {
        (figures.ready, figures.set, figures.shootout_attempt) = (0.05, 0.05, attempt);
    }));
    assert!(trial.until(1.0, |trial| trial.game().half == 3).is_some());
    trial.events.clear();
    trial
}

/// Plays attempts that go in (`x`), wide (`-`) or into the other goal (`o`), and gives the teams that took them.
fn play(trial: &mut Trial, attempts: &str) -> Vec<Team> {
    let play_one = |outcome| {
        trial.reach(Phase::Playing);
        assert_near(trial.ball_at(), MARK, 0.002);
        let (team, (x, y)) =
            (trial.game().kick_off, [(2.7, 0.3), (2.7, 0.8), (-2.7, 0.0)]["x-o".find(outcome).unwrap()]);
        trial.roll(Xy::new(x, y), Xy::new(x, 0.0));
        assert!(trial.until(0.2, |trial| trial.game().phase != Phase::Playing).is_some());
        let scored =
            trial.latest_events().iter().any(|event| matches!(*event, Event::Goal { team: to, .. } if to == team));
        assert_eq!((scored, trial.latest_events().contains(&Event::Miss { team })), (outcome == 'x', outcome != 'x'));
        team
    };
    attempts.chars().map(play_one).collect()
}

#[test]
fn it_ends_as_soon_as_it_is_decided_and_each_goal_goes_to_the_kicker() {
    for (attempts, goals) in [
        ("x-x-x-", [3, 0]),
        ("-x-xox", [0, 3]),
        ("xxxxx-x-", [4, 2]),
        ("xxxxxx-x-", [3, 4]),
        ("xxxxxxxxx-", [5, 4]),
        ("----------xx---x", [1, 2]),
    ] {
        let mut trial = shootout(idle(2), 60.0);
        let teams = play(&mut trial, attempts);
        assert!(teams.iter().zip(Team::BOTH.iter().cycle()).all(|(took, due)| took == due), "{teams:?}");
        assert_eq!(trial.game().phase, Phase::Finished, "{attempts}");
        assert_eq!((trial.game().shootout, trial.game().score), (Some(Teams(goals)), Teams([0, 0])));
        assert_eq!(trial.fouls(), []);
    }
}

#[test]
fn one_that_stays_level_still_ends() {
    let one_team = Way::PLAIN.start([0.0, 0.0], &[(Way::PLAIN.theirs(2), [1.0, 0.0, 0.0])]);
    for settings in [idle(1), one_team, Way::PLAIN.start([0.0, 0.0], &[])] {
        let mut trial = shootout(settings, 0.1);
        trial.reach(Phase::Finished);
        assert_eq!(trial.count(|event| matches!(event, Event::Miss { .. })), 2 * (5 + 10));
        assert_eq!(trial.game().shootout, Some(Teams([0, 0])));
    }
}

#[test]
fn a_kicker_faces_a_keeper_and_the_others_sit_out() {
    for (size, kickers) in [(1, [1, 1, 1, 1]), (4, [2, 2, 3, 3]), (MAX_TEAM_SIZE, [2, 2, 3, 3])] {
        let mut trial = shootout(idle(size), 0.1);
        for (number, team) in kickers.into_iter().zip(Team::BOTH.into_iter().cycle()) {
            trial.reach(Phase::Playing);
            trial.assert_nothing_overlaps();
            let way = Way { team, ..Way::PLAIN };
            assert_near(trial.place_of(way.ours(number)).position, Xy::new(1.4, 0.0), 0.02);
            assert_near(trial.place_of(way.theirs(1)).position, Xy::new(2.54, 0.0), 0.02);
            for robot in trial.setup().roster() {
                let sits_out = robot != way.ours(number) && robot != way.theirs(1);
                assert_eq!(trial.penalty(robot), sits_out.then_some(PenaltyReason::SittingOut));
                assert_eq!(trial.place_of(robot).position.y.abs() > 2.0, sits_out);
            }
            trial.reach(Phase::Ready);
        }
        assert_eq!(trial.fouls(), []);
    }
}

#[test]
fn between_attempts_no_foul_is_called_and_a_stray_ball_goes_back_on_the_mark() {
    let mut trial = shootout(idle(2), 60.0);
    for team in Team::BOTH {
        trial.stand(Way { team, ..Way::PLAIN }.ours(2), Xy::new(-2.4, 0.0), 0.0);
        trial.reach(Phase::Set);
        trial.roll(MARK, Xy::new(0.0, 1.0));
        play(&mut trial, "x");
    }
    assert_eq!(trial.fouls(), []);
}

#[test]
fn an_attempt_ends_when_its_time_is_up_or_the_ball_is_stuck() {
    for (attempt, lasts) in [(2.0, 2.0), (60.0, 30.0)] {
        let mut trial = shootout(idle(1), attempt);
        trial.reach(Phase::Playing);
        trial.events.clear();
        assert_after(Some(trial.reach(Phase::Ready)), lasts, 0.02);
        assert_eq!(trial.count(|event| matches!(event, Event::RobotPlaced(_))), 0);
    }
}

#[test]
fn a_match_that_was_won_has_none() {
    let settings = MatchSettings { half: Some(0.2), shootout: true, ..Way::PLAIN.start([0.0, 0.0], &[]) };
    let mut trial = Way::PLAIN.play_with(settings, no_waiting);
    trial.roll(Xy::new(2.7, 0.0), Xy::new(2.0, 0.0));
    trial.reach(Phase::Finished);
    assert_eq!((trial.game().half, trial.game().shootout), (2, None));
}
