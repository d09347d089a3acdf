//! Text to a [`Document`].

mod detect;
mod keyvalues;
mod layers;
mod map;
mod solid;
mod tokens;
mod vmf;

use crate::model::{Document, Format, Report};
use crate::text::Error;
pub use detect::detect_game;

pub fn parse<'a>(
    text: &'a str,
    format: Format,
    report: &mut Report,
) -> Result<Document<'a>, Error> {
    match format {
        Format::Map => map::parse(text, report),
        Format::Vmf => vmf::parse(text, report),
    }
}
