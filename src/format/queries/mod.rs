//! Files of queries: Moving AI scenarios, and tables of pairs. They are streamed, and each row
//! stands alone, so a bad one costs no other.

mod cells;
mod lines;
mod scenario;
mod table;

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use super::{Frame, ReadError};
use crate::{Cost, Grid, Point, Query};
pub use cells::read_cells;
use lines::{Line, Lines};
use scenario::{Published, Version, base_name};
use table::{COLUMNS, Header, SEPARATORS};

/// The most lines above the first query that may be titles.
const MOST_TITLES: usize = 100;
const MOST_TITLE_BYTES: usize = 64 << 10;

/// The rows of a Moving AI scenario, or of a table of starts and exits, read in bounded memory.
///
/// A row with a fault is still a row, whose [`query`](QueryRow::query) fails. An error from the
/// iterator itself means that the rest of the file cannot be read, and is its last item.
///
/// ```
/// use mazerace::format::QueryReader;
/// use mazerace::{Grid, Point};
///
/// let table = "start_row,start_col,goal_row,goal_col\n0,1,4,3\n0,one,4,3\n";
/// let rows: Vec<_> = QueryReader::new(table.as_bytes(), "maze.png")?.collect::<Result<_, _>>()?;
/// assert_eq!(rows[0].ends(), Some([Point::new(1, 0), Point::new(3, 4)]));
/// assert_eq!(rows[1].line(), 3);
/// assert!(rows[1].query(&Grid::from_open_fn(7, 5, |_| true)?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct QueryReader<R> {
    lines: Lines<R>,
    layout: Layout,
    /// The frame of the rows, if they are in metres.
    frame: Option<Frame>,
    /// The first rows, which were read to learn the layout.
    first_rows: VecDeque<QueryRow>,
    /// The base names by which a scenario may call the maze: with its extension, and without.
    own_names: [String; 2],
    /// Whether a scenario's rows for other maps are faults, once that is known.
    flags_other_maps: Option<bool>,
    note: Option<&'static str>,
    has_failed: bool,
}

enum Layout {
    /// Four numbers a row.
    Bare,
    Named(Header<4>),
    Scenario(Version),
}

/// One row of a [`QueryReader`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct QueryRow {
    line: u64,
    ends: table::Ends,
    /// The width and height of the map that a scenario was made for.
    size: Option<[u64; 2]>,
    /// The map that a scenario was made for, if that is known not to be the maze.
    other_map: Option<String>,
    length: Option<Published>,
}

impl QueryRow {
    fn new(line: u64, ends: table::Ends) -> Self {
        Self { line, ends, size: None, other_map: None, length: None }
    }

    /// The line on which the row begins, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The start and the exit, if they could be read.
    pub fn ends(&self) -> Option<[Point; 2]> {
        self.ends.as_ref().ok().copied()
    }

    /// Whether a path's cost is the length that a scenario gives for this row: to one part in 10⁵,
    /// or to a hundredth where it has two decimals at most. None if the row gives no length.
    /// With no path, nothing matches.
    pub fn matches(&self, cost: Option<Cost>) -> Option<bool> {
        self.length.map(|length| cost.is_some_and(|cost| length.matches(cost.to_f64())))
    }

    /// The row as a query on this grid, unless it has a fault or was made for another map.
    pub fn query(&self, grid: &Grid) -> Result<Query, ReadError> {
        let [start, exit] = self.ends.clone().map_err(ReadError::invalid)?;
        if let Some(map) = &self.other_map {
            return Err(ReadError::invalid(format!(
                "the scenario names several maps, and this row is for {map}, \
                 which is not the name of the maze's file"
            )));
        }
        let (width, height) = (grid.width(), grid.height());
        match self.size {
            Some([w, h]) if [w, h] != [width, height] => Err(ReadError::invalid(format!(
                "the scenario is for a {w}x{h} map, and this one is {width}x{height}"
            ))),
            _ => Ok(Query::new(start, exit)),
        }
    }
}

impl<R: Read> QueryReader<R> {
    /// Reads as far as the first query, and fails if there is none or the columns cannot be told.
    ///
    /// `maze` is the name of the maze's file, which is not opened. If a scenario names several
    /// maps, only the rows for that one are queries. If it names one, all are, since maps get
    /// renamed. Telling which may take a copy of the scenario in a temporary file.
    pub fn new(input: R, maze: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::begin(input, maze.as_ref(), None)
    }

    /// As [`new`](Self::new), for a table whose ends are in metres. A scenario is refused.
    pub fn in_world(input: R, frame: Frame) -> Result<Self, ReadError> {
        let reader = Self::begin(input, Path::new(""), Some(frame))?;
        match reader.is_scenario() {
            true => Err(ReadError::invalid("a scenario is in cells, not in metres")),
            false => Ok(reader),
        }
    }

    fn begin(input: R, maze: &Path, frame: Option<Frame>) -> Result<Self, ReadError> {
        let names = [maze.file_name(), maze.file_stem()];
        let mut reader = Self {
            lines: Lines::new(input),
            layout: Layout::Bare,
            frame,
            first_rows: VecDeque::new(),
            own_names: names
                .map(|name| base_name(&name.unwrap_or_default().to_string_lossy()).into()),
            flags_other_maps: None,
            note: None,
            has_failed: false,
        };
        reader.read_head()?;
        reader.note = reader.first_note()?;
        Ok(reader)
    }

    /// Whether the rows so far end in a Moving AI scenario.
    pub fn is_scenario(&self) -> bool {
        matches!(self.layout, Layout::Scenario(_))
    }

    /// What the user should know of how the file is read.
    pub fn note(&self) -> Option<&str> {
        self.note
    }

