//! Shapes from the solid pixels of a picture.

use crate::arguments::*;
use crate::lists::{hw_point_list, list};
use crate::math::*;
use crate::pool::{Pool, Pooled};
use crate::shapes::hw_shape;
use crate::status::*;
use hitwell::Silhouette;

/// The silhouettes of a picture: one for each patch of solid pixels, in the order of their first pixels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_tracing {
    pub id: u64,
    pub count: usize,
}

impl Pooled for Vec<Silhouette> {
    const NAME: &'static str = "tracing";
}

static TRACINGS: Pool<Vec<Silhouette>> = Pool::new();

fn find(tracing: hw_tracing, index: usize) -> Result<&'static Silhouette> {
    let missing = || refuse(HW_BAD_INPUT, format_args!("the tracing has no silhouette {index}"));
    TRACINGS.get(tracing.id)?.get(index).ok_or_else(missing)
}

/// Traces a picture with a byte for each pixel, row by row, that is 0 unless it is solid. Each outline stays `within`
/// so many pixels of the true one: 0 keeps every step, and 1 makes slopes of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_trace(
    size: hw_cell,
    within: f32,
    pixels: *const u8,
    count: usize,
    tracing: Option<&mut hw_tracing>,
) -> hw_status {
    answer(tracing, "tracing", || {
        check_room("pixels", count, u64::from(size.column) * u64::from(size.row))?;
        let pixels = unsafe { array(pixels, count, "pixels") }?;
        let is_solid = |[column, row]: [u32; 2]| pixels[row as usize * size.column as usize + column as usize] != 0;
        let silhouettes = Silhouette::trace(size.into(), within, is_solid)?;
        Ok(hw_tracing { count: silhouettes.len(), id: TRACINGS.add(silhouettes)? })
    })
}

/// The corners of a silhouette's outer edge, clockwise as seen in the picture.
#[unsafe(no_mangle)]
pub extern "C" fn hw_silhouette_outline(
    tracing: hw_tracing,
    index: usize,
    points: Option<&mut hw_point_list>,
) -> hw_status {
    list(points, "points", || Ok(find(tracing, index)?.outline().iter().map(|&point| point.into())))
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_silhouette_hole_count(tracing: hw_tracing, index: usize, count: Option<&mut usize>) -> hw_status {
    answer(count, "count", || Ok(find(tracing, index)?.holes().len()))
}

/// The corners of one of its holes, anticlockwise.
#[unsafe(no_mangle)]
pub extern "C" fn hw_silhouette_hole(
    tracing: hw_tracing,
    index: usize,
    hole: usize,
    points: Option<&mut hw_point_list>,
) -> hw_status {
    list(points, "points", || {
        let missing = || refuse(HW_BAD_INPUT, format_args!("the silhouette has no hole {hole}"));
        Ok(find(tracing, index)?.holes().nth(hole).ok_or_else(missing)?.iter().map(|&point| point.into()))
    })
}

/// A polygon that is solid but for the holes. `pixel` is a pixel's width and height in the world.
#[unsafe(no_mangle)]
pub extern "C" fn hw_silhouette_to_shape(
    tracing: hw_tracing,
    index: usize,
    pixel: hw_vec2,
    shape: Option<&mut hw_shape>,
) -> hw_status {
    answer(shape, "shape", || hw_shape::add(find(tracing, index)?.to_shape(pixel)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_tracing_free(tracing: hw_tracing) -> hw_status {
    run(|| TRACINGS.free(tracing.id))
}
