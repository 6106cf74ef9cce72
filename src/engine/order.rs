//! The order in which a textbook search tries a cell's neighbours.

use std::fmt;
use std::str::FromStr;

use crate::{Direction, Error};

/// An order of the four directions. It parses from their letters, and the default is `ESWN`.
///
/// ```
/// assert!("NESW".parse::<mazerace::Order>().is_ok());
/// assert!("NNSW".parse::<mazerace::Order>().is_err());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Order(pub(crate) [Direction; 4]);

impl Default for Order {
    fn default() -> Self {
        Self(Direction::ALL)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|direction| write!(f, "{}", direction.letter()))
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        let ways: Option<Vec<Direction>> = letters.chars().map(Direction::from_letter).collect();
        ways.and_then(|ways| <[Direction; 4]>::try_from(ways).ok())
            .filter(|ways| Direction::ALL.iter().all(|way| ways.contains(way)))
            .map(Self)
            .ok_or_else(|| {
                Error::Invalid(format!("{letters:?} is not an order: use N, E, S and W once each"))
            })
    }
}
