//! One font at one size, on whole pixels so that it stays sharp.

use hitwell::Vec2;
use macroquad::prelude::{Color, Font, TextParams, draw_text_ex, load_ttf_font_from_bytes, measure_text};

const SIZE: u16 = 14;

pub struct Text {
    /// With none, macroquad uses its own.
    font: Option<Font>,
}

impl Text {
    pub fn new() -> Text {
        Text { font: load_ttf_font_from_bytes(epaint_default_fonts::HACK_REGULAR).ok() }
    }

    pub fn width(&self, words: &str) -> f32 {
        words.chars().count() as f32 * self.advance()
    }

    /// `at` is half way up the left edge. Returns where the right edge is.
    pub fn draw(&self, words: &str, at: Vec2, color: Color) -> Vec2 {
        let (advance, baseline) = (self.advance(), (at.y + f32::from(SIZE) * 0.35).round());
        for (column, letter) in words.chars().enumerate() {
            let params = TextParams { font: self.font.as_ref(), font_size: SIZE, color, ..TextParams::default() };
            draw_text_ex(letter.encode_utf8(&mut [0; 4]), at.x.round() + column as f32 * advance, baseline, params);
        }
        at + [self.width(words), 0.0]
    }

    fn advance(&self) -> f32 {
        measure_text("m", self.font.as_ref(), SIZE, 1.0).width.round()
    }
}
