//! An export on its way out: first whatever takes time to work out, and then the writing.

use std::io::{self, Write};
use std::sync::Arc;

use super::steps::Steps;
use crate::file::{self, Animation, Document, Format, Options, Records};
use crate::picture::Drawing;
use crate::state::document::Draft;
use crate::stop::Watch;
use crate::tour::{Tour, Trail};
use crate::words::sentence;

/// A copy of what is to be exported. It is cheap to clone, and can go to another thread.
#[derive(Clone)]
pub struct Export {
    pub(super) content: Content,
    pub format: Format,
    pub(super) options: Options,
}

#[derive(Clone)]
pub enum Content {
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
    /// Whether it has to wait for a search to end.
    pub fn needs_search(&self) -> bool {
        matches!(&self.content, Content::Document(draft) if draft.needs_search())
    }

    /// The same export, but an animation has only its first frame.
    pub(super) fn into_still(mut self) -> Self {
        if let Content::Steps(steps) = &mut self.content {
            steps.keep_first();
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
