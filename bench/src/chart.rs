//! Every library's best time on each workload, as a Markdown table and as an SVG chart.

use crate::race::Run;

/// A heading, how its contenders' names start, and its colour.
const LIBRARIES: [(&str, &str, &str); 5] = [
    ("hitwell", "hitwell", "#0f9d76"),
    ("Parry", "parry", "#4c78a8"),
    ("broccoli", "broccoli", "#b279a2"),
    ("Rapier", "rapier", "#f58518"),
    ("Box2D", "box2d", "#9d755d"),
];

/// A workload, and milliseconds a tick for each library that took part.
pub struct Row(&'static str, [Option<f64>; LIBRARIES.len()]);

impl Row {
    pub fn new(workload: &'static str, runs: &[Run]) -> Row {
        let best = |start: &str| runs.iter().filter(|run| run.name.starts_with(start)).map(Run::mean).reduce(f64::min);
        Row(workload, LIBRARIES.map(|(_, start, _)| best(start)))
    }

    /// How many times as long as hitwell each library takes.
    fn ratios(&self) -> [Option<f64>; LIBRARIES.len()] {
        self.1.map(|time| Some(time? / self.1[0]?))
    }

    fn lead(&self) -> f64 {
        self.ratios()[1..].iter().flatten().copied().fold(f64::INFINITY, f64::min)
    }
}

pub fn table(rows: &[Row]) -> String {
    let two_figures = |time: f64| format!("{time:.*}", (1.0 - time.log10().floor()).max(0.0) as usize);
    let mut text = format!("| Workload | {} | Lead |\n| --- |", LIBRARIES.map(|library| library.0).join(" | "));
    text += &" ---: |".repeat(LIBRARIES.len() + 1);
    for row in rows {
        let times = row.1.map(|time| time.map(two_figures).unwrap_or_default());
        text += &format!("\n| {} | {} | {:.1}× |", row.0, times.join(" | "), row.lead());
    }
    text
}

pub fn svg(rows: &[Row]) -> String {
    let (top, pitch) = (84, 26);
    let bottom = top + pitch * rows.len();
    let x = |ratio: f64| 120.0 + 200.0 * ratio.log10();
    let dot = |x: f64, y: usize, color: &str| format!(r#"<circle cx="{x:.1}" cy="{y}" r="6" fill="{color}"/>"#);
    let label = |x: f64, y: usize, anchor: &str, text: &str| {
        format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>"#)
    };
    let line =
        |[x1, x2]: [f64; 2], [y1, y2]: [usize; 2]| format!(r##"<path d="M{x1:.1} {y1}L{x2:.1} {y2}" stroke="#ddd"/>"##);

    let size = format!(r#"width="760" height="{}""#, bottom + 24);
    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">"#),
        format!(r#"<rect {size} fill="white"/>"#),
        label(20.0, 26, "start", "Time a tick, as a multiple of hitwell's (further right is slower; log scale)"),
    ];
    for (&(name, _, color), nth) in LIBRARIES.iter().zip(0..) {
        let left = 120.0 + 100.0 * f64::from(nth);
        parts.extend([dot(left, 50, color), label(left + 12.0, 54, "start", name)]);
    }
    for ratio in [1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0] {
        parts.extend([
            line([x(ratio); 2], [top - 12, bottom - 8]),
            label(x(ratio).round(), bottom + 10, "middle", &format!("{ratio}×")),
        ]);
    }
    for (row, y) in rows.iter().zip((top..).step_by(pitch)) {
        parts.extend([label(104.0, y + 4, "end", row.0), line([x(1.0), x(1000.0)], [y; 2])]);
        parts.extend(
            row.ratios().iter().zip(LIBRARIES).filter_map(|(ratio, library)| Some(dot(x((*ratio)?), y, library.2))),
        );
    }
    parts.join("\n") + "\n</svg>\n"
}
