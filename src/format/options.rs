//! The choices in reading a maze.

use std::sync::Arc;

use super::admission::Admission;
use super::ends::Wanted;
use super::image::Shading;
use super::margin::Margin;
use super::{Format, text};
use crate::base::progress::Reporter;
use crate::{CancelToken, Error, Point, Progress, Zero};

/// How to read a maze. The [module](super) has an example.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) starts: Vec<Point>,
    pub(super) exits: Vec<Point>,
    /// The starts and the exits in metres, if the file must have a frame.
    pub(super) world: Option<[Vec<[f64; 2]>; 2]>,
    pub(super) wanted: Wanted,
    pub(super) margin: Margin,
    pub(super) format: Option<Format>,
    pub(crate) costs: bool,
    pub(super) joins_trees: bool,
    pub(super) zero: Option<Zero>,
    pub(super) shading: Shading,
    pub(super) text: text::Choices,
    pub(super) admission: Admission,
    pub(super) progress: Reporter,
}

impl ReadOptions {
    /// Options that take everything from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes as wall the pixels of an image that are darker than this shade, where 0 is black and
    /// 255 is white. Any other kind of file is then refused.
    pub fn threshold(mut self, shade: u8) -> Self {
        self.shading.threshold = Some(shade);
        self
    }

    /// Takes these starts, if there are any, in place of the file's.
    pub fn starts(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.starts = cells.into_iter().collect();
        self
    }

    /// Takes these exits, if there are any, in place of the file's.
    pub fn exits(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.exits = cells.into_iter().collect();
        self
    }

    /// Takes these starts and exits, in metres in a ROS map's [frame](super::Maze::frame), in place of
    /// any given as cells. Even with none, a file that has no frame is then refused.
    pub fn in_world(
        mut self,
        starts: impl IntoIterator<Item = [f64; 2]>,
        exits: impl IntoIterator<Item = [f64; 2]>,
    ) -> Self {
        self.world = Some([starts.into_iter().collect(), exits.into_iter().collect()]);
        self
    }

    /// Infers no exit from the shape of the walls, for a flood.
    pub fn without_exits(mut self) -> Self {
        self.wanted = Wanted::Starts;
        self
    }

    /// Infers neither end from the shape of the walls, for a maze whose queries bring their own.
    /// [`Layers`](super::Layers) has an example.
    pub fn without_ends(mut self) -> Self {
        self.wanted = Wanted::Neither;
        self
    }

    /// Gives a Moving AI map a [layer](super::Layers) in which trees join trees. The format calls trees
    /// impassable, but a few of its published scenarios have both ends on them, and a length.
    pub fn join_trees(mut self, join: bool) -> Self {
        self.joins_trees = join;
        self
    }

    /// Leaves open the [margin](super::Maze::margin_blocked) round the outer wall, so that the grid is
    /// exactly the file's. A path between two gaps may then go round the maze.
    pub fn keep_margin(self, keep: bool) -> Self {
        self.margin(Margin::Open, keep)
    }

    /// Blocks the [margin](super::Maze::margin_blocked) in any format, and wherever the ends lie.
    /// If no outer wall is found, the convex hull of the walls stands for one.
    pub fn block_margin(self, block: bool) -> Self {
        self.margin(Margin::Wall, block)
    }

    fn margin(mut self, margin: Margin, chosen: bool) -> Self {
        if chosen {
            self.margin = margin;
        } else if self.margin == margin {
            self.margin = Margin::Auto;
        }
        self
    }

    /// Reads the input as this format, whatever it looks like.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Takes 0 as wall in a matrix of zeros and ones, and the light pixels in an image.
    pub fn invert(mut self, invert: bool) -> Self {
        self.shading.invert = invert;
        self
    }

    /// Has [`open`](Self::open) call `callback` with the bytes read and the file's length. Some
    /// formats take two passes.
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = self.progress.calling(callback);
        self
    }

    /// Fails as [`Cancelled`](super::ReadErrorKind::Cancelled) once the token is. It is polled
    /// between the blocks of input, and not while the ends are looked for.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.progress = self.progress.obeying(token);
        self
    }

    /// Asks `check` about the maze's width and height before its grid is allocated, and fails with
    /// its error. Text has no header, so it is asked about the rows so far, and again at the end.
    ///
    /// ```
    /// use mazerace::format::{ReadErrorKind, ReadOptions};
    /// use mazerace::{Algorithm, Error, Solver};
    /// let options = ReadOptions::new().admit(|width, height| {
    ///     Error::unless_within(Solver::memory_estimate(width, height, Algorithm::Auto), 1 << 20)
    /// });
    /// let refusal = options.read(&b"P4 9000 9000 "[..]).unwrap_err();
    /// assert_eq!(refusal.kind(), ReadErrorKind::OverBudget);
    /// ```
    pub fn admit(
        self,
        check: impl Fn(u64, u64) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        self.admit_with_costs(move |width, height, _| check(width, height))
    }

    /// As [`admit`](Self::admit), with a third argument: the most bytes that the file's
    /// [costs](Self::costs) take, or 0 if it is not read for them.
    pub fn admit_with_costs(
        mut self,
        check: impl Fn(u64, u64, u64) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        self.admission = Admission(Some(Arc::new(check)));
        self
    }
}
