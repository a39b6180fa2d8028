//! The camera that renders, and what vision finds in its images.

use bevy_robosoccer::core::{BodyTier, CameraImage, Case, YCbCr};
use bevy_robosoccer::model::{ColorClass, ColorSamples, Corner, GoalColor, Hand, Hex, TypedFile};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::sim::photographs;
use bevy_robosoccer::vision::{Analysis, Blob, Calibration, ColorCube, Pipeline, Segmentation, Vision, segment};
use rand::{RngExt, SeedableRng};

use crate::folder::Folder;
use crate::lone::{Lone, robot, settings};

/// Home 2 sees by pixels, and has turned its head to a place on the pitch.
fn looking(pose: [f32; 3], ball: [f32; 2], at: [f32; 3], arrange: impl FnOnce(&mut MatchSettings)) -> Lone {
    let mut settings = settings(pose, ball);
    settings.home.camera = CameraKind::Pixels;
    arrange(&mut settings);
    let mut lone = Lone::with(settings);
    let look = Look::At(from_robot(&lone, [at[0], at[1]]).at_height(at[2]));
    lone.follow(Intent { look: Some(look), ..Intent::default() }, 0.8);
    lone
}

fn from_robot(lone: &Lone, [x, y]: [f32; 2]) -> Xy<frame::Ground> {
    lone.get::<RobotBody>().now.ground_to_pitch().inverse() * Xy::new(x, y)
}

/// In most frames it is reported, and then to within this share of its range.
#[track_caller]
fn assert_sees(lone: &mut Lone, what: Seen, place: [f32; 2], within: f32) {
    let (real, frames) = (from_robot(lone, place), lone.frames(10));
    let seen: Vec<_> = frames.iter().flat_map(|frame| frame.of(what)).map(|percept| percept.position).collect();
    let near = seen.iter().filter(|seen| seen.distance(real) < within * real.length()).count();
    assert!(near >= 7, "{what:?} at {real:?} was seen at {seen:?}");
}

#[test]
fn the_ball_is_found_near_and_far_under_any_seeds_light() {
    for (seed, ball) in (1..).zip([[0.3, 0.0], [0.6, 0.4], [1.2, -0.7], [2.0, 1.0]]) {
        let mut lone = looking([0.0; 3], ball, [ball[0], ball[1], 0.0], |settings| settings.seed = seed);
        assert_sees(&mut lone, Seen::Ball, ball, 0.15);
    }
}

#[test]
fn a_ball_that_the_edge_of_the_image_cuts_in_half_is_found() {
    let edge = 56.9_f32.to_radians() / 2.0;
    let ball = [0.15 + 0.6 * edge.cos(), 0.6 * edge.sin()];
    assert_sees(&mut looking([0.0; 3], ball, [1.0, 0.0, 0.0], |_| {}), Seen::Ball, ball, 0.12);
}

#[test]
fn clutter_in_the_balls_colour_is_not_taken_for_it() {
    let (mut orange, mut balls) = (0, 0);
    let cube = ColorCube::new(&ColorSamples::load(&DataFiles::default()).unwrap());
    for seed in 0..8 {
        let mut lone = looking([0.0, 0.5, 1.57], [0.0, -1.5], [0.0, 2.0, 0.1], |settings| settings.seed = seed);
        lone.command(Intent { look: Some(Look::Around), ..Intent::default() });
        for _ in 0..30 {
            balls += lone.frames(1)[0].of(Seen::Ball).count();
            let pixels = lone.get::<CameraImage>().pixels.iter();
            orange += usize::from(pixels.filter(|&&pixel| cube.class(pixel) == ColorClass::Orange).count() > 30);
        }
    }
    assert!(orange > 20 && balls <= 1, "{balls} balls in {orange} frames with orange in them");
}

#[test]
fn each_beacon_is_told_from_the_others() {
    let pitch = Match::new(MatchSettings::default()).unwrap().league.pitch.clone();
    for (beacon, place) in pitch.beacons() {
        let mut lone = looking([0.0, 0.0, place.angle()], [-2.0, 0.0], [place.x, place.y, 0.1], |_| {});
        assert_sees(&mut lone, Seen::Beacon(beacon), [place.x, place.y], 0.15);
    }
}

