//! Reads PNG and JPEG files.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use robosoccer_model::InputError;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

const MAX_MEGAPIXELS: u64 = 120;
const MAX_MEBIBYTES: u64 = 512;

/// The picture in a PNG or JPEG file of up to 120 million pixels and 512 MiB, turned upright as the file says.
pub fn open_picture(path: &Path) -> Result<DynamicImage, InputError> {
    open(path).map_err(|problem| InputError::file(path.display(), problem))
}

fn open(path: &Path) -> Result<DynamicImage, String> {
    if path.metadata().map_err(unreadable)?.len() > MAX_MEBIBYTES << 20 {
        return Err(format!("is larger than the {MAX_MEBIBYTES} MiB allowed"));
    }
    let file = || File::open(path).map(BufReader::new).map_err(unreadable);
    let reader = ImageReader::new(file()?).with_guessed_format().map_err(unreadable)?;
    let Some(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = reader.format() else {
        return Err("is not a PNG or JPEG picture".into());
    };
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(format!("is {width} × {height}; at most {MAX_MEGAPIXELS} million pixels are allowed"));
    }
    if format == ImageFormat::Jpeg {
        // `image` would fill in what is missing with grey.
        let strict =
            DecoderOptions::default().set_strict_mode(true).set_max_width(usize::MAX).set_max_height(usize::MAX);
        JpegDecoder::new_with_options(file()?, strict).decode().map_err(damaged)?;
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn unreadable(error: std::io::Error) -> String {
    format!("can't be read: {error}")
}

fn damaged(error: impl Display) -> String {
    format!("is damaged or cut off: {}", error.to_string().trim_end())
}
