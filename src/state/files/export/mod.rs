//! Exporting: what can be chosen, and the copy of the screen that is previewed and then written.

mod preview;

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use self::preview::{Preview, Previewer};
use crate::file::{self, Animation, Document, Format, Options, Records};
use crate::grade::Gradebook;
use crate::picture::{Drawing, Look, Page};
use crate::state::document::Draft;
use crate::state::modes::Part;
use crate::state::{Context, DocumentKind, Mode, Pane, Transport, Workspace};
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};
use crate::words::sentence;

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

/// The screen as an animation, a picture or a table. `None` if it is a path that is wanted.
fn screen_content(choice: ExportChoice, workspace: &Workspace) -> Option<Content> {
    let (mode, context) = (workspace.mode(), &workspace.context);
    if choice.source != Source::Screen {
        return None;
    }
    if choice.format == Format::Gif {
        let recording = Arc::new(Mutex::new((mode.recording()?, context.copy())));
        return Some(Content::Steps(Steps { recording, steps: choice.steps(workspace) }));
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

/// A copy of what is to be exported. It is cheap to clone, and can go to another thread.
#[derive(Clone)]
pub struct Export {
    content: Content,
    pub format: Format,
    options: Options,
    /// The marks that it is of, if it is a gradebook.
    pub marks: Option<Arc<Gradebook>>,
}

#[derive(Clone)]
enum Content {
    Document(Box<Draft>),
    Picture(Arc<Drawing>),
    Steps(Steps),
    Records(Arc<Records>),
}

/// An export with nothing left to work out.
pub struct Ready {
    content: ReadyContent,
    format: Format,
    options: Options,
}

enum ReadyContent {
    Document(Box<Document>),
    Picture(Arc<Drawing>),
    Animation(Animation),
    Records(Arc<Records>),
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
        let is_a_table = matches!(content, Content::Records(_));
        let marks = if is_a_table { workspace.mode().sheet(context).gradebook } else { None };
        Self { content, format: choice.format, options, marks }
    }

    /// Whether it has to wait for a search to end.
    pub fn needs_search(&self) -> bool {
        matches!(&self.content, Content::Document(draft) if draft.needs_search())
    }

    /// The same export, but an animation has only its first frame.
    fn into_still(mut self) -> Self {
        if let Content::Steps(Steps { steps, .. }) = &mut self.content {
            steps.truncate(1);
        }
        self
    }

    /// Ends any search and draws any frames, or says why there is nothing to export.
    pub fn prepare(self, watch: &mut impl Watch) -> Result<Ready, String> {
        let content = match self.content {
            Content::Document(draft) => {
                let finished = draft.finish(watch)?;
                if let Some(why) = finished.no_tour {
                    return Err(why.written_in(self.options.notation));
                }
                let fits = self.format.check_length(&finished.document, self.options, watch);
                fits.map_err(sentence)?;
                ReadyContent::Document(Box::new(finished.document))
            }
            Content::Picture(drawing) => ReadyContent::Picture(drawing),
            Content::Steps(steps) => {
                ReadyContent::Animation(steps.draw(self.options, watch).map_err(|_| "it was stopped")?)
            }
            Content::Records(records) => ReadyContent::Records(records),
        };
        Ok(Ready { content, format: self.format, options: self.options })
    }
}

impl Ready {
    pub fn write(&self, out: &mut dyn Write, watch: &mut impl Watch) -> io::Result<()> {
        match &self.content {
            ReadyContent::Document(document) => return self.format.write(document, self.options, out, watch),
            ReadyContent::Picture(drawing) if self.format == Format::Svg => file::write_svg(drawing, out)?,
            ReadyContent::Picture(drawing) => file::write_png(drawing, out)?,
            ReadyContent::Animation(animation) => animation.write_gif(out, watch)?,
            ReadyContent::Records(records) => records.write_csv(out)?,
        }
        // A write that was cancelled must fail, or it would be put in place.
        watch.check().map_err(|_| io::Error::other("it was stopped"))
    }

    /// The picture, if it is one. Of an animation, that is the last frame.
    pub fn into_drawing(self, watch: &mut impl Watch) -> Option<Arc<Drawing>> {
        match self.content {
            ReadyContent::Document(document) => {
                let trail = Trail::of(&document.tour, watch).ok()?;
                Some(Arc::new(file::draw(&document, &trail, self.options)))
            }
            ReadyContent::Picture(drawing) => Some(drawing),
            ReadyContent::Animation(mut animation) => animation.frames.pop().map(Arc::new),
            ReadyContent::Records(_) => None,
        }
    }

    /// The path that it holds, if it is of one path and that is not a whole tour.
    pub fn unfinished_path(&self) -> Option<&Tour> {
        match &self.content {
            ReadyContent::Document(document) if !document.tour.is_complete() => Some(&document.tour),
            _ => None,
        }
    }
}

/// In hundredths of a second: long enough to follow a step.
const FRAME_TIME: u16 = 40;

/// Some steps of a [recording](Mode::recording).
#[derive(Clone)]
struct Steps {
    /// The preview and the export take turns with it.
    recording: Arc<Mutex<(Box<dyn Mode>, Context)>>,
    steps: Vec<u64>,
}

impl Steps {
    /// A frame for each step.
    fn draw(self, options: Options, watch: &mut impl Watch) -> Result<Animation, Stopped> {
        let (mode, context) = &mut *self.recording.lock().unwrap_or_else(PoisonError::into_inner);
        let mut frames = Vec::new();
        let mut size = None;
        for &step in &self.steps {
            mode.control(Transport::Jump(step), context);
            // Each turn does a frame's worth of work, so a long jump takes several.
            while mode.describe(context).is_moving {
                watch.check()?;
                mode.advance(Duration::ZERO, context);
            }
            let page = page(mode.as_ref(), mode.panes(context), context);
            let size = *size.get_or_insert_with(|| page.size(options.pixels));
            frames.push(page.draw(size, options.print));
        }
        Ok(Animation { frames, frame_time: FRAME_TIME })
    }
}
