//! Where a picture or a film looks, and at which moves.

use caracole::board::{Point, Window};
use caracole::text::grouped;
use caracole::{BigInt, Error, Result, number};

#[derive(clap::Args)]
pub struct AimArgs {
    /// The cell in the middle of the picture
    #[arg(long, alias = "centre", value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub center: Option<Point>,
    /// Exactly the cells between these two corners, in place of --center and --radius
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = window, allow_hyphen_values = true)]
    pub window: Option<Window>,
}

pub fn point(text: &str) -> Result<Point> {
    number::pair(text).map(|(x, y)| Point { x, y })
}

fn window(text: &str) -> Result<Window> {
    let plain = text.replace(['(', ')', '[', ']'], "");
    let [x0, y0, x1, y1] = plain.split(',').collect::<Vec<_>>()[..] else {
        return Err(Error::input("a window is four numbers; write it like -20,-10,20,10"));
    };
    let corner = |x: &str, y: &str| Ok::<_, Error>(Point { x: number::integer(x)?, y: number::integer(y)? });
    Ok(Window::between(corner(x0, y0)?, corner(x1, y1)?))
}

/// One number. Beside `--center X,Y`, something like `300,100` is as likely to be meant as a width and a height.
pub fn radius(text: &str) -> Result<BigInt> {
    let value = number::natural(text);
    let is_side = |side: &str| side.len() >= 3 && !side.starts_with('0') && side.bytes().all(|it| it.is_ascii_digit());
    match (text.trim().split_once(','), value) {
        (Some((wide, high)), Ok(value)) if is_side(wide) && is_side(high) => Err(Error::input(format!(
            "this could be the radius {}, or {wide} across and {high} up; write --radius {value} for the first, or \
             --window -{wide},-{high},{wide},{high} for the second",
            grouped(&value)
        ))),
        (Some(_), Err(error)) => Err(error.reworded(|text| format!("{text}; for a rectangle, use --window"))),
        (_, value) => value,
    }
}
