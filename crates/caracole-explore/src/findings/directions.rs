//! Directions as they look on the screen.

use caracole::board::Cell;
use caracole::text::counted;

const SIDES: [&str; 8] = ["right", "top right", "top", "top left", "left", "bottom left", "bottom", "bottom right"];

/// The side of the board that lies in a direction, given in degrees counterclockwise from the right.
pub fn side(angle: f64) -> &'static str {
    SIDES[(angle / 45.0).round() as usize % SIDES.len()]
}

/// To the nearest whole one.
pub fn degrees(angle: f64) -> String {
    format!("{}°", angle.round() as u32 % 360)
}

/// Such as "straight up", or "1 cell right for every 3 down".
pub fn course(ray: Cell) -> String {
    let across = if ray.x > 0 { "right" } else { "left" };
    let upright = if ray.y > 0 { "up" } else { "down" };
    match (ray.x.abs(), ray.y.abs()) {
        (0, _) => format!("straight {upright}"),
        (_, 0) => format!("straight to the {across}"),
        (1, 1) => format!("diagonally {upright} and to the {across}"),
        (x, y) => format!("{} {across} for every {y} {upright}", counted(x, "cell")),
    }
}
