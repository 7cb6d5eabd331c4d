//! Questions about the world as it is now. They read the store through the index, and change nothing.

pub(crate) mod cast;
pub(crate) mod covered;
pub(crate) mod free_spot;
pub(crate) mod nearest;
pub(crate) mod ray;
pub(crate) mod region;
pub(crate) mod sight;
