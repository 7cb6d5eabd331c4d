//! The `draw` step: it settles the camera, and leaves the writing of the picture to whoever runs the scene.

use crate::picture::Picture;
use crate::read::{Json, Keys};
use crate::refusal::{Refusal, Result};
use crate::stage::Stage;
use crate::value::Value;
use hitwell::{Camera, Drawing};

const DEFAULT_SIZE: [f32; 2] = [800.0, 600.0];

pub(super) fn draw(stage: &mut Stage, keys: &Keys) -> Result<Value> {
    let path = keys.need("to", |to| stage.path(&to.text()?))?;
    let size = keys.get("size", |size| size.pair("[width, height]", pixels))?.unwrap_or(DEFAULT_SIZE);
    let camera = match keys.get("camera", Json::point)? {
        Some(at) => Camera::new(at, size),
        None => Camera::fit(&stage.world, size),
    };
    let camera = keys.apply(camera, "zoom", Json::number, Camera::zoom)?;
    let drawing = keys.apply(Drawing::new(), "contacts", Json::flag, Drawing::contacts)?;
    let picture = Picture { path, world: &stage.world, camera, drawing, names: &stage.names };
    let paint = stage.painter.as_mut().ok_or_else(|| Refusal::new("this run has no painter to draw with"))?;
    paint(&picture).map_err(|why| Refusal::new(why.to_string()))?;
    Ok(Value::NOTHING)
}

fn pixels(json: Json) -> Result<f32> {
    let pixels = json.number()?;
    if pixels >= 1.0 && pixels.fract() == 0.0 {
        Ok(pixels)
    } else {
        Err(json.is_not("a whole number of pixels, from 1"))
    }
}
