use bevy_robosoccer::core::{BodyTier, Registry};
use bevy_robosoccer::model::{RigidSpec, TypedFile};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::sensors::Airwaves;
use bevy_robosoccer::sim::MatchFile;

use super::biped;

fn from_file(text: &str) -> Result<Match, InputError> {
    let mut file = MatchFile::default();
    file.overlay(TypedFile::parse("match.toml", text.as_bytes())?)?;
    file.to_match(&DataFiles::default(), Simulation::app().world().resource::<Registry>())
}

#[test]
fn the_pitch_goes_by_the_size_of_the_teams() {
    for (size, length, width, distance) in
        [(1, 12.0, 8.0, 1.3), (6, 18.0, 12.0, 1.3), (7, 21.0, 14.0, 1.3), (9, 21.0, 14.0, 1.3), (11, 30.0, 20.0, 2.0)]
    {
        let setup = Match::new(MatchSettings { size: Some(size), ..MatchSettings::humanoid() }).unwrap();
        let (pitch, rules) = (&setup.league.pitch, &setup.league.rules);
        assert_eq!([pitch.length, pitch.width, rules.restarts.unwrap().distance], [length, width, distance]);
        assert!(pitch.beacons().all(|(_, flag)| (flag.x.abs(), flag.y.abs()) == (length / 2.0, width / 2.0)));
    }
}

#[test]
fn the_league_brings_its_own_team_settings_and_a_match_file_overrides_them() {
    let setup = from_file("league = 'Humanoid'\naway = { localizer = 'tpdl', noise.range = 0.1 }").unwrap();
    let MatchSettings { home, away, .. } = &setup.settings;
    assert_eq!((&*home.bot, &*home.localizer, home.noise.range), ("roles", "particles", 0.000965));
    assert_eq!((&*away.localizer, away.noise.range, away.noise.bearing), ("tpdl", 0.1, home.noise.bearing));
    assert_eq!(from_file("").unwrap().settings, MatchSettings::default());
}

#[test]
fn what_does_not_suit_a_league_is_refused_by_its_key() {
    for (text, key) in [
        ("league = 'humanoid'\naway.camera = 'pixels'", "away.camera"),
        ("league = 'humanoid'\nhome.gait = 'trot'", "home.gait"),
        ("away.gait = 'march'", "away.gait"),
        ("rules.offside = true", "rules.offside"),
    ] {
        let error = from_file(text).unwrap_err();
        assert_eq!((&*error.file, &*error.key), ("match.toml", key));
    }
}

#[test]
fn it_sees_flags_and_posts_across_120_degrees_every_sixty_milliseconds() {
    let mut lone = biped([3.0, 0.0]);
    lone.0.run_for(0.5);
    let began = lone.0.clock().seconds();
    let frames = lone.frames(11);
    assert!((lone.0.clock().seconds() - began - 0.63).abs() <= 0.031);
    for frame in frames {
        let mut flags: Vec<_> = frame.objects.iter().filter(|seen| matches!(seen.what, Seen::Beacon(_))).collect();
        flags.sort_by(|one, other| one.position.y.total_cmp(&other.position.y));
        assert_eq!(flags.len(), 2);
        assert!(flags.iter().zip([-6.0, 6.0]).all(|(flag, y)| flag.position.distance(Xy::new(9.0, y)) < 0.2));
        assert_eq!(frame.objects.iter().filter(|seen| matches!(seen.what, Seen::Post(..))).count(), 2);
    }
}

#[test]
fn a_team_shares_the_ball_in_twenty_bytes_every_forty_milliseconds() {
    let setup = from_file(
        "league = 'humanoid'\nbodies = 'rigid'\nhome.difficulty = 'easy'\n[start]\nball.position = [-6, 4, 0]\nrobots = [
            { team = 'home', number = 1, pose = [-8.8, 0, 0] }, { team = 'home', number = 2, pose = [-7, 3, 0.8] },
            { team = 'home', number = 3, pose = [4, -3, 0] }]",
    );
    let mut simulation = Simulation::new(setup.unwrap()).unwrap();
    let far = simulation.robots()[2];
    assert!(simulation.run_until(1.5, |simulation| simulation.get::<WorldModel>(far).known_ball().is_some()));
    assert!(simulation.get::<BallBelief>(far).0.is_none());
    assert!(simulation.get::<WorldModel>(far).known_ball().unwrap().position.distance(Xy::new(-6.0, 4.0)) < 0.3);
    simulation.run_for(4.0);
    let traffic = simulation.get::<Airwaves>(simulation.entity()).traffic(Team::Home);
    assert_eq!((traffic.bytes, traffic.dropped), (20 * traffic.packets, 0));
    assert!((10.0..25.5).contains(&(traffic.packets as f64 / simulation.clock().seconds())), "{traffic:?}");
    assert_eq!(
        simulation.get::<WorldModel>(far).mates.iter().filter_map(|mate| mate.number).collect::<Vec<_>>(),
        [1, 2]
    );
}