/// Clutter of its own colour can hide a post, and so there are several halls.
#[test]
fn posts_are_mostly_found_and_never_misplaced() {
    let (pitch, mut found) = (Match::new(MatchSettings::default()).unwrap().league.pitch.clone(), 0);
    for (seed, goal) in (0..4).flat_map(|seed| GoalColor::BOTH.map(|goal| (seed, goal))) {
        let pose = [0.8 * goal.sign(), 0.0, Xy::<frame::Pitch>::new(goal.sign(), 0.0).angle()];
        let mut lone = looking(pose, [0.0; 2], [2.7 * goal.sign(), 0.0, 0.1], |settings| settings.seed = seed);
        for (hand, place) in Hand::BOTH.map(|hand| (hand, pitch.post(goal, hand))) {
            let real = from_robot(&lone, [place.x, place.y]);
            for seen in lone.frames(5).iter().flat_map(|frame| frame.of(Seen::Post(goal, hand))) {
                assert!(seen.position.distance(real) < 0.25 * real.length(), "seed {seed}: {seen:?}");
                found += 1;
            }
        }
    }
    assert!(found >= 48, "{found} of 80");
}

#[test]
fn robots_are_told_apart_by_their_jerseys() {
    let others = [robot(Team::Home, 3, [1.2, 0.35, 2.0]), robot(Team::Away, 2, [1.5, -0.3, 3.0])];
    let arrange = |settings: &mut MatchSettings| settings.start.as_mut().unwrap().robots.extend(others);
    let mut lone = looking([0.0; 3], [-1.0, 0.0], [1.5, 0.0, 0.1], arrange);
    assert_sees(&mut lone, Seen::Robot(Team::Home), [1.2, 0.35], 0.2);
    assert_sees(&mut lone, Seen::Robot(Team::Away), [1.5, -0.3], 0.2);
}

#[test]
fn two_lines_make_a_corner() {
    let corner = [2.6875, 1.7875];
    let mut lone = looking([2.0, 1.1, 0.785], [0.0; 2], [corner[0], corner[1], 0.0], |_| {});
    assert_sees(&mut lone, Seen::Corner(Corner::L), corner, 0.1);
    let to_pitch = lone.get::<RobotBody>().now.ground_to_pitch();
    for end in lone.frames(5).iter().flat_map(|frame| &frame.lines).flat_map(|line| line.ends) {
        let end = to_pitch * end;
        assert!((end.x - corner[0]).abs().min((end.y - corner[1]).abs()) < 0.08, "{end:?}");
    }
}

#[test]
fn a_seed_gives_the_same_images_and_the_light_sets_how_bright_they_are() {
    let image = |seed, light| {
        let arrange = |settings: &mut MatchSettings| (settings.seed, settings.light) = (seed, light);
        looking([0.0; 3], [1.0, 0.0], [1.0, 0.0, 0.0], arrange).get::<CameraImage>().pixels.clone()
    };
    assert_eq!(image(1, None).len(), 208 * 160);
    assert!(image(1, None) == image(1, None) && image(1, None) != image(2, None));
    let brightness = |light| image(1, Some(light)).iter().map(|pixel| f32::from(pixel.channels()[0])).sum::<f32>();
    // Levels go as the square root of the light.
    assert!((brightness(0.8) / brightness(0.2) - 2.0).abs() < 0.05);
}

#[test]
fn a_team_on_pixels_knows_where_it_is_and_a_restored_match_sees_the_same() {
    let mut settings = MatchSettings { size: Some(2), bodies: BodyTier::Rigid, ..MatchSettings::default() };
    settings.home.camera = CameraKind::Pixels;
    let mut simulation = Simulation::new(Match::new(settings).unwrap()).unwrap();
    let (in_match, robots) = (simulation.entity(), simulation.robots().to_vec());
    simulation.run_for(14.0);
    assert!(simulation.world().get::<CameraImage>(robots[2]).is_none());
    let errors = simulation.get::<bevy_robosoccer::record::BeliefErrors>(in_match).mean(Team::Home).unwrap();
    assert!(errors.pose_error_m < 0.15 && errors.knows_ball_share > 0.7, "{errors:?}");
    let saved = SavedMatch::new(simulation.world_mut(), in_match).unwrap();
    let mut later = || {
        assert!(saved.restore(simulation.world_mut()));
        simulation.run_for(0.5);
        simulation.get::<CameraImage>(robots[1]).clone()
    };
    assert!(later() == later());
}

