//! Pictures of a walk.

pub mod layout;
pub mod marks;
pub mod route;
pub mod scene;
