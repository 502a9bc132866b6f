//! Exporting: what can be chosen, and the copy of the screen that is previewed and then written.

mod content;
mod preview;
mod steps;

use std::sync::Arc;

use self::content::Content;
pub use self::content::Export;
pub use self::preview::{Preview, Previewer};
use self::steps::Steps;
use crate::file::{Format, Options};
use crate::picture::{Look, Page};
use crate::state::modes::Part;
use crate::state::{Context, DocumentKind, Mode, Pane, Workspace};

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

impl Source {
    /// The sources that can be exported now, with their names.
    pub fn all_possible(workspace: &Workspace) -> Vec<(Self, &'static str)> {
        let is_game = workspace.document().id().kind == DocumentKind::Game;
        let mut sources = vec![
            (Self::Screen, "What is on screen"),
            (Self::Finished, if is_game { "The game alone" } else { "The finished tour" }),
            (Self::Worksheet, "Worksheet"),
            (Self::Solution, "Solution"),
        ];
        sources.retain(|&(source, _)| !source.formats(workspace).is_empty());
        if sources.len() > 2 {
            sources[0].1 = "On screen";
        }
        sources
    }

    /// The formats in which it can be exported now. With none, there is no such source.
    pub fn formats(self, workspace: &Workspace) -> Vec<Format> {
        if self == Self::Screen {
            return screen_formats(workspace);
        }
        if workspace.home().draft(self.part(), &workspace.context).is_none() {
            return Vec::new();
        }
        if self == Self::Worksheet {
            return [&PICTURES[..], &WORKSHEET_TEXTS].concat();
        }
        [&PICTURES[..], &[Format::Gif], &TEXTS].concat()
    }

    fn part(self) -> Part {
        match self {
            Self::Screen => Part::Shown,
            Self::Finished => Part::Finished,
            Self::Worksheet => Part::Worksheet,
            Self::Solution => Part::Solution,
        }
    }
}

fn screen_formats(workspace: &Workspace) -> Vec<Format> {
    let shown = workspace.description();
    let mut formats = PICTURES.to_vec();
    if shown.playback.is_some_and(|playback| playback.last > 1) {
        formats.push(Format::Gif);
    }
    if shown.shows_a_path {
        formats.extend(TEXTS);
    } else if shown.has_records {
        formats.push(Format::Csv);
    }
    formats
}

impl ExportChoice {
    /// The nearest choice that can be exported now.
    pub(super) fn nearest_possible(mut self, workspace: &Workspace) -> Self {
        if self.source.formats(workspace).is_empty() {
            self.source = Source::Screen;
        }
        if !self.source.formats(workspace).contains(&self.format) {
            self.format = Format::Png;
        }
        self
    }

    /// The steps that an animation of the screen shows.
    pub fn steps(self, workspace: &Workspace) -> Vec<u64> {
        let Some(playback) = workspace.description().playback else { return Vec::new() };
        // As with the Play button, the end leads back to the start.
        let first = if playback.is_at_end() { playback.first } else { playback.now.max(1) };
        let gaps = u64::from(self.frames) - 1;
        let steps_left = playback.last.saturating_sub(first);
        if playback.can_be_sampled && steps_left > gaps {
            return (0..=gaps).map(|frame| first + frame * steps_left / gaps).collect();
        }
        (first..=first + gaps.min(steps_left)).collect()
    }
}

impl Export {
    /// Takes a copy of all that the export needs, so that nothing which happens later can change it.
    pub(super) fn take(choice: ExportChoice, workspace: &Workspace) -> Self {
        let context = &workspace.context;
        let drawn_by = if choice.source == Source::Screen { workspace.mode() } else { workspace.home() };
        let options = Options {
            notation: drawn_by.describe(context).notation,
            pixels: choice.pixels,
            print: choice.print,
            // A solution is its numbers, which the other looks leave out.
            look: if choice.source == Source::Solution { Look::Board } else { context.settings.look },
        };
        let content = match screen_content(choice, workspace) {
            Some(content) => content,
            None => Content::Document(Box::new(workspace.draft(choice.source.part()))),
        };
        Self { content, format: choice.format, options }
    }
}

/// The screen as an animation, a picture or a table. `None` if it is a path that is wanted.
fn screen_content(choice: ExportChoice, workspace: &Workspace) -> Option<Content> {
    let (mode, context) = (workspace.mode(), &workspace.context);
    if choice.source != Source::Screen {
        return None;
    }
    if choice.format == Format::Gif {
        let steps = Steps::new(mode.recording()?, context.copy(), choice.steps(workspace));
        return Some(Content::Steps(steps));
    }
    if choice.format.is_picture() {
        let page = page(mode, workspace.panes(), context);
        let size = page.size(choice.pixels);
        return Some(Content::Picture(Arc::new(page.draw(size, choice.print))));
    }
    Some(Content::Records(Arc::new(mode.sheet(context).records?)))
}

/// What a mode shows, laid out as a picture.
fn page<'a>(mode: &'a dyn Mode, panes: Vec<Pane<'a>>, context: &'a Context) -> Page<'a> {
    let sheet = mode.sheet(context);
    let mut page =
        Page { caption: sheet.caption, figures: sheet.figures, title: sheet.title, ..Page::default() };
    page.description = match panes.first() {
        Some(pane) => format!("The {}", pane.scene.board),
        None => page.caption.clone(),
    };
    for pane in panes {
        let name = pane.caption.map(|caption| caption.text).unwrap_or_default();
        page.boards.push((name, pane.scene));
    }
    if page.boards.len() == 1 {
        page.part = context.zoomed_part;
    }
    if let Some(table) = mode.table(context) {
        page.table.push(table.columns.iter().map(|&name| name.to_owned()).collect());
        page.table.extend(table.rows.into_iter().map(|(_, cells)| cells));
    }
    page
}
