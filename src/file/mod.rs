//! Tours in files: the RON format, one reader for everything, and exports.

mod atomic;
mod disk;
mod document;
mod error;
mod export;
mod import;
mod ron_read;
mod ron_schema;
mod ron_values;
mod ron_write;
mod text;
pub mod word;

use std::io;
use std::path::Path;

pub use atomic::{survive_size_limit, write_atomically};
pub use disk::{read_all, read_file};
pub use document::{Document, Origin};
pub use error::{Flaw, ReadError, cause};
pub use export::{
    Animation, Field, Format, Options, Records, Summary, draw, write_csv_row, write_json, write_png,
    write_svg,
};
pub use import::{Answer, Clues, Given, Import, answers, read as import, read_clue_grid, read_clues};
pub use ron_schema::{FoundBy, Word, is_default};
pub use ron_values::{begins_with_struct, from_ron, to_ron};

use crate::stop::Unwatched;

impl Document {
    /// Recognises RON, JSON, a numbered grid, a list of squares or a board mask, and verifies the path.
    /// [`Self::remarks`] then tells what had to be assumed.
    ///
    /// # Errors
    /// If the contents cannot be understood, or the path is illegal.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let Import { mut document, remarks, .. } = import(bytes, &mut Unwatched)?;
        document.remarks = remarks.iter().map(ToString::to_string).collect();
        Ok(document)
    }

    /// Reads a file, and verifies the path.
    ///
    /// # Errors
    /// If the file cannot be read or understood, or the path is illegal.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::from_bytes(&read_file(path.as_ref())?)
    }

    /// Writes the document as RON.
    ///
    /// # Errors
    /// If `out` does, or if the title and note are so long that the file could not be opened.
    pub fn write_ron(&self, mut out: impl io::Write) -> io::Result<()> {
        ron_write::write(self, &mut out)
    }

    /// Saves the document as a RON file.
    ///
    /// # Errors
    /// If the file cannot be written. Whatever was there before is then untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_atomically(path.as_ref(), |out| self.write_ron(out))
    }
}
