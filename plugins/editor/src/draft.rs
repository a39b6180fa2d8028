//! One motion as it is being edited, with its history.

use std::fs;
use std::path::{Path, PathBuf};

use robosoccer_core::Match;
use robosoccer_model::frame::Ground;
use robosoccer_model::{
    BallMotion, DataFiles, InputError, JointAngles, KeyFrame, KeyFrames, LEGS, Motions, TypedFile, Xy,
};
use robosoccer_motion::Player;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value, value};

/// The most steps that can be undone.
const HISTORY: usize = 200;

/// All that can be changed in a motion.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// Its poses.
    pub motion: KeyFrames,
    /// For one that plays the ball: where that should lie, and the way that it goes.
    pub ball: Option<(Xy<Ground>, f32)>,
}

/// A motion's file, opened. Change [`now`](Self::now), and call [`checkpoint`](Self::checkpoint) when a change is complete.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The motion as it stands.
    pub now: Edit,
    name: &'static str,
    setup: Match,
    /// The file as it was opened, for its comments and its other keys.
    document: DocumentMut,
    saved: Edit,
    /// It ends with the latest checkpoint.
    past: Vec<Edit>,
    undone: Vec<Edit>,
}

impl Draft {
    /// Every motion of a match's robot.
    pub fn open_all(setup: &Match) -> Result<Vec<Self>, InputError> {
        let open = |(name, motion, on_ball): (_, &KeyFrames, Option<&BallMotion>)| {
            let now = Edit { motion: motion.clone(), ball: on_ball.map(|motion| (motion.ball, motion.direction)) };
            let document = read(&setup.data, &place(setup, name))?;
            Ok(Self {
                name,
                setup: setup.clone(),
                document,
                saved: now.clone(),
                past: vec![now.clone()],
                undone: Vec::new(),
                now,
            })
        };
        setup.motions.files().into_iter().map(open).collect()
    }

    /// The name of its file.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The match whose robot it is for.
    pub fn setup(&self) -> &Match {
        &self.setup
    }

    /// Whether it differs from what was opened or last saved.
    pub fn is_changed(&self) -> bool {
        self.now != self.saved
    }

    /// Makes all that has changed since the last checkpoint one step to undo.
    pub fn checkpoint(&mut self) {
        if self.past.last() != Some(&self.now) {
            self.past.drain(..self.past.len().saturating_sub(HISTORY));
            self.past.push(self.now.clone());
            self.undone.clear();
        }
    }

    /// Takes the latest step back, if there is one.
    pub fn undo(&mut self) {
        self.checkpoint();
        if let [.., earlier, _] = &self.past[..] {
            self.now = earlier.clone();
            self.undone.extend(self.past.pop());
        }
    }

    /// Takes the latest undoing back.
    pub fn redo(&mut self) {
        self.checkpoint();
        if let Some(later) = self.undone.pop() {
            self.past.push(later.clone());
            self.now = later;
        }
    }

    /// Has left and right change places, throughout.
    pub fn mirror(&mut self) {
        let Edit { motion: KeyFrames { anatomy, frames }, ball } = &mut self.now;
        frames.iter_mut().for_each(|frame| *frame = frame.mirrored(*anatomy));
        *ball = ball.map(|(spot, direction)| (Xy::new(spot.x, -spot.y), -direction));
    }

    /// The pose that the joints are told to be in, this long after a start from rest.
    pub fn pose_at(&self, seconds: f32) -> JointAngles {
        Player::new(self.setup.robot.rest(), false, 1.0).step(&self.now.motion, seconds)
    }

    /// The seconds from the start at which a frame's pose is reached.
    pub fn time_of(&self, frame: usize) -> f32 {
        self.now.motion.frames.iter().take(frame + 1).map(|frame| frame.seconds).sum()
    }

