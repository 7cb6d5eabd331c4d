//! Outlines as pixels.

use super::LINE_WIDTH;
use hitwell::{Drawing, Outline};
use tiny_skia::{Color, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

pub fn encode([width, height]: [u32; 2], outlines: &[Outline]) -> Result<Vec<u8>, String> {
    let mut pixmap = Pixmap::new(width, height).ok_or("a picture needs at least one pixel")?;
    pixmap.fill(color(Drawing::BACKGROUND));
    let stroke =
        Stroke { width: LINE_WIDTH, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    let mut paint = Paint::default();
    for outline in outlines {
        let Some(first) = outline.points().first() else { continue };
        let mut path = PathBuilder::new();
        // The first point is given twice, so that a shape of no size still leaves a dot.
        path.move_to(first.x, first.y);
        for point in outline.points() {
            path.line_to(point.x, point.y);
        }
        if outline.is_closed() {
            path.line_to(first.x, first.y);
        }
        if let Some(path) = path.finish() {
            paint.set_color(color(outline.color()));
            pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }
    pixmap.encode_png().map_err(|error| format!("cannot encode the picture: {error}"))
}

fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}
