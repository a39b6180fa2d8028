//! Dempster's rule.

use bevy_robosoccer::core::{Believed, Random};
use bevy_robosoccer::fusion::{Masses, Subset, place};
use bevy_robosoccer::model::Xy;
use rand::{RngExt, SeedableRng};

/// On a frame of four elements, and with some doubt.
fn any_masses(random: &mut Random) -> Masses<u64> {
    let focal: Vec<_> =
        (0..random.random_range(1..5)).map(|_| (random.random_range(1..16), random.random_range(0.1..1.0))).collect();
    Masses::new(focal).unwrap().discounted(random.random_range(0.5..0.99))
}

#[track_caller]
fn assert_same(one: &Masses<u64>, other: &Masses<u64>) {
    assert!(
        (1..16).chain([u64::FRAME]).all(|set| (one.mass(&set) - other.mass(&set)).abs() < 1e-5),
        "{one:?} {other:?}"
    );
}

#[test]
fn the_rule_commutes_and_associates_and_the_vacuous_belief_changes_nothing() {
    let (mut random, sum) =
        (Random::seed_from_u64(1), |one: &Masses<u64>, other: &Masses<u64>| one.combined(other).unwrap());
    for _ in 0..300 {
        let [a, b, c] = [(); 3].map(|()| any_masses(&mut random));
        assert_same(&sum(&a, &b), &sum(&b, &a));
        assert_same(&sum(&sum(&a, &b), &c), &sum(&a, &sum(&b, &c)));
        assert_same(&sum(&a, &Masses::vacuous()), &a);
        let set = random.random_range(1..16);
        assert!((a.belief(&set) + a.plausibility(&!set) - 1.0).abs() < 1e-5 && a.belief(&set) <= a.plausibility(&set));
    }
}

#[test]
fn two_witnesses_who_disagree_share_what_their_conflict_leaves() {
    let (one, other) = (Masses::witness(0b01, 0.8), Masses::witness(0b10, 0.5));
    assert!((one.conflict(&other) - 0.4).abs() < 1e-6);
    let expected = Masses::new([(0b01, 0.4), (0b10, 0.1), (u64::FRAME, 0.1)]).unwrap();
    assert_same(&one.combined(&other).unwrap(), &expected);
}

#[test]
fn total_conflict_has_no_sum() {
    let (one, other) = (Masses::witness(0b01, 1.0), Masses::witness(0b10, 1.0));
    assert_eq!((one.conflict(&other), one.combined(&other)), (1.0, None));
}

#[test]
fn two_robots_that_agree_outweigh_one_that_is_certain_of_another_place() {
    let report =
        |x, spread, reliability| Believed { position: Xy::new(x, 0.0), spread, reliability, ..Believed::default() };
    let (evidence, ball) = place(&mut [report(-2.0, 0.01, 1.0), report(1.0, 0.05, 0.9), report(1.2, 0.2, 0.9)]);
    let ball = ball.unwrap();
    assert!(
        (1.0..1.03).contains(&ball.position.x) && (0.5..0.9).contains(&ball.reliability),
        "{ball:?} from {evidence:?}"
    );
    assert_eq!(place(&mut []).1, None);
}