    fn first_note(&mut self) -> Result<Option<&'static str>, ReadError> {
        let numbered_columns = QueryRow::new(1, Ok([Point::new(0, 1), Point::new(2, 3)]));
        Ok(if self.is_scenario() {
            Some("steps are 4-connected; the .scen file's own lengths assume diagonal moves")
        } else if self.first_rows[0] == numbered_columns && self.lines.has_more()? {
            Some("line 1 is taken as a query, though it may be the columns' numbers")
        } else {
            None
        })
    }

    /// Reads until the layout is known, and keeps the rows so far that are not titles.
    fn read_head(&mut self) -> Result<(), ReadError> {
        let mut above = Vec::new();
        let mut is_spaced = false;
        let mut first = None;
        while let Some(line) = self.next_line()? {
            if let (Layout::Bare, Some(version)) = (&self.layout, Version::of_row(&line.text)) {
                self.layout = Layout::Scenario(version);
            }
            let Some(row) = self.row(&line)? else { continue };
            let may_be_title = above.len() < MOST_TITLES && line.text.len() <= MOST_TITLE_BYTES;
            if row.ends.is_ok() || !matches!(self.layout, Layout::Bare) || !may_be_title {
                is_spaced = !line.text.contains(table::is_separator);
                first = Some(row);
                break;
            }
            above.push((line.text, row));
        }
        // All that stands above a header or a scenario is its title.
        if !matches!(self.layout, Layout::Bare) {
            above.clear();
        }
        for (text, row) in above {
            // To pass over names that are not understood could swap X and Y.
            let parts_names = |c| table::is_separator(c) || is_spaced && c == ' ';
            if table::may_be_header(&text, parts_names) || table::speaks_of_axes(&text) {
                let advice = format!("name them {COLUMNS}, where X is the column");
                let why = format!("cannot tell the columns: {advice}");
                return Err(ReadError::invalid(why).on_line(row.line));
            }
            if !table::is_title(&text) {
                self.first_rows.push_back(row);
            }
        }
        self.first_rows.extend(first);
        if self.first_rows.is_empty() {
            let why = format!("there are no queries: write a line of {COLUMNS} for each");
            return Err(ReadError::invalid(why));
        }
        Ok(())
    }

    /// The next line that is not blank or a comment, joined to those that its quotes run into.
    fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        while let Some(mut line) = self.lines.next()? {
            if table::is_filler(&line) {
                continue;
            }
            // NumPy writes a header as a comment.
            let is_comment = table::words(&line.text).next() == Some("#");
            if is_comment && !table::may_be_header(&line.text, table::is_separator) {
                if !matches!(self.layout, Layout::Scenario(_)) {
                    self.take_layout(&line.text);
                }
                continue;
            }
            match &self.layout {
                Layout::Bare => self.lines.join_quoted(&mut line, &SEPARATORS)?,
                Layout::Named(header) => {
                    self.lines.join_quoted(&mut line, &[header.separator()])?
                }
                Layout::Scenario(_) => {}
            }
            return Ok(Some(line));
        }
        Ok(None)
    }

    /// The line as a row, unless it sets the layout. That may happen anywhere, as files get joined.
    fn row(&mut self, line: &Line) -> Result<Option<QueryRow>, ReadError> {
        let frame = self.frame.as_ref();
        let of_table = |values: Result<_, _>| {
            QueryRow::new(line.number, values.and_then(|values| table::ends_in(values, frame)))
        };
        let row = match &mut self.layout {
            Layout::Bare => of_table(table::bare_values(&line.text, frame.is_some(), COLUMNS)),
            Layout::Named(header) => of_table(header.values(&line.text)),
            &mut Layout::Scenario(version) => match version.row(&line.text) {
                Ok(found) => QueryRow {
                    line: line.number,
                    ends: Ok(found.ends),
                    size: found.size,
                    length: found.length,
                    other_map: self.is_other_map(found.map, version)?.then(|| shown(found.map)),
                },
                Err(why) => QueryRow::new(line.number, Err(why)),
            },
        };
        let sets_layout = row.ends.is_err() && self.take_layout(&line.text);
        Ok((!sets_layout).then_some(row))
    }

    /// Follows a header or a `version` line, and tells whether the line was one.
    fn take_layout(&mut self, text: &str) -> bool {
        let header = || Header::parse(text.trim_start_matches(['#', ' '])).map(Layout::Named);
        let layout = Version::declared(text).map(Layout::Scenario).or_else(header);
        layout.map(|layout| self.layout = layout).is_some()
    }

    /// Whether a scenario's row for this map is not for the maze.
    fn is_other_map(&mut self, map: &str, mut version: Version) -> Result<bool, ReadError> {
        let is_own = self.own_names.iter().any(|name| name == map);
        let flags = match self.flags_other_maps {
            Some(flags) => flags,
            // Any other name would be a second one.
            None if is_own => true,
            None => self.lines.any_ahead(|text| {
                version = Version::declared(text).unwrap_or(version);
                let is_comment = table::words(text).next() == Some("#");
                !is_comment && version.row(text).is_ok_and(|row| row.map != map)
            })?,
        };
        self.flags_other_maps = Some(flags);
        Ok(flags && !is_own)
    }

    fn next_row(&mut self) -> Result<Option<QueryRow>, ReadError> {
        while let Some(line) = self.next_line()? {
            if let Some(row) = self.row(&line)? {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

/// As much of a map's name as a message shows.
fn shown(map: &str) -> String {
    map[..map.floor_char_boundary(255)].into()
}

impl<R: Read> Iterator for QueryReader<R> {
    type Item = Result<QueryRow, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let row = self.first_rows.pop_front().map(Ok).or_else(|| self.next_row().transpose());
        self.has_failed = matches!(row, Some(Err(_)));
        row
    }
}