#[test]
fn the_rigid_biped_was_measured_from_the_shipped_files() {
    let setup = Match::new(MatchSettings { bodies: BodyTier::Rigid, ..MatchSettings::humanoid() }).unwrap();
    assert_eq!(setup.rigid.as_ref().unwrap().measured_from, RigidSpec::checksum(&setup.data, "nao", &setup.robot));
}

#[test]
fn a_replay_keeps_the_pitch_and_every_joint() {
    let folder = tempfile::tempdir().unwrap();
    let (path, settings) =
        (folder.path().join("a.replay"), MatchSettings { size: Some(1), ..MatchSettings::humanoid() });
    let mut simulation = Simulation::new(Match::new(settings).unwrap()).unwrap();
    let entity = simulation.entity();
    simulation.world_mut().entity_mut(entity).insert(Recorder::create(&path).unwrap());
    simulation.run_for(6.0);
    let (seconds, angles) =
        (simulation.clock().seconds(), simulation.get::<RobotBody>(simulation.robots()[0]).now.angles);
    simulation.run_for(1.0);
    simulation.world_mut().entity_mut(entity).take::<Recorder>().unwrap().finish().unwrap();

    let (replay, mut app) = (Replay::open(&path).unwrap(), Simulation::app());
    assert_eq!(replay.setup().league.pitch.length, 12.0);
    app.add_plugins(bevy_time::TimePlugin);
    let shown = app.world_mut().spawn((Playback::new(replay), Pace::paused())).id();
    app.update();
    app.world_mut().get_mut::<Playback>(shown).unwrap().seek(seconds);
    app.update();
    let seen = app.world().get::<RobotBody>(app.world().get::<Members>(shown).unwrap().robots()[0]).unwrap().now.angles;
    assert!(seen.as_flattened().iter().zip(angles.as_flattened()).all(|(one, other)| (one - other).abs() < 0.002));
}

#[test]
fn a_fast_ball_rolls_as_far_as_its_model_says_without_hopping() {
    for (bodies, speed) in
        [BodyTier::Articulated, BodyTier::Rigid].into_iter().flat_map(|tier| [1.5, 3.0, 4.5].map(|speed| (tier, speed)))
    {
        let mut settings = MatchSettings { bodies, ..super::settings([-8.0, 3.0]) };
        settings.start.as_mut().unwrap().ball.velocity = [speed, 0.0, 0.0];
        let mut lone = crate::lone::Lone::with(settings);
        assert!(
            !lone.until(6.0, |lone| lone.0.get::<BallBody>(lone.0.ball()).now.position.z > 0.044),
            "{bodies:?} {speed}"
        );
        assert!(
            ((lone.ball().x + 8.0) / (speed * speed / 1.6) - 1.0).abs() < 0.05,
            "{bodies:?} {speed}: {:?}",
            lone.ball()
        );
    }
}

#[test]
fn a_mistake_in_the_leagues_file_is_put_down_to_its_own_key() {
    for (change, key) in [
        ("team.bot = 'nope'", "team.bot"),
        ("team.bto = 'roles'", "team.bto"),
        ("team.noise.missed = 5", "team.noise.missed"),
        ("rules.restarts.distance = 50", "rules.restarts.distance"),
        ("rulebooks.arcade.scrum = 0", "rulebooks.arcade.scrum"),
        ("smaller = [{ up_to = 2, pitch.length = 1 }]", "smaller[0].pitch.length"),
        ("smaller = [{ up_to = 2 }, { up_to = 2 }]", "smaller[1].up_to"),
    ] {
        let (mut data, mut file, place) = (DataFiles::default(), MatchFile::default(), "leagues/humanoid.toml");
        let mut league = data.get(place).unwrap().clone();
        league.overlay(&TypedFile::parse("", change.as_bytes()).unwrap());
        data.insert(place, league);
        file.set("--league", "league", "humanoid").unwrap();
        let error = file.to_match(&data, Simulation::app().world().resource::<Registry>()).unwrap_err();
        assert_eq!((&*error.file, &*error.key), (place, key));
    }
}

#[test]
fn a_rulebook_can_change_what_only_this_league_has() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("rulebooks")).unwrap();
    let with = |text: &str| {
        std::fs::write(folder.path().join("rulebooks/quick.toml"), text).unwrap();
        DataFiles::with_folder(folder.path())
    };
    let settings = MatchSettings { rulebook: "quick".into(), ..MatchSettings::humanoid() };
    let setup = Match::with_data(settings, &with("rules.restarts.drop_ball = 4").unwrap()).unwrap();
    assert_eq!(setup.league.rules.restarts.map(|restarts| (restarts.drop_ball, restarts.distance)), Some((4.0, 1.3)));
    assert_eq!(with("rules.fouls.at_ball = 0").unwrap_err().key, "rules.fouls.at_ball");
}
