//! Tactics files with mistakes in them, and data files from before there were tactics.

use bevy_robosoccer::model::{Kick, Measured};
use bevy_robosoccer::prelude::*;

use crate::files::{built_in, open, read};

#[test]
fn a_mistake_in_a_tactics_file_names_the_file_the_key_and_what_is_allowed() {
    let formula = |text: &str| ("strategies/mine.toml", format!("formula = '{text}'"));
    let edited = |place, from, to| (place, built_in(place).replacen(from, to, 1));
    let cases = [
        (formula("wingz * 2"), "formula: `wingz` is unknown; allowed: `x`, `y`, `attack`"),
        (formula("(y - 3)^0.8"), "formula: gives NaN at x = 1.80, y = -2.70"),
        (formula("1 / x"), "formula: gives -inf at x ="),
        (formula("mine + 1"), "formula: goes round in a circle: mine, mine"),
        (formula("0,5 * x"), "decimals take a point"),
        (formula("2 * -x^2"), "needs brackets"),
        (formula("(x"), "formula: can't be read"),
        (formula(&"(".repeat(5000)), "must be from 1 to 1000"),
        (("strategies/mine.toml", "formula = 'x'\nfear = 2".into()), "fear: must be from 0 to 1"),
        (edited("tactics/caution.toml", "half_time = 10", "half_time = 5"), "time: `first_half` and `half_time`"),
        (edited("tactics/caution.toml", "[\"all_out\",", "["), "rules.weak.three_down: must have 7 names"),
        (edited("tactics/caution.toml", "\"shut\"", "\"shot\""), "`shot` is unknown; allowed: `all_out`"),
        (edited("tactics/caution.toml", "rules.even", "rules.evan"), "rules: `evan` is unknown"),
        (edited("personalities/balanced.toml", "daring = 0", "daring = 3"), "daring: must be from -1 to 1"),
        (edited("personalities/balanced.toml", "daring", "strategies = ['wings']\ndaring"), "`wings` has no `fear`"),
        (edited("difficulties/hard.toml", "paw_left", "paw"), "kicks: `paw` is unknown; allowed: `back_shot`"),
        (edited("motions/ers7/paw_left.toml", "range = [", "range = [9"), "measured.range"),
    ];
    for ((place, text), words) in cases {
        let error = open(&[(place, &text)]).unwrap_err().to_string();
        assert!(error.contains(place) && error.contains(words), "wanted {words} in: {error}");
    }
}

#[test]
fn no_formula_makes_it_panic() {
    let signs = ["(", ")", "-", "^", "x", "2", "exp", "{", "}", " ", "é", ".", "pi"];
    let count = signs.len();
    for index in (0..count.pow(4)).step_by(37).chain(0..count * count) {
        let text: String = (0..4).map(|place| signs[index / count.pow(place) % count]).collect();
        let mut data = DataFiles::default();
        let file = bevy_robosoccer::model::TypedFile::single("a.toml", "formula", &format!("'{text}'")).unwrap();
        data.insert("strategies/a.toml", file);
        if let Err(error) = bevy_robosoccer::model::Strategy::load_all(&data) {
            assert!(error.to_string().starts_with("a.toml: formula"), "{text}: {error}");
        }
    }
}

#[test]
fn a_bad_setting_says_what_is_allowed() {
    let cases = [
        ("home.personality = 'shy'", "home.personality: `shy` is unknown; allowed: `balanced`, `cautious`, `reckless`"),
        (
            "away.difficulty = 'hardest'",
            "away.difficulty: `hardest` is unknown; allowed: `easy`, `fair`, `hard`, `normal`, `tough`",
        ),
        ("home.opponent_strength = 2", "home.opponent_strength: must be from 0 to 1"),
        ("half = 60\nstart.remaining = 90", "start.remaining: must be from 0.1 to 60"),
        ("start.half = 4", "start.half: must be from 1 to 3"),
        ("start.score = [1, 2, 3]", "start.score: must have 2 numbers"),
    ];
    for (text, words) in cases {
        let error = read(text.as_bytes(), &[]).unwrap_err().to_string();
        assert!(error.contains("match.toml") && error.contains(words), "{error}");
    }
}

#[test]
fn a_robot_with_one_unmeasured_kick_opens_and_scores() {
    let unmeasured =
        |text: String| text.lines().filter(|line| !line.starts_with("measured")).collect::<Vec<_>>().join("\n");
    let motions = ["kick", "grab", "block_ahead", "block_left", "get_up_back", "get_up_left"];
    let mut files: Vec<_> = motions
        .map(|name| (format!("motions/mine/{name}.toml"), unmeasured(built_in(&format!("motions/ers7/{name}.toml")))))
        .into();
    files.push(("robots/mine.toml".into(), built_in("robots/ers7.toml")));
    files.push(("leagues/four-legged.toml".into(), built_in("leagues/four-legged.toml").replace("ers7", "mine")));
    let folder = open(&files.iter().map(|(place, text)| (place.as_str(), text.as_str())).collect::<Vec<_>>()).unwrap();
    let setup = Match::with_data(super::scene(&[super::home(2, [0.5, 0.0, 0.0])], [1.5, 0.2]), folder.data()).unwrap();
    let (kick, motion) = setup.motions.nearest_kick(Kick::Chest);
    assert_eq!((kick, motion.measured), (Kick::Lunge, Measured::ASSUMED));
    assert!(Simulation::new(setup).unwrap().run_until(30.0, |simulation| simulation.game().score[Team::Home] == 1));
}

#[test]
fn a_folder_from_before_there_were_tactics_still_opens() {
    let stiff_necked = built_in("robots/ers7.toml").replace("min = -88, max = 88", "min = -60, max = 60");
    let folder = open(&[("robots/ers7.toml", &stiff_necked), ("easy.toml", "half = 60")]).unwrap();
    let setup = Match::with_data(MatchSettings::default(), folder.data()).unwrap();
    assert_eq!([Kick::Chest, Kick::Back].map(|kick| setup.motions.nearest_kick(kick).0), [Kick::Chest, Kick::Lunge]);
}

#[test]
fn a_strategy_with_no_fear_is_unused_until_a_formula_names_it() {
    let (part, whole) =
        (("strategies/part.toml", "formula = 'x'"), ("strategies/whole.toml", "fear = 0\nformula = 'part'"));
    let unused = |files: &[(&str, &str)]| open(files).unwrap().unused("four-legged", "ers7", &[]).len();
    assert_eq!([unused(&[part]), unused(&[part, whole])], [1, 0]);
}
