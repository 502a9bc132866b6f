//! Exporting: what can be chosen, and the copy of the screen that is previewed and then written.

mod content;
mod preview;
mod steps;

use std::sync::Arc;

use self::content::Content;
pub use self::content::Export;
pub use self::preview::{Preview, Previewer};
use self::steps::Steps;
use super::{DocumentKind, Draft};
use crate::file::{Format, Options};
use crate::picture::Page;
use crate::state::State;

const PICTURES: [Format; 2] = [Format::Png, Format::Svg];
const TEXTS: [Format; 4] = [Format::Grid, Format::Moves, Format::Csv, Format::Json];

/// What an export is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// This step, with its overlays and legend; or the race; or the map.
    Screen,
    /// The finished tour, or the whole game, with nothing else on the board.
    Finished,
}

/// The user's choices in the Export box.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ExportChoice {
    pub source: Source,
    pub format: Format,
    /// The longer side of a picture.
    pub pixels: u16,
    pub print: bool,
    /// The most frames in an animation of the screen.
    pub frames: u16,
}

impl Default for ExportChoice {
    fn default() -> Self {
        let pixels = Options::default().pixels;
        Self { source: Source::Screen, format: Format::Png, pixels, print: false, frames: 100 }
    }
}

impl State {
    /// The formats in which a source can be exported now. With none, there is no such source.
    pub fn export_formats(&self, source: Source) -> Vec<Format> {
        let mut formats = Vec::new();
        if source == Source::Finished {
            let has_path = match self.mode().document() {
                DocumentKind::Tour => self.setup().is_a_problem(),
                DocumentKind::Game => !self.setup().played.is_empty(),
            };
            if has_path {
                formats.extend(PICTURES);
                formats.push(Format::Gif);
                formats.extend(TEXTS);
            }
            return formats;
        }
        formats.extend(PICTURES);
        if self.mode().playback().is_some_and(|playback| playback.last > 1) {
            formats.push(Format::Gif);
        }
        if self.mode().shows_a_path() {
            formats.extend(TEXTS);
        } else if self.mode().has_records() {
            formats.push(Format::Csv);
        }
        formats
    }

    /// The first and the last step that an animation of the screen would show, if nothing ends it sooner.
    pub fn steps_to_animate(&self, frames: u16) -> Option<(u64, u64)> {
        let playback = self.mode().playback()?;
        // As with the Play button, the end leads back to the start.
        let first = if playback.is_at_end() { 1 } else { playback.now.max(1) };
        let mut last = first + u64::from(frames) - 1;
        if playback.complete {
            last = last.min(playback.last);
        }
        Some((first, last))
    }

    /// The nearest choice that can be exported now.
    pub(super) fn possible_export(&self, mut choice: ExportChoice) -> ExportChoice {
        if self.export_formats(choice.source).is_empty() {
            choice.source = Source::Screen;
        }
        if !self.export_formats(choice.source).contains(&choice.format) {
            choice.format = Format::Png;
        }
        choice
    }

    /// Takes a copy of all that the export needs, so that nothing which happens later can change it.
    pub(super) fn take_export(&self, choice: ExportChoice) -> Export {
        let mut options = Options {
            notation: self.notation(),
            pixels: choice.pixels,
            print: choice.print,
            look: self.settings.look,
        };
        let content = match choice.source {
            Source::Screen => self.screen_content(choice),
            Source::Finished => {
                let kind = self.mode().document();
                options.notation = self.modes.get(kind.home()).notation(&self.context());
                Content::Document(Box::new(self.modes.finished_draft(kind, &self.context())))
            }
        };
        Export { content, format: choice.format, options }
    }

    fn screen_content(&self, choice: ExportChoice) -> Content {
        if choice.format == Format::Gif
            && let Some((first, last)) = self.steps_to_animate(choice.frames)
        {
            return Content::Steps(Box::new(Steps::of(self, first..=last)));
        }
        if !choice.format.is_picture() {
            if let Some(records) = self.mode().records(&self.context()) {
                return Content::Records(Arc::new(records));
            }
            return Content::Document(Box::new(self.shown_draft()));
        }
        let page = self.page();
        let size = page.size(choice.pixels);
        Content::Picture(Arc::new(page.draw(size, choice.print)))
    }

    fn shown_draft(&self) -> Draft {
        self.modes.shown_draft(self.mode().document(), &self.context())
    }

    /// What the mode shows, laid out as a picture.
    fn page(&self) -> Page<'_> {
        let context = self.context();
        let mut page = Page {
            caption: self.mode().caption(&context),
            description: format!("The {}", self.setup().board),
            figures: self.mode().figures(&context),
            ..Page::default()
        };
        if self.mode().shows_a_path() {
            page.title = self.info().title.clone();
        }
        for pane in self.mode().panes(&context) {
            let name = pane.caption.map(|caption| caption.text).unwrap_or_default();
            page.boards.push((name, pane.scene));
        }
        if page.boards.len() == 1 {
            page.part = self.zoomed_part;
        }
        if let Some(table) = self.mode().table(&context) {
            page.table.push(table.columns.iter().map(|&name| name.to_owned()).collect());
            page.table.extend(table.rows.into_iter().map(|(_, cells)| cells));
        }
        page
    }
}
