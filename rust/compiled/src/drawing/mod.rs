//! Faces to batches, and their light to a few large images. It knows no format.

mod ambience;
mod atlas;
mod canvas;

pub(crate) use canvas::Canvas;
