//! Reads PNG and JPEG files.

use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use robosoccer_model::InputError;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::options::DecoderOptions;

const MAX_MEGAPIXELS: u64 = 120;
const MAX_BYTES: u64 = 512 << 20;

/// The picture in a PNG or JPEG file of up to 120 million pixels and 512 MiB, turned upright as the file says.
pub fn open_picture(path: &Path) -> Result<DynamicImage, InputError> {
    open(path).map_err(|problem| InputError::file(path.display(), problem))
}

fn open(path: &Path) -> Result<DynamicImage, String> {
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    let stated = file.metadata().map_err(unreadable)?.len();
    if stated > MAX_BYTES || file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_BYTES {
        return Err(format!("is larger than the {} MiB allowed", MAX_BYTES >> 20));
    }
    let reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format().map_err(unreadable)?;
    let Some(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = reader.format() else {
        return Err("is not a PNG or JPEG picture".into());
    };
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(format!("is {width} × {height}; at most {MAX_MEGAPIXELS} million pixels are allowed"));
    }
    if format == ImageFormat::Jpeg {
        check_scans(&bytes).map_err(damaged)?;
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// `image` would fill in what is missing with grey. Stray bytes between the headers do no harm.
fn check_scans(jpeg: &[u8]) -> Result<(), DecodeErrors> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(jpeg), options.set_strict_mode(false));
    decoder.decode_headers()?;
    decoder.set_options(options.set_strict_mode(true));
    decoder.decode().map(drop)
}

fn unreadable(error: std::io::Error) -> String {
    format!("can't be read: {error}")
}

fn damaged(error: impl Display) -> String {
    format!("is damaged or cut off: {}", error.to_string().trim_end())
}
