//! Runs [hitwell] scenes: lists of JSON steps that serve as experiments, regression tests and bug reports.
//!
//! ```
//! use hitwell_scene::{Outcome, Run};
//!
//! let scene = r#"
//!     {"op":"spawn","actor":"floor","kind":"fixed","at":[0,150],"colliders":[{"rect":[500,100]}]}
//!     {"op":"spawn","actor":"hero","colliders":[{"rect":[12,24]}]}
//!     {"op":"get","actor":"floor","expect":{"at":[0,150]}}
//! "#;
//! for reply in Run::new(scene.as_bytes()) {
//!     assert_eq!(reply.outcome(), Outcome::Done, "{reply}");
//! }
//! ```
//!
//! [`Run`] runs one, and [`Recording`] writes one from a game as it is played. The steps and their keys are described by
//! `scene.schema.json`, which comes with this crate.

mod expect;
mod files;
#[doc(hidden)]
pub mod for_cli;
mod limits;
mod names;
mod picture;
mod read;
mod record;
mod refusal;
mod repeat;
mod reply;
mod run;
mod state;
mod steps;
mod value;

pub use picture::Picture;
pub use record::Recording;
pub use reply::{Outcome, Reply};
pub use run::Run;
