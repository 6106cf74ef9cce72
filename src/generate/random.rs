//! Random draws that depend on the seed alone.
//!
//! Seeds are a promise, so neither these draws nor the order in which a family makes them may
//! change. That is why they are written here: a library's distributions vary between versions.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::Error;

const CHANCE_BITS: u32 = 32;

/// A probability in fixed point.
#[derive(Clone, Copy)]
pub(super) struct Chance(u64);

impl Chance {
    /// `name` names the share in the error.
    pub(super) fn new(name: &str, share: f64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&share) {
            return Err(Error::Invalid(format!("{name} is {share}: use a share from 0 to 1")));
        }
        // Scaling by a power of two is exact, so no platform rounds it differently.
        Ok(Self((share * (1u64 << CHANCE_BITS) as f64) as u64))
    }
}

pub(super) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Draws of its own, which start 2¹²⁸ draws ahead and leave these as they are.
    pub(super) fn fork(&self) -> Self {
        let mut fork = self.0.clone();
        fork.jump();
        Self(fork)
    }

    /// 64 fair coins.
    #[inline]
    pub(super) fn coins(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`. Each has the same probability to within 2⁻⁶⁴.
    #[inline]
    pub(super) fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.coins()) * u128::from(bound)) >> 64) as u64
    }

    /// Gives each shut door one more chance to open.
    pub(super) fn braid(&mut self, doors: &mut [u64], loops: Chance) {
        doors.iter_mut().for_each(|word| *word |= self.bits(loops));
    }

    /// 64 bits, each set with this chance.
    ///
    /// It compares 64 random fractions with the chance at once, a binary digit at a time. Each
    /// digit settles half of those that are left, so about eight draws serve the whole word.
    pub(super) fn bits(&mut self, Chance(chance): Chance) -> u64 {
        if chance == 1 << CHANCE_BITS {
            return u64::MAX;
        }
        let (mut smaller, mut tied) = (0, u64::MAX);
        for place in (0..CHANCE_BITS).rev() {
            let (ours, theirs) = ((chance >> place & 1).wrapping_neg(), self.coins());
            smaller |= tied & ours & !theirs;
            tied &= !(ours ^ theirs);
            if tied == 0 {
                break;
            }
        }
        smaller
    }
}
