//! What can be chosen in the Export box.

use crate::file::{Format, Options};
use crate::picture::{Look, Medium, Paper, PosterPalette};
use crate::puzzle::{Level, Puzzle};
use crate::state::modes::Part;
use crate::state::{DocumentKind, Workspace};

const PICTURES: [Format; 3] = [Format::Png, Format::Svg, Format::Pdf];
const TEXTS: [Format; 4] = [Format::Grid, Format::Moves, Format::Csv, Format::Json];
const WORKSHEET_TEXTS: [Format; 3] = [Format::Grid, Format::Csv, Format::Json];

/// What an export is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// This step, with its overlays and legend; or the race; or the map.
    Screen,
    /// The finished tour, or the whole game, with nothing else on the board.
    Finished,
    /// The same path as its line alone, in a frame.
    Poster,
    /// As a PDF, puzzles and their answers. In any other format, the clues of the puzzle in view.
    Worksheet,
    /// A tour that fits the puzzle in view.
    Solution,
}

/// The user's choices in the Export box. Each source and format takes those that concern it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ExportChoice {
    pub source: Source,
    pub format: Format,
    /// The longer side of a picture.
    pub pixels: u16,
    pub paper: Paper,
    pub print: bool,
    /// The most frames in an animation of the screen.
    pub frames: u16,
    /// Whether a picture of the screen has the pseudocode and the stack.
    pub with_code: bool,
    /// A poster's look and colours.
    pub look: Look,
    pub palette: PosterPalette,
    /// How many puzzles a worksheet has. With a puzzle in view, that gives their level and first seed.
    pub puzzles: u16,
    pub level: Level,
    pub seed: u64,
}

impl Default for ExportChoice {
    fn default() -> Self {
        Self {
            source: Source::Screen,
            format: Format::Png,
            pixels: Options::USUAL_PIXELS,
            paper: Paper::default(),
            print: false,
            frames: 100,
            with_code: false,
            look: Look::Line,
            palette: PosterPalette::default(),
            puzzles: 6,
            level: Level::default(),
            seed: 0,
        }
    }
}

impl Source {
    /// The sources that can be exported now, with their names.
    pub fn all_possible(workspace: &Workspace) -> Vec<(Self, &'static str)> {
        let is_game = workspace.document().id().kind == DocumentKind::Game;
        let mut sources = vec![
            (Self::Screen, "On screen"),
            (Self::Finished, if is_game { "Your game" } else { "The finished tour" }),
            (Self::Poster, "Poster"),
            (Self::Worksheet, "Worksheet"),
            (Self::Solution, "Solution"),
        ];
        sources.retain(|&(source, _)| !source.formats(workspace).is_empty());
        sources
    }

    /// The formats in which it can be exported now. With none, there is no such source.
    pub fn formats(self, workspace: &Workspace) -> Vec<Format> {
        let document = workspace.document();
        let board = &document.setup().board;
        let has_part = || workspace.home().draft(self.part(), &workspace.context).is_some();
        // A table or a race has no board of its own in view to make them on.
        let can_make_puzzles = workspace.description().shows_a_path
            && matches!(document.id().kind, DocumentKind::Tour | DocumentKind::Game)
            && board.square_count() <= Puzzle::MOST_SQUARES;
        match self {
            Self::Screen => screen_formats(workspace),
            Self::Finished | Self::Solution if has_part() => [&PICTURES[..], &[Format::Gif], &TEXTS].concat(),
            Self::Poster if has_part() && Look::Line.obstacle(board.size()).is_none() => {
                [&PICTURES[..], &[Format::Gif]].concat()
            }
            Self::Worksheet if has_part() => [&PICTURES[..], &WORKSHEET_TEXTS].concat(),
            Self::Worksheet if can_make_puzzles => vec![Format::Pdf],
            _ => Vec::new(),
        }
    }

    /// Whether a puzzle is in view, to begin a worksheet with.
    pub fn has_puzzle(workspace: &Workspace) -> bool {
        workspace.home().draft(Part::Worksheet, &workspace.context).is_some()
    }

    pub(super) fn part(self) -> Part {
        match self {
            Self::Screen => Part::Shown,
            Self::Finished | Self::Poster => Part::Finished,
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
    pub(in crate::state::files) fn nearest_possible(mut self, workspace: &Workspace) -> Self {
        if self.source.formats(workspace).is_empty() {
            self.source = Source::Screen;
        }
        let formats = self.source.formats(workspace);
        if !formats.contains(&self.format) {
            self.format = formats[0];
        }
        self
    }

    /// Whether it is of several puzzles and their answers.
    pub fn is_a_sheet_of_puzzles(self) -> bool {
        self.source == Source::Worksheet && self.format == Format::Pdf
    }

    pub(super) fn medium(self) -> Medium {
        if self.format == Format::Pdf { Medium::Paper(self.paper) } else { Medium::Pixels(self.pixels) }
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
