//! `robosoccer see` and `robosoccer calibrate`, on pictures as users bring them.

use std::fs;

use bevy_robosoccer::model::ColorClass;
use image::{DynamicImage, Rgb, RgbImage, Rgba, RgbaImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_filled_rect_mut};
use imageproc::rect::Rect;
use serde_json::Value;

use crate::folder::{Folder, json_lines};

const CARPET: Rgb<u8> = Rgb([35, 115, 55]);
const BALL: Rgb<u8> = Rgb([255, 100, 15]);

/// With a 60° view from 0.3 m up, tilted 20° down, the ball is 0.71 m straight ahead.
fn pitch(width: u32, [carpet, ball]: [Rgb<u8>; 2]) -> RgbImage {
    let (mut picture, radius) =
        (RgbImage::from_pixel(width, width * 3 / 4, carpet), width as f32 * 0.866 * 0.042 / 0.754);
    draw_filled_circle_mut(&mut picture, (width as i32 / 2, width as i32 * 3 / 8), radius.round() as i32, ball);
    picture
}

fn ball_of(line: &Value) -> Option<&Value> {
    line["objects"].as_array().unwrap().iter().find(|object| object["kind"] == "ball")
}

#[test]
fn the_ball_is_at_the_same_place_in_a_picture_of_any_size_and_format() {
    let folder = Folder::new();
    pitch(208, [CARPET, BALL]).save(folder.path("small.png")).unwrap();
    pitch(2000, [CARPET, BALL]).save(folder.path("large.JPG")).unwrap();
    DynamicImage::from(pitch(400, [CARPET, BALL])).into_rgba16().save(folder.path("deep.png")).unwrap();
    fs::copy(folder.path("large.JPG"), folder.path("misnamed.png")).unwrap();
    // The carpet fills these pictures, so a tilt that is guessed is 9° off.
    for (camera, slack) in [("", 0.12), ("--height 0.3", 0.12), ("--height 0.3 --tilt 20", 0.04)] {
        let lines =
            json_lines(&folder.prints(&format!("see small.png large.JPG deep.png misnamed.png --fov 60 {camera}")));
        assert_eq!(lines.iter().map(|line| &line["pipeline"]).collect::<Vec<_>>(), ["general", "specific"].repeat(4));
        for (line, width) in lines.iter().zip([208.0, 2000.0, 400.0, 2000.0].map(|width| [width; 2]).concat()) {
            let ball = ball_of(line).unwrap_or_else(|| panic!("{line}"));
            let near = |value: &Value, wanted: f64, within: f64| (value.as_f64().unwrap() - wanted).abs() < within;
            assert!(near(&ball["range_m"], 0.71, slack) && near(&ball["bearing_deg"], 0.0, 0.5), "{line}");
            assert!(near(&ball["pixel"][0], width / 2.0, width / 100.0), "{line}");
        }
    }
    let from_too_high = json_lines(&folder.prints("see small.png --fov 60 --height 3 --tilt 20"));
    assert!(from_too_high.iter().all(|line| ball_of(line).is_none()), "{from_too_high:?}");
}

#[test]
fn an_orange_square_is_no_ball_and_nor_is_a_disc_on_a_wall() {
    let (folder, mut square) = (Folder::new(), RgbImage::from_pixel(400, 300, CARPET));
    draw_filled_rect_mut(&mut square, Rect::at(180, 130).of_size(40, 40), BALL);
    square.save(folder.path("square.jpg")).unwrap();
    pitch(400, [Rgb([235; 3]), BALL]).save(folder.path("wall.png")).unwrap();
    let lines = json_lines(&folder.prints("see square.jpg wall.png"));
    assert!(lines.len() == 4 && lines.iter().all(|line| ball_of(line).is_none()), "{lines:?}");
}

/// A level camera with a focal length of 400 pixels sees a goal and a beacon 2 m off, so a metre is 200 pixels.
#[test]
fn posts_and_beacons_are_found_from_any_height() {
    let folder = Folder::new();
    for height in [0.18, 0.3, 0.34, 0.6] {
        let mut picture = RgbImage::from_fn(600, 400, |_, row| if row > 210 { CARPET } else { Rgb([50; 3]) });
        let mut paint = |left: i32, width: u32, [low, high]: [f32; 2], color| {
            let top = 200 + (200.0 * (height - high)).round() as i32;
            draw_filled_rect_mut(
                &mut picture,
                Rect::at(left, top).of_size(width, (200.0 * (high - low)).round() as u32),
                Rgb(color),
            );
        };
        let [yellow, pink, white] = [[200, 165, 25], [200, 80, 135], [200; 3]];
        paint(200, 8, [0.0, 0.34], yellow);
        paint(368, 8, [0.0, 0.34], yellow);
        paint(200, 176, [0.3, 0.34], yellow);
        [([0.0, 0.2], white), ([0.2, 0.3], pink), ([0.3, 0.4], yellow)]
            .into_iter()
            .for_each(|(heights, color)| paint(430, 20, heights, color));
        picture.save(folder.path("goal.png")).unwrap();
        for line in json_lines(&folder.prints(&format!("see goal.png --fov 73.74 --tilt 0 --height {height}"))) {
            let objects = line["objects"].as_array().unwrap();
            let mut names: Vec<_> = objects.iter().map(|object| object["name"].as_str().unwrap()).collect();
            names.sort_unstable();
            assert_eq!(names, ["yellow left", "yellow over pink", "yellow right"], "{line}");
            assert!(objects.iter().all(|object| (1.8..2.4).contains(&object["range_m"].as_f64().unwrap())), "{line}");
        }
    }
}

