//! How large a scene's parts may be. Input that is past one of these is refused before anything is built from it.

/// In UTF-8, with one byte for a line end.
pub(crate) const MAX_STEP_BYTES: usize = 64 << 20;
pub(crate) const MAX_NESTING: usize = 32;
/// More than any object needs: the largest is a legend, with a key for each kind of tile.
pub(crate) const MAX_KEYS: usize = 1 << 17;
pub(crate) const MAX_REPEATED_STEPS: u64 = 100_000_000;

// The library's own, which it can only apply to what has been built.
pub(crate) const MAX_COORDINATE: f32 = 1e9;
/// In degrees.
pub(crate) const MAX_TURN: f32 = 36_000.0;
pub(crate) const MAX_POINTS: usize = 65_536;
pub(crate) const MAX_CELLS: u64 = 1 << 28;
/// In a legend, besides `#`.
pub(crate) const MAX_SYMBOLS: usize = 65_534;
