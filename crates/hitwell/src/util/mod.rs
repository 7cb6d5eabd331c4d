//! Stand-ins for a few parts of the standard library, which together would double the time that a build takes.

mod each;
mod hash;
mod sort;

pub(crate) use each::Each;
pub(crate) use hash::{Packed, QuickMap, WideMap, digest};
pub(crate) use sort::Arrange;
