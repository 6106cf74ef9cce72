//! Zeroed words that cost nothing until they are touched.

use std::ops::{Deref, DerefMut};

use memmap2::{MmapMut, MmapOptions};

use crate::Error;

/// Whether this much address space is free.
pub(crate) fn has_room(bytes: usize) -> bool {
    MmapOptions::new().len(bytes).no_reserve_swap().map_anon().is_ok()
}

/// Words mapped straight from the system, so they are page-aligned and never cleared by hand.
pub(crate) struct Pages(MmapMut);

impl Pages {
    /// For words of which many will be touched.
    pub(crate) fn zeroed(words: usize) -> Result<Self, Error> {
        let pages = Self::map(words)?;
        pages.expect_many();
        Ok(pages)
    }

    /// For words of which few may be touched, far apart. A huge page would be cleared for each.
    pub(crate) fn sparse(words: usize) -> Result<Self, Error> {
        let pages = Self::map(words)?;
        // The size of pages is only a hint, which a kernel may refuse.
        #[cfg(target_os = "linux")]
        let _ = pages.0.advise(memmap2::Advice::NoHugePage);
        Ok(pages)
    }

    fn map(words: usize) -> Result<Self, Error> {
        let refused = || Error::OutOfMemory { bytes: (words as u64).saturating_mul(8) };
        let bytes = words.checked_mul(8).ok_or_else(refused)?;
        MmapMut::map_anon(bytes).map(Self).map_err(|_| refused())
    }

    /// Asks for huge pages from now on, which fault in several times faster for each byte.
    pub(crate) fn expect_many(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.0.advise(memmap2::Advice::HugePage);
    }

    /// For words that are about to be written all over. One call is several times cheaper than a
    /// fault for each page, and more so where a page would first be read.
    #[cfg(feature = "formats")]
    pub(crate) fn populated(self) -> Self {
        // Only a hint, which old kernels do not know.
        #[cfg(target_os = "linux")]
        let _ = self.0.advise(memmap2::Advice::PopulateWrite);
        self
    }
}

impl Deref for Pages {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Pages {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