/// What each pipeline finds of a kind in the robot's latest image.
fn by_each_pipeline(lone: &Lone, what: Seen) -> [Vec<Xy<frame::Ground>>; 2] {
    let setup = Match::new(MatchSettings::default()).unwrap();
    let vision = Vision::new(&ColorSamples::load(&setup.data).unwrap(), &setup.league, &setup.robot);
    Pipeline::BOTH.map(|pipeline| {
        let analysis = vision.look(pipeline, &lone.get::<CameraImage>().pixels, lone.get::<Percepts>().lens_to_ground);
        analysis.percepts().of(what).map(|percept| percept.position).collect()
    })
}

#[track_caller]
fn assert_only_specific_vision_finds(lone: &Lone, what: Seen, place: [f32; 2]) {
    let ([general, specific], real) = (by_each_pipeline(lone, what), from_robot(lone, place));
    assert!(general.is_empty(), "{general:?}");
    assert!(specific.len() == 1 && specific[0].distance(real) < 0.2 * real.length(), "{specific:?} for {real:?}");
}

#[test]
fn specific_vision_finds_the_ball_and_a_beacon_in_dim_light() {
    let (beacon, place) = Match::new(MatchSettings::default()).unwrap().league.pitch.beacons().last().unwrap();
    let ball = [0.5 * place.x + 0.2, 0.5 * place.y];
    let lone = looking([0.0, 0.0, place.angle()], ball, [place.x, place.y, 0.1], |settings| settings.light = Some(0.1));
    assert_only_specific_vision_finds(&lone, Seen::Ball, ball);
    assert_only_specific_vision_finds(&lone, Seen::Beacon(beacon), [place.x, place.y]);
}

#[test]
fn specific_vision_finds_a_ball_that_a_robot_partly_hides() {
    let mut found = [0; 2];
    for step in 0..12_u8 {
        let ball = [1.5, 0.14 + 0.008 * f32::from(step)];
        let other = robot(Team::Away, 2, [1.0, 0.0, 1.57]);
        let lone =
            looking([0.0; 3], ball, [1.5, 0.0, 0.0], |settings| settings.start.as_mut().unwrap().robots.push(other));
        for (found, seen) in found.iter_mut().zip(by_each_pipeline(&lone, Seen::Ball)) {
            assert!(seen.iter().all(|seen| seen.distance(from_robot(&lone, ball)) < 0.6), "{seen:?} for {ball:?}");
            *found += seen.len();
        }
    }
    assert!(found[1] > found[0], "{found:?}");
}

#[test]
fn specific_vision_runs_only_while_a_robot_is_in_trouble() {
    let mut settings = MatchSettings { size: Some(1), bodies: BodyTier::Rigid, ..MatchSettings::default() };
    settings.home.camera = CameraKind::Pixels;
    let mut simulation = Simulation::new(Match::new(settings).unwrap()).unwrap();
    let (robot, mut frames) = (simulation.robots()[0], [[0; 2]; 2]);
    for _ in 0..600 {
        let belief = *simulation.get::<PoseBelief>(robot);
        simulation.tick();
        if simulation.get::<CameraImage>(robot).is_new {
            let is_in_trouble = belief.case != Case::Free || belief.wants_closer_look;
            frames[usize::from(is_in_trouble)][simulation.get::<Analysis>(robot).pipeline as usize] += 1;
        }
    }
    let [[general, needless], [_, specific]] = frames;
    assert!(general > 50 && needless == 0 && specific > 0, "{frames:?}");
}

#[test]
fn vision_takes_any_image_from_any_pose() {
    let setup = Match::new(MatchSettings::default()).unwrap();
    let colors = ColorSamples::load(&setup.data).unwrap();
    let vision = Vision::new(&colors, &setup.league, &setup.robot);
    let palette: Vec<_> = colors.samples.values().map(|samples| YCbCr::from_rgb(samples[0].0)).collect();
    let mut random = bevy_robosoccer::core::Random::seed_from_u64(1);
    for pipeline in Pipeline::BOTH.repeat(60) {
        let (side, patches) =
            (random.random_range(1..60), [(); 97].map(|()| palette[random.random_range(..palette.len())]));
        let pixels: Vec<_> =
            (0..208 * 160).map(|index| patches[(index % 208 / side + index / 208 / side * 13) % 97]).collect();
        let turn = nalgebra::Vector3::from_fn(|_, _| random.random_range(-1.5..1.5));
        let pose = nalgebra::Isometry3::new(nalgebra::Vector3::z() * random.random_range(-0.05..0.3), turn);
        let percepts = vision.look(pipeline, &pixels, bevy_robosoccer::model::Pose3::new(pose)).percepts();
        assert!(percepts.objects.iter().all(|seen| seen.position.length().is_finite() && seen.reliability <= 1.0));
        assert!(percepts.lines.iter().flat_map(|line| line.ends).all(|end| end.length().is_finite()));
    }
}

