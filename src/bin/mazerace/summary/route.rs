//! The lines for a radius, for metres, and for work that was stopped.

use mazerace::format::Frame;
use mazerace::{Cost, Outcome, Point, Status};

use super::units;
use crate::args::route::RadiusArgs;

pub fn number(number: f64) -> String {
    units::cost(Cost::Real(number))
}

/// A cell as the user writes it.
pub fn place(cell: Point, frame: Option<Frame>) -> String {
    match frame.map(|frame| frame.centre(cell)) {
        Some([x, y]) => format!("{x},{y}"),
        None => cell.to_string(),
    }
}

/// A length in cells, with its unit.
pub fn cells(length: f64) -> String {
    format!("{} cell{}", number(length), if length == 1.0 { "" } else { "s" })
}

pub fn radius(args: RadiusArgs, frame: Option<Frame>) -> String {
    let Some(radius) = args.radius else { return String::new() };
    let metres = frame.map(|_| format!("{} m, or ", number(radius)));
    format!("  radius  {}{}\n", metres.unwrap_or_default(), cells(args.cells(frame)))
}

/// An outcome's places and lengths in metres.
pub fn world(outcome: &Outcome, frame: Option<Frame>) -> String {
    let Some(map) = frame else { return String::new() };
    let metres = |cells| number(map.metres(cells));
    let route = outcome.path().map(|path| {
        let [start, end] = [path.start(), path.end()].map(|cell| place(cell, frame));
        format!("{} m from {start} to {end}", metres(path.length()))
    });
    let short = outcome.shortfall().map(|(_, cells)| format!("{} m short", metres(cells)));
    let fit = outcome.nearest_fit().filter(|_| route.is_none());
    world_line([route, short], fit, map)
}

/// A field's greatest total in metres, or the place that fits nearest to its closed starts.
pub fn field(farthest: Option<Cost>, fit: Option<Point>, frame: Option<Frame>) -> String {
    let Some(map) = frame else { return String::new() };
    let metres = farthest.map(|cost| number(map.metres(cost.to_f64())));
    world_line([metres.map(|metres| format!("the farthest cell has {metres} m"))], fit, map)
}

fn world_line<const N: usize>(
    parts: [Option<String>; N],
    fit: Option<Point>,
    map: Frame,
) -> String {
    let fit = fit.map(|cell| format!("the nearest place that fits is {}", place(cell, Some(map))));
    let parts: Vec<String> = parts.into_iter().chain([fit]).flatten().collect();
    if parts.is_empty() { String::new() } else { format!("  world   {}\n", parts.join("; ")) }
}

/// What is printed in place of a result.
pub fn stopped(status: Status, json: bool) -> String {
    match status {
        _ if json => format!("{}\n", serde_json::json!({ "status": status.name() })),
        Status::TimedOut => "Timed out.\n".into(),
        _ => "Cancelled.\n".into(),
    }
}
