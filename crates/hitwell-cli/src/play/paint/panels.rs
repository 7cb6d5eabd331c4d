//! The words around the picture: the player's state, the colours' meanings, the latest events and the keys.

use super::text::Text;
use super::{FAINT_INK, INK};
use crate::play::Game;
use crate::play::game::What;
use crate::play::keys::HELP;
use crate::text::printable;
use hitwell::{Role, ShapeView, Vec2};
use macroquad::prelude::{Color, draw_rectangle, screen_height, screen_width};

/// The height of the bars at the top and the bottom.
pub const BAR: f32 = 40.0;
const MARGIN: f32 = 16.0;
const ROW: f32 = 20.0;
const NEWS_WIDTH: f32 = 320.0;
const NEWS_LETTERS: usize = 23;
const TITLE_LETTERS: usize = 24;
const PANEL: Color = Color::from_hex(0x0e1016);
const CHIP: Color = Color::from_hex(0x2a3040);
const UNLIT: Color = Color::from_hex(0x566074);
const UNLIT_CHIP: Color = Color::from_hex(0x1a1e28);

pub fn paint(game: &Game, text: &Text) {
    news(game, text);
    draw_rectangle(0.0, 0.0, screen_width(), BAR, PANEL);
    let used = status(game, text);
    legend(text, used);
    keys(text);
    if game.is_paused {
        chip(text, "paused", Vec2::new(MARGIN + 20.0, BAR + 68.0), PANEL, Role::OneWay.color().into());
    }
}

/// Returns where it ends.
fn status(game: &Game, text: &Text) -> f32 {
    let (player, gap) = (&game.player, [MARGIN, 0.0]);
    let shape = match player.shapes[0].view() {
        ShapeView::Circle(_) => "circle",
        ShapeView::Rect(_) => "rect",
        ShapeView::Capsule(_) => "capsule",
        ShapeView::Polygon(_) => "polygon",
        _ => "shape",
    };
    let mode = if player.is_top_down { "slide" } else { "walk" };
    let mut at = text.draw(&cut(&game.place.title, TITLE_LETTERS), Vec2::new(MARGIN, BAR / 2.0), INK) + gap;
    at = text.draw(&format!("{mode} · {shape}"), at, FAINT_INK) + gap;
    let touching = player.motion.last.as_ref().map(|moved| [moved.on_floor(), moved.on_wall(), moved.on_ceiling()]);
    for (word, is_lit) in ["floor", "wall", "ceiling"].into_iter().zip(touching.unwrap_or_default()) {
        let (ink, paper) = if is_lit { (PANEL, Role::Solid.color().into()) } else { (UNLIT, UNLIT_CHIP) };
        at = chip(text, word, at, ink, paper) + [4.0, 0.0];
    }
    at = text.draw(&format!("tick {}", game.steps), at + gap, FAINT_INK);
    if game.coins > 0 {
        at = text.draw(&format!("coins {}", game.coins), at + gap, Role::Sensor.color().into());
    }
    at.x
}

fn legend(text: &Text, used: f32) {
    let mut right = screen_width() - MARGIN;
    for role in [Role::Contact, Role::Overlapping, Role::Sensor, Role::OneWay, Role::Solid] {
        let left = right - text.width(role.name()) - 18.0;
        if left > used + MARGIN {
            draw_rectangle(left, BAR / 2.0 - 1.0, 12.0, 3.0, role.color().into());
            text.draw(role.name(), Vec2::new(left + 18.0, BAR / 2.0), FAINT_INK);
        }
        right = left - MARGIN;
    }
}

fn news(game: &Game, text: &Text) {
    if game.news.is_empty() {
        return;
    }
    let corner = Vec2::new(screen_width() - NEWS_WIDTH - 36.0, BAR + 56.0);
    draw_rectangle(corner.x, corner.y, NEWS_WIDTH, game.news.len() as f32 * ROW + 12.0, PANEL.with_alpha(0.9));
    for (row, news) in game.news.iter().enumerate() {
        let (word, role) = match news.what {
            What::Begin => ("begin", Role::Overlapping),
            What::End => ("end", Role::Solid),
            What::Crushed => ("crushed", Role::OneWay),
        };
        let alpha = 1.0 - row as f32 * 0.08;
        let mut at = corner + [4.0, 6.0 + (row as f32 + 0.5) * ROW];
        at = text.draw(&format!("{:>5} ", news.step % 100_000), at, FAINT_INK.with_alpha(alpha));
        at = text.draw(&format!("{word:<8}"), at, Color::from(role.color()).with_alpha(alpha));
        text.draw(&cut(&news.who, NEWS_LETTERS), at, INK.with_alpha(alpha));
    }
}

/// In a narrow window they take several rows.
fn keys(text: &Text) {
    let mut at = Vec2::new(MARGIN, 0.0);
    let places = HELP.map(|(key, effect)| {
        let width = text.width(key) + text.width(effect) + 18.0;
        if at.x > MARGIN && at.x + width > screen_width() {
            at = Vec2::new(MARGIN, at.y + ROW + 6.0);
        }
        at.x += width + MARGIN;
        at - [width + MARGIN, 0.0]
    });
    let top = screen_height() - BAR - at.y;
    draw_rectangle(0.0, top, screen_width(), BAR + at.y, PANEL);
    for ((key, effect), at) in HELP.into_iter().zip(places) {
        text.draw(effect, chip(text, key, at + [0.0, top + BAR / 2.0], INK, CHIP) + [6.0, 0.0], FAINT_INK);
    }
}

fn chip(text: &Text, words: &str, at: Vec2, ink: Color, paper: Color) -> Vec2 {
    draw_rectangle(at.x, at.y - 11.0, text.width(words) + 12.0, 22.0, paper);
    text.draw(words, at + [6.0, 0.0], ink) + [6.0, 0.0]
}

fn cut(words: &str, letters: usize) -> String {
    let kept: String = words.chars().take(letters).collect();
    let rest = if kept.len() < words.len() { "…" } else { "" };
    format!("{}{rest}", printable(&kept))
}
