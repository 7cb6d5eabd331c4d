//! What a search may change through a shared reference.

use super::Scratch;
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// An index that is built by the first search that needs it, in the memory of the last one. Clones share it.
#[derive(Clone, Default)]
pub(super) struct Lazy<T> {
    built: OnceLock<Arc<T>>,
    spare: Scratch<Mutex<Option<Arc<T>>>>,
}

impl<T: Clone + Default> Lazy<T> {
    pub fn get(&self) -> Option<&T> {
        self.built.get().map(Arc::as_ref)
    }

    #[inline]
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.built.get_mut().map(Arc::make_mut)
    }

    /// `build` must replace all that it is given.
    #[inline]
    pub fn get_or_build(&self, build: impl FnOnce(&mut T)) -> &T {
        self.built.get_or_init(|| {
            let mut index = self.spare.0.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            build(Arc::make_mut(&mut index));
            index
        })
    }

    pub fn clear(&mut self) {
        if let Some(index) = self.built.take().filter(|index| Arc::strong_count(index) == 1) {
            self.spare = Scratch(Mutex::new(Some(index)));
        }
    }
}

#[derive(Default)]
pub(super) struct Flag(AtomicBool);

impl Flag {
    #[inline]
    pub fn raise(&self) {
        // Only writing when needed keeps the line shared between threads that search.
        if !self.0.load(Relaxed) {
            self.0.store(true, Relaxed);
        }
    }

    /// Lowers it, and says whether it was raised.
    #[inline]
    pub fn take(&mut self) -> bool {
        std::mem::take(self.0.get_mut())
    }
}

impl Clone for Flag {
    fn clone(&self) -> Flag {
        Flag(self.0.load(Relaxed).into())
    }
}

/// A flag for each group.
#[derive(Default)]
pub(super) struct Flags(AtomicU16);

impl Flags {
    pub fn raise(&self, group: u8) {
        self.0.fetch_or(1 << group, Relaxed);
    }

    #[inline]
    pub fn get(&mut self) -> u16 {
        *self.0.get_mut()
    }
}

impl Clone for Flags {
    fn clone(&self) -> Flags {
        Flags(self.0.load(Relaxed).into())
    }
}