#[test]
fn a_lamp_in_a_copy_of_the_picture_is_not_paint() {
    let (folder, mut picture) = (Folder::new(), pitch(400, [CARPET, BALL]));
    draw_filled_rect_mut(&mut picture, Rect::at(0, 0).of_size(50, 50), Rgb([255; 3]));
    picture.save(folder.path("hall.png")).unwrap();
    draw_filled_rect_mut(&mut picture, Rect::at(0, 200).of_size(12, 12), Rgb([0, 255, 0]));
    picture.save(folder.path("hall.mask.png")).unwrap();
    let [_, told] = folder.run("calibrate hall.png --out colors.toml", 0);
    assert!(told.contains("other 0, green 100, white 0, orange 0"), "{told}");
    assert_eq!(json_lines(&folder.prints("see hall.png --colors colors.toml")).iter().filter_map(ball_of).count(), 2);
}

#[test]
fn each_picture_gets_a_marked_copy_and_no_input_is_written_over() {
    let (folder, picture) = (Folder::new(), pitch(400, [CARPET, BALL]));
    for name in ["a.png", "a.jpg", "a.seen.png"] {
        picture.save(folder.path(name)).unwrap();
    }
    folder.prints("see a.png a.jpg a.seen.png --out .");
    let open = |name| image::open(folder.path(name)).unwrap().into_rgb8();
    assert!(open("a.seen.png") == picture);
    for copy in ["a-2.seen.png", "a-3.seen.png", "a.seen.seen.png"].map(open) {
        assert_eq!(copy.dimensions(), picture.dimensions());
        assert!(copy.pixels().filter(|pixel| pixel.0 == ColorClass::Orange.swatch()).count() > 100);
    }
}

#[test]
fn a_bad_picture_is_named_and_the_rest_are_still_seen() {
    let folder = Folder::new();
    for (whole, cut) in [("a.png", "cut.png"), ("a.jpg", "cut.jpg")] {
        pitch(400, [CARPET, BALL]).save(folder.path(whole)).unwrap();
        let bytes = fs::read(folder.path(whole)).unwrap();
        fs::write(folder.path(cut), &bytes[..bytes.len() * 3 / 4]).unwrap();
        folder.refuses(&format!("see {cut}"), &[cut, "damaged"]);
    }
    let whole = fs::read(folder.path("a.jpg")).unwrap();
    let tables = whole.array_windows().position(|marker| marker == &[0xff, 0xdb]).unwrap();
    fs::write(folder.path("padded.jpg"), [&whole[..tables], &[0; 4], &whole[tables..]].concat()).unwrap();
    assert_eq!(folder.prints("see padded.jpg").replace("padded", "a"), folder.prints("see a.jpg"));
    let mut huge = fs::read(folder.path("a.jpg")).unwrap();
    let frame_header = huge.array_windows().position(|marker| marker == &[0xff, 0xc0]).unwrap();
    huge[frame_header + 5..][..4].copy_from_slice(&[30_000_u16.to_be_bytes(); 2].concat());
    fs::write(folder.path("huge.jpg"), huge).unwrap();
    folder.refuses("see huge.jpg", &["huge.jpg", "30000 × 30000", "120 million"]);
    folder.write("notes.png", "not a picture");
    folder.refuses("see a.png --fov 180", &["--fov", "150"]);
    let [out, errors] = folder.run("see notes.png gone.png a.png", 2);
    assert!(
        json_lines(&out).len() == 2
            && errors.contains("notes.png: is not a PNG or JPEG")
            && errors.contains("gone.png")
    );
    for (width, height) in [(1, 1), (5000, 2), (2, 5000)] {
        RgbImage::from_pixel(width, height, BALL).save(folder.path("thin.png")).unwrap();
        assert_eq!(json_lines(&folder.prints("see thin.png --out seen")).len(), 2);
    }
}

#[test]
fn a_painted_mask_teaches_vision_other_colours() {
    let (folder, odd) = (Folder::new(), [Rgb([150, 120, 80]), Rgb([120, 40, 190])]);
    let balls =
        |colors: &str| json_lines(&folder.prints(&format!("see hall.png {colors}"))).iter().filter_map(ball_of).count();
    pitch(400, odd).save(folder.path("hall.png")).unwrap();
    assert_eq!(balls(""), 0);
    folder.refuses("calibrate hall.png --out colors.toml", &["hall.png", "hall.mask.png"]);
    let on_copy = DynamicImage::from(pitch(400, odd)).into_rgba8();
    for mut mask in [on_copy, RgbaImage::new(400, 300), RgbaImage::from_pixel(400, 300, Rgba([0, 0, 0, 255]))] {
        draw_filled_circle_mut(&mut mask, (200, 150), 10, Rgba([255, 127, 39, 255]));
        draw_filled_circle_mut(&mut mask, (80, 200), 30, Rgba([0, 128, 0, 255]));
        mask.save(folder.path("hall.MASK.png")).unwrap();
        folder.prints("calibrate hall.png hall.MASK.png --out colors.toml");
        assert_eq!(balls("--colors colors.toml"), 2);
        assert!(folder.read("colors.toml").contains("sky = [\n    \""));
    }
    let colors = folder.read("colors.toml");
    for (mask, words) in [
        (RgbImage::new(40, 30), "must be 400 × 300"),
        (RgbImage::new(400, 300), "orange #ff8000"),
        (RgbImage::from_pixel(400, 300, Rgb([255; 3])), "mostly white"),
    ] {
        mask.save(folder.path("hall.MASK.png")).unwrap();
        folder.refuses("calibrate hall.png --out colors.toml", &["MASK.png", words]);
    }
    assert_eq!(folder.read("colors.toml"), colors);
    folder.refuses("calibrate --out hall.png", &["--out", "won't write over"]);
}
