//! Drives a round robot across a ROS map, in metres, and draws its route to `robot.png`.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;

use mazerace::format::Maze;
use mazerace::render::Picture;
use mazerace::{Corners, Movement, Query, Solver};

const YAML: &str = "image: floor.pgm
resolution: 0.05
origin: [-3.0, -2.0, 0.0]
occupied_thresh: 0.65
free_thresh: 0.196
";
const WIDTH: usize = 120;
const HEIGHT: usize = 80;

/// Two rooms, 6 m by 4 m in all, with a gap of 0.3 m between them, a door of 0.9 m and a table.
fn write_map(folder: &Path) -> std::io::Result<()> {
    let mut image = format!("P5 {WIDTH} {HEIGHT} 255\n").into_bytes();
    for (x, y) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
        let is_wall = matches!(
            (x, y),
            (..2 | 118.., _) | (_, ..2 | 78..) | (59..61, ..8 | 26..58 | 64..) | (76..96, 28..46)
        );
        image.push(if is_wall { 0 } else { 254 });
    }
    fs::write(folder.join("floor.pgm"), image)?;
    fs::write(folder.join("floor.yaml"), YAML)
}

/// The waypoints in metres, for a robot of this radius.
fn drive(radius: f64, picture: impl std::io::Write) -> Result<Vec<[f64; 2]>, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    write_map(folder.path())?;
    let map = Maze::open(folder.path().join("floor.yaml"))?;
    let (grid, frame) = (map.grid(), map.frame().ok_or("the map has no frame")?);

    let query = Query::new(frame.cell([-2.2, -1.1])?, frame.cell([2.4, -1.1])?)
        .movement(Movement::new().diagonal(Corners::Strict));
    let outcome = Solver::new().drive(grid, &query, frame.cells(radius), false)?;
    let path = outcome.path().ok_or("the robot does not fit")?;
    let waypoints = outcome.waypoints(grid)?;
    Picture::new(grid).path(path)?.waypoints(&waypoints)?.write_png(picture)?;
    Ok(waypoints.into_iter().map(|cell| frame.centre(cell)).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    for [x, y] in drive(0.2, File::create("robot.png")?)? {
        println!("drive to {x:6.3}, {y:6.3}");
    }
    Ok(())
}

#[test]
fn a_wide_robot_takes_the_door_and_a_slim_one_the_gap() {
    let northmost = |radius| {
        let waypoints = drive(radius, std::io::sink()).unwrap();
        waypoints.into_iter().map(|[_, y]| y).fold(f64::MIN, f64::max)
    };
    assert_eq!([northmost(0.2), northmost(0.05)], [0.925, -1.075]);
}
