//! The strategy database.

use bevy_robosoccer::model::{PitchSpec, Strategy, TypedFile};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::tactics::{Emotion, blend};

/// At a place in the report's axes.
fn value(data: &DataFiles, name: &str, [x, y]: [f32; 2]) -> f32 {
    let strategy = Strategy::load_all(data).unwrap().into_iter().find(|strategy| strategy.name == name).unwrap();
    strategy.surface.at(Xy::new(y, -x), &Match::default().league.pitch)
}

fn with(text: &str) -> DataFiles {
    let mut data = DataFiles::default();
    data.insert("strategies/mine.toml", TypedFile::parse("mine.toml", text.as_bytes()).unwrap());
    data
}

#[test]
fn the_six_surfaces_and_their_products_have_the_reports_values() {
    let names = ["deep_defence", "general_defence", "wings", "no_wings", "centre", "attack"];
    let table = [
        ([0.0, -2.7], [0.9769, 0.9666, 0.2182, 1.2225, 0.1977, 0.0724]),
        ([0.0, 0.0], [0.6300, 0.8171, 0.2182, 1.2225, 0.9640, 0.8175]),
        ([1.0, 1.35], [0.2927, 0.3710, 0.7170, 1.0213, 0.7846, 0.9626]),
    ];
    for (place, row @ [_, _, wings, no_wings, centre, attack]) in table {
        let products = [
            ("midfield_wide", centre * wings),
            ("midfield_narrow", centre * no_wings),
            ("attack_wide", attack * wings),
            ("attack_narrow", attack * no_wings),
        ];
        for (name, expected) in names.into_iter().zip(row).chain(products) {
            let found = value(&DataFiles::default(), name, place);
            assert!((found - expected).abs() < 2e-4, "{name} at {place:?}: {found}");
        }
    }
}

#[test]
fn a_formula_means_what_it_does_on_paper() {
    let cases = [
        ("-x^2", -1.0),
        ("exp(-(y - 0.35)^2)", (-1f32).exp()),
        ("(-X)^2 + 1/2", 1.5),
        ("8 - 4 - 2 + 1", 3.0),
        ("8 / 4 / 2 * 3", 3.0),
        ("2 * 3^2 - abs(-x)", 17.0),
        ("cos(pi * x) +\n\twings", -1.0 + 0.7170),
    ];
    for (formula, expected) in cases {
        let found = value(&with(&format!("formula = \'\'\'{formula}\'\'\'")), "mine", [1.0, 1.35]);
        assert!((found - expected).abs() < 1e-4, "{formula}: {found}");
    }
}

#[test]
fn the_blend_moves_smoothly_back_as_fear_grows_on_any_pitch() {
    let setup = Match::default();
    let large = PitchSpec { length: 30.0, width: 20.0, ..setup.league.pitch.clone() };
    let centre = |fear: f32, pitch: &PitchSpec| {
        let surface = blend(&setup.tactics[Team::Home].strategies, fear);
        let draws = || surface.points(pitch).map(|(place, value)| (place.x, value.max(0.0)));
        draws().map(|(x, draw)| x * draw).sum::<f32>() / draws().map(|(_, draw)| draw).sum::<f32>()
    };
    let centres: Vec<_> = (0..=100).map(|step| centre(step as f32 / 100.0, &setup.league.pitch)).collect();
    let most = (centres[0] - centres[100]) / 20.0;
    assert!(centres.array_windows().all(|[before, after]| (before - after).abs() < most), "{centres:?}");
    assert!(centres[5] > centres[50] + 0.3 && centres[50] > centres[85] + 0.3, "{centres:?}");
    assert!((centre(0.2, &large) / 30.0 - centres[20] / 5.4).abs() < 1e-4);
}

#[test]
fn a_new_file_joins_the_blend() {
    let setup = Match::with_data(MatchSettings::default(), &with("fear = 0\nformula = 'wings^2'")).unwrap();
    let weights = |fear| Emotion::weights(&setup.tactics[Team::Home].strategies, fear).collect::<Vec<_>>();
    let mine = |fear| weights(fear).into_iter().find(|(strategy, _)| strategy.name == "mine").unwrap().1;
    assert!(mine(0.0) > 0.5 && mine(0.9) < 0.001);
    assert!((weights(0.37).iter().map(|(_, weight)| weight).sum::<f32>() - 1.0).abs() < 1e-5);
}
