//! The `draw` step: it settles the camera, and leaves the writing of the picture to whoever runs the scene.

use crate::picture::Picture;
use crate::read::{Builder, Json, Layers, Point, values};
use crate::refusal::{Refusal, Result, Under};
use crate::state::State;
use hitwell::{Camera, Drawing};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Draw {
    #[schemars(pattern(r"[^/\\]\.([pP][nN][gG]|[sS][vV][gG])$"))]
    to: String,
    /// The middle of the picture. With none, it fits everything.
    camera: Option<Point>,
    /// The default is `[800, 600]`.
    size: Option<Pixels>,
    #[schemars(extend("exclusiveMinimum" = 0))]
    zoom: Option<f32>,
    /// Show contact points and normals.
    contacts: Option<bool>,
    /// The layers to draw.
    layers: Option<Layers>,
}

values! {
    #[schemars(with = "[u32; 2]", extend("items" = {"type": "integer", "minimum": 1, "maximum": 8192}))]
    Pixels([f32; 2]) = |json| json.pair("[width, height]", pixels)?;
}

fn pixels(json: Json) -> Result<f32> {
    let pixels = json.number()?;
    (pixels >= 1.0 && pixels.fract() == 0.0).then_some(pixels).ok_or_else(|| json.is_not("a whole number from 1"))
}

pub(super) fn draw(state: &mut State, step: Draw) -> Result<()> {
    let path = state.path(&step.to).under("to")?;
    let size = step.size.map_or([800.0, 600.0], Into::into);
    let camera = step.camera.map_or_else(|| Camera::fit(&state.world, size), |at| Camera::new(at, size));
    let camera = camera.given(step.zoom, Camera::zoom);
    let drawing = Drawing::new().given(step.contacts, Drawing::contacts).given(step.layers, Drawing::layers);
    let picture = Picture { path, world: &state.world, camera, drawing, names: &state.names };
    let paint = state.painter.as_mut().ok_or_else(|| Refusal::new("this run has no painter to draw with"))?;
    Ok(paint(&picture)?)
}
