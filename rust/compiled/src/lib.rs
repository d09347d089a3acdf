//! Reads compiled maps into collision shapes, entities, lit meshes and textures.
#![allow(dead_code, unused_imports)]

mod assets;
mod files;
mod model;
mod props;
mod support;

#[doc(hidden)]
pub use assets::data as library;
pub use model::{CompiledLevel, Options};
#[doc(hidden)]
pub use model::{Prop, Solidity, looks};
#[doc(hidden)]
pub use support::Progress;
pub use support::{Error, Task, limits};

/// Reads a whole `.bsp`, `.bsp.bz2` or `.pk3`, or fails with no partial result.
pub fn read(file: Vec<u8>, options: &Options) -> Result<CompiledLevel, Error> {
    Task::run(|progress| load(file, options.clone(), progress))
}

/// As [`read`], in steps.
pub fn start(file: Vec<u8>, options: &Options) -> Task<'static, Result<CompiledLevel, Error>> {
    Task::new(|progress| load(file, options.clone(), progress))
}

async fn load(_: Vec<u8>, _: Options, _: Progress) -> Result<CompiledLevel, Error> {
    Err(Error::new("this is not a compiled map"))
}
