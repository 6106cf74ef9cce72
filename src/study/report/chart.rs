//! Drawing a chart as SVG: a title, a legend, and small panels that share a vertical scale.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Result;
use super::axis::{Axis, Scale, number};
use super::statistics::Estimate;
use super::wrap;
use crate::study::plan::{Mode, distinct};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Pixel = (i32, i32);

const WIDTH: u32 = 1080;
const PLOT_HEIGHT: u32 = 266;
const TITLE_LINE: u32 = 17;
/// The pixels in an em of a panel's title.
const TITLE_EM: f64 = 13.0;
/// The pixels in a letter of the legend, and beside each label.
const LEGEND_LETTER: usize = 9;
const LEGEND_GAP: usize = 35;
// `page.css` finds these colours by their values, to give them a dark style.
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);

pub struct Chart {
    pub x: (&'static str, Scale),
    pub y: (&'static str, Scale),
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub title: String,
    pub series: Vec<Series>,
}

/// What tells a search from the others in every chart of a study.
#[derive(Clone, PartialEq)]
pub struct Badge {
    pub number: usize,
    pub label: String,
}

pub struct Series {
    pub search: Badge,
    /// Its one point holds for every x, and is drawn as a dashed level.
    pub is_level: bool,
    pub points: Vec<(f64, Estimate)>,
}

impl Chart {
    /// None if there is nothing to draw.
    pub fn svg(mut self, title: &str, mode: Mode) -> Result<Option<String>> {
        for panel in &mut self.panels {
            panel.series.retain(|series| !series.points.is_empty());
        }
        self.panels.retain(|panel| !panel.series.is_empty());
        if self.panels.is_empty() {
            return Ok(None);
        }
        let series = || self.panels.iter().flat_map(|panel| &panel.series);
        let searches = distinct(&series().map(|series| &series.search).collect::<Vec<_>>());
        let longest = searches.iter().map(|search| search.label.len()).max().unwrap_or(0);
        let pitch = LEGEND_GAP + LEGEND_LETTER * longest;
        let in_a_line = ((WIDTH as usize - 22) / pitch).max(1);
        let estimates = series().flat_map(|series| &series.points).map(|(_, y)| y);
        let y = Axis::new(self.y.1, estimates.flat_map(|y| [y.value, y.whisker[0], y.whisker[1]]));
        let columns = if matches!(self.panels.len(), 1 | 2 | 4) { 2 } else { 3 };
        let rows = self.panels.len().div_ceil(columns);
        let head = 44 + 22 * searches.len().div_ceil(in_a_line) as u32;
        let ems = f64::from(WIDTH / columns as u32 - 16) / TITLE_EM;
        let titles: Vec<_> = self.panels.iter().map(|it| wrap::lines(&it.title, ems)).collect();
        let title_height = 7 + TITLE_LINE * titles.iter().map(Vec::len).fold(1, usize::max) as u32;

        let mut svg = String::new();
        let size = (WIDTH, head + (title_height + PLOT_HEIGHT) * rows as u32);
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        root.fill(&WHITE)?;
        let (top, body) = root.split_vertically(head);
        let origin = if mode == Mode::Real { "Measured" } else { "Simulated" };
        top.draw_text(&format!("{origin}: {title}"), &bold(21), (12, 12))?;
        for (i, search) in searches.iter().enumerate() {
            let at = (22 + (pitch * (i % in_a_line)) as i32, 50 + 22 * (i / in_a_line) as i32);
            marker(&top, search, at)?;
            top.draw_text(&search.label, &plain(17), (at.0 + 12, at.1 - 6))?;
        }
        let areas = body.split_evenly((rows, columns));
        for ((panel, title), area) in self.panels.iter().zip(&titles).zip(areas) {
            let (above, plot) = area.split_vertically(title_height);
            draw_title(title, &above)?;
            self.draw(panel, &plot, &y, &root)?;
        }
        drop((top, body, root));
        Ok(Some(svg))
    }

    fn draw(&self, panel: &Panel, area: &Area, y: &Axis, root: &Area) -> Result<()> {
        let points = panel.series.iter().flat_map(|series| &series.points);
        let x = Axis::new(self.x.1, points.map(|&(x, _)| x));
        let steps = x.tick_count();
        let mut plot = ChartBuilder::on(area)
            .margin(10)
            .margin_right(22)
            .x_label_area_size(42)
            .y_label_area_size(64)
            .build_cartesian_2d(x, y.clone())?;
        plot.configure_mesh()
            .disable_x_mesh()
            .bold_line_style(GRID)
            .axis_style(RGBColor(0x88, 0x88, 0x88))
            .label_style(plain(15))
            .x_label_formatter(&|&x| number(x))
            .y_label_formatter(&|&y| number(y))
            .x_desc(self.x.0)
            .y_desc(self.y.0)
            .draw()?;

        let (across, _) = plot.plotting_area().get_pixel_range();
        let marked = self.x.1 == Scale::Steps;
        // Series stand side by side at a step, so that none hides another.
        let count = panel.series.len();
        let gap = if marked { (across.len() / steps / (count + 2)).min(11) as i32 } else { 0 };
        for (i, series) in panel.series.iter().enumerate() {
            let aside = gap * i as i32 - gap * (count as i32 - 1) / 2;
            let pixel = |x: f64, y: f64| {
                let (x, y) = plot.backend_coord(&(x, y));
                (x + aside, y)
            };
            let colour = look(&series.search).0;
            let line: Vec<Pixel> = series.points.iter().map(|&(x, y)| pixel(x, y.value)).collect();
            if series.is_level {
                let level = [(across.start, line[0].1), (across.end, line[0].1)];
                root.draw(&DashedPathElement::new(level, 7, 6, colour))?;
            } else {
                root.draw(&PathElement::new(line, colour.stroke_width(2)))?;
            }
            for &(x, y) in series.points.iter().filter(|_| marked) {
                root.draw(&PathElement::new(y.whisker.map(|end| pixel(x, end)), colour))?;
                let thick = colour.mix(0.45).stroke_width(6);
                root.draw(&PathElement::new(y.bar.map(|end| pixel(x, end)), thick))?;
                marker(root, &series.search, pixel(x, y.value))?;
            }
        }
        Ok(())
    }
}

/// A colour from Okabe and Ito's palette for colour-blind readers, and a shape. No two of the first 42
/// searches share both, and no two of the first six share either.
fn look(search: &Badge) -> (RGBColor, &'static [Pixel]) {
    const ROUND: &[Pixel] =
        &[(-2, -5), (2, -5), (5, -2), (5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2)];
    const SQUARE: &[Pixel] = &[(-4, -4), (4, -4), (4, 4), (-4, 4)];
    const DIAMOND: &[Pixel] = &[(0, -6), (6, 0), (0, 6), (-6, 0)];
    const UP: &[Pixel] = &[(0, -6), (6, 4), (-6, 4)];
    const DOWN: &[Pixel] = &[(0, 6), (6, -4), (-6, -4)];
    const BOW: &[Pixel] = &[(-5, -5), (5, 5), (5, -5), (-5, 5)];
    let (sky, purple, green) =
        (RGBColor(86, 180, 233), RGBColor(204, 121, 167), RGBColor(0, 158, 115));
    let (blue, orange) = (RGBColor(0, 114, 178), RGBColor(230, 159, 0));
    let colours = [purple, green, INK, RGBColor(213, 94, 0), sky, blue, orange];
    let shapes = [UP, DOWN, BOW, ROUND, SQUARE, DIAMOND];
    (colours[search.number % colours.len()], shapes[search.number % shapes.len()])
}

fn marker(area: &Area, search: &Badge, (x, y): Pixel) -> Result<()> {
    let (colour, shape) = look(search);
    let corners: Vec<Pixel> = shape.iter().map(|(right, down)| (x + right, y + down)).collect();
    Ok(area.draw(&Polygon::new(corners, colour))?)
}

fn plain(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

fn bold(size: u32) -> TextStyle<'static> {
    ("sans-serif", size, FontStyle::Bold).into_font().color(&INK)
}

/// Centres the lines at the foot of the area, next to their plot.
fn draw_title(lines: &[&str], area: &Area) -> Result<()> {
    let (width, height) = area.dim_in_pixel();
    let style = bold(16).pos(Pos::new(HPos::Center, VPos::Top));
    let first = height + 6 - TITLE_LINE * lines.len() as u32;
    for (line, top) in lines.iter().zip((first..).step_by(TITLE_LINE as usize)) {
        area.draw_text(line, &style, (width as i32 / 2, top as i32))?;
    }
    Ok(())
}
