//! What C owns, it holds by a number and not by a pointer, so that using it after it is freed is an error.
//!
//! The number is an index and a generation. Slots never move and are never given back, so a look-up takes no lock. Only
//! making and freeing do, and worlds share nothing else.

use crate::status::*;
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};

const CHUNK: usize = 1 << 10;
const CHUNKS: usize = 1 << 12;
const GENERATION: u64 = (CHUNK * CHUNKS) as u64;
/// The bits from here up count the loans of a value to callbacks.
const LOAN: u64 = 1 << 48;

pub(crate) struct Pool<T> {
    chunks: [AtomicPtr<Slot<T>>; CHUNKS],
    /// Boxed so that a new pool is all zeroes, and takes no room in the library's file.
    vacant: Mutex<Option<Box<Vacant>>>,
}

struct Slot<T> {
    /// The value's number and its loans. With no value it is the inverse of the index, which no number of this slot is.
    state: AtomicU64,
    value: AtomicPtr<T>,
}

#[derive(Default)]
struct Vacant {
    numbers: Vec<u64>,
    chunks_in_use: usize,
}

pub(crate) trait Pooled: Send + Sync + 'static {
    const NAME: &'static str;
}

impl<T: Pooled> Pool<T> {
    pub(crate) const fn new() -> Pool<T> {
        Pool { chunks: [const { AtomicPtr::new(null_mut()) }; CHUNKS], vacant: Mutex::new(None) }
    }

    fn vacant(&self) -> MutexGuard<'_, Option<Box<Vacant>>> {
        self.vacant.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    fn slot(&self, number: u64) -> Option<&Slot<T>> {
        let chunk = self.chunks[number as usize / CHUNK % CHUNKS].load(Acquire);
        // SAFETY: a chunk has `CHUNK` slots and is never freed.
        (!chunk.is_null()).then(|| unsafe { &*chunk.add(number as usize % CHUNK) })
    }

    pub(crate) fn add(&self, value: T) -> Result<u64> {
        let mut vacant = self.vacant();
        let vacant = vacant.get_or_insert_default();
        if vacant.numbers.is_empty() {
            let chunk = self.chunks.get(vacant.chunks_in_use).ok_or_else(|| {
                refuse(HW_TOO_LARGE, format_args!("{GENERATION} {}s have been made and not freed", T::NAME))
            })?;
            let indices = (vacant.chunks_in_use * CHUNK..).take(CHUNK).map(|index| index as u64);
            let slots = indices.clone().map(|index| Slot { state: (!index).into(), value: null_mut::<T>().into() });
            chunk.store(slots.collect::<Vec<_>>().leak().as_mut_ptr(), Release);
            vacant.numbers.extend(indices.map(|index| GENERATION + index));
            vacant.chunks_in_use += 1;
        }
        let number = vacant.numbers.pop().expect("a chunk was just added");
        let slot = self.slot(number).expect("a vacant number has a slot");
        slot.value.store(Box::into_raw(Box::new(value)), Relaxed);
        slot.state.store(number, Release);
        Ok(number)
    }

    /// Freeing zero does nothing, as with C's `free`.
    pub(crate) fn free(&self, number: u64) -> Result<()> {
        if number == 0 {
            return Ok(());
        }
        let mut vacant = self.vacant();
        let slot = self.unshared(number)?;
        slot.state.store(!(number % GENERATION), Relaxed);
        let value = slot.value.swap(null_mut(), Relaxed);
        // A slot that has run out of generations is retired, so that no number ever comes round again.
        vacant.get_or_insert_default().numbers.extend(Some(number + GENERATION).filter(|&next| next < LOAN));
        drop(vacant);
        // SAFETY: `add` boxed it, and the slot no longer leads to it.
        drop(unsafe { Box::from_raw(value) });
        Ok(())
    }

    #[inline(always)]
    fn shared(&self, number: u64) -> Result<&Slot<T>> {
        self.slot(number).filter(|slot| slot.state.load(Acquire) % LOAN == number).ok_or_else(|| self.refusal(number))
    }

    #[inline(always)]
    fn unshared(&self, number: u64) -> Result<&Slot<T>> {
        self.slot(number).filter(|slot| slot.state.load(Acquire) == number).ok_or_else(|| self.refusal(number))
    }

    #[cold]
    #[inline(never)]
    fn refusal(&self, number: u64) -> Refusal {
        match self.slot(number).is_some_and(|slot| slot.state.load(Relaxed) % LOAN == number) {
            true => refuse(HW_BUSY, format_args!("the {} cannot change while a query is using it", T::NAME)),
            false => refuse(HW_FREED, format_args!("the {} was freed, or never made", T::NAME)),
        }
    }

    /// The reference must not outlast the call from C, nor be held across a callback without [`lend`](Self::lend).
    #[inline(always)]
    pub(crate) fn get(&self, number: u64) -> Result<&T> {
        // SAFETY: the slot is in use, and no other thread may change or free its value during this call.
        Ok(unsafe { &*self.shared(number)?.value.load(Relaxed) })
    }

    /// The reference must not outlast the call from C, nor be held across a callback.
    #[inline(always)]
    #[allow(clippy::mut_from_ref)]
    pub(crate) fn get_mut(&self, number: u64) -> Result<&mut T> {
        // SAFETY: the slot is in use and not on loan, and no other thread may use its value during this call.
        Ok(unsafe { &mut *self.unshared(number)?.value.load(Relaxed) })
    }

    /// Does work that calls back into C, which meanwhile can read the value but neither change nor free it.
    pub(crate) fn lend<R>(&self, number: u64, work: impl FnOnce() -> Result<R>) -> Result<R> {
        struct Loan<'a>(&'a AtomicU64);
        impl Drop for Loan<'_> {
            fn drop(&mut self) {
                self.0.fetch_sub(LOAN, Relaxed);
            }
        }
        let loan = Loan(&self.shared(number)?.state);
        loan.0.fetch_add(LOAN, Relaxed);
        work()
    }
}
