//! The only code that follows a caller's pointers. Every function here relies on the contract in [`super`].
#![warn(clippy::undocumented_unsafe_blocks)]

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use glam::{Vec2, Vec3};

use super::status::{Outcome, WW_BUFFER_TOO_SMALL, fail, invalid};
use super::values::{WwVec2, WwVec3};
use crate::memory::TryGrow;

/// No struct will ever be this large, so such a size or stride is garbage.
const LARGEST_STRUCT: usize = 4096;

/// A struct of numbers and pointers with no padding before `END`, for which any bytes are a value.
///
/// # Safety
///
/// The type must be just that.
pub(super) unsafe trait Plain: Copy + Default {
    /// Where its last field ends. Padding may follow a pointer that has 32 bits.
    const END: usize = size_of::<Self>();
}

fn check<T>(pointer: *const T, name: &str) -> Outcome {
    check_address(pointer.addr(), align_of::<T>(), name)
}

#[inline(never)]
fn check_address(address: usize, alignment: usize, name: &str) -> Outcome {
    match address {
        0 => Err(invalid(format_args!("{name} is null"))),
        _ if address & (alignment - 1) != 0 => Err(invalid(format_args!("{name} is not aligned for its type"))),
        _ => Ok(()),
    }
}

#[inline(never)]
fn check_size(size: u32, name: &str, what: &str) -> Outcome<usize> {
    let is_sound = (4..=LARGEST_STRUCT).contains(&(size as usize)) && size.is_multiple_of(4);
    if is_sound {
        Ok(size as usize)
    } else {
        Err(invalid(format_args!("the {what} of {name} is {size}; it should be sizeof the struct")))
    }
}

/// Reads the first `size` bytes of a struct. An older caller's is shorter, and the rest keeps its defaults.
unsafe fn read_part<T: Plain>(pointer: *const u8, size: usize) -> T {
    let mut value = T::default();
    // SAFETY: the caller has `size` bytes there, no more than a `T` is written, and any bytes make a `T`.
    unsafe { pointer.copy_to_nonoverlapping((&raw mut value).cast(), size.min(T::END)) };
    value
}

/// Fills `size` bytes with as much of a struct as fits, then zeros.
unsafe fn write_part<T: Plain>(pointer: *mut u8, size: usize, value: &T) {
    let known = size.min(T::END);
    // SAFETY: the caller has `size` bytes there, and no padding is among those that are copied.
    unsafe {
        pointer.copy_from_nonoverlapping(std::ptr::from_ref(value).cast(), known);
        pointer.add(known).write_bytes(0, size - known);
    }
}

/// Fills one record of a caller's list.
pub(super) fn put<T: Plain>(record: &mut [MaybeUninit<u8>], value: &T) {
    // SAFETY: the slice has just that many bytes.
    unsafe { write_part(record.as_mut_ptr().cast(), record.len(), value) }
}

/// Reads a struct that starts with its size.
pub(super) unsafe fn options<T: Plain>(pointer: *const T, name: &str) -> Outcome<T> {
    check(pointer, name)?;
    // SAFETY: it is not null, and starts with the number of bytes that it has.
    unsafe { Ok(read_part(pointer.cast(), check_size(pointer.cast::<u32>().read(), name, "size")?)) }
}

/// As [`options`], where null stands for the defaults.
pub(super) unsafe fn options_or_default<T: Plain>(pointer: *const T, name: &str) -> Outcome<T> {
    // SAFETY: the same contract.
    if pointer.is_null() { Ok(T::default()) } else { unsafe { options(pointer, name) } }
}

/// The body of every `_init` function.
pub(super) unsafe fn init<T: Plain>(pointer: *mut T, size: u32) -> Outcome {
    check(pointer, "the struct")?;
    SizedOut { pointer, size: check_size(size, "the struct", "size")? }.write(T::default());
    Ok(())
}

/// A checked output struct that starts with its size.
pub(super) struct SizedOut<T> {
    pointer: *mut T,
    size: usize,
}

pub(super) unsafe fn sized_out<T: Plain>(pointer: *mut T, name: &str) -> Outcome<SizedOut<T>> {
    check(pointer, name)?;
    // SAFETY: it is not null, and the caller has set its first field.
    Ok(SizedOut { pointer, size: check_size(unsafe { pointer.cast::<u32>().read() }, name, "size")? })
}

impl<T: Plain> SizedOut<T> {
    pub fn write(self, value: T) {
        // SAFETY: whoever made `self` was promised `size` bytes there, which is at least the four of the size itself.
        unsafe {
            write_part(self.pointer.cast(), self.size, &value);
            self.pointer.cast::<u32>().write(self.size as u32);
        }
    }
}

/// A checked output struct whose size is an argument of its own.
pub(super) struct RecordOut<'a, T>(&'a mut [MaybeUninit<u8>], PhantomData<T>);

