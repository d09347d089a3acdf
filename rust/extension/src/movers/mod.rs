//! `SurfMover3D`: a circuit of one door or runner, set up in the inspector.

mod mover;
mod preview;
mod route;
