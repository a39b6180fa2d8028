//! Match files and folders of data files, as people type and save them.

use std::fs;

use robosoccer_core::{CameraKind, Match, Registry};
use robosoccer_model::{DataFiles, DataFolder, InputError, TypedFile};
use robosoccer_sim::{MatchFile, SimulationPlugins};

/// Reads a match file, and lays `(flag, key, value)` over it.
pub fn read(bytes: &[u8], flags: &[(&str, &str, &str)]) -> Result<Match, InputError> {
    let mut app = bevy_app::App::new();
    app.add_plugins(SimulationPlugins);
    let mut file = MatchFile::default();
    file.overlay(TypedFile::parse("match.toml", bytes)?)?;
    flags.iter().try_for_each(|(flag, key, value)| file.set(flag, key, value))?;
    file.to_match(&DataFiles::default(), app.world().resource::<Registry>())
}

pub fn built_in(place: &str) -> String {
    let (_, bytes) = robosoccer_assets::files().into_iter().find(|(known, _)| known == place).unwrap();
    String::from_utf8(bytes.into()).unwrap()
}

pub fn open(files: &[(&str, &str)]) -> Result<DataFolder, InputError> {
    let folder = tempfile::tempdir().unwrap();
    for (place, text) in files {
        let path = folder.path().join(place);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    DataFolder::open(folder.path())
}

#[test]
fn a_match_file_reads_the_same_however_it_was_saved() {
    let text = "# café\nseed = 7\nhalf = 120\nhome = { bot = \"idle\", camera = \"exact\" }\n";
    let expected = read(text.as_bytes(), &[]).unwrap();
    assert_eq!((expected.settings.seed, expected.half(), expected.settings.home.camera), (7, 120.0, CameraKind::Exact));
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = text.chars().map(|letter| letter as u8).collect();
    for bytes in
        [format!("\u{feff}{text}").into(), text.replace('\n', "\r\n").into(), text.to_uppercase().into(), utf16, latin1]
    {
        let bytes: Vec<u8> = bytes;
        assert_eq!(read(&bytes, &[]).unwrap().settings, expected.settings);
    }
}

#[test]
fn a_flag_overrides_its_own_key_and_no_other() {
    let flags = [
        ("--set", "Home.Bot", "Idle"),
        ("--set", "half", ".5"),
        ("--set", "away", "{ bot = 'idle' }"),
        ("--set", "rules.stuck", "false"),
    ];
    let setup = read(b"half = 9\nhome = { bot = 'chaser', noise.range = 0.3 }\naway.camera = 'exact'", &flags).unwrap();
    let (home, away) = (&setup.settings.home, &setup.settings.away);
    assert_eq!((&*home.bot, home.noise.range, &*away.bot, away.camera), ("idle", 0.3, "idle", CameraKind::Exact));
    assert_eq!((setup.half(), setup.settings.rules.stuck, setup.settings.rules.pushing), (0.5, false, true));
}

#[test]
fn an_error_names_the_source_of_the_bad_value() {
    let blamed =
        |text: &str, key, value| read(text.as_bytes(), &[("flag", key, value)]).map(drop).map_err(|error| error.file);
    assert_eq!(blamed("half = 5", "half", "0"), Err("flag".into()));
    assert_eq!(blamed("half = 0", "half", "5"), Ok(()));
    assert_eq!(blamed("home.noise.range = 7", "home.noise.missed", "0"), Err("match.toml".into()));
    assert_eq!(blamed("home.nose = 7", "home.bot", "idle"), Err("match.toml".into()));
    assert_eq!(
        blamed("start.ball.velocity = [99, 0, 0]", "start.ball.position", "[0, 0, 0]"),
        Err("match.toml".into())
    );
}

#[test]
fn no_mistake_in_a_data_folder_passes() {
    let (trot, kick) = (built_in("gaits/trot.toml"), built_in("motions/ers7/kick.toml"));
    let (league, heavy) =
        (built_in("leagues/four-legged.toml"), built_in("robots/ers7.toml").replacen("\nmass = ", "\nmass = 1000", 1));
    for (place, text, words) in [
        ("gait/trot.toml", &trot, "out of place"),
        ("trot.toml", &trot, "out of place"),
        ("assets/gaits/trot.toml", &trot, "out of place"),
        ("motions/kick.toml", &kick, "out of place"),
        ("motions/ers7/kik.toml", &kick, "`kick`"),
        ("motions/ers8/kick.toml", &kick, "`ers7`"),
        ("gaits/unused.toml", &format!("perod = 1\n{trot}"), "`period`"),
        ("gaits/trot.toml", &String::new(), "missing"),
        ("gaits/trot.toml", &trot.replace("version = 1", "version = 2"), "version 1"),
        ("robots/ers7.toml", &heavy, "trunk.mass: must be from 0.001 to 100"),
    ] {
        let error = open(&[("leagues/four-legged.toml", &league), (place, text)]).unwrap_err();
        assert!(
            error.file.replace('\\', "/").ends_with(place) && error.to_string().contains(words),
            "{place}: {error}"
        );
    }
    assert!(open(&[("notes.txt", "")]).unwrap_err().problem.contains("NAME.toml in leagues"));
}

#[test]
fn a_data_folder_adds_files_and_passes_over_hidden_ones() {
    let league = built_in("leagues/four-legged.toml").replacen("\nsize = 4", "\nsize = 2", 1);
    let folder = open(&[
        ("Leagues/Pairs.TOML", &league),
        ("leagues/._pairs.toml", "\0"),
        (".git/config.toml", ""),
        ("README.md", ""),
    ])
    .unwrap();
    let mut settings = Match::default().settings.clone();
    settings.league = "pairs".into();
    assert_eq!(Match::with_data(settings, folder.data()).unwrap().roster().len(), 4);
    assert!(folder.unused("pairs", "ers7", &["trot"]).is_empty());
    assert_eq!(folder.unused("four-legged", "ers7", &["trot"]).len(), 1);
}
