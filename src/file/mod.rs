//! Tours in files: the RON format, one reader for everything, and exports.

mod disk;
mod document;
mod error;
mod export;
mod import;
mod ron;
mod text;

pub use self::ron::{FoundBy, Word, begins_with_struct, from_ron, is_default, to_ron, word};
pub use disk::{is_system_file, read_all, read_file, survive_size_limit, write_atomically};
pub use document::{Document, Origin};
pub use error::{Flaw, ReadError, cause};
pub use export::{
    Animation, Exercise, Field, Format, JsonPath, Options, PuzzleSeries, Records, Summary, Worksheet, draw,
    report_pages, write_csv_row, write_json, write_pdf,
};
pub use import::{
    Answer, Clues, Convention, Given, Import, MOST_ANSWERS, answers, is_source_code, read as import,
    read_clue_grid, read_clues,
};
pub use text::{decode, plain};
