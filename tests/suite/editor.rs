//! The key-frame editor, with no window.

use std::fs;

use bevy_robosoccer::editor::{Draft, Trial};
use bevy_robosoccer::model::KeyFrames;
use bevy_robosoccer::prelude::*;

fn drafts(data: &DataFiles, league: &str) -> Vec<Draft> {
    Draft::open_all(&Match::with_data(MatchSettings::of_league(data, league).unwrap(), data).unwrap()).unwrap()
}

fn draft(league: &str, name: &str) -> Draft {
    drafts(&DataFiles::default(), league).into_iter().find(|draft| draft.name() == name).unwrap()
}

fn assert_same(one: &KeyFrames, other: &KeyFrames) {
    assert_eq!(one.frames.len(), other.frames.len());
    for (one, other) in one.frames.iter().zip(&other.frames) {
        assert_eq!((one.seconds, one.strike), (other.seconds, other.strike));
        assert_eq!(one.limbs.map(|limb| limb.is_some()), other.limbs.map(|limb| limb.is_some()));
        let angles = one.limbs.iter().flatten().flatten().zip(other.limbs.iter().flatten().flatten());
        angles.for_each(|(one, other)| assert!((one - other).abs() < 1e-4));
    }
}

#[test]
fn every_shipped_motion_opens_and_is_saved_as_it_stands_with_its_comments() {
    for (league, robot) in [("four-legged", "ers7"), ("humanoid", "nao")] {
        let (folder, mut opened) = (tempfile::tempdir().unwrap(), drafts(&DataFiles::default(), league));
        assert_eq!(opened.len(), DataFiles::default().names(&format!("motions/{robot}")).count());
        for draft in &mut opened {
            draft.mirror();
            assert!(fs::read_to_string(draft.save(folder.path()).unwrap()).unwrap().starts_with("# "));
            assert!(!draft.is_changed());
        }
        for (saved, again) in opened.iter().zip(drafts(&DataFiles::with_folder(folder.path()).unwrap(), league)) {
            assert_same(&saved.now.motion, &again.now.motion);
            assert_eq!(saved.now.ball.map(|(spot, _)| spot), again.now.ball.map(|(spot, _)| spot));
        }
    }
}

#[test]
fn each_checkpoint_is_one_step_to_undo() {
    let mut draft = draft("humanoid", "kick");
    let first = draft.now.clone();
    (draft.now.motion.frames[0].seconds, draft.now.motion.frames[1].seconds) = (1.0, 2.0);
    draft.checkpoint();
    let second = draft.now.clone();
    draft.mirror();
    draft.undo();
    assert_eq!(draft.now, second);
    (0..3).for_each(|_| draft.undo());
    assert!(draft.now == first && !draft.is_changed());
    draft.redo();
    assert_eq!(draft.now, second);
    draft.now.motion.frames.pop();
    let third = draft.now.clone();
    draft.redo();
    assert_eq!(draft.now, third);
}

#[test]
fn a_try_out_reports_what_an_edit_does_to_the_ball() {
    for (league, least) in [("four-legged", 2.0), ("humanoid", 5.0)] {
        let mut draft = draft(league, "kick");
        let hard = Trial::of(&draft, &[]).unwrap();
        let travel = hard.travel.unwrap();
        assert!(
            travel.x > least && !hard.fell && hard.to_string().contains(&format!("{:.2} m", travel.length())),
            "{hard}"
        );
        draft.now.motion.frames.iter_mut().filter(|frame| frame.strike).for_each(|frame| frame.seconds *= 3.0);
        assert!(Trial::of(&draft, &[]).unwrap().travel.unwrap().length() < travel.length() / 2.0);
    }
    let mut swipe = draft("four-legged", "swipe_left");
    assert!(Trial::of(&swipe, &[]).unwrap().travel.unwrap().y < -1.0);
    swipe.mirror();
    assert!(Trial::of(&swipe, &[]).unwrap().travel.unwrap().y > 1.0);
}

#[test]
fn a_get_up_is_tried_from_the_ground() {
    for (league, name) in [("four-legged", "get_up_back"), ("humanoid", "get_up_back"), ("humanoid", "get_up_front")] {
        let mut draft = draft(league, name);
        let trial = Trial::of(&draft, &[]).unwrap();
        assert!(!trial.at(0.2).0.is_upright() && trial.ends_upright, "{league} {name}: {trial}");
        draft.now.motion.frames.iter_mut().for_each(|frame| frame.limbs = Default::default());
        assert!(!Trial::of(&draft, &[]).unwrap().ends_upright, "{league} {name}");
    }
}

#[test]
fn a_motion_that_would_not_load_is_not_saved_over_a_good_one() {
    let (folder, mut draft) = (tempfile::tempdir().unwrap(), draft("four-legged", "paw_left"));
    let path = draft.save(folder.path()).unwrap();
    let good = fs::read(&path).unwrap();
    draft.now.motion.frames[0].limbs[0] = Some([3.0; 6]);
    assert_eq!(draft.save(folder.path()).unwrap_err().key, "frames[0].front_left[0]");
    assert!(fs::read(&path).unwrap() == good && draft.is_changed());
}
