//! ROS occupancy maps: a YAML file that names an image, and says which of its pixels are free.
//!
//! A cell is open if Nav2's map server gives it the value 0, which is free. Occupied, partly
//! occupied and unknown cells are walls.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use yaml_rust2::scanner::{Scanner, Token, TokenType};
use yaml_rust2::{Yaml, YamlLoader};

use super::image::{self, Raster, Rgba};
use super::metered::Metered;
use super::{Decoded, Format, Frame, ReadError, ReadErrorKind, ReadOptions};
use crate::Grid;
use crate::base::message::message;

const MOST_BYTES: u64 = 1 << 20;
const MOST_COLLECTIONS: usize = 128;
/// The pixel that the map saver writes for an unknown cell.
const UNKNOWN: Rgba = [205, 205, 205, u8::MAX];

/// Whether a file that begins so is a map's YAML: it has the key `image`, and one of a map's own.
pub(super) fn recognise(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head).replace(['"', '\'', ' '], "");
    let has = |key: &str| head.contains(key);
    has("image:") && ["resolution:", "origin:", "_thresh:"].into_iter().any(has)
}

/// `folder` is where the image's path starts from.
pub(super) fn read(
    input: impl Read,
    folder: &Path,
    options: &ReadOptions,
) -> Result<Decoded, ReadError> {
    let map = parse(input)?;
    let rule = Rule::of(&map)?;
    let path = folder.join(map["image"].as_str().ok_or_else(|| needs("image", "a file's path"))?);
    let grid = cells(&path, &rule, options).map_err(|error| {
        let image = format!("the map's image, {}: ", path.display());
        ReadError::new(error.kind(), message!(image, error.message()))
    })?;
    let walls = match rule.mode {
        Mode::Raw => "cells whose raw value is not 0".into(),
        Mode::Thresholds if rule.is_free(UNKNOWN) => {
            format!(
                "cells over a free_thresh of {}, which leaves grey 205 (unknown) open",
                rule.free
            )
        }
        Mode::Thresholds => {
            format!("occupied and unknown cells, by a free_thresh of {}", rule.free)
        }
    };
    let frame = frame(&map, &grid);
    Ok(Decoded { image_file: Some(path), frame, ..Decoded::unmarked(grid, Format::Ros, walls) })
}

pub(super) fn no_frame() -> ReadError {
    ReadError::invalid(
        "for metres, the map's YAML needs a `resolution` above 0 and an `origin` of [x, y, yaw]",
    )
}

fn frame(map: &Yaml, grid: &Grid) -> Option<Frame> {
    let [x, y, yaw] = &map["origin"].as_vec()?[..] else { return None };
    let origin = [number(x)?, number(y)?, number(yaw)?];
    Frame::new(grid.width(), grid.height(), number(&map["resolution"])?, origin).ok()
}

/// Nav2 takes no notice of quotes.
fn unquoted(value: &Yaml) -> Yaml {
    value.as_str().map_or(value.clone(), Yaml::from_str)
}

fn number(value: &Yaml) -> Option<f64> {
    let value = unquoted(value);
    value.as_f64().or(value.as_i64().map(|whole| whole as f64))
}

fn parse(input: impl Read) -> Result<Yaml, ReadError> {
    let mut text = String::new();
    if input.take(MOST_BYTES + 1).read_to_string(&mut text)? as u64 > MOST_BYTES {
        return Err(ReadError::new(ReadErrorKind::TooLarge, "the map's YAML is over 1 MiB"));
    }
    let text = text.trim_start_matches('\u{feff}');
    // The loader copies what has an anchor and recurses into what nests, both without a bound.
    let mut collections = 0;
    for Token(place, token) in Scanner::new(text.chars()) {
        use TokenType::{
            Anchor, BlockMappingStart, BlockSequenceStart, FlowMappingStart, FlowSequenceStart,
        };
        collections += usize::from(matches!(
            token,
            BlockMappingStart | BlockSequenceStart | FlowMappingStart | FlowSequenceStart
        ));
        let what = match token {
            Anchor(_) => "an anchor (&name): write its value in place of each alias".into(),
            _ if collections > MOST_COLLECTIONS => {
                format!("over {MOST_COLLECTIONS} lists and tables")
            }
            _ => continue,
        };
        let fault = ReadError::invalid(format!("the map's YAML has {what}"));
        return Err(fault.at(place.line() as u64, place.col() as u64 + 1));
    }
    let documents = YamlLoader::load_from_str(text).map_err(|error| {
        let (line, column) = (error.marker().line() as u64, error.marker().col() as u64 + 1);
        ReadError::invalid(format!("the map's YAML is invalid: {}", error.info())).at(line, column)
    })?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

fn cells(path: &Path, rule: &Rule, options: &ReadOptions) -> Result<Grid, ReadError> {
    let not_image =
        || ReadError::invalid("this is not a PNG, PBM, PGM, PPM, BMP, GIF or JPEG file");
    if !fs::metadata(path)?.is_file() {
        return Err(not_image());
    }
    let mut input = BufReader::new(Metered::new(File::open(path)?, None, &options.progress));
    let format = image::recognise(input.fill_buf()?).ok_or_else(not_image)?;
    Raster::admitted(format, &mut input, &options.admission)?.cells(|_, pixel| rule.is_free(pixel))
}

fn needs(key: &str, what: &str) -> ReadError {
    ReadError::invalid(format!("the map's YAML needs `{key}` to be {what}"))
}

enum Mode {
    /// `trinary` and `scale`, which have the same free cells.
    Thresholds,
    /// The pixel is the value itself.
    Raw,
}

struct Rule {
    mode: Mode,
    negate: bool,
    /// Nav2 compares in single precision, which settles the shades that lie on the threshold.
    free: f32,
}

impl Rule {
    fn of(map: &Yaml) -> Result<Self, ReadError> {
        let threshold = |key: &str| {
            let value = number(&map[key]).filter(|value| (0.0..=1.0).contains(value));
            value.ok_or_else(|| needs(key, "a number from 0 to 1"))
        };
        let negate = match unquoted(&map["negate"]) {
            Yaml::BadValue | Yaml::Integer(0) | Yaml::Boolean(false) => false,
            Yaml::Integer(1) | Yaml::Boolean(true) => true,
            _ => return Err(needs("negate", "0 or 1")),
        };
        let mode = match map["mode"].as_str().map(str::to_lowercase).as_deref() {
            None if map["mode"].is_badvalue() => Mode::Thresholds,
            Some("trinary" | "scale") => Mode::Thresholds,
            Some("raw") => Mode::Raw,
            _ => return Err(needs("mode", "trinary, scale or raw")),
        };
        let free = threshold("free_thresh")? as f32;
        // Every map has this, though a cell that is both free and occupied is free.
        threshold("occupied_thresh")?;
        Ok(Self { mode, negate, free })
    }

    fn is_free(&self, [red, green, blue, alpha]: Rgba) -> bool {
        // The luma of Rec. 601, by which Nav2's image library turns colours to grey.
        let grey = (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000;
        let lightness = grey as f32 / 255.0;
        let occupancy = if self.negate { lightness } else { 1.0 - lightness };
        match self.mode {
            Mode::Thresholds => alpha == u8::MAX && occupancy <= self.free,
            Mode::Raw => grey == 0,
        }
    }
}
