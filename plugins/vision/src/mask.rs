//! Masks: pictures in which someone has painted over each thing in the colour of its class.

use std::path::Path;

use image::{Rgb, RgbImage, Rgba};
use palette::{FromColor, Hsv, Srgb};
use robosoccer_model::{ColorClass, InputError};

use crate::open_picture;

/// The hue in degrees up to which a paint is of each class.
const HUES: [(f32, ColorClass); 7] = {
    use ColorClass::*;
    [(12.0, Red), (45.0, Orange), (70.0, Yellow), (165.0, Green), (212.0, Sky), (275.0, Blue), (352.0, Pink)]
};
/// How far a copy of a picture may be from it, in each channel, after an editor has saved it.
const UNTOUCHED: u8 = 12;

/// The class that a mask gives each pixel of its picture. It may be a copy of the picture, black, or clear, where it gives none.
pub fn open_mask(path: &Path, picture: &RgbImage) -> Result<Vec<Option<ColorClass>>, InputError> {
    let (mask, refuse) =
        (open_picture(path)?.into_rgba8(), |problem: String| Err(InputError::file(path.display(), problem)));
    let [size, wanted] = [mask.dimensions(), picture.dimensions()].map(|(width, height)| format!("{width} × {height}"));
    if size != wanted {
        return refuse(format!("is {size}, and must be {wanted} like its picture"));
    }
    let pairs = || mask.pixels().zip(picture.pixels());
    let is_swatch = |paint: &Rgba<u8>| ColorClass::ALL.iter().any(|class| class.swatch() == paint.0[..3]);
    let copied =
        pairs().filter(|&(paint, under)| is_untouched(paint, under) && paint.0[..3] != [0; 3] && !is_swatch(paint));
    let is_copy = copied.count() > pairs().len() / 10;
    let painted: Vec<_> =
        pairs().map(|(paint, under)| class_of(paint).filter(|_| !is_copy || !is_untouched(paint, under))).collect();
    // A brush's soft edge passes through the colours of other classes.
    let is_inside = |index: usize| {
        let near = [1, mask.width() as usize].into_iter().flat_map(|step| [index.wrapping_sub(step), index + step]);
        near.filter_map(|other| painted.get(other)).all(|&class| class == painted[index])
    };
    let classes: Vec<_> = (0..painted.len()).map(|index| painted[index].filter(|_| is_inside(index))).collect();
    if classes.iter().all(Option::is_none) {
        let paints = ColorClass::ALL
            .map(|class| (class.name(), class.swatch()))
            .map(|(name, [r, g, b])| format!("{name} #{r:02x}{g:02x}{b:02x}"));
        return refuse(format!(
            "has nothing painted in strokes of three pixels or more; the paints are {}",
            paints.join(", ")
        ));
    }
    if classes.iter().filter(|&&class| class == Some(ColorClass::White)).count() > classes.len() / 2 {
        return refuse("is mostly white, which marks lines and robots; paint on black, on a clear layer, or on a copy of the picture".into());
    }
    Ok(classes)
}

fn is_untouched(paint: &Rgba<u8>, under: &Rgb<u8>) -> bool {
    paint.0.iter().zip(under.0).all(|(one, other)| one.abs_diff(other) <= UNTOUCHED)
}

fn class_of(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> Option<ColorClass> {
    let Hsv { hue, saturation, value, .. } = Hsv::from_color(Srgb::new(red, green, blue).into_format::<f32>());
    let by_hue = || HUES.into_iter().find(|&(most, _)| hue.into_positive_degrees() < most);
    match (alpha, saturation, value) {
        (..128, _, _) | (_, _, ..0.25) => None,
        (_, ..0.15, ..0.85) => Some(ColorClass::Other),
        (_, ..0.15, _) => Some(ColorClass::White),
        _ => Some(by_hue().map_or(ColorClass::Red, |(_, class)| class)),
    }
}
