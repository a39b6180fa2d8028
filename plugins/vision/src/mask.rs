//! Masks: pictures in which someone has painted over each thing with the swatch of its class.

use std::path::Path;

use image::{RgbImage, Rgba};
use nalgebra::Vector3;
use robosoccer_model::{ColorClass, InputError};

use crate::open_picture;

/// How far a paint may be from its swatch, in sRGB levels.
const NEAR_SWATCH: f32 = 100.0;
/// How far a copy of a picture may be from it, after an editor has saved it.
const UNTOUCHED: f32 = 20.0;

/// The class that a mask gives each pixel of its picture. It may be a copy of the picture, black, or clear, where it gives none.
pub fn open_mask(path: &Path, picture: &RgbImage) -> Result<Vec<Option<ColorClass>>, InputError> {
    let (mask, refuse) =
        (open_picture(path)?.into_rgba8(), |problem: String| Err(InputError::file(path.display(), problem)));
    let [size, wanted] = [mask.dimensions(), picture.dimensions()].map(|(width, height)| format!("{width} × {height}"));
    if size != wanted {
        return refuse(format!("is {size}, and must be {wanted} like its picture"));
    }
    let painted: Vec<_> = mask.pixels().zip(picture.pixels()).map(|(&paint, under)| class_of(paint, under.0)).collect();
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

fn class_of(Rgba([red, green, blue, alpha]): Rgba<u8>, under: [u8; 3]) -> Option<ColorClass> {
    let gap = |color: [u8; 3]| (Vector3::from(color).cast::<f32>() - Vector3::new(red, green, blue).cast()).norm();
    let class = ColorClass::ALL.into_iter().min_by(|one, other| gap(one.swatch()).total_cmp(&gap(other.swatch())))?;
    let is_paint = gap(class.swatch()) == 0.0 || gap(class.swatch()) < NEAR_SWATCH && gap(under) > UNTOUCHED;
    (alpha >= 128 && is_paint).then_some(class)
}
