//! An analysis as a sheet of charts.

use super::direction_map;
use super::plot::{Axis, Curve, Plot, Scale, TEXT, write_between};
use crate::analysis::{Analysis, Border, less_trend};
use crate::budget::Budget;
use crate::colour::Colour;
use crate::error::{Result, refuse};
use crate::format::Play;
use crate::picture::canvas::{Area, Canvas, check_glyphs};
use crate::picture::layout::{Document, PictureFormat};
use crate::rules::{Army, Game};
use crate::shading::{Palette, PaletteName, mix};
use crate::text::grouped;
use std::io::Write;

const WIDTH: u32 = 1300;
const HEADING: u32 = 70;
/// Of a row of panels, with its titles and ticks.
const ROW: u32 = 380;
/// Left, top, right and bottom, around a panel's plot.
const MARGINS: [u32; 4] = [105, 66, 40, 60];
/// For the borders that stray most. They are Okabe and Ito's, less those that armies most often have.
const BORDER_COLOURS: [u32; 4] = [0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9];
/// The swings or periods that a panel shows.
const PERIODS_SHOWN: f64 = 8.0;

/// A panel of curves.
struct ChartPanel {
    title: &'static str,
    rings: Scale,
    curves: Vec<Curve>,
}

impl Analysis {
    /// Fails if the charts of a game could not be written in a format, whatever it turns out to do.
    pub fn check_chart(game: &Game, format: PictureFormat) -> Result<()> {
        let mut names = game.armies().iter().map(Army::name).filter(|_| format != PictureFormat::Svg);
        names.try_for_each(check_glyphs)
    }

    /// Draws its charts: who holds each direction at each radius, how the borders stray, and each army's head start,
    /// share and pieces per ring. It is an error if there are no rings to compare.
    pub fn write_chart(&self, format: PictureFormat, palette: PaletteName, mut output: impl Write) -> Result<()> {
        Analysis::check_chart(&self.game, format)?;
        let chart = Chart::new(self, Palette::new(palette, Some(&self.game)));
        if chart.height() == HEADING {
            refuse!("there is nothing to chart, since this board has too few rings to compare");
        }
        let document = Document {
            format,
            size: (WIDTH, chart.height()),
            inches: None,
            pages: 1,
            strip: None,
            title: None,
            play: Some(Play::Game(self.game.clone())),
            view: None,
            has_gradients: false,
        };
        let paint = &mut |_, _, canvas: &mut dyn Canvas| {
            chart.paint(canvas);
            Ok(())
        };
        document.write(paint, &Budget::default(), &mut output)
    }
}

struct Chart<'a> {
    analysis: &'a Analysis,
    palette: Palette,
    panels: Vec<ChartPanel>,
}

