//! What the commands that load a map have in common: their options, and the report of what was loaded.

mod json;
mod loading;
mod report;

pub use json::{property_json, report_json};
pub use loading::{Loading, failure};
pub use report::report;

use hitwell_levels::Role;

/// The option that asks for a role, without its dashes.
fn flag(role: Role) -> &'static str {
    match role {
        Role::OneWay => "one-way",
        Role::Sensor => "sensor",
        _ => "solid",
    }
}
