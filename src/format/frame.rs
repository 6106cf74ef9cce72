//! Where a map's cells lie in the world.

use crate::{CostValues, Error, Point};

/// The place and scale of a ROS map, which turn cells into metres and back.
///
/// As in Nav2's map server, the origin is the pose of the image's lower-left corner. With a yaw of 0,
/// x grows to the right and y upwards, so row 0 has the greatest y. Yaw is anticlockwise, in radians.
///
/// ```
/// use mazerace::Point;
/// use mazerace::format::Frame;
/// let frame = Frame::new(40, 20, 0.05, [-1.0, 2.0, 0.0])?;
/// assert_eq!(frame.centre(Point::new(0, 19)), [-0.975, 2.025]);
/// assert_eq!(frame.cell([0.99, 2.99])?, Point::new(39, 0));
/// assert_eq!(frame.cells(0.15), 3.0);
/// # Ok::<(), mazerace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    width: u64,
    height: u64,
    resolution: f64,
    origin: [f64; 3],
}

impl Frame {
    /// For a map of this size in cells, each `resolution` metres across, at the origin `[x, y, yaw]`.
    pub fn new(width: u64, height: u64, resolution: f64, origin: [f64; 3]) -> Result<Self, Error> {
        crate::Grid::check_size(width, height)?;
        if !(resolution > 0.0 && resolution.is_finite()) {
            let text = format!("the resolution is {resolution}: use a number above 0");
            return Err(Error::Invalid(text));
        }
        if !origin.iter().all(|part| part.is_finite()) {
            return Err(Error::Invalid(format!("the origin is {origin:?}: use finite numbers")));
        }
        Ok(Self { width, height, resolution, origin })
    }

    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// The metres across a cell.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The x, y and yaw of the lower-left corner.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// The x and y of a cell's centre.
    pub fn centre(&self, cell: Point) -> [f64; 2] {
        self.place(cell.x as f64 + 0.5, self.height as f64 - cell.y as f64 - 0.5)
    }

    /// The cell in which a point lies. One on a border is in the cell further from the origin.
    /// For a point outside the map, the error says where the map lies.
    pub fn cell(&self, [x, y]: [f64; 2]) -> Result<Point, Error> {
        let (sin, cos) = self.origin[2].sin_cos();
        let (east, north) = (x - self.origin[0], y - self.origin[1]);
        let [across, up] = [cos * east + sin * north, cos * north - sin * east]
            .map(|metres| whole_within(1e-7, metres / self.resolution).floor());
        let (width, height) = (self.width as f64, self.height as f64);
        if (0.0..width).contains(&across) && (0.0..height).contains(&up) {
            return Ok(Point::new(across as u64, self.height - 1 - up as u64));
        }
        let [a, b, c, d] = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
            .map(|(across, up)| self.place(across, up));
        let extent = if self.origin[2] == 0.0 {
            format!("which spans x from {} to {} and y from {} to {}", a[0], c[0], a[1], c[1])
        } else {
            let corners = [a, b, c, d].map(|[x, y]| format!("({x:.3}, {y:.3})"));
            format!("whose corners are {}", corners.join(", "))
        };
        Err(Error::Invalid(format!("the point {x},{y} is outside the map, {extent}, in metres")))
    }

    /// A length in cells, such as a radius. One that is whole but for rounding is made whole.
    pub fn cells(&self, metres: f64) -> f64 {
        let cells = metres / self.resolution;
        // A resolution has often been through single precision.
        whole_within(cells.abs() * 1e-6, cells)
    }

    /// A length in metres.
    pub fn metres(&self, cells: f64) -> f64 {
        self.tidy(cells * self.resolution)
    }

    /// The lengths of a field or a matrix in metres. -1, for no way, stays.
    pub fn lengths(&self, cells: CostValues) -> CostValues {
        let metres = |cells: f64| if cells < 0.0 { cells } else { self.metres(cells) };
        CostValues::F64(match cells {
            CostValues::I32(values) => values.into_iter().map(|it| metres(it.into())).collect(),
            CostValues::I64(values) => values.into_iter().map(|it| metres(it as f64)).collect(),
            CostValues::F64(values) => values.into_iter().map(metres).collect(),
        })
    }

    /// The point that is so many cells across and up from the origin.
    fn place(&self, across: f64, up: f64) -> [f64; 2] {
        let [x, y, yaw] = self.origin;
        let (sin, cos) = yaw.sin_cos();
        [(x, cos * across - sin * up), (y, sin * across + cos * up)]
            .map(|(origin, cells)| self.tidy(origin + cells * self.resolution))
    }

    /// Rounds to nanometres, so that 0.075 does not print as 0.07500000000000001.
    fn tidy(&self, metres: f64) -> f64 {
        let is_harmless = self.resolution >= 1e-6 && metres.abs() < 1e9;
        if is_harmless { (metres * 1e9).round() / 1e9 + 0.0 } else { metres }
    }
}

fn whole_within(tolerance: f64, number: f64) -> f64 {
    if (number - number.round()).abs() <= tolerance { number.round() } else { number }
}