impl<'a> Chart<'a> {
    fn new(analysis: &'a Analysis, palette: Palette) -> Chart<'a> {
        let mut chart = Chart { analysis, palette, panels: Vec::new() };
        chart.panels = vec![chart.borders(), chart.head_starts(), chart.shares(), chart.rhythm()];
        chart.panels.retain(|panel| panel.curves.iter().any(|curve| curve.points.len() > 1));
        chart
    }

    fn map_rows(&self) -> u32 {
        u32::from(self.analysis.map.len() > 1)
    }

    fn height(&self) -> u32 {
        HEADING + ROW * (self.map_rows() + self.panels.len().div_ceil(2) as u32)
    }

    fn of_each_army(&self, points: impl Fn(usize) -> Vec<(f64, f64)>) -> Vec<Curve> {
        let named = self.palette.name.rename(&self.analysis.game);
        let curve = |(army, &colour): (usize, &Colour)| Curve {
            name: named.armies()[army].name().into(),
            colour,
            points: points(army),
        };
        self.palette.armies.iter().enumerate().map(curve).collect()
    }

    fn borders(&self) -> ChartPanel {
        let mut borders: Vec<&Border> = self.analysis.borders.iter().filter(|it| it.strays()).collect();
        borders.sort_by(|one, other| other.spread.total_cmp(&one.spread));
        let radius = self.analysis.radius as f64;
        let swing = borders.first().and_then(|border| border.swing);
        let first_ring = swing.map_or(0.0, |swing| radius - PERIODS_SHOWN * swing.period).max(radius / 16.0);
        let curve = |(border, colour): (&Border, Colour)| Curve {
            name: format!("{:.1}°", border.rim_angle),
            colour,
            points: border
                .points
                .iter()
                .map(|it| (it.ring as f64, it.offset))
                .filter(|it| it.0 >= first_ring)
                .collect(),
        };
        let colours = match self.palette.name {
            PaletteName::Grey => [1.0, 0.7, 0.45, 0.25].map(|ink| mix(self.palette.margin, self.palette.text, ink)),
            _ => BORDER_COLOURS.map(Colour::hex),
        };
        let curves = borders.into_iter().zip(colours).map(curve).collect();
        ChartPanel {
            title: "The least straight borders, in cells counterclockwise of a line",
            rings: Scale::Linear,
            curves,
        }
    }

    fn head_starts(&self) -> ChartPanel {
        let curves = self.of_each_army(|army| {
            let ranges = self.analysis.head_start_ranges.iter().map(|it| (it.first_ring as f64, it.head_starts[army]));
            let mut points: Vec<_> = ranges.flat_map(|(ring, (low, high))| [(ring, low), (ring, high)]).collect();
            points.dedup();
            points
        });
        ChartPanel { title: "Each army's head start over the others, in turns", rings: Scale::Linear, curves }
    }

    fn shares(&self) -> ChartPanel {
        // The first rings have shares so far from the rest that they would flatten the curves.
        let first_ring = (self.analysis.radius / 1000).max(self.analysis.radius.isqrt()).max(1);
        let outer = || self.analysis.standings.iter().filter(|it| it.ring >= first_ring);
        let curves = self.of_each_army(|army| outer().map(|it| (it.ring as f64, it.shares()[army + 1])).collect());
        ChartPanel { title: "Each army's share of the cells within a ring", rings: Scale::Logarithmic, curves }
    }

    fn rhythm(&self) -> ChartPanel {
        let (first_ring, counts) = &self.analysis.ring_counts;
        let shown =
            self.analysis.rhythms.first().map_or(200, |it| (PERIODS_SHOWN * it.period as f64).max(40.0) as usize);
        let last = || (*first_ring..).zip(counts).skip(counts.len().saturating_sub(shown));
        let curves = self.of_each_army(|army| {
            let points: Vec<(f64, f64)> = last().map(|(ring, it)| (ring as f64, it[army] as f64)).collect();
            if points.len() > 1 { less_trend(&points) } else { points }
        });
        ChartPanel { title: "Each army's pieces on a ring, less their trend", rings: Scale::Linear, curves }
    }

    /// Where a plot goes, in a panel that is some of the sheet's two columns wide.
    fn area(column: u32, columns: u32, row: u32) -> Area {
        let [left, top, right, bottom] = MARGINS;
        Area {
            left: column * WIDTH / 2 + left,
            top: HEADING + row * ROW + top,
            width: columns * WIDTH / 2 - left - right,
            height: ROW - top - bottom,
        }
    }

    fn paint(&self, canvas: &mut dyn Canvas) {
        let (palette, (left, right)) = (&self.palette, (f64::from(MARGINS[0]), f64::from(WIDTH - MARGINS[2])));
        canvas.fill(Area::of_size(WIDTH, self.height()).shape(), palette.margin);
        let subtitle = format!("Measured within radius {}, and not proved", grouped(self.analysis.radius));
        write_between(&self.analysis.game.arguments(), (left, 28.0), right, 1.6 * TEXT, palette.text, canvas);
        write_between(&subtitle, (left, 56.0), right, TEXT, palette.text, canvas);
        if self.map_rows() > 0 {
            self.paint_map(canvas);
        }
        for (index, ChartPanel { title, rings, curves }) in (0..).zip(&self.panels) {
            let points = || curves.iter().flat_map(|curve| &curve.points);
            let x = Axis::holding(points().map(|it| it.0), *rings, 0.0);
            let y = Axis::holding(points().map(|it| it.1), Scale::Linear, 0.05);
            let plot = Plot { area: Chart::area(index % 2, 1, self.map_rows() + index / 2), x, y, palette };
            plot.curves(curves, canvas);
            plot.axes("ring", canvas);
            plot.title(title, 2.7, canvas);
        }
    }

    /// The board unrolled. A straight border from the centre is upright here, and a pattern that recurs at steady
    /// ratios of the radius recurs at steady heights.
    fn paint_map(&self, canvas: &mut dyn Canvas) {
        let (map, mut area) = (&self.analysis.map, Chart::area(0, 2, 0));
        (area.top, area.height) = (area.top - TEXT as u32, area.height + TEXT as u32);
        let on_board = (0..360).filter(|&degree| map[map.len() - 1].degrees[degree].iter().any(|&cells| cells > 0.0));
        let x = Axis {
            low: 0.0,
            high: (on_board.max().unwrap_or(0) / 90 * 90).clamp(90, 270) as f64,
            scale: Scale::Degrees,
        };
        let x = if x.high == 270.0 { Axis { high: 360.0, ..x } } else { x };
        let y = Axis::holding(map.iter().map(|row| row.ring), Scale::Logarithmic, 0.0);
        let pixels = direction_map::pixels(map, &self.palette, (area.width, area.height), x, y);
        canvas.image(area.left, area.top, area.width, &pixels);
        let plot = Plot { area, x, y, palette: &self.palette };
        plot.axes("degrees counterclockwise from east", canvas);
        plot.title("Who holds each direction on each ring, on a logarithmic scale", 1.2, canvas);
    }
}
