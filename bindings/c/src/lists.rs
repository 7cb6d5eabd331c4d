//! Results whose length the caller cannot know. Each list is the parts of a `Vec` that C holds between calls.
//!
//! They are written out one by one because cbindgen does not expand macros.

use crate::arguments::need;
use crate::drawing::hw_outline;
use crate::events::hw_event;
use crate::handles::{hw_actor, hw_collider};
use crate::math::{hw_cell, hw_vec2};
use crate::queries::hw_hit;
use crate::status::*;
use crate::tiles::hw_filled_cell;

pub(crate) trait List: Sized {
    type Item;

    /// Leaves the list zeroed, and gives its memory.
    fn take(&mut self) -> Vec<Self::Item>;

    fn put(&mut self, items: Vec<Self::Item>);

    #[inline]
    fn fill(&mut self, items: impl IntoIterator<Item = Self::Item>) {
        let mut memory = self.take();
        memory.extend(items);
        self.put(memory);
    }

    /// Fills a list that the caller need not want.
    #[inline]
    fn give(list: Option<&mut Self>, items: impl IntoIterator<Item = Self::Item>) {
        if let Some(list) = list {
            list.fill(items);
        }
    }
}

/// The body of a function whose one result is a list. A refusal leaves the list as it was.
#[inline(always)]
pub(crate) fn list<L: List, I: IntoIterator<Item = L::Item>>(
    out: Option<&mut L>,
    name: &'static str,
    body: impl FnOnce() -> Result<I>,
) -> hw_status {
    run(|| {
        let out = need(out, name)?;
        body().map(|items| out.fill(items))
    })
}

macro_rules! lists {
    ($($list:ident: $item:ty),* $(,)?) => {$(
        impl List for $list {
            type Item = $item;

            #[inline]
            fn take(&mut self) -> Vec<$item> {
                let old = std::mem::replace(self, $list { items: std::ptr::null_mut(), count: 0, allocated: 0 });
                // SAFETY: only `put` sets `allocated`. The items need no dropping, so their count is not trusted.
                if old.allocated == 0 { Vec::new() } else { unsafe { Vec::from_raw_parts(old.items, 0, old.allocated) } }
            }

            #[inline]
            fn put(&mut self, items: Vec<$item>) {
                if items.capacity() > 0 {
                    (self.items, self.count, self.allocated) = items.into_raw_parts();
                }
            }
        }
    )*};
}

#[cfg(feature = "maps")]
pub(crate) use lists;

#[repr(C)]
pub struct hw_actor_list {
    pub items: *mut hw_actor,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_collider_list {
    pub items: *mut hw_collider,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_event_list {
    pub items: *mut hw_event,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_hit_list {
    pub items: *mut hw_hit,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_point_list {
    pub items: *mut hw_vec2,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_cell_list {
    pub items: *mut hw_cell,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_filled_cell_list {
    pub items: *mut hw_filled_cell,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_outline_list {
    pub items: *mut hw_outline,
    pub count: usize,
    pub allocated: usize,
}

#[repr(C)]
pub struct hw_byte_list {
    pub items: *mut u8,
    pub count: usize,
    pub allocated: usize,
}

lists!(hw_actor_list: hw_actor, hw_collider_list: hw_collider, hw_event_list: hw_event, hw_hit_list: hw_hit, hw_point_list: hw_vec2, hw_cell_list: hw_cell, hw_filled_cell_list: hw_filled_cell, hw_outline_list: hw_outline, hw_byte_list: u8);

/// Freeing a list leaves it zeroed, ready to be used again. It may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_actor_list_free(list: Option<&mut hw_actor_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_collider_list_free(list: Option<&mut hw_collider_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_event_list_free(list: Option<&mut hw_event_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_hit_list_free(list: Option<&mut hw_hit_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_point_list_free(list: Option<&mut hw_point_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_cell_list_free(list: Option<&mut hw_cell_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_filled_cell_list_free(list: Option<&mut hw_filled_cell_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_outline_list_free(list: Option<&mut hw_outline_list>) {
    drop(list.map(List::take));
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_byte_list_free(list: Option<&mut hw_byte_list>) {
    drop(list.map(List::take));
}
