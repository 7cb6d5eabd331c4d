//! Keeps `scene.schema.json` true: it has just the steps that can be run, each with just the keys that it takes.
//!
//! `.ci/viewer` holds the schema's types against the command, with a real validator.

use super::OPS;
use crate::read::{COLLIDER, SHAPE};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

fn definition<'a>(schema: &'a Value, reference: &Value) -> &'a Value {
    schema.pointer(&reference["$ref"].as_str().unwrap()[1..]).unwrap()
}

fn keys<'a>(schema: &'a Value, part: &'a Value) -> BTreeSet<&'a str> {
    let own = part["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str());
    let groups = part["allOf"].as_array().into_iter().flatten();
    own.chain(groups.flat_map(|group| keys(schema, definition(schema, group)))).collect()
}

#[test]
fn the_schema_has_every_step_and_key() {
    let schema: Value = serde_json::from_str(include_str!("../../scene.schema.json")).unwrap();
    let steps = schema["$defs"]["step"]["oneOf"].as_array().unwrap().iter().map(|step| definition(&schema, step));
    let mut described: BTreeMap<_, _> =
        steps.map(|step| (step["properties"]["op"]["const"].as_str().unwrap(), keys(&schema, step))).collect();
    for (op, taken) in OPS.iter().map(|op| (op.name, op.keys.concat())).chain([("repeat", crate::repeat::KEYS.into())])
    {
        assert_eq!(described.remove(op), Some(BTreeSet::from_iter(taken)), "the keys of {op}");
    }
    assert_eq!(described, BTreeMap::new(), "these steps do not exist");
    let collider = [SHAPE, COLLIDER, &["name"]].concat();
    assert_eq!(keys(&schema, &schema["$defs"]["collider"]), BTreeSet::from_iter(collider));
}