/// Each letter is a pixel: orange, green, or a grey that is of no class.
fn segmented(rows: &[&str]) -> (Segmentation, Vec<Blob>) {
    let [orange, green] = [[255, 160, 10], [80, 150, 90]];
    let samples = [(ColorClass::Orange, vec![Hex(orange)]), (ColorClass::Green, vec![Hex(green)])].into();
    let color = |letter| match letter {
        'o' => orange,
        '.' => green,
        _ => [128; 3],
    };
    let pixels: Vec<_> = rows.concat().chars().map(color).map(YCbCr::from_rgb).collect();
    segment(&pixels, rows[0].len(), &ColorCube::new(&ColorSamples { threshold: 10.0, samples }))
}

#[test]
fn smoothing_fills_a_hole_and_leaves_a_wide_patch() {
    let (image, blobs) = segmented(&["ooooo???", "ooooo???", "oo?oo???", "ooooo???", "ooooo???"]);
    let expected = [[ColorClass::Orange; 5].as_slice(), &[ColorClass::Other; 3]].concat();
    assert_eq!(image.classes, expected.repeat(5));
    assert_eq!((blobs[0].area, blobs[0].runs.len()), (25, 5));
}

#[test]
fn runs_that_touch_make_one_blob() {
    let (_, blobs) = segmented(&["o..o..oo", "o..o..oo", ".oo.....", "......o."]);
    assert_eq!(blobs.iter().map(|blob| (blob.area, blob.runs.len())).collect::<Vec<_>>(), [(6, 5), (4, 2)]);
    assert_eq!((blobs[1].centre.x, blobs[1].centre.y), (7.0, 1.0));
}

#[test]
fn samples_from_some_photographs_class_the_pixels_of_others() {
    let shots = |seed| {
        photographs(Match::new(MatchSettings { seed, bodies: BodyTier::Rigid, ..Default::default() }).unwrap()).unwrap()
    };
    let mut calibration = Calibration::default();
    shots(1).take(100).for_each(|shot| calibration.add(&shot.pixels, &shot.classes));
    let (samples, mut data) = (calibration.samples(), DataFiles::default());
    data.insert("vision/colors.toml", TypedFile::parse("", samples.to_string().as_bytes()).unwrap());
    assert_eq!(ColorSamples::load(&data).unwrap(), samples);
    let (cube, mut tallies) = (ColorCube::new(&samples), [[0.0; 2]; ColorClass::ALL.len()]);
    for shot in shots(2).take(40) {
        for (pixel, class) in shot.pixels.iter().zip(shot.classes).filter_map(|(&pixel, class)| Some((pixel, class?))) {
            tallies[class as usize][usize::from(cube.class(pixel) == class)] += 1.0;
        }
    }
    assert!(tallies.iter().all(|[wrong, right]| right / (right + wrong) > 0.7), "{tallies:?}");
}

#[test]
fn a_mistake_in_the_colours_or_the_light_is_named() {
    let folder = Folder::new();
    for (samples, words) in [
        ("orange = ['ffa3']", ["samples.orange[0]", "such as"]),
        ("orange = ['ffé30']", ["`ffé30`", "such as"]),
        ("mauve = ['ffa308']", ["mauve", "`orange`"]),
        ("orange = []", ["samples", "from 1"]),
    ] {
        folder.write("mine/vision/colors.toml", &format!("threshold = 14\n[samples]\n{samples}"));
        folder.refuses("sim --camera pixels --assets mine", &["colors.toml", words[0], words[1]]);
    }
    folder.refuses("calibrate --out nowhere/colors.toml", &["--out", "nowhere"]);
    folder.refuses("sim --camera pixels --set light=0", &["light", "0.05"]);
    folder.write("mine/vision/colors.toml", "\u{feff}Threshold = 14\r\n[Samples]\r\nOrange = ['#FFA308']\r\n");
    folder.prints("sim --camera pixels --assets mine --size 1 --half 0.1 --bodies rigid");
}
