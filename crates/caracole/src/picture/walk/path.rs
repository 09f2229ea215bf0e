//! Paints a walk: its path coloured by time, over its cells.

use super::route::MOST_LINES;
use super::scene::WalkScene;
use crate::board::Cell;
use crate::budget::Reservation;
use crate::colour::Colour;
use crate::error::Result;
use crate::picture::canvas::{Area, Canvas, Ink, Shape};
use crate::picture::layout::{Scene, Theme, Viewport};
use crate::picture::style::CLOSE;
use crate::walk::Walk;
use num_bigint::BigInt;
use std::ops::Range;

const SHADES: usize = 255;

impl Scene for WalkScene {
    fn paint(&mut self, panel: usize, viewport: &Viewport, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let moves = self.panels[panel];
        if moves > MOST_LINES && !self.landings.contains_key(&panel) {
            self.landings.insert(panel, self.find_landings(moves, viewport)?);
        }
        let Theme { style, palette, .. } = &self.theme;
        // Paints something on each cell of the board, given its label, if cells have `from` pixels.
        let on_cells = |from: f64, canvas: &mut dyn Canvas, paint: &dyn Fn(Cell, BigInt, &mut dyn Canvas)| {
            self.theme.detail(viewport, from, canvas, |canvas| {
                for cell in viewport.blocks_behind(&rows) {
                    let Some(label) = viewport.label(cell) else { continue };
                    paint(cell, label, canvas);
                }
            });
        };

        if let Some((landings, _)) = self.landings.get(&panel) {
            self.paint_landings(landings, viewport.area, &rows, canvas);
        } else {
            canvas.fill(viewport.area.shape(), palette.empty);
            if style.blank {
                self.shade_visited(moves, viewport, canvas);
            }
            let grid_ink = Ink::Stroke(palette.lines, (viewport.scale / 60.0).max(1.0));
            on_cells(style.grid_from(), canvas, &|cell, _, canvas| viewport.draw_cell(cell, 0.0, grid_ink, canvas));
            if style.spiral {
                on_cells(CLOSE, canvas, &|cell, _, canvas| viewport.draw_spiral_step(cell, palette.lines, canvas));
            }
            self.paint_lines(moves, viewport, &rows, canvas);
        }
        self.mark_choices(moves, viewport, canvas);
        on_cells(style.labels_from(), canvas, &|cell, label, canvas| {
            let label = self.theme.label_text(&label);
            let is_start = cell + origin_of(viewport) == self.route.path.cells()[0];
            let ground = if is_start { palette.start } else { palette.empty };
            // A label stands in the middle of its cell, where lines meet, so it needs something plain under it.
            let (x, y) = viewport.middle_of(cell);
            let half = viewport.scale * (0.1 * label.chars().count() as f64 - 0.1).min(0.27);
            let plate = [(x - half, y), (x + half + 0.01, y)];
            canvas.shape(Shape::Line(&plate), Ink::Stroke(ground, viewport.scale * if is_start { 0.5 } else { 0.36 }));
            viewport.write_label(
                cell,
                &label,
                0.0,
                if is_start { palette.ink_on(ground) } else { palette.text },
                canvas,
            );
        });
        self.mark_piece(moves, viewport, canvas);
        Ok(())
    }
}

/// The cell that is a viewport's first block.
fn origin_of(viewport: &Viewport) -> Cell {
    viewport.grid.origin.to_cell().expect("a walk's window is near")
}

impl WalkScene {
    /// Walks some moves again, and notes when each pixel is last landed on.
    fn find_landings(&self, moves: u64, viewport: &Viewport) -> Result<(Vec<u8>, Reservation)> {
        let Viewport { area: Area { left, top, width, height }, scale, .. } = *viewport;
        let walker = &self.route.walker;
        let memory = walker.budget.reserve("a picture that large", u64::from(width) * u64::from(height))?;
        let mut landings = vec![0; width as usize * height as usize];
        let pixels_under = |middle: f64, start: u32, len: u32| {
            let (from, to) = (middle - scale / 2.0 - f64::from(start), middle + scale / 2.0 - f64::from(start));
            from as usize..(to.ceil() as usize).min(len as usize)
        };
        let origin = origin_of(viewport);
        let tick = (SHADES - 1) as f64 / self.route.moves as f64;
        let mut time = 0.0;
        Walk::new(&walker.plan.rules)?.advance(moves, &walker.budget, |step| {
            let (x, y) = viewport.middle_of(step.cell - origin);
            time += tick;
            for row in pixels_under(y, top, height) {
                for column in pixels_under(x, left, width) {
                    landings[row * width as usize + column] = time as u8 + 1;
                }
            }
            Ok(())
        })?;
        Ok((landings, memory))
    }

    fn paint_landings(&self, landings: &[u8], area: Area, rows: &Range<u32>, canvas: &mut dyn Canvas) {
        let shades = (1..=SHADES).map(|shade| self.theme.palette.path(shade as f64 / SHADES as f64));
        let colours: Vec<Colour> = std::iter::once(self.theme.palette.empty).chain(shades).collect();
        let width = area.width as usize;
        let part = &landings[(rows.start - area.top) as usize * width..][..rows.len() * width];
        let pixels: Vec<u8> = part.iter().flat_map(|&shade| colours[usize::from(shade)].0).collect();
        canvas.image(area.left, rows.start, area.width, &pixels);
    }

    fn paint_lines(&self, moves: u64, viewport: &Viewport, rows: &Range<u32>, canvas: &mut dyn Canvas) {
        let origin = origin_of(viewport);
        let width = (viewport.scale * 0.2).clamp(0.6, 3.0).max(viewport.scale * 0.06);
        let crosses = |one: f64, other: f64, pixels: &Range<u32>| {
            one.max(other) + width >= pixels.start.into() && one.min(other) - width <= pixels.end.into()
        };
        for (index, pair) in self.route.path.cells()[..=moves as usize].windows(2).enumerate() {
            let ends @ [from, to] = [pair[0], pair[1]].map(|cell| viewport.middle_of(cell - origin));
            let is_shown = [index, index + 1].iter().all(|&end| !self.left_out.contains(&(end as u64)));
            if is_shown && crosses(from.1, to.1, rows) && crosses(from.0, to.0, &viewport.area.columns()) {
                let colour = self.theme.palette.path(index as f64 / self.route.moves as f64);
                canvas.shape(Shape::Line(&ends), Ink::Stroke(colour, width));
            }
        }
    }
}
