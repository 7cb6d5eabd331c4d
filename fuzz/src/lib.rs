//! What must hold for any bytes at all, one `check` for each way in. `docs/determinism.md` says how to run them.

#[path = "../../crates/hitwell/tests/replay/calls.rs"]
pub mod calls;
pub mod level;
#[path = "../../crates/hitwell/tests/replay/saved.rs"]
pub mod saved;
pub mod scene;
