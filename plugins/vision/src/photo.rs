//! A picture from some other camera than a robot's, and where it was taken from.

use image::RgbImage;
use image::imageops::thumbnail;
use nalgebra::{Isometry3, Vector3};
use robosoccer_core::YCbCr;
use robosoccer_model::{ColorClass, ColorSamples, Hex, Pinhole, Pose3, Spot};

use crate::ranging::Doubt;
use crate::specific::exposure;
use crate::{Analysis, Pipeline, Vision};

/// A larger picture is shrunk until its longer side has this many pixels.
const LONGEST_SIDE: u32 = 640;
/// How far off a tilt may be in radians, and a height as a share of it: if a person gave it, and if not.
const GIVEN: Doubt = Doubt { tilt: 0.03, height: 0.1 };
const GUESSED: Doubt = Doubt { tilt: 0.5, height: 5.0 };
/// The share of a row that is green where the carpet begins.
const CARPET_ROW: f32 = 0.4;

/// How far another camera's colours may be from a robot's samples, in CIELAB.
const FOREIGN_THRESHOLD: f32 = 40.0;
/// The robots' ball is nearly amber, and most orange balls would be nearer to a red jersey.
const REDDER_BALLS: [Hex; 3] = [Hex([255, 100, 20]), Hex([205, 85, 25]), Hex([150, 65, 20])];

/// What is known of the camera that took a picture.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// The field of view from side to side, in radians. Pixels are square.
    pub view: f32,
    /// Metres above the carpet.
    pub height: Option<f32>,
    /// Radians below the horizon.
    pub tilt: Option<f32>,
}

/// A picture that is ready to be looked at.
pub struct Photo {
    /// The camera's height: as given, or else a standing robot's.
    pub height: f32,
    /// Its tilt: as given, or else from where the carpet ends.
    pub tilt: f32,
    /// How many of the picture's pixels each pixel of an [`Analysis`] spans, across and down.
    pub scale: Spot,
    pixels: Vec<YCbCr>,
    vision: Vision,
}

impl Photo {
    /// Makes a robot's samples fit for another camera in another hall.
    pub fn widen(mut colors: ColorSamples) -> ColorSamples {
        colors.samples.entry(ColorClass::Orange).or_default().extend(REDDER_BALLS);
        ColorSamples { threshold: colors.threshold.max(FOREIGN_THRESHOLD), ..colors }
    }

    /// A height or a tilt that is not given counts for little, so that ranges go by the sizes of things.
    pub fn new(picture: &RgbImage, from: Viewpoint, vision: &Vision) -> Self {
        let sides = [picture.width(), picture.height()];
        let shrink = (sides[0].max(sides[1]) as f32 / LONGEST_SIDE as f32).max(1.0);
        let [columns, rows] = sides.map(|side| ((side as f32 / shrink).round() as u32).max(1));
        let pixels: Vec<_> = thumbnail(picture, columns, rows).pixels().map(|pixel| YCbCr::from_rgb(pixel.0)).collect();
        let upright_view = 2.0 * ((from.view / 2.0).tan() * sides[1] as f32 / sides[0] as f32).atan();
        let lens = Pinhole::new([columns as usize, rows as usize], [from.view, upright_view]);
        let height = from.height.unwrap_or(vision.eye_height);
        let doubt = |value: Option<f32>| if value.is_some() { GIVEN } else { GUESSED };
        Self {
            height,
            tilt: from.tilt.unwrap_or_else(|| tilt_by_carpet(&pixels, lens, height, vision)),
            scale: Spot::new(sides[0] as f32 / columns as f32, sides[1] as f32 / rows as f32),
            vision: vision
                .through(lens, Doubt { tilt: doubt(from.tilt).tilt, height: doubt(from.height).height * height }),
            pixels,
        }
    }

    /// Places are from the point of the carpet under the camera.
    pub fn look(&self, pipeline: Pipeline) -> Analysis {
        let lens_to_ground = Isometry3::new(Vector3::z() * self.height, Vector3::y() * self.tilt);
        self.vision.look(pipeline, &self.pixels, Pose3::new(lens_to_ground))
    }
}

/// The tilt at which the carpet's far edge is half of its length away.
fn tilt_by_carpet(pixels: &[YCbCr], lens: Pinhole, height: f32, vision: &Vision) -> f32 {
    let is_carpet = |row: &[YCbCr]| {
        row.iter().filter(|&&pixel| vision.cube.class(pixel) == ColorClass::Green).count() as f32
            > CARPET_ROW * row.len() as f32
    };
    let edge = exposure::correct(pixels, &vision.paints).chunks(lens.size[0]).position(is_carpet);
    edge.map_or(0.0, |row| {
        lens.ray(Spot::new(0.0, row as f32)).z.atan() + height.atan2(vision.pitch.carpet_length / 2.0)
    })
}
