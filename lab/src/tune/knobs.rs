//! Numbers in the data files that a search may change. The files keep their comments and layout.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use nalgebra::DVector;
use robosoccer_model::{DataFiles, TypedFile};
use toml_edit::{DocumentMut, Item, Value};

use crate::Failure;

/// One number, and what it may be.
pub struct Knob {
    pub file: &'static str,
    /// Its keys and indices, with dots between.
    pub path: String,
    pub range: RangeInclusive<f64>,
}

/// The knobs of one search. A setting has one share of its range for each.
pub struct Panel {
    knobs: Vec<Knob>,
    files: BTreeMap<&'static str, DocumentMut>,
}

impl Panel {
    pub fn open(folder: &Path, knobs: Vec<Knob>) -> Result<Self, Failure> {
        let read = |knob: &Knob| Ok((knob.file, fs::read_to_string(folder.join(knob.file))?.parse()?));
        Ok(Self { files: knobs.iter().map(read).collect::<Result<_, Failure>>()?, knobs })
    }

    /// The setting that the files have now.
    pub fn setting(&self) -> Result<DVector<f64>, Failure> {
        let mut files = self.files.clone();
        let shares = self.knobs.iter().map(|knob| {
            let value = knob.find(&mut files)?;
            let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
            let number = number.ok_or(format!("{}: {} must be a number", knob.file, knob.path))?;
            Ok((number - knob.range.start()) / (knob.range.end() - knob.range.start()))
        });
        Ok(shares.collect::<Result<Vec<_>, Failure>>()?.into())
    }

    /// `data`, with this setting.
    pub fn apply(&self, setting: &DVector<f64>, data: &DataFiles) -> Result<DataFiles, Failure> {
        let mut data = data.clone();
        for (name, file) in self.files_with(setting)? {
            data.insert(name, TypedFile::parse(name, file.to_string().as_bytes())?);
        }
        Ok(data)
    }

    pub fn save(&self, setting: &DVector<f64>, folder: &Path) -> Result<(), Failure> {
        for (name, file) in self.files_with(setting)? {
            let (path, mut draft) = (folder.join(name), tempfile::NamedTempFile::new_in(folder)?);
            write!(draft, "{file}")?;
            draft.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
            draft.persist(path)?;
        }
        Ok(())
    }

    fn files_with(&self, setting: &DVector<f64>) -> Result<BTreeMap<&'static str, DocumentMut>, Failure> {
        let mut files = self.files.clone();
        for (knob, share) in self.knobs.iter().zip(setting) {
            let (least, span) = (knob.range.start(), knob.range.end() - knob.range.start());
            let scale = 10f64.powf((2.5 - span.log10()).round());
            let value = knob.find(&mut files)?;
            let comments = value.decor().clone();
            *value = (((least + span * share.clamp(0.0, 1.0)) * scale).round() / scale).into();
            *value.decor_mut() = comments;
        }
        Ok(files)
    }
}

impl Knob {
    fn find<'a>(&self, files: &'a mut BTreeMap<&'static str, DocumentMut>) -> Result<&'a mut Value, Failure> {
        let root = files.get_mut(self.file).map(DocumentMut::as_item_mut);
        let item = self.path.split('.').fold(root, |item: Option<&mut Item>, part| match part.parse::<usize>() {
            Ok(index) => item?.get_mut(index),
            Err(_) => item?.get_mut(part),
        });
        Ok(item.and_then(Item::as_value_mut).ok_or(format!("{}: {} is missing", self.file, self.path))?)
    }
}
