//! Films. Their frames are the scenes that pictures have.

pub mod board_camera;
pub mod board_frames;
pub mod encoding;
pub mod flight;
pub mod gif_colours;
pub mod keyframes;
pub mod plan;
pub mod request;
pub mod timing;
pub mod walk_frames;
