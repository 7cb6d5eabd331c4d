//! An array in copy-on-write pages, so that a clone shares whatever neither side has changed.
//!
//! A page that was never written takes no memory, which makes this a cheap place for what few actors have.

use std::sync::{Arc, Weak};

pub(super) const PAGE: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct Paged<T> {
    pages: Vec<Option<Arc<[T; PAGE]>>>,
}

impl<T> Paged<T> {
    /// `None` stands for the default, on a page that was never written.
    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        match self.pages.get(index as usize / PAGE) {
            Some(Some(page)) => Some(&page[index as usize % PAGE]),
            _ => None,
        }
    }
}

impl<T: Clone + Default> Paged<T> {
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        let page = index as usize / PAGE;
        while page >= self.pages.len() {
            self.pages.push(None);
        }
        &mut Arc::make_mut(self.pages[page].get_or_insert_with(blank_page))[index as usize % PAGE]
    }
}

/// Tells whether a page has been written since: a write to a marked page moves it, and its old address is not reused.
pub(super) struct Mark<T>(Option<Weak<[T; PAGE]>>);

impl<T> Paged<T> {
    pub(super) fn mark(&self, page: usize) -> Mark<T> {
        Mark(self.pages.get(page).and_then(Option::as_ref).map(Arc::downgrade))
    }

    pub(super) fn is_as(&self, page: usize, mark: &Mark<T>) -> bool {
        self.pages.get(page).and_then(Option::as_ref).map(Arc::as_ptr) == mark.0.as_ref().map(Weak::as_ptr)
    }
}

#[cold]
fn blank_page<T: Default>() -> Arc<[T; PAGE]> {
    Arc::new(std::array::from_fn(|_| T::default()))
}

#[cold]
fn unwritten() -> ! {
    unreachable!("a slot in use has been written")
}

impl<T> std::ops::Index<u32> for Paged<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        self.get(index).unwrap_or_else(|| unwritten())
    }
}
