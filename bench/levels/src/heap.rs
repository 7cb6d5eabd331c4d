//! Counts the bytes on the heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static NOW: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// The benchmark has one thread, so a load and a store will do.
fn count(freed: usize, taken: usize) {
    let now = NOW.load(Relaxed) + taken - freed;
    NOW.store(now, Relaxed);
    PEAK.store(PEAK.load(Relaxed).max(now), Relaxed);
}

/// Forgets the peak so far, and gives the bytes in use.
pub fn restart_peak() -> usize {
    PEAK.store(NOW.load(Relaxed), Relaxed);
    peak()
}

pub fn peak() -> usize {
    PEAK.load(Relaxed)
}