    /// These data files, with this motion as it stands, if it would load.
    pub fn laid_over(&self, mut data: DataFiles) -> Result<DataFiles, InputError> {
        let place = place(&self.setup, self.name);
        // Under another name than its place, it is not taken for a built-in file, which may be left out in silence.
        data.insert(&place, TypedFile::parse(self.name, self.text().as_bytes())?);
        Motions::load(&data, &self.setup.league.robot, &self.setup.robot).map(|_| data)
    }

    /// Writes its file in a folder of data files, if it would load, and gives the path.
    pub fn save(&mut self, folder: &Path) -> Result<PathBuf, InputError> {
        self.laid_over(self.setup.data.clone())?;
        let place = place(&self.setup, self.name);
        // A file that came from that folder may be spelt in another letter case.
        let source = self.setup.data.get(&place).map(|file| PathBuf::from(file.name()));
        let path = source.filter(|source| source.starts_with(folder)).unwrap_or_else(|| folder.join(place));
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| robosoccer_record::save(&path, self.text().as_bytes()))
            .map_err(|error| InputError::file(path.display(), format!("can't be written: {error}")))?;
        self.saved = self.now.clone();
        Ok(path)
    }

    fn text(&self) -> String {
        let mut document = self.document.clone();
        if let Some((spot, direction)) = self.now.ball {
            set(&mut document, "ball", value(numbers([spot.x, spot.y], 4)));
            if direction != 0.0 {
                set(&mut document, "direction", value(rounded(direction.to_degrees(), 2)));
            }
        }
        let frames: ArrayOfTables = self.now.motion.frames.iter().map(|frame| self.table(frame)).collect();
        set(&mut document, "frames", Item::ArrayOfTables(frames));
        document.to_string()
    }

    fn table(&self, frame: &KeyFrame) -> Table {
        let (robot, mut table) = (&self.setup.robot, Table::new());
        table["seconds"] = value(rounded(frame.seconds, 3));
        if frame.strike {
            table["strike"] = value(true);
        }
        for (limb, angles) in frame.limbs.iter().enumerate().filter_map(|(limb, angles)| Some((limb, (*angles)?))) {
            let is_paired = limb < LEGS && frame.limbs[limb ^ 1] == Some(angles);
            let name = if is_paired { robot.anatomy.pair_names()[limb / 2] } else { robot.anatomy.limb_names()[limb] };
            table[name] =
                value(numbers(angles[..robot.limbs[limb].joints.len()].iter().map(|angle| angle.to_degrees()), 2));
        }
        table
    }
}

fn place(setup: &Match, name: &str) -> String {
    format!("motions/{}/{name}.toml", setup.league.robot)
}

fn read(data: &DataFiles, place: &str) -> Result<DocumentMut, InputError> {
    let name = data.get(place).map_or(place, TypedFile::name);
    let built_in = robosoccer_assets::files().into_iter().find(|(path, _)| path == name);
    let bytes = built_in.map_or_else(|| fs::read(name), |(_, bytes)| Ok(bytes.into()));
    let bytes = bytes.map_err(|error| InputError::file(name, format!("can't be read: {error}")))?;
    encoding_rs::UTF_8.decode(&bytes).0.parse().map_err(|error| InputError::file(name, error))
}

/// Keeps the key's spelling, and the comment after its value.
fn set(document: &mut DocumentMut, key: &str, mut item: Item) {
    let key = document.iter().map(|(key, _)| key).find(|own| own.eq_ignore_ascii_case(key)).unwrap_or(key).to_owned();
    if let Some((new, old)) = item.as_value_mut().zip(document.get(&key).and_then(Item::as_value)) {
        *new.decor_mut() = old.decor().clone();
    }
    document[&key] = item;
}

fn rounded(number: f32, places: i32) -> f64 {
    // Adding zero turns −0 into 0.
    (f64::from(number) * 10f64.powi(places)).round() / 10f64.powi(places) + 0.0
}

fn numbers(numbers: impl IntoIterator<Item = f32>, places: i32) -> Value {
    Array::from_iter(numbers.into_iter().map(|number| rounded(number, places))).into()
}
