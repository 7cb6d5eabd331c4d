//! What a query sees. Rust's `Filter`, `without` and `only` are one struct in C.

use crate::arguments::*;
use crate::colliders::hw_collider_info;
use crate::handles::*;
use crate::status::*;
use hitwell::{ColliderRef, Filter, Subset, World};
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// Whether a query sees a collider. It may be asked more than once, in any order, and must give the same answer. It may
/// read the world but not change it, and must return, not jump or throw.
pub type hw_test = Option<extern "C" fn(context: *mut c_void, collider: &hw_collider_info) -> bool>;

/// What a query sees. Where one is asked for, NULL sees the solids on all layers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_filter {
    pub version: u32,
    /// Whether it sees sensors too.
    pub sensors: bool,
    /// Whether hw_point, hw_region and hw_cells leave out what they only touch.
    pub strict: bool,
    /// The layers that it sees; by default all.
    pub mask: u64,
    /// An actor to leave out. It need not be in the world any more.
    pub exclude: hw_actor,
    /// More actors to leave out.
    pub without: *const hw_actor,
    pub without_count: usize,
    /// If not NULL, only the colliders that pass it are seen.
    pub only: hw_test,
    pub context: *mut c_void,
    pub reserved: [u64; 6],
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_filter_new() -> hw_filter {
    hw_filter {
        version: VERSION,
        sensors: false,
        strict: false,
        mask: u64::MAX,
        exclude: hw_actor::default(),
        without: null(),
        without_count: 0,
        only: None,
        context: null_mut(),
        reserved: [0; _],
    }
}

impl hw_filter {
    #[inline(always)]
    pub(crate) fn read(filter: Option<&hw_filter>, family: Family) -> Result<Filter> {
        let Some(filter) = filter else { return Ok(Filter::new()) };
        check_version(filter.version, "hw_filter")?;
        let plain = Filter::new().mask(filter.mask).sensors(filter.sensors).strict(filter.strict);
        Ok(family.actor_or_none(filter.exclude)?.map_or(plain, |actor| plain.exclude(actor)))
    }

    pub(crate) fn subset<'a>(
        &self,
        world: &'a World,
        family: Family,
    ) -> Result<Subset<'a, impl Fn(ColliderRef<'_>) -> bool>> {
        let without = unsafe { array(self.without, self.without_count, "without") }?;
        check_each(without, |&actor| family.actor(actor))?;
        Ok(world.only(move |collider| {
            without.iter().all(|actor| actor.bits != collider.actor().to_bits())
                && self.only.is_none_or(|test| test(self.context, &hw_collider_info::new(collider, family)))
        }))
    }
}

/// Asks a world, or the subset of it that the filter names. The two have the same methods but no trait in common.
macro_rules! ask {
    ($id:expr, $given:expr, |$asked:ident, $filter:ident| $query:expr) => {{
        let (id, given) = ($id, $given);
        let (world, family) = id.read()?;
        let $filter = hw_filter::read(given, family)?;
        let found = match given.filter(|given| given.without_count > 0 || given.only.is_some()) {
            Some(given) => $crate::world::WORLDS.lend(id.id, || {
                let $asked = given.subset(world, family)?;
                Ok($query)
            })?,
            None => {
                let $asked = world;
                $query
            }
        };
        (found, family)
    }};
}

pub(crate) use ask;
