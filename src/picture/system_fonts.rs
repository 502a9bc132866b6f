//! Finds an installed font for a character that the built-in font lacks.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use fontique::{Blob, Collection, GenericFamily, QueryFamily, QueryStatus, SourceCache};
use skrifa::{FontRef, MetadataProvider};

/// The system is asked for its fonts only when the first one is needed.
static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(Mutex::default);

/// One of the fonts in a font file.
#[derive(Clone)]
pub struct SystemFont {
    file: Blob<u8>,
    index: u32,
}

impl SystemFont {
    /// The font's tables, unless the file is damaged.
    pub fn read(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.file.data(), self.index).ok()
    }

    /// Colour emoji are pictures, and have no outline.
    fn has_outline_of(&self, character: char) -> bool {
        let Some(font) = self.read() else { return false };
        let Some(glyph) = font.charmap().map(character) else { return false };
        font.outline_glyphs().get(glyph).is_some() && font.color_glyphs().get(glyph).is_none()
    }
}

/// A font that can draw `character`, if one is installed.
pub fn find(character: char) -> Option<SystemFont> {
    let mut installed = INSTALLED.lock().ok()?;
    if let Some(answer) = installed.answers.get(&character) {
        return answer.clone();
    }
    let answer = installed.search(character);
    installed.answers.insert(character, answer.clone());
    answer
}

#[derive(Default)]
struct Installed {
    collection: Collection,
    files: SourceCache,
    answers: HashMap<char, Option<SystemFont>>,
}

impl Installed {
    /// Tries the system's sans-serif fonts, and then every family by name.
    fn search(&mut self, character: char) -> Option<SystemFont> {
        let mut names: Vec<String> = self.collection.family_names().map(str::to_owned).collect();
        names.sort();
        let mut families = vec![QueryFamily::Generic(GenericFamily::SansSerif)];
        for name in &names {
            families.push(QueryFamily::Named(name));
        }

        let mut found = None;
        let mut query = self.collection.query(&mut self.files);
        query.set_families(families);
        query.matches_with(|candidate| {
            let font = SystemFont { file: candidate.blob.clone(), index: candidate.index };
            if !font.has_outline_of(character) {
                return QueryStatus::Continue;
            }
            found = Some(font);
            QueryStatus::Stop
        });
        found
    }
}
