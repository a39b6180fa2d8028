//! Reads CSV as people and spreadsheets save it.

use std::cell::Cell;
use std::path::Path;

use csv::{Reader, ReaderBuilder, StringRecord, Trim};

use crate::InputError;
use crate::typed_file::read_at_most;

const MAX_MEBIBYTES: u64 = 256;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header may come after a title, within this many lines.
const HEADER_LINES: usize = 50;

/// A CSV file whose columns are found by name, in any order and letter case.
pub struct Table {
    name: String,
    text: String,
    /// The header's place in the text, in bytes and in lines.
    start: (usize, u64),
    separator: u8,
    columns: Vec<String>,
    /// Whether its numbers have had decimal commas or points so far.
    has_commas: Cell<Option<bool>>,
}

/// One row of a [`Table`].
pub struct Row<'a> {
    table: &'a Table,
    record: &'a StringRecord,
}

impl Table {
    /// Reads a file of up to 256 MiB, which must have these columns.
    pub fn open(path: &Path, required: &[&str]) -> Result<Self, InputError> {
        let (name, bytes) = (path.display().to_string(), read_at_most(path, MAX_MEBIBYTES)?);
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let mut start = (0, 0);
        for line in text.split_inclusive('\n').take(HEADER_LINES) {
            for separator in SEPARATORS {
                let header = reader(line.trim_start_matches('#'), separator).records().next().and_then(Result::ok);
                let columns: Vec<_> = header.iter().flatten().map(str::to_lowercase).collect();
                let count = |wanted: &str| columns.iter().filter(|column| *column == wanted).count();
                if required.iter().all(|wanted| count(wanted) > 0) {
                    if let Some(twice) = columns.iter().find(|column| !column.is_empty() && count(column) > 1) {
                        return Err(InputError::file(
                            name,
                            format!("has two columns named `{twice}`; each may be there once"),
                        ));
                    }
                    start = (start.0 + line.len(), start.1 + 1);
                    return Ok(Self { name, start, separator, columns, has_commas: Cell::new(None), text });
                }
            }
            start = (start.0 + line.len(), start.1 + 1);
        }
        let wanted = required.join(",");
        Err(InputError::file(
            name,
            format!("needs a header with the columns `{wanted}` in its first {HEADER_LINES} lines"),
        ))
    }

    /// Whether it has this column.
    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|known| known == column)
    }

    /// Reads each row that is not empty or a `#` comment.
    pub fn rows<T>(&self, mut read: impl FnMut(&Row) -> Result<T, InputError>) -> Result<Vec<T>, InputError> {
        let (mut rows, mut record) = (Vec::new(), StringRecord::new());
        let mut reader = reader(&self.text[self.start.0..], self.separator);
        while reader.read_record(&mut record).map_err(|error| InputError::file(&self.name, error))? {
            let row = Row { table: self, record: &record };
            if record.iter().all(str::is_empty) || is_comment(&record) {
                continue;
            }
            if record.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
                return Err(row.error("", format!("has more than the header's {} cells", self.columns.len())));
            }
            rows.push(read(&row)?);
        }
        Ok(rows)
    }
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(separator)
        .from_reader(text.as_bytes())
}

impl Row<'_> {
    /// A cell that must not be empty.
    pub fn text(&self, column: &str) -> Result<&str, InputError> {
        let cell = self.table.columns.iter().position(|known| known == column).and_then(|index| self.record.get(index));
        cell.filter(|cell| !cell.is_empty()).ok_or_else(|| self.error(column, "is empty, and needs a value"))
    }

    /// A number within `±limit`, with a decimal point or comma.
    pub fn number(&self, column: &str, limit: f64) -> Result<f64, InputError> {
        let cell = self.text(column)?;
        let has_comma = cell.contains(',');
        let number: Result<f64, _> = if has_comma { cell.replace(',', ".").parse() } else { cell.parse() };
        let number = number.ok().filter(|number| number.abs() <= limit);
        let number =
            number.ok_or_else(|| self.error(column, format!("`{cell}` must be a plain number within ±{limit}")))?;
        if (has_comma || cell.contains('.')) && self.table.has_commas.replace(Some(has_comma)) == Some(!has_comma) {
            let problem = format!(
                "`{cell}` is ambiguous, as the file has both points and commas in numbers; use one, for decimals only"
            );
            return Err(self.error(column, problem));
        }
        Ok(number)
    }

    /// A fault in this row, and in this column unless that is empty.
    pub fn error(&self, column: &str, problem: impl std::fmt::Display) -> InputError {
        // A record's place is that of any blank lines before it.
        let at = self.record.position().map_or((0, 1), |at| (at.byte() as usize, at.line()));
        let blank = self.table.text[self.table.start.0 + at.0..].bytes().take_while(|&byte| byte == b'\n').count();
        let line = format!("line {}", self.table.start.1 + at.1 + blank as u64);
        let place = if column.is_empty() { line } else { format!("{line}, column `{column}`") };
        InputError::at(place, problem).in_file(&self.table.name)
    }
}

/// A row that starts with a spreadsheet's `#N/A`, or an id such as `#7`, is no comment.
fn is_comment(record: &StringRecord) -> bool {
    record[0].starts_with("# ") || record[0].starts_with('#') && record.iter().skip(1).all(str::is_empty)
}
