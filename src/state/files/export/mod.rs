//! Exporting: the copy of the screen that is previewed and then written.

mod choice;
mod preview;

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use self::choice::{ExportChoice, Source};
pub use self::preview::{Preview, Previewer};
use crate::file::{self, Animation, Document, Exercise, Format, Options, PuzzleSeries, Records, Worksheet};
use crate::grade::Gradebook;
use crate::picture::{Drawing, Figures, Look, Page, Paper};
use crate::state::document::{Draft, PathSource};
use crate::state::modes::Part;
use crate::state::{Context, Mode, Pane, Transport, Workspace};
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};
use crate::words::sentence;

/// The screen as an animation, a picture or a table. `None` if it is a path that is wanted.
fn screen_content(choice: ExportChoice, workspace: &Workspace) -> Option<Content> {
    let (mode, context) = (workspace.mode(), &workspace.context);
    if choice.source != Source::Screen {
        return None;
    }
    if choice.format == Format::Gif {
        let recording = Arc::new(Mutex::new((mode.recording()?, context.copy())));
        return Some(Content::Steps(Steps {
            recording,
            steps: choice.steps(workspace),
            with_code: choice.with_code,
        }));
    }
    if choice.format.is_picture() {
        let page = page(mode, workspace.panes(), choice.with_code, context);
        let size = page.size(choice.medium());
        return Some(Content::Picture(Arc::new(page.draw(size, choice.print))));
    }
    Some(Content::Records(Arc::new(mode.sheet(context).records?)))
}

/// The puzzle in view, if there is one, and the others that a sheet needs.
fn worksheet_content(choice: ExportChoice, workspace: &Workspace) -> Content {
    let document = workspace.document();
    let mut sheet = Worksheet { title: document.label().title.clone(), exercises: Vec::new() };
    let mut others = PuzzleSeries {
        board: document.setup().board.clone(),
        start: None,
        level: choice.level,
        first_seed: choice.seed,
        count: choice.puzzles,
    };
    let part = |part| workspace.home().draft(part, &workspace.context);
    if let Some(puzzle) = part(Part::Worksheet).and_then(|draft| draft.puzzle) {
        others.level = puzzle.level();
        others.first_seed = puzzle.seed.map_or(0, |seed| seed.wrapping_add(1));
        others.count -= 1;
        let answer = match part(Part::Solution).map(|draft| draft.path) {
            Some(PathSource::Known(tour)) => Some(tour),
            _ => None,
        };
        sheet.exercises.push(Exercise { puzzle, answer });
    }
    Content::Worksheet { sheet, others, paper: choice.paper }
}

/// What a mode shows, laid out as a picture.
fn page<'a>(mode: &'a dyn Mode, panes: Vec<Pane<'a>>, with_code: bool, context: &'a Context) -> Page<'a> {
    let sheet = mode.sheet(context);
    let mut page =
        Page { caption: sheet.caption, figures: sheet.figures, title: sheet.title, ..Page::default() };
    if with_code && let Some(code) = mode.code(context) {
        // Below a tree, both would be too small to read.
        page.figures.push(Box::new(code));
        page.figures = vec![Box::new(Figures::SideBySide(page.figures))];
    }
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
    /// The other puzzles have yet to be made.
    Worksheet {
        sheet: Worksheet,
        others: PuzzleSeries,
        paper: Paper,
    },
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
    Pages(Vec<Drawing>),
    Records(Arc<Records>),
}

impl Export {
    /// Takes a copy of all that the export needs, so that nothing which happens later can change it.
    pub(super) fn take(choice: ExportChoice, workspace: &Workspace) -> Self {
        let context = &workspace.context;
        let drawn_by = if choice.source == Source::Screen { workspace.mode() } else { workspace.home() };
        let options = Options {
            notation: drawn_by.describe(context).notation,
            medium: choice.medium(),
            print: choice.print,
            look: if choice.source == Source::Poster { choice.look } else { Look::Board },
            palette: choice.palette,
        };
        let content = match screen_content(choice, workspace) {
            Some(content) => content,
            None if choice.is_a_sheet_of_puzzles() => worksheet_content(choice, workspace),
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

    /// The same export, but an animation has only its first frame, and a worksheet its first page.
    fn into_still(mut self) -> Self {
        match &mut self.content {
            Content::Steps(Steps { steps, .. }) => steps.truncate(1),
            Content::Worksheet { others, .. } => {
                others.count = others.count.min(Worksheet::MOST_TO_A_PAGE as u16);
            }
            _ => {}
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
                if self.options.look == Look::Regions && !finished.document.tour.is_closed() {
                    return Err(
                        "Only a closed tour has regions to fill, and this path is not one.".to_owned()
                    );
                }
                let fits = self.format.check_length(&finished.document, self.options, watch);
                fits.map_err(sentence)?;
                ReadyContent::Document(Box::new(finished.document))
            }
            Content::Picture(drawing) => ReadyContent::Picture(drawing),
            Content::Steps(steps) => {
                ReadyContent::Animation(steps.draw(self.options, watch).map_err(|_| "it was stopped")?)
            }
            Content::Worksheet { mut sheet, others, paper } => {
                sheet.add(&others, watch).map_err(|why| why.sentence().written_in(self.options.notation))?;
                ReadyContent::Pages(sheet.pages(paper, self.options))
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
            ReadyContent::Picture(drawing) => self.format.write_drawing(drawing, out, watch)?,
            ReadyContent::Pages(pages) => file::write_pdf(pages, out, watch)?,
            ReadyContent::Animation(animation) => animation.write_gif(out, watch)?,
            ReadyContent::Records(records) => records.write_csv(out)?,
        }
        // A write that was cancelled must fail, or it would be put in place.
        watch.check().map_err(|_| io::Error::other("it was stopped"))
    }

    /// The picture, if it is one. Of an animation, that is the last frame, and of several pages the first.
    pub fn into_drawing(self, watch: &mut impl Watch) -> Option<Arc<Drawing>> {
        match self.content {
            ReadyContent::Document(document) => {
                let trail = Trail::of(&document.tour, watch).ok()?;
                Some(Arc::new(file::draw(&document, &trail, self.options)))
            }
            ReadyContent::Picture(drawing) => Some(drawing),
            ReadyContent::Animation(mut animation) => animation.frames.pop().map(Arc::new),
            ReadyContent::Pages(pages) => pages.into_iter().next().map(Arc::new),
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
    with_code: bool,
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
            let page = page(mode.as_ref(), mode.panes(context), self.with_code, context);
            let size = *size.get_or_insert_with(|| page.size(options.medium));
            frames.push(page.draw(size, options.print));
        }
        Ok(Animation { frames, frame_time: FRAME_TIME })
    }
}
