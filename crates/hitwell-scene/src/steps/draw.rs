//! The `draw` step: it settles the camera, and leaves the writing of the picture to whoever runs the scene.

use crate::names::Names;
use crate::read::{Json, Keys};
use crate::refusal::{Refusal, Result};
use crate::stage::Stage;
use crate::value::Value;
use hitwell::{Camera, ColliderId, Drawing, World};
use std::fmt;
use std::path::{Path, PathBuf};

const DEFAULT_SIZE: [f32; 2] = [800.0, 600.0];

pub(crate) type Painter = Box<dyn FnMut(&Picture) -> std::result::Result<(), String> + Send>;

/// What a `draw` step asks of the [`painter`](crate::Run::painter).
pub struct Picture<'a> {
    path: PathBuf,
    world: &'a World,
    camera: Camera,
    drawing: Drawing,
    names: &'a Names,
}

impl Picture<'_> {
    /// The file to write.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The world to draw.
    pub fn world(&self) -> &World {
        self.world
    }

    /// The view of it. Its size is the picture's, in whole pixels.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// What to show.
    pub fn drawing(&self) -> Drawing {
        self.drawing
    }

    /// What the scene calls a collider.
    pub fn collider_name(&self, collider: ColliderId) -> &str {
        self.names.of_collider(collider)
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("path", &self.path).field("camera", &self.camera).finish_non_exhaustive()
    }
}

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
    paint(&picture).map_err(Refusal::new)?;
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
