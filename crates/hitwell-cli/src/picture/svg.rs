//! Outlines as SVG paths, each with its collider's name as a title that shows on hover.

use super::{LINE_WIDTH, css_color};
use hitwell::{ColliderId, Drawing, Outline};

pub fn encode([width, height]: [u32; 2], outlines: &[Outline], name: impl Fn(ColliderId) -> Option<String>) -> String {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" fill="{}"/>
<g fill="none" stroke-width="{LINE_WIDTH}" stroke-linecap="round" stroke-linejoin="round">
"#,
        css_color(Drawing::BACKGROUND)
    );
    // A grid is many outlines, which share one element and one title.
    for group in outlines.chunk_by(|a, b| a.collider() == b.collider() && a.role() == b.role()) {
        let (role, stroke) = (group[0].role().name(), css_color(group[0].color()));
        let path: String = group.iter().map(path).collect();
        let title = name(group[0].collider()).map(|name| format!("<title>{}</title>", as_text(&name)));
        svg +=
            &format!("<path class=\"{role}\" stroke=\"{stroke}\" d=\"{path}\">{}</path>\n", title.unwrap_or_default());
    }
    svg + "</g>\n</svg>\n"
}

fn path(outline: &Outline) -> String {
    let round = |value: f32| (value * 100.0).round() / 100.0;
    let points: Vec<_> =
        outline.points().iter().map(|point| format!("{},{}", round(point.x), round(point.y))).collect();
    // A lone point is drawn only if its path is closed.
    format!("M{}{}", points.join(" "), if outline.is_closed() || points.len() == 1 { "Z" } else { "" })
}

fn as_text(name: &str) -> String {
    let escaped = name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // XML has no way to write these at all.
    escaped.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
