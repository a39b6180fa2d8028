//! Piecewise-linear densities.

use std::f32::consts::{PI, TAU};

use bevy_robosoccer::core::Random;
use bevy_robosoccer::localization::{Pdf, WrappedPdf};
use rand::{RngExt, SeedableRng};

fn any_pdf(random: &mut Random) -> Pdf {
    let (mut x, count) = (random.random_range(-3.0..3.0), random.random_range(3..12));
    let points: Vec<_> = (1..=count)
        .map(|index| {
            x += random.random_range(0.01..0.6);
            (x, if index == 1 || index == count { 0.0 } else { random.random_range(0.01..1.0) })
        })
        .collect();
    Pdf::through(points).unwrap()
}

/// By the midpoint rule, which owes nothing to the knots.
fn integral(from: f32, to: f32, function: impl Fn(f32) -> f32) -> f32 {
    let step = (to - from) / 4000.0;
    (0..4000).map(|index| function(from + (index as f32 + 0.5) * step) * step).sum()
}

#[track_caller]
fn assert_sound(pdf: &Pdf) {
    let (from, to) = pdf.support().into_inner();
    assert!(pdf.knots().all(|(_, density)| density >= 0.0), "{pdf:?}");
    assert!((integral(from, to, |x| pdf.density(x)) - 1.0).abs() < 2e-3, "{pdf:?}");
    assert!((integral(from, to, |x| (x - pdf.mean()) * pdf.density(x))).abs() < 2e-3, "{pdf:?}");
    assert!((integral(from, to, |x| (x - pdf.mean()).powi(2) * pdf.density(x)).sqrt() - pdf.spread()).abs() < 2e-3);
    assert_eq!([pdf.density(from - 0.001), pdf.density(to + 0.001)], [0.0; 2]);
}

#[test]
fn whatever_is_done_to_a_density_it_integrates_to_one_and_is_never_negative() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..50 {
        let mut pdf = any_pdf(&mut random);
        for _ in 0..12 {
            let other = any_pdf(&mut random);
            pdf = match random.random_range(0..4) {
                0 => pdf.convolved(&other).unwrap(),
                1 => pdf.mixed(&other, random.random()).unwrap(),
                2 => pdf.product(&other).unwrap_or(other),
                _ => pdf.pruned(random.random_range(3..12)).unwrap(),
            };
            assert_sound(&pdf);
        }
    }
}

#[test]
fn a_convolution_is_close_to_the_integral_that_defines_it() {
    let mut random = Random::seed_from_u64(2);
    for _ in 0..30 {
        let (wide, reach) = (any_pdf(&mut random), random.random_range(0.01..1.0));
        let step = Pdf::triangle(0.2 - reach, 0.2, 0.2 + reach / 2.0).unwrap();
        let sum = wide.convolved(&step).unwrap();
        let exact = |x: f32| integral(-0.8, 0.7, |part| step.density(part) * wide.density(x - part));
        let (from, to) = sum.support().into_inner();
        let width = (to - from) / 100.0;
        let gap: f32 =
            (0..100).map(|index| from + index as f32 * width).map(|x| (exact(x) - sum.density(x)).abs() * width).sum();
        assert!(gap < 0.2, "{gap} for {wide:?} and {step:?}");
        assert!((sum.mean() - wide.mean() - step.mean()).abs() < 1e-4);
    }
}

#[test]
fn the_mixture_keeps_two_peaks_and_never_sharpens_and_the_product_does() {
    let [here, there] = [0.0, 2.0].map(|peak| Pdf::triangle(peak - 0.5, peak, peak + 0.5).unwrap());
    let both = here.mixed(&there, 0.25).unwrap().pruned(8).unwrap();
    assert_eq!([0.0, 1.0, 2.0].map(|x| both.density(x)), [1.5, 0.0, 0.5]);
    assert_eq!(here.product(&there), None);

    assert!((here.mixed(&here, 0.5).unwrap().spread() - here.spread()).abs() < 1e-6);
    let bell = Pdf::bell(1.0, 0.2).unwrap();
    assert!((bell.product(&bell).unwrap().spread() - 0.2 / 2f32.sqrt()).abs() < 0.01);
}

#[test]
fn a_skewed_density_stays_skewed_as_it_moves() {
    let moved = Pdf::triangle(0.0, 0.1, 1.0).unwrap().convolved(&Pdf::triangle(0.95, 1.0, 1.05).unwrap()).unwrap();
    assert!(moved.density(moved.mean() - 0.2) > 1.5 * moved.density(moved.mean() + 0.2));
}

#[test]
fn what_is_no_density_is_refused() {
    let bad = [[0.0, 0.0, 0.0], [1.0, 0.0, 2.0], [0.0, f32::NAN, 1.0], [0.0, 1.0, f32::INFINITY]];
    assert_eq!(bad.map(|[low, peak, high]| Pdf::triangle(low, peak, high)), [None, None, None, None]);
    assert_eq!(Pdf::through([(0.0, 0.0), (1.0, -1.0), (2.0, 3.0), (3.0, 0.0)]), None);
}

#[test]
fn headings_wrap() {
    let near = |angle| WrappedPdf::new(Pdf::bell(angle, 0.1).unwrap()).unwrap();
    let (left, right) = (near(PI - 0.05), near(0.05 - PI));
    for joined in [left.mixed(&right, 0.5).unwrap(), left.product(&right).unwrap()] {
        assert!(joined.unwound().mean().abs() > PI - 0.01 && joined.density(0.0) == 0.0);
    }
    let (mut heading, turn) = (left, Pdf::triangle(0.0, 1.0, 1.5).unwrap());
    for _ in 0..200 {
        heading = heading.convolved(&turn).unwrap();
        heading = WrappedPdf::new(heading.unwound().clone().pruned(14).unwrap()).unwrap();
        assert!((integral(-PI, PI, |angle| heading.density(angle)) - 1.0).abs() < 2e-3);
    }
    assert!([-3.0, 0.0, 1.0].iter().all(|&angle| (heading.density(angle) * TAU - 1.0).abs() < 0.2), "{heading:?}");
}
