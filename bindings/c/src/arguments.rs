//! What C passes in, checked.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::str::FromStr;

use crate::error::Failure;

pub fn required<T>(argument: Option<T>, name: &str) -> Result<T, Failure> {
    argument.ok_or_else(|| Failure::invalid(format!("`{name}` is NULL")))
}

/// The place for a new handle, set to null so that a failure leaves nothing to free.
pub fn cleared<'a, T>(
    place: Option<&'a mut MaybeUninit<Option<Box<T>>>>,
    name: &str,
) -> Result<&'a mut Option<Box<T>>, Failure> {
    Ok(required(place, name)?.write(None))
}

/// # Safety
/// `text` is null, or a C string that outlasts the call from C.
pub unsafe fn string<'a>(text: *const c_char, name: &str) -> Result<&'a str, Failure> {
    required((!text.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| Failure::invalid(format!("`{name}` is not UTF-8")))
}

/// What a string names, or None if it is null.
///
/// # Safety
/// As for [`string`].
pub unsafe fn named<T: FromStr<Err = mazerace::Error>>(
    text: *const c_char,
    name: &str,
) -> Result<Option<T>, Failure> {
    if text.is_null() {
        return Ok(None);
    }
    // SAFETY: the caller vouches for it.
    Ok(Some(unsafe { string(text, name) }?.parse()?))
}

/// # Safety
/// `first` is null, or the first of `count` items that outlast the call from C.
pub unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if is_empty(first, count, name)? {
        return Ok(&[]);
    }
    // SAFETY: it is not null nor too long, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// # Safety
/// `first` is null, or room for `count` items that nothing else uses during the call from C.
pub unsafe fn buffer<'a, T>(
    first: *mut T,
    count: usize,
    name: &str,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    if is_empty(first, count, name)? {
        return Ok(&mut []);
    }
    // SAFETY: it is not null nor too long, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(first.cast(), count) })
}

/// Fails unless a slice could have this pointer and length. An empty array may be null.
fn is_empty<T>(first: *const T, count: usize, name: &str) -> Result<bool, Failure> {
    required((count == 0 || !first.is_null()).then_some(()), name)?;
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::invalid(format!("`{name}` cannot have {count} items")));
    }
    Ok(count == 0)
}
