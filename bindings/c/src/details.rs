//! The parts of a move's result that most frames never read, kept as the library made them until C asks.

use crate::arguments::*;
use crate::handles::Family;
use crate::lists::{hw_actor_list, hw_hit_list, list};
use crate::math::hw_vec2;
use crate::queries::hw_hit;
use crate::status::*;
use hitwell::Moved;
use std::ffi::c_void;

/// What a move met. Like a list, it must start zeroed, is filled anew by each call, and must be freed.
///
/// The `index` of the functions that read it is the place in the list of hw_move_all, and otherwise 0.
#[repr(C)]
pub struct hw_details {
    pub internal: *mut c_void,
}

pub type hw_surface = u32;

pub const HW_FLOOR: hw_surface = 0;
pub const HW_WALL: hw_surface = 1;
pub const HW_CEILING: hw_surface = 2;

struct Kept {
    results: Vec<Moved>,
    family: Family,
}

impl hw_details {
    #[inline(always)]
    pub(crate) fn results(&mut self, family: Family) -> &mut Vec<Moved> {
        if self.internal.is_null() {
            self.internal = Box::into_raw(Box::new(Kept { results: Vec::with_capacity(1), family })).cast();
        }
        // SAFETY: only the line above sets it.
        let kept = unsafe { &mut *self.internal.cast::<Kept>() };
        kept.family = family;
        &mut kept.results
    }

    #[inline(always)]
    pub(crate) fn keep_one(&mut self, result: Moved, family: Family) {
        let results = self.results(family);
        results.clear();
        results.push(result);
    }
}

fn find(details: Option<&hw_details>, index: usize) -> Result<(&Moved, Family)> {
    // SAFETY: it is null, or as `results` set it.
    let kept = unsafe { need(details, "details")?.internal.cast::<Kept>().as_ref() };
    let found = kept.and_then(|kept| Some((kept.results.get(index)?, kept.family)));
    found.ok_or_else(|| refuse(HW_BAD_INPUT, format_args!("the details hold no move {index}")))
}

/// The floor, wall or ceiling that the actor ended against, if any.
#[unsafe(no_mangle)]
pub extern "C" fn hw_details_surface(
    details: Option<&hw_details>,
    index: usize,
    surface: hw_surface,
    hit: Option<&mut hw_hit>,
) -> hw_status {
    answer(hit, "hit", || {
        let (moved, family) = find(details, index)?;
        let hit = match surface {
            HW_FLOOR => moved.floor(),
            HW_WALL => moved.wall(),
            HW_CEILING => moved.ceiling(),
            _ => return Err(unknown("hw_surface", surface)),
        };
        Ok(hw_hit::or_none(hit, family))
    })
}

/// The surfaces that stopped or turned the move, in order.
#[unsafe(no_mangle)]
pub extern "C" fn hw_details_hits(
    details: Option<&hw_details>,
    index: usize,
    hits: Option<&mut hw_hit_list>,
) -> hw_status {
    list(hits, "hits", || {
        let (moved, family) = find(details, index)?;
        Ok(moved.hits().iter().map(move |hit| hw_hit::new(hit, family)))
    })
}

/// The actors that it shoved or carried.
#[unsafe(no_mangle)]
pub extern "C" fn hw_details_shoved(
    details: Option<&hw_details>,
    index: usize,
    shoved: Option<&mut hw_actor_list>,
) -> hw_status {
    list(shoved, "shoved", || find(details, index).map(|(moved, family)| family.name_actors(moved.shoved())))
}

/// Passes your own velocity, in any unit, through the surfaces that the move met.
#[unsafe(no_mangle)]
pub extern "C" fn hw_details_deflect(
    details: Option<&hw_details>,
    index: usize,
    velocity: hw_vec2,
    deflected: Option<&mut hw_vec2>,
) -> hw_status {
    answer(deflected, "deflected", || Ok(find(details, index)?.0.deflect(velocity).into()))
}

/// Leaves it zeroed. It may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hw_details_free(details: Option<&mut hw_details>) {
    if let Some(kept) = details.map(|details| std::mem::take(&mut details.internal)).filter(|kept| !kept.is_null()) {
        // SAFETY: `results` boxed it.
        drop(unsafe { Box::from_raw(kept.cast::<Kept>()) });
    }
}
