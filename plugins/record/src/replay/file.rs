//! The bytes of a replay: packs them, and reads them as far as they go.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use robosoccer_model::InputError;
use zlib_rs::{DeflateConfig, ReturnCode, compress_bound, compress_slice};

use super::frame::Frame;
use super::header::{Header, Label};
use super::{Replay, max_frames};

const MAX_LINE_BYTES: u64 = 1 << 20;
const MAX_SECONDS: f64 = 1e7;
/// zlib's way to ask for gzip's wrapper round its largest window, and the bytes that this wrapper takes.
const GZIP: (i32, usize) = (16 + 15, 18);

/// zlib-rs is twice as fast as flate2's default, and choosing it through flate2 would choose it for the host's app too.
pub fn gzip_member(lines: &[u8]) -> io::Result<Vec<u8>> {
    let mut member = vec![0; compress_bound(lines.len()) + GZIP.1];
    let (packed, status) =
        compress_slice(&mut member, lines, DeflateConfig { window_bits: GZIP.0, ..DeflateConfig::new(1) });
    let length = packed.len();
    member.truncate(length);
    if status == ReturnCode::Ok { Ok(member) } else { Err(io::Error::other(format!("compression failed: {status:?}"))) }
}

impl Replay {
    /// Reads a file. One that was cut off is read up to the cut.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let name = path.as_ref().display();
        let file = File::open(&path).map_err(|error| InputError::file(&name, format!("can't be read: {error}")))?;
        Self::read(file).map_err(|error| error.in_file(name))
    }

    fn read(file: File) -> Result<Self, InputError> {
        let mut lines = Lines(BufReader::new(MultiGzDecoder::new(file)));
        let first = lines.next().unwrap_or_default();
        Label::check(&first)?;
        let header: Header = serde_json::from_slice(&first).map_err(|error| InputError::at("line 1", error))?;
        let setup = header.to_match().map_err(|error| InputError::at("line 1", error))?;
        let (mut frames, limit) = (Vec::<Frame>::new(), max_frames(header.robots.len()));
        for (line, number) in lines.zip(2..) {
            let fault = |problem: String| InputError::at(format!("line {number}"), problem);
            let frame: Frame = serde_json::from_slice(&line).map_err(|error| fault(error.to_string()))?;
            if frame.robots.len() != header.robots.len() || !(0.0..MAX_SECONDS).contains(&frame.t) {
                return Err(fault(format!(
                    "must have {} robots, and a time from 0 to {MAX_SECONDS}",
                    header.robots.len()
                )));
            }
            if number - 1 > limit {
                return Err(fault(format!("is past the {limit} frames allowed")));
            }
            // A match that was rewound goes on from the moment that it went back to.
            frames.truncate(frames.partition_point(|earlier| earlier.t < frame.t));
            frames.push(frame);
        }
        if frames.is_empty() {
            return Err(InputError::at("", "was cut off before its first frame"));
        }
        Ok(Self { setup, robots: header.robots, frames: frames.into() })
    }
}

/// The whole lines of a stream, up to its end or its first fault.
struct Lines<R>(R);

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        let read: io::Result<usize> = self.0.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        (read.is_ok() && line.ends_with(b"\n")).then_some(line)
    }
}