pub(super) unsafe fn record_out<'a, T>(pointer: *mut T, size: u32, name: &str) -> Outcome<RecordOut<'a, T>> {
    check(pointer, name)?;
    let size = check_size(size, name, "size")?;
    // SAFETY: it is not null, the caller has `size` bytes there, and nothing else refers to them during the call.
    Ok(RecordOut(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), size) }, PhantomData))
}

impl<T: Plain> RecordOut<'_, T> {
    pub fn write(self, value: T) {
        put(self.0, &value);
    }
}

pub(super) unsafe fn out<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut MaybeUninit<T>> {
    check(pointer, name)?;
    // SAFETY: it is not null, it is aligned, and nothing else refers to it during the call.
    Ok(unsafe { &mut *pointer.cast() })
}

/// An output that the caller may not want.
pub(super) struct MaybeOut<'a, T>(Option<&'a mut MaybeUninit<T>>);

pub(super) unsafe fn maybe_out<'a, T>(pointer: *mut T, name: &str) -> Outcome<MaybeOut<'a, T>> {
    // SAFETY: the same contract.
    (!pointer.is_null()).then(|| unsafe { out(pointer, name) }).transpose().map(MaybeOut)
}

impl<T> MaybeOut<'_, T> {
    pub fn write(self, value: T) {
        if let Some(place) = self.0 {
            place.write(value);
        }
    }
}

pub(super) unsafe fn slice<'a, T>(pointer: *const T, count: u32, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(pointer, name)?;
    // SAFETY: it is not null, it is aligned, and the caller has `count` items there.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count as usize) })
}

/// As [`slice`], where null means that the array is left out.
pub(super) unsafe fn maybe_slice<'a, T>(pointer: *const T, count: u32, name: &str) -> Outcome<Option<&'a [T]>> {
    // SAFETY: the same contract.
    (!pointer.is_null()).then(|| unsafe { slice(pointer, count, name) }).transpose()
}

pub(super) unsafe fn out_slice<'a, T>(pointer: *mut T, count: u32, name: &str) -> Outcome<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(pointer, name)?;
    // SAFETY: as for `slice`, and nothing else refers to it during the call.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), count as usize) })
}

/// An array for `count` new ids, which the caller may not want.
pub(super) unsafe fn ids_out<'a>(pointer: *mut u64, count: u32) -> Outcome<IdsOut<'a>> {
    // SAFETY: the same contract.
    unsafe { out_slice(pointer, if pointer.is_null() { 0 } else { count }, "out_ids") }.map(IdsOut)
}

pub(super) struct IdsOut<'a>(&'a mut [MaybeUninit<u64>]);

impl IdsOut<'_> {
    pub fn write(self, ids: impl Iterator<Item = u64>) {
        for (place, id) in self.0.iter_mut().zip(ids) {
            place.write(id);
        }
    }
}

pub(super) unsafe fn positions<'a>(pointer: *const WwVec3, count: u32, name: &str) -> Outcome<&'a [Vec3]> {
    // SAFETY: the same contract, and both types are three floats in C layout.
    unsafe { slice(pointer.cast(), count, name) }
}

pub(super) unsafe fn flat_positions<'a>(pointer: *const WwVec2, count: u32, name: &str) -> Outcome<&'a [Vec2]> {
    // SAFETY: the same contract, and both types are two floats in C layout.
    unsafe { slice(pointer.cast(), count, name) }
}

pub(super) unsafe fn text<'a>(pointer: *const libc::c_char, name: &str) -> Outcome<&'a str> {
    check(pointer, name)?;
    // SAFETY: it is not null, and the caller has ended it with a zero.
    unsafe { std::ffi::CStr::from_ptr(pointer) }.to_str().map_err(|_| invalid(format_args!("{name} is not UTF-8")))
}

/// Reads and converts an array of records.
pub(super) unsafe fn records<T: Plain, U>(
    pointer: *const T,
    stride: u32,
    count: u32,
    name: &str,
    convert: impl Fn(T) -> Outcome<U>,
) -> Outcome<Vec<U>> {
    let mut items = Vec::new();
    if count > 0 {
        check(pointer, name)?;
        crate::check::at_most(name, count.into(), crate::limits::MAX_CELLS)?;
        let stride = check_size(stride, name, "stride")?;
        items.make_room(count as usize)?;
        for index in 0..count as usize {
            // SAFETY: the caller has `count` records there, `stride` bytes each.
            let record = unsafe { read_part(pointer.cast::<u8>().add(index * stride), stride) };
            items.push(convert(record).map_err(|failure| failure.at(name, index))?);
        }
    }
    Ok(items)
}

/// A checked array for a list to be copied into.
pub(super) struct ListOut<'a, T> {
    pointer: *mut u8,
    stride: usize,
    capacity: u32,
    count: &'a mut MaybeUninit<u32>,
    records: PhantomData<T>,
}

