//! Every step that has a reply: its name, its keys, and the function that runs it.
//!
//! A step reads all of its keys before it changes anything, so one that is refused leaves no trace.

mod actors;
mod draw;
mod events;
mod levels;
mod moves;
mod push;
mod queries;
mod saves;
#[cfg(test)]
mod schema_tests;
mod trace;

pub(crate) use actors::kind_word;
pub(crate) use events::tick_answer;
pub(crate) use moves::{move_answer, platform_answer};
pub(crate) use push::push_answer;

use crate::read::{COLLIDER, Json, Keys, SHAPE};
use crate::refusal::{Result, unknown};
use crate::repeat;
use crate::stage::Stage;
use crate::value::Value;

/// The keys that every step may have.
const ANY: &[&str] = &["op", "expect", "expect_within", "note"];
const FILTER: &[&str] = &["mask", "exclude", "sensors", "strict"];
const MOVE: &[&str] = &["mode", "max_slope", "step", "snap", "nudge", "drop", "mask", "shove", "preview"];

type Groups = &'static [&'static [&'static str]];

pub(crate) struct Op {
    pub name: &'static str,
    keys: Groups,
    run: fn(&mut Stage, &Keys) -> Result<Value>,
}

const fn op(name: &'static str, keys: Groups, run: fn(&mut Stage, &Keys) -> Result<Value>) -> Op {
    Op { name, keys, run }
}

const OPS: &[Op] = &[
    op("world", &[&["version", "y_axis", "tolerance"], ANY], actors::world),
    op("spawn", &[&["actor", "at", "angle", "kind", "tag", "colliders"], ANY], actors::spawn),
    op("set_kind", &[&["actor", "kind"], ANY], actors::set_kind),
    op("set_tag", &[&["actor", "tag"], ANY], actors::set_tag),
    op("despawn", &[&["actor"], ANY], actors::despawn),
    op("attach", &[&["actor", "collider"], ANY], actors::attach),
    op("detach", &[&["collider"], ANY], actors::detach),
    op("set", &[&["collider"], SHAPE, COLLIDER, ANY], actors::set),
    op("set_tile", &[&["collider", "cell", "to"], ANY], actors::set_tile),
    op("place", &[&["actor", "at", "angle"], ANY], actors::place),
    op("get", &[&["actor"], ANY], actors::get),
    op("tick", &[ANY], events::tick),
    op("move", &[&["actor", "by"], MOVE, ANY], moves::move_by),
    op("move_platform", &[&["actor", "by"], ANY], moves::move_platform),
    op("push_out", &[&["actor", "along", "limit"], ANY], push::push_out),
    op("ray", &[&["from", "to", "all"], FILTER, ANY], queries::ray),
    op("cast", &[&["from", "to", "angle"], SHAPE, FILTER, ANY], queries::cast),
    op("point", &[&["at"], FILTER, ANY], queries::point),
    op("region", &[&["at", "angle"], SHAPE, FILTER, ANY], queries::region),
    op("cells", &[&["collider", "at", "angle"], SHAPE, FILTER, ANY], queries::cells),
    op("nearest", &[&["at", "within"], FILTER, ANY], queries::nearest),
    op("contact", &[&["a", "b"], ANY], queries::contact),
    op("draw", &[&["to", "camera", "size", "zoom", "contacts"], ANY], draw::draw),
    op("load", &[levels::LOAD, ANY], levels::load),
    op("unload", &[&["name"], ANY], levels::unload),
    op("save", &[&["name", "file"], ANY], saves::save),
    op("restore", &[&["name", "file", "data"], ANY], saves::restore),
    op("hash", &[ANY], saves::hash),
];

impl Op {
    pub fn of(keys: &Keys) -> Result<&'static Op> {
        let name = keys.need("op", Json::text)?;
        let known = OPS.iter().map(|op| op.name).chain([repeat::OP]);
        OPS.iter().find(|op| op.name == name).ok_or_else(|| unknown("op", &name, known))
    }

    pub fn run(&self, stage: &mut Stage, keys: &Keys) -> Result<Value> {
        keys.only(self.keys)?;
        (self.run)(stage, keys)
    }
}
