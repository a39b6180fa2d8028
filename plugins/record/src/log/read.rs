//! Reads a log.

use std::collections::HashMap;
use std::path::Path;

use robosoccer_core::{Accuracy, Map, Walk};
use robosoccer_localization::Drift;
use robosoccer_model::{InputError, Row, Table, TypedFile, Xy, wrap_angle};
use serde::Deserialize;

use super::{ABOUT, Fix, LANDMARKS, ODOMETRY, SIGHTINGS, TRUTH};

/// The longest log, in seconds, and the most landmarks.
const LONGEST: f64 = 7.0 * 86_400.0;
const MOST_LANDMARKS: usize = 100_000;
/// The greatest time, coordinate, speed and angle that a cell can hold.
const MAX_TIME: f64 = 1e11;
const MAX_PLACE: f64 = 1e8;
const MAX_SPEED: f64 = 100.0;
const MAX_ANGLE: f64 = 6.3;
const MAX_TURN: f64 = 25.0;
/// The greatest range, and the furthest that a landmark can be from the middle of them all, in metres.
const MAX_RANGE: f64 = 2000.0;
/// No camera is taken to be better than this: errors that stay from frame to frame don't show in the scatter.
const BEST: Accuracy = Accuracy { range: 0.03, bearing: 0.02 };
/// Three sightings of a landmark show the scatter if they fall within this many seconds.
const BURST: f64 = 1.0;

