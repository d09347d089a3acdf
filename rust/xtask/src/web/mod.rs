//! Building for the browser, and serving to it.

mod server;
pub mod toolchain;

pub use server::Server;
