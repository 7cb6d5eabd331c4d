//! Stand-ins for a few parts of the standard library, which together would double the time that a build takes.

mod each;
mod hash;
mod sort;

pub use each::Each;
pub use hash::{Packed, QuickMap, WideMap};
pub use sort::Arrange;