/// What a robot felt and saw on one run, and the map. It does not hold the truth.
#[derive(Clone, Debug)]
pub struct Log {
    /// How good its sightings are, going by their scatter.
    pub accuracy: Accuracy,
    /// How fast its odometry goes wrong.
    pub drift: Drift,
    /// How many sightings were of something that is not on the map, and are passed over.
    pub unknown: usize,
    /// The map's origin, in the log's coordinates. `f32` is too coarse for those of a survey.
    pub(super) origin: [f64; 2],
    pub(super) map: Map,
    /// Both are in order of time.
    pub(super) speeds: Vec<(f64, Walk)>,
    pub(super) sightings: Vec<Seen>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub time: f64,
    pub kind: usize,
    pub range: f32,
    pub bearing: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct About {
    legs: bool,
}

impl Log {
    /// Reads `landmarks.csv`, `odometry.csv` and `sightings.csv` in a folder.
    pub fn open(folder: &Path) -> Result<Self, InputError> {
        if !folder.is_dir() {
            let problem = format!("is not a folder; a log is one with {LANDMARKS}, {ODOMETRY} and {SIGHTINGS}");
            return Err(InputError::file(folder.display(), problem));
        }
        let about = folder.join(ABOUT);
        let About { legs } = if about.exists() { TypedFile::open(&about)?.read()? } else { About::default() };
        let drift = if legs { Drift::LEGS } else { Drift::WHEELS };
        let mut kinds = HashMap::new();
        let places = read_landmarks(&folder.join(LANDMARKS), &mut kinds)?;
        let speeds = read_odometry(&folder.join(ODOMETRY))?;
        let all = read_sightings(&folder.join(SIGHTINGS), &kinds)?;
        let mut sightings: Vec<_> = all.iter().flatten().copied().collect();
        sightings.sort_by(|one, other| one.time.total_cmp(&other.time));
        let in_sightings = |problem: &str| InputError::file(folder.join(SIGHTINGS).display(), problem);
        let (Some(first), Some(last)) = (sightings.first(), sightings.last()) else {
            return Err(in_sightings(&format!("needs a sighting of a landmark that is in {LANDMARKS}")));
        };
        let (start, end) = (speeds[0].0, speeds[speeds.len() - 1].0);
        if speeds.len() > 1 && (last.time < start || first.time > end) {
            return Err(in_sightings(&format!("has no time within those of {ODOMETRY}; both must use one clock")));
        }
        if end.max(last.time) - start.min(first.time) > LONGEST {
            return Err(InputError::file(folder.display(), "spans more than the 7 days allowed; `t` is in seconds"));
        }
        let reach = sightings.iter().map(|seen| seen.range).fold(0.0, f32::max);
        let (origin, map) = centred_map(&places, kinds.len(), reach)
            .map_err(|error| error.in_file(folder.join(LANDMARKS).display()))?;
        let accuracy = scatter(&sightings, kinds.len());
        Ok(Self { accuracy, drift, unknown: all.len() - sightings.len(), origin, map, speeds, sightings })
    }
}

/// `6`, `06` and `6.0` are one id, and letter case does not matter.
fn id(row: &Row) -> Result<String, InputError> {
    let text = row.text("id")?;
    let whole = text.strip_suffix(".0").unwrap_or(text).parse::<i128>();
    Ok(whole.map_or_else(|_| text.to_lowercase(), |number| number.to_string()))
}

/// A number that is too great is most likely in another unit.
fn measure(row: &Row, column: &str, unit: &str, most: f64) -> Result<f32, InputError> {
    let number = row.number(column, MAX_TIME)?;
    if number.abs() > most {
        return Err(row.error(column, format!("must be in {unit}, within ±{most}, not {number}")));
    }
    Ok(number as f32)
}

fn some<T>(path: &Path, rows: Vec<T>) -> Result<Vec<T>, InputError> {
    if rows.is_empty() { Err(InputError::file(path.display(), "needs a row under its header")) } else { Ok(rows) }
}

/// Landmarks that share an id look alike.
fn read_landmarks(path: &Path, kinds: &mut HashMap<String, usize>) -> Result<Vec<(usize, [f64; 2])>, InputError> {
    let mut places = Table::open(path, &["id", "x", "y"])?.rows(|row| {
        let next = kinds.len();
        Ok((*kinds.entry(id(row)?).or_insert(next), [row.number("x", MAX_PLACE)?, row.number("y", MAX_PLACE)?]))
    })?;
    places.sort_by(|one, other| one.partial_cmp(other).expect("numbers are finite"));
    places.dedup();
    if places.len() > MOST_LANDMARKS {
        return Err(InputError::file(path.display(), format!("has more than the {MOST_LANDMARKS} landmarks allowed")));
    }
    if !places.is_empty() && places.chunk_by(|one, other| one.0 == other.0).all(|alike| alike.len() > 1) {
        return Err(InputError::file(path.display(), "needs a landmark whose id no other has, to start from"));
    }
    some(path, places)
}

fn read_odometry(path: &Path) -> Result<Vec<(f64, Walk)>, InputError> {
    let table = Table::open(path, &["t", "forward", "turn"])?;
    let mut speeds = table.rows(|row| {
        let speed =
            |column| if table.has(column) { row.number(column, MAX_SPEED).map(|speed| speed as f32) } else { Ok(0.0) };
        Ok((
            row.number("t", MAX_TIME)?,
            Walk::new(speed("forward")?, speed("left")?, measure(row, "turn", "radians a second", MAX_TURN)?),
        ))
    })?;
    speeds.sort_by(|one, other| one.0.total_cmp(&other.0));
    some(path, speeds)
}

fn read_sightings(path: &Path, kinds: &HashMap<String, usize>) -> Result<Vec<Option<Seen>>, InputError> {
    Table::open(path, &["t", "id", "range", "bearing"])?.rows(|row| {
        let (time, range) = (row.number("t", MAX_TIME)?, measure(row, "range", "metres", MAX_RANGE)?);
        let bearing = measure(row, "bearing", "radians", MAX_ANGLE)?;
        if range < 0.0 {
            return Err(row.error("range", format!("must be 0 or more, not {range}")));
        }
        Ok(kinds.get(&id(row)?).map(|&kind| Seen { time, kind, range, bearing }))
    })
}

/// A map on which the robot can be anywhere within `reach` of the landmarks.
fn centred_map(places: &[(usize, [f64; 2])], kinds: usize, reach: f32) -> Result<([f64; 2], Map), InputError> {
    let extreme =
        |pick: fn(f64, f64) -> f64| [0, 1].map(|axis| places.iter().map(|(_, place)| place[axis]).fold(f64::NAN, pick));
    let (low, high) = (extreme(f64::min), extreme(f64::max));
    let origin = [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0);
    if (high[0] - origin[0]).max(high[1] - origin[1]) > MAX_RANGE {
        return Err(InputError::at("", format!("the landmarks must lie within a square of {} m", 2.0 * MAX_RANGE)));
    }
    let centred = |[x, y]: [f64; 2]| Xy::new((x - origin[0]) as f32, (y - origin[1]) as f32);
    let mut landmarks = vec![Vec::new(); kinds];
    places.iter().for_each(|&(kind, place)| landmarks[kind].push(centred(place)));
    let corner = centred(high) + Xy::new(reach, reach);
    Ok((origin, Map { landmarks, lines: Vec::new(), bounds: [-corner, corner] }))
}

/// The noise, from how far the middle one of three quick sightings lies from the line between the other two.
fn scatter(sightings: &[Seen], kinds: usize) -> Accuracy {
    let (mut latest, mut ranges, mut bearings) = (vec![[None::<Seen>; 2]; kinds], Vec::new(), Vec::new());
    for &last in sightings {
        if let [Some(first), Some(middle)] = latest[last.kind]
            && (f64::EPSILON..BURST).contains(&(last.time - first.time))
        {
            let share = ((middle.time - first.time) / (last.time - first.time)) as f32;
            // The median size of a normal error is this many of its standard deviations.
            let usual = 0.6745 * (1.0 + share.powi(2) + (1.0 - share).powi(2)).sqrt();
            let off = |to_middle: f32, to_last: f32| (to_middle - share * to_last).abs() / usual;
            ranges.push(off(middle.range - first.range, last.range - first.range) / middle.range.max(0.01));
            bearings.push(off(wrap_angle(middle.bearing - first.bearing), wrap_angle(last.bearing - first.bearing)));
        }
        latest[last.kind] = [latest[last.kind][1], Some(last)];
    }
    let median = |mut errors: Vec<f32>, best: f32| {
        errors.sort_by(f32::total_cmp);
        errors.get(errors.len() / 2).map_or(3.0 * best, |error| error.max(best))
    };
    Accuracy { range: median(ranges, BEST.range), bearing: median(bearings, BEST.bearing) }
}

/// Where the robot of a log really was, in order of time.
#[derive(Clone, Debug)]
pub struct Truth(pub(super) Vec<Fix>);

impl Truth {
    /// Reads `truth.csv` in a folder.
    pub fn open(folder: &Path) -> Result<Self, InputError> {
        let path = folder.join(TRUTH);
        let mut fixes = Table::open(&path, &["t", "x", "y", "heading"])?.rows(|row| {
            let [x, y] = [row.number("x", MAX_PLACE)?, row.number("y", MAX_PLACE)?];
            Ok(Fix { time: row.number("t", MAX_TIME)?, x, y, heading: measure(row, "heading", "radians", MAX_ANGLE)? })
        })?;
        fixes.sort_by(|one, other| one.time.total_cmp(&other.time));
        some(&path, fixes).map(Self)
    }
}
