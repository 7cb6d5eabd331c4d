//! Makes `scene.schema.json` from the steps' types, and holds the file to that. `HITWELL_BLESS=1` renews the file.
//!
//! `.ci/viewer` holds the schema against the command, with a real validator.

use super::Step;
use crate::repeat::RepeatKeys;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};
use std::{env, fs};

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/$defs/{name}")})
}

fn schema() -> Schema {
    let mut generator = SchemaGenerator::default();
    let mut variants = Step::json_schema(&mut generator).to_value()["oneOf"].take();
    let repeat = RepeatKeys::json_schema(&mut generator).to_value();
    let mut definitions = generator.take_definitions(false);

    // serde describes a variant as an object with one key, where a scene has `op` beside the variant's own keys.
    let mut steps = vec![("repeat".to_owned(), repeat)];
    for variant in variants.as_array_mut().unwrap() {
        let op = variant.get("const").unwrap_or(&variant["required"][0]).as_str().unwrap().to_owned();
        let mut step = variant["properties"][&op].take();
        if let Some(named) = step["$ref"].as_str() {
            step = definitions.remove(named.trim_start_matches("#/$defs/")).unwrap();
        }
        match op.as_str() {
            // These take just one of their keys.
            "save" | "restore" => {
                step["oneOf"] =
                    step["properties"].as_object().unwrap().keys().map(|key| json!({"required": [key]})).collect();
            }
            // It takes one shape, or none.
            "set" => {
                let shapes = step["oneOf"].as_array_mut().unwrap();
                shapes.push(json!({"not": {"anyOf": shapes}}));
            }
            _ => {}
        }
        step["description"] = variant["description"].take();
        step["$ref"] = json!("#/$defs/expectation");
        steps.push((op, step));
    }
    let choices: Vec<_> = steps.iter().map(|(op, _)| reference(&format!("{op}_step"))).collect();
    for (op, mut step) in steps {
        step["properties"]["op"] = json!({"const": op});
        step["properties"]["note"] = json!({"type": "string", "description": "Shown to people before the step."});
        definitions.insert(format!("{op}_step"), step);
    }
    for object in definitions.values_mut().filter(|definition| definition.get("properties").is_some()) {
        object["unevaluatedProperties"] = json!(false);
    }
    let expectation = json!({"properties": {
        "expect": {
            "description": "What the reply must match.",
            "type": "object",
            "properties": {"error": {"type": ["boolean", "string"]}},
        },
        "expect_within": {
            "description": "How near numbers must be. The default is 0.01.",
            "type": "number",
            "format": "float",
            "minimum": 0,
        },
    }});
    definitions.insert("expectation".into(), expectation);
    definitions.insert("step".into(), json!({"type": "object", "required": ["op"], "oneOf": choices}));

    let mut schema = json_schema!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "hitwell scene",
        "description": "One step of a scene, or a list of steps.",
        "anyOf": [reference("step"), {"type": "array", "items": reference("step")}],
        "$defs": definitions,
    });
    RecursiveTransform(without_rust_types).transform(&mut schema);
    schema
}

/// An `Option` is a key that may be left out, and not one that may be null. Validators know no format such as `uint32`,
/// so each becomes its range.
fn without_rust_types(schema: &mut Schema) {
    // `f32::MAX` as it is printed, which is a little more than its exact value.
    const LARGEST: f64 = 3.4028235e38;
    let range = match schema.remove("format").as_ref().and_then(Value::as_str) {
        Some("float") => vec![("minimum", json!(-LARGEST)), ("maximum", json!(LARGEST))],
        Some("uint32") => vec![("maximum", json!(u32::MAX))],
        Some("uint64") => vec![("maximum", json!(u64::MAX))],
        _ => Vec::new(),
    };
    for (key, limit) in range {
        schema.ensure_object().entry(key).or_insert(limit);
    }
    if let Some(Value::Array(types)) = schema.get("type")
        && let [own, null] = &types[..]
        && null == "null"
    {
        schema.insert("type".into(), own.clone());
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| *choice != json!({"type": "null"}));
        if let [Value::Object(only)] = &choices[..] {
            let only = only.clone();
            schema.remove("anyOf");
            schema.ensure_object().extend(only);
        }
    }
}

#[test]
fn the_schema_file_is_what_the_steps_give() {
    let (path, schema) = (concat!(env!("CARGO_MANIFEST_DIR"), "/scene.schema.json"), schema());
    if env::var_os("HITWELL_BLESS").is_some() {
        fs::write(path, serde_json::to_string_pretty(&schema).unwrap() + "\n").unwrap();
    }
    let file: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert!(file == schema.to_value(), "scene.schema.json is out of date: run this test with HITWELL_BLESS=1");
}
