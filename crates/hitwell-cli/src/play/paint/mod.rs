//! Draws one frame: a backdrop, the colliders filled and outlined, the contacts, and the panels over them.

mod fill;
mod panels;
mod text;

use super::props::Prop;
use super::{Game, Result};
use fill::Fills;
use hitwell::{Camera, Drawing, Role, Vec2};
use macroquad::prelude::{
    Color, Mesh, Vertex, clear_background, draw_circle, draw_mesh, draw_rectangle, screen_dpi_scale, screen_height,
    screen_width,
};
use text::Text;

const LINE_WIDTH: f32 = 2.0;
const INK: Color = Color::from_hex(0xe8ecf4);
const FAINT_INK: Color = Color::from_hex(0x9aa5b8);
const GRID: Color = Color::new(1.0, 1.0, 1.0, 0.035);

pub struct Painter {
    text: Text,
    fills: Fills,
}

impl Painter {
    pub fn new() -> Painter {
        Painter { text: Text::new(), fills: Fills::default() }
    }

    pub fn paint(&mut self, game: &Game) -> Result<()> {
        // The picture lies between the two bars, which are equally high, and runs on under them.
        let between = Vec2::new(screen_width(), screen_height() - 2.0 * panels::BAR);
        let camera = game.view.camera(game.place.area, Vec2::new(between.x.max(1.0), between.y.max(1.0)));
        let camera = Camera::new(camera.center(), [screen_width(), screen_height()]).zoom(camera.zoom_factor());
        let world = &game.place.world;

        clear_background(Drawing::BACKGROUND.into());
        graph_paper(game, &camera);
        trails(game, &camera);
        self.fills.paint(game, &camera)?;
        let mut outlines = world.outlines_with(&camera, Drawing::new().contacts(true))?;
        // Where two outlines run together, the one with news is on top.
        outlines.sort_by_key(|outline| (outline.role() == Role::Contact, outline.role() == Role::Overlapping));
        for outline in &outlines {
            for [from, to] in outline.segments() {
                // Each end reaches on a little, to close the corners.
                let over = (to - from) * (LINE_WIDTH * 0.4 / (to - from).length().max(1e-3));
                line(from - over, to + over, LINE_WIDTH, outline.color().into());
            }
        }
        eyes(game, &camera)?;
        for &(at, words) in &game.place.signs {
            let at = camera.to_pixel(world, at);
            self.text.draw(words, at + [-self.text.width(words) / 2.0, 0.0], FAINT_INK);
        }
        panels::paint(game, &self.text);
        Ok(())
    }
}

/// Each side fades out over one pixel of the screen, so that the line is smooth with one sample a pixel.
fn line(from: Vec2, to: Vec2, width: f32, color: Color) {
    let (across, fade) = ((to - from).normalize().perp(), 1.0 / screen_dpi_scale());
    let (inner, outer) = ((width - fade) / 2.0, (width + fade) / 2.0);
    let vertices = [(-outer, 0.0), (-inner, 1.0), (inner, 1.0), (outer, 0.0)].into_iter().flat_map(|(side, share)| {
        let ends = [from, to].map(|end| end + across * side);
        ends.map(|at| Vertex::new(at.x, at.y, 0.0, 0.0, 0.0, color.with_alpha(color.a * share)))
    });
    let indices = (0..6).flat_map(|first| first..first + 3).collect();
    draw_mesh(&Mesh { vertices: vertices.collect(), indices, texture: None });
}

/// Lines that stay put in the world, so that motion shows even where there is nothing else.
fn graph_paper(game: &Game, camera: &Camera) {
    let mut spacing = 16.0 * game.player.unit * camera.zoom_factor();
    while spacing < 20.0 {
        spacing *= 2.0;
    }
    let (origin, size) = (camera.to_pixel(&game.place.world, Vec2::ZERO), camera.size());
    let across = |origin: f32, size: f32| {
        (0..=(size / spacing) as u16)
            .map(move |count| (origin.rem_euclid(spacing) + f32::from(count) * spacing).floor())
    };
    across(origin.x, size.x).for_each(|x| draw_rectangle(x, 0.0, 1.0, size.y, GRID));
    across(origin.y, size.y).for_each(|y| draw_rectangle(0.0, y, size.x, 1.0, GRID));
}

fn trails(game: &Game, camera: &Camera) {
    for prop in &game.place.props {
        if let Prop::Ball { trail, .. } = prop {
            for (age, &at) in trail.iter().enumerate().step_by(4) {
                let (at, life) = (camera.to_pixel(&game.place.world, at), 1.0 - age as f32 / trail.len() as f32);
                draw_circle(at.x, at.y, (0.6 + 1.8 * life) * camera.zoom_factor(), fill::MOBILE.with_alpha(life));
            }
        }
    }
}

fn eyes(game: &Game, camera: &Camera) -> Result<()> {
    let (world, player) = (&game.place.world, &game.player);
    let middle = camera.to_pixel(world, world.collider(player.body)?.pose().at());
    let pixel = player.height / 24.0 * camera.zoom_factor();
    let height = if player.motion.is_flipped { 4.5 } else { -4.5 };
    for side in [-2.2, 2.2] {
        let at = middle + Vec2::new(side + 1.6 * player.motion.facing, height) * pixel;
        draw_circle(at.x, at.y, 1.4 * pixel, INK);
    }
    Ok(())
}
