//! The potential-field planner.

use bevy_robosoccer::behavior::{PotentialField, Terrain};
use bevy_robosoccer::core::Random;
use bevy_robosoccer::model::frame::Field;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::tactics::Limits;
use rand::{RngExt, SeedableRng};

fn terrain<'a>(setup: &'a Match, obstacles: &'a [Xy<Field>]) -> Terrain<'a> {
    let limits = Limits::new(RobotId { team: Team::Home, number: 2 }, setup, &setup.first_state());
    Terrain { pitch: &setup.league.pitch, limits, obstacles }
}

/// Points all along a route.
fn trace(from: Xy<Field>, corners: Vec<Xy<Field>>) -> Vec<Xy<Field>> {
    let corners: Vec<_> = [from].into_iter().chain(corners).collect();
    corners
        .array_windows()
        .flat_map(|&[from, to]| (0..=50).map(move |step| from + (to - from) * (step as f32 / 50.0)))
        .collect()
}

#[test]
fn the_field_has_no_local_minima() {
    let (setup, mut random) = (Match::default(), Random::seed_from_u64(4));
    let mut anywhere = || Xy::new(random.random_range(-3.0..3.0), random.random_range(-2.0..2.0));
    for count in 0..40 {
        let (obstacles, goal): (Vec<_>, _) = ((0..count).map(|_| anywhere()).collect(), anywhere());
        let field = PotentialField::new(&terrain(&setup, &obstacles), goal);
        for from in (0..50).map(|_| anywhere()) {
            let way = [vec![from], field.descend(from)].concat();
            let steps_down = |[here, next]: &[Xy<Field>; 2]| {
                here.distance(*next) < 0.45
                    && (field.potential(*next) < field.potential(*here) || field.potential(*here) == 0.0)
            };
            assert!(way.array_windows().all(steps_down), "{way:?}");
        }
    }
}

#[test]
fn it_backs_out_of_a_cup_that_would_trap_a_plain_field() {
    let cup: Vec<_> = (-4..=4).map(|step| Xy::polar(0.6, step as f32 * 0.42)).collect();
    let (setup, from, to) = (Match::default(), Xy::ZERO, Xy::new(1.8, 0.0));
    let route = trace(from, terrain(&setup, &cup).route(from, to));
    assert!(route.last().unwrap().distance(to) < 1e-5 && route.iter().any(|point| point.x < -0.3));
    assert!(route.iter().all(|point| cup.iter().all(|robot| robot.distance(*point) > 0.25)));
}

#[test]
fn it_goes_straight_where_it_can_and_round_the_own_area_where_it_must() {
    let (setup, from, to) = (Match::default(), Xy::new(-2.5, 1.0), Xy::new(-2.5, -1.0));
    let open = terrain(&setup, &[]);
    assert_eq!(open.route(from, Xy::new(1.0, 1.5)), [Xy::new(1.0, 1.5)]);
    assert!(trace(from, open.route(from, to)).iter().all(|&point| open.limits.allow(point, 0.03)));
}
