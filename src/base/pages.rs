//! Zeroed words that cost nothing until they are touched.

use std::ops::{Deref, DerefMut};

use memmap2::{MmapMut, MmapOptions};

use crate::Error;

/// Whether this much address space is free.
pub(crate) fn has_room(bytes: usize) -> bool {
    MmapOptions::new().len(bytes).no_reserve_swap().map_anon().is_ok()
}

/// A vector of zeros, most of which will be touched. Unlike `vec!`, it fails without aborting.
pub(crate) fn zeroed_vec<T: bytemuck::Pod>(len: u64) -> Result<Vec<T>, Error> {
    let refused = Error::OutOfMemory { bytes: len.saturating_mul(size_of::<T>() as u64) };
    let zeros = usize::try_from(len).ok().map(bytemuck::allocation::try_zeroed_vec::<T>);
    let zeros = zeros.and_then(Result::ok).ok_or(refused)?;
    expect_many(&zeros);
    Ok(zeros)
}

/// Asks for huge pages for the part of a vector's capacity that has not been touched yet.
pub(crate) fn expect_many<T>(_items: &Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let first = _items.as_ptr().cast::<u8>();
        let skipped = first.align_offset(HUGE_PAGE);
        let length = (_items.capacity() * size_of::<T>()).saturating_sub(skipped);
        let length = length - length % HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range is whole pages of this vector, and the advice changes no byte of it.
            unsafe {
                libc::madvise(first.add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE)
            };
        }
    }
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