pub(super) unsafe fn list_out<'a, T>(
    pointer: *mut T,
    stride: u32,
    capacity: u32,
    count: *mut u32,
    name: &str,
) -> Outcome<ListOut<'a, T>> {
    let is_wanted = !pointer.is_null() || capacity > 0;
    let stride = if is_wanted { check(pointer, name).and_then(|()| check_size(stride, name, "stride"))? } else { 0 };
    // SAFETY: the same contract.
    let count = unsafe { out(count, "out_count") }?;
    Ok(ListOut { pointer: pointer.cast(), stride, capacity, count, records: PhantomData })
}

pub(super) unsafe fn text_out<'a>(
    pointer: *mut libc::c_char,
    capacity: u32,
    count: *mut u32,
) -> Outcome<ListOut<'a, u8>> {
    // SAFETY: the same contract. Bytes have a stride of their own, which no record may have.
    unsafe { list_out(pointer.cast(), 4, capacity, count, "out_text") }.map(|list| ListOut { stride: 1, ..list })
}

pub(super) unsafe fn bytes_out<'a>(pointer: *mut u8, capacity: u32, count: *mut u32) -> Outcome<ListOut<'a, u8>> {
    // SAFETY: as for `text_out`.
    unsafe { list_out(pointer, 4, capacity, count, "out_bytes") }.map(|list| ListOut { stride: 1, ..list })
}

impl ListOut<'_, u8> {
    pub fn fill_bytes(mut self, bytes: &[u8]) -> Outcome {
        if self.has_room_for(bytes.len())? {
            // SAFETY: whoever made `self` was promised `capacity` bytes there, and that is enough.
            unsafe { self.pointer.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        }
        Ok(())
    }

    /// Copies text out with a closing zero.
    pub fn fill_text(self, text: &str) -> Outcome {
        self.fill((0..text.len() + 1).map(|place| text.as_bytes().get(place).copied().unwrap_or(0)))
    }
}

// SAFETY: any byte is one.
unsafe impl Plain for u8 {}
// SAFETY: as above.
unsafe impl Plain for u32 {}
// SAFETY: as above.
unsafe impl Plain for u64 {}

impl<T: Plain> ListOut<'_, T> {
    /// Moves as many events as fit out of a queue, and reports how many it has ever dropped.
    pub fn poll<E>(self, events: &mut crate::Events<E>, dropped: MaybeOut<u64>) -> Outcome
    where
        T: From<E>,
    {
        dropped.write(events.dropped());
        let most = self.capacity as usize;
        self.fill(events.take(most).map(T::from))
    }

    /// Reports the count, and says whether the caller wants the records too.
    fn has_room_for(&mut self, count: usize) -> Outcome<bool> {
        crate::check::at_most("records in one list", count as u64, u32::MAX.into())?;
        let (count, capacity) = (*self.count.write(count as u32), self.capacity);
        if count > capacity && !self.pointer.is_null() {
            return Err(fail(
                WW_BUFFER_TOO_SMALL,
                format_args!("capacity is {capacity}, but there are {count} to write"),
            ));
        }
        Ok(!self.pointer.is_null())
    }

    /// Lends `write` the room for `count` records, as bytes and their stride, to be filled with [`put`].
    pub fn fill_with(
        mut self,
        count: usize,
        write: impl FnOnce((&mut [MaybeUninit<u8>], usize)) -> crate::Result<()>,
    ) -> Outcome {
        if !self.has_room_for(count)? {
            return Ok(());
        }
        // SAFETY: whoever made `self` was promised `capacity` records there, `stride` bytes each, and that is enough.
        Ok(write((unsafe { std::slice::from_raw_parts_mut(self.pointer.cast(), count * self.stride) }, self.stride))?)
    }

    pub fn fill(mut self, records: impl ExactSizeIterator<Item = T>) -> Outcome {
        if !self.has_room_for(records.len())? {
            return Ok(());
        }
        for (index, record) in records.take(self.capacity as usize).enumerate() {
            // SAFETY: whoever made `self` was promised `capacity` records there, `stride` bytes each.
            unsafe { write_part(self.pointer.add(index * self.stride), self.stride, &record) };
        }
        Ok(())
    }
}

/// A value of a fixed-width enum, as the item at that place in `choices`.
pub(super) fn choice<T: Copy>(value: u32, name: &str, choices: &[T]) -> Outcome<T> {
    let unknown = || invalid(format_args!("{name} is {value}; it must be from 0 to {}", choices.len() - 1));
    choices.get(value as usize).copied().ok_or_else(unknown)
}

pub(super) fn flag(value: u32, name: &str) -> Outcome<bool> {
    choice(value, name, &[false, true])
}
