//! The instruction sets by name.

use std::fmt;
use std::str::FromStr;

use super::Isa;
use crate::Error;

/// The widest instructions that a search may use. By default it takes the widest that the
/// processor has. It parses from, and prints as, its name on the command line.
///
/// ```
/// use mazerace::{Solver, Vectors};
/// let solver = Solver::new().vectors(Vectors::Portable)?;
/// assert_eq!(solver.vectors(Vectors::Avx512).is_ok(), Vectors::Avx512.check().is_ok());
/// # Ok::<(), mazerace::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vectors {
    /// `portable`: plain 64-bit words, on any processor.
    Portable,
    /// `avx2`: AVX2, with BMI1, BMI2 and POPCNT.
    Avx2,
    /// `avx512`: those, and AVX-512 F, BW, DQ, VBMI and VPOPCNTDQ.
    Avx512,
}

impl Vectors {
    /// Every set, from the narrowest.
    pub const ALL: &'static [Self] = &[Self::Portable, Self::Avx2, Self::Avx512];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// Fails if this processor lacks them.
    pub fn check(self) -> Result<(), Error> {
        self.isa().map(drop)
    }

    pub(crate) fn isa(self) -> Result<Isa, Error> {
        Isa::available().find(|isa| isa.vectors() == self).ok_or_else(|| {
            let names: Vec<&str> = Isa::available().map(|isa| isa.vectors().name()).collect();
            Error::Invalid(format!("this processor lacks {self}: use {}", names.join(" or ")))
        })
    }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Vectors {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|vectors| vectors.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|vectors| vectors.name()).collect();
            Error::Invalid(format!("{name:?} is not a kind of vector: use {}", names.join(", ")))
        })
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::Solver;

    #[test]
    fn a_solver_takes_the_vectors_that_are_named() {
        for isa in Isa::available() {
            let solver = Solver::new().vectors(isa.vectors()).unwrap();
            assert_eq!(solver.tuning.isa.vectors(), isa.vectors());
        }
    }
}
