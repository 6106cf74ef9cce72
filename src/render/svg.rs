//! Pictures as SVG. A unit is a block, and each run of one ink in a row is a stroke.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};

use super::ink::{self, Ink};
use super::view::View;
use super::{Drawn, Picture};

const SIDE: u64 = 1200;

impl Picture<'_> {
    /// Writes an SVG, by default of at most 1200 pixels a side. A picture with a backdrop is a PNG
    /// inside the SVG.
    pub fn write_svg(&self, out: impl Write) -> io::Result<Drawn> {
        let mut out = BufWriter::new(out);
        #[cfg(feature = "formats")]
        if self.backdrop.is_some() {
            return self.embed_png(out);
        }
        let view = self.view(SIDE);
        begin(&view, &mut out)?;
        writeln!(
            out,
            r#"<rect width="{}" height="{}" fill="{}"/>"#,
            view.width,
            view.height,
            hex(ink::OPEN)
        )?;
        writeln!(out, r#"<g fill="none" shape-rendering="crispEdges">"#)?;
        self.rows(&view, |y, inks| write_runs(y, inks, &mut out))?;
        writeln!(out, "</g>")?;
        for ring in self.rings(&view) {
            for (ink, width) in ring.strokes() {
                let [x, y, r, width] =
                    [ring.x, ring.y, ring.radius, width].map(|n| n / view.scale as f64);
                let stroke = format!(r#"stroke="{}" stroke-width="{width:.2}""#, hex(ink));
                writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{r:.2}" fill="none" {stroke}/>"#)?;
            }
        }
        end(&view, out)
    }

    #[cfg(feature = "formats")]
    fn embed_png(&self, mut out: impl Write) -> io::Result<Drawn> {
        let view = self.view(super::LONGEST_SIDE);
        begin(&view, &mut out)?;
        write!(out, r#"<image width="{}" height="{}" "#, view.width, view.height)?;
        write!(out, r#"style="image-rendering:pixelated" href="data:image/png;base64,"#)?;
        let mut text =
            base64::write::EncoderWriter::new(&mut out, &base64::prelude::BASE64_STANDARD);
        self.write_png(&mut text)?;
        text.finish()?;
        drop(text);
        writeln!(out, r#""/>"#)?;
        end(&view, out)
    }
}

fn begin(view: &View, out: &mut impl Write) -> io::Result<()> {
    let Drawn { width, height, .. } = view.drawn();
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    writeln!(out, r#"viewBox="0 0 {} {}">"#, view.width, view.height)
}

fn end(view: &View, mut out: impl Write) -> io::Result<Drawn> {
    writeln!(out, "</svg>")?;
    out.flush().map(|()| view.drawn())
}

fn write_runs(y: u64, inks: &[Ink], out: &mut impl Write) -> io::Result<()> {
    let (mut strokes, mut x) = (BTreeMap::<Ink, (usize, String)>::new(), 0);
    for run in inks.chunk_by(PartialEq::eq) {
        if run[0] != ink::OPEN {
            let (pen, moves) = strokes.entry(run[0]).or_default();
            write!(moves, "m{} 0h{}", x - *pen, run.len()).map_err(io::Error::other)?;
            *pen = x + run.len();
        }
        x += run.len();
    }
    strokes.into_iter().try_for_each(|(ink, (_, moves))| {
        writeln!(out, r#"<path stroke="{}" d="M0 {y}.5{moves}"/>"#, hex(ink))
    })
}

fn hex(ink: Ink) -> String {
    let [red, green, blue] = ink::colour(ink);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
