//! Exporting: what can be chosen, and the copy of the screen that is previewed and then written.

mod content;
mod preview;
mod steps;

use std::sync::Arc;

use self::content::Content;
pub use self::content::Export;
pub use self::preview::{Preview, Previewer};
use self::steps::Steps;
use super::{DocumentKind, Draft, PathSource};
use crate::file::{Format, Options};
use crate::picture::{Look, Page};
use crate::state::State;
use crate::tour::Tour;

const PICTURES: [Format; 2] = [Format::Png, Format::Svg];
const TEXTS: [Format; 4] = [Format::Grid, Format::Moves, Format::Csv, Format::Json];
const WORKSHEET_TEXTS: [Format; 3] = [Format::Grid, Format::Csv, Format::Json];

/// What an export is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// This step, with its overlays and legend; or the race; or the map.
    Screen,
    /// The finished tour, or the whole game, with nothing else on the board.
    Finished,
    /// A puzzle's clues alone.
    Worksheet,
    /// A tour that fits them.
    Solution,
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
    /// The sources that can be exported now, with their names.
    pub fn export_sources(&self) -> Vec<(Source, &'static str)> {
        let mut sources = match self.mode().document() {
            DocumentKind::Game if self.shows_a_puzzle() => {
                vec![
                    (Source::Screen, "On screen"),
                    (Source::Worksheet, "Worksheet"),
                    (Source::Solution, "Solution"),
                ]
            }
            DocumentKind::Game => {
                vec![(Source::Screen, "What is on screen"), (Source::Finished, "The game alone")]
            }
            DocumentKind::Tour => {
                vec![(Source::Screen, "What is on screen"), (Source::Finished, "The finished tour")]
            }
        };
        sources.retain(|&(source, _)| !self.export_formats(source).is_empty());
        sources
    }

    /// Whether the document of this mode is a puzzle.
    pub(super) fn shows_a_puzzle(&self) -> bool {
        self.mode().document() == DocumentKind::Game && self.setup().puzzle.is_some()
    }

    fn solution(&self) -> Option<&Tour> {
        self.modes.play.game()?.solving.tour()
    }

    /// The formats in which a source can be exported now. With none, there is no such source.
    pub fn export_formats(&self, source: Source) -> Vec<Format> {
        let has_path = match self.mode().document() {
            DocumentKind::Tour => self.setup().is_a_problem(),
            DocumentKind::Game => !self.setup().played.is_empty() && !self.shows_a_puzzle(),
        };
        let for_a_path = [&PICTURES[..], &[Format::Gif], &TEXTS].concat();
        match source {
            Source::Screen => self.screen_formats(),
            Source::Finished if has_path => for_a_path,
            Source::Solution if self.solution().is_some() => for_a_path,
            Source::Worksheet if self.shows_a_puzzle() => [&PICTURES[..], &WORKSHEET_TEXTS].concat(),
            Source::Finished | Source::Solution | Source::Worksheet => Vec::new(),
        }
    }

    fn screen_formats(&self) -> Vec<Format> {
        let mut formats = Vec::new();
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

    /// The steps that an animation of the screen would show, if nothing ends it sooner.
    pub fn steps_to_animate(&self, frames: u16) -> Vec<u64> {
        let Some(playback) = self.mode().playback() else { return Vec::new() };
        // As with the Play button, the end leads back to the start.
        let first = if playback.is_at_end() { 1 } else { playback.now.max(1) };
        let gaps = u64::from(frames) - 1;
        let steps_left = playback.last.saturating_sub(first);
        if playback.can_be_sampled && playback.complete && steps_left > gaps {
            return (0..=gaps).map(|frame| first + frame * steps_left / gaps).collect();
        }
        let last = first + if playback.complete { gaps.min(steps_left) } else { gaps };
        (first..=last).collect()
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
            Source::Worksheet => self.puzzle_content(None),
            Source::Solution => {
                // A solution is its numbers, which the other looks leave out.
                options.look = Look::Board;
                self.puzzle_content(self.solution())
            }
        };
        Export { content, format: choice.format, options }
    }

    /// The clues, with this tour or with no path.
    fn puzzle_content(&self, tour: Option<&Tour>) -> Content {
        let path = tour.cloned().unwrap_or_else(|| Tour::empty(self.setup().board.clone()));
        Content::Document(Box::new(Draft::new(DocumentKind::Game, PathSource::Known(path), &self.context())))
    }

    fn screen_content(&self, choice: ExportChoice) -> Content {
        if choice.format == Format::Gif {
            return Content::Steps(Box::new(Steps::of(self, self.steps_to_animate(choice.frames))));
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
        for pane in self.panes() {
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
