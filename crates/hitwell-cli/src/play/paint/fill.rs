//! Fills colliders, which outlines alone cannot show: which side is inside, and what kind of actor it is.

use crate::play::{Game, Result};
use hitwell::{ActorKind, Camera, ColliderId, ColliderRef, Filter, Role, Shape, ShapeView, Tiles};
use macroquad::prelude::{Affine2, Color, Vec2, draw_triangle, vec2};
use std::collections::BTreeMap;

pub const MOBILE: Color = Color::from_hex(0x8a6238);
const PLAYER: Color = Color::from_hex(0x3d6fe0);
const PLATFORM: Color = Color::from_hex(0x5f4da3);
const SCENERY: Color = Color::from_hex(0x28363c);
const HALF_CIRCLE_SIDES: u8 = 20;
/// A grid with more cells than this in view is only outlined.
const MOST_CELLS: f32 = 100_000.0;

type Triangles = Vec<[Vec2; 3]>;

/// Each collider's shape as triangles, cut when first seen. Only the player's ever changes.
#[derive(Default)]
pub struct Fills {
    shapes: BTreeMap<ColliderId, Triangles>,
    /// For each character of a grid, the triangles of each of its shapes, and whether that is one-way.
    grids: BTreeMap<ColliderId, BTreeMap<char, Vec<(Triangles, bool)>>>,
}

impl Fills {
    pub fn paint(&mut self, game: &Game, camera: &Camera) -> Result<()> {
        let world = &game.place.world;
        let seen = camera.size() / camera.zoom_factor();
        let (view, all) = (Shape::rect([seen.x.min(1e9), seen.y.min(1e9)]), Filter::new().sensors(true));
        let flip = vec2(1.0, -world.up().y);
        self.shapes.remove(&game.player.body);
        for id in world.region(&view, camera.center(), all)? {
            let collider = world.collider(id)?;
            if !collider.shows_debug() {
                continue;
            }
            let pose = collider.pose();
            let to_screen = Affine2::from_translation(camera.to_pixel(world, pose.at()).to())
                * Affine2::from_scale(flip * camera.zoom_factor())
                * Affine2::from_angle(pose.angle().to_radians());
            let ShapeView::Tiles(tiles) = collider.shape().view() else {
                let triangles = self.shapes.entry(id).or_insert_with(|| triangles(collider.shape(), Vec2::ZERO));
                fill(triangles, to_screen, color(game, collider, false)?);
                continue;
            };
            let (size, legend) =
                (tiles.cell_size().to::<Vec2>(), self.grids.entry(id).or_insert_with(|| legend(tiles)));
            if (seen.x / size.x).min(tiles.columns() as f32) * (seen.y / size.y).min(tiles.rows() as f32) > MOST_CELLS {
                continue;
            }
            let colors = [color(game, collider, false)?, color(game, collider, true)?];
            for cell in world.cells(id, &view, camera.center(), all)? {
                let center = (Vec2::from(cell.map(|index| index as f32)) + 0.5) * size * flip;
                for (triangles, is_one_way) in
                    tiles.get(cell).and_then(|symbol| legend.get(&symbol)).into_iter().flatten()
                {
                    fill(triangles, to_screen * Affine2::from_translation(center), colors[usize::from(*is_one_way)]);
                }
            }
        }
        Ok(())
    }
}

fn color(game: &Game, collider: ColliderRef<'_>, is_one_way_tile: bool) -> Result<Color> {
    let tint = |role: Role| Color::from(role.color()).with_alpha(0.3);
    Ok(match game.place.world.actor(collider.actor())?.kind() {
        _ if collider.is_sensor() => tint(Role::Sensor),
        _ if collider.actor() == game.player.actor => PLAYER,
        ActorKind::Platform => PLATFORM,
        _ if collider.is_one_way() || is_one_way_tile => tint(Role::OneWay),
        ActorKind::Mobile => MOBILE,
        _ => SCENERY,
    })
}

fn fill(triangles: &Triangles, to_screen: Affine2, color: Color) {
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| to_screen.transform_point2(corner));
        draw_triangle(a, b, c, color);
    }
}

fn legend(tiles: &Tiles) -> BTreeMap<char, Vec<(Triangles, bool)>> {
    let mut legend = BTreeMap::from([('#', vec![(triangles(&Shape::rect(tiles.cell_size()), Vec2::ZERO), false)])]);
    for (symbol, tile) in tiles.legend_entries() {
        legend.entry(symbol).or_default().push((triangles(tile.shape(), tile.shape_offset().to()), tile.is_one_way()));
    }
    legend
}

fn triangles(shape: &Shape, offset: Vec2) -> Triangles {
    let outline = match shape.view() {
        ShapeView::Circle(radius) => capsule(Vec2::splat(radius)),
        ShapeView::Capsule(size) => capsule(size.to::<Vec2>() / 2.0),
        ShapeView::Rect(size) => {
            [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)].map(|it| it * size.to::<Vec2>()).into()
        }
        ShapeView::Polygon(points) => points.iter().map(|point| point.to()).collect(),
        _ => Vec::new(),
    };
    let mut corners = Vec::<u32>::new();
    earcut::Earcut::new().earcut(outline.iter().map(Vec2::to_array), &[], &mut corners);
    corners.as_chunks().0.iter().map(|triangle| triangle.map(|corner| outline[corner as usize] + offset)).collect()
}

fn capsule(half: Vec2) -> Vec<Vec2> {
    let radius = half.min_element();
    let (end, across) = (half - radius, if half.x > half.y { Vec2::NEG_Y } else { Vec2::X });
    let turn = |side| Vec2::from_angle(f32::from(side) / f32::from(HALF_CIRCLE_SIDES) * std::f32::consts::PI);
    let cap = (0..=HALF_CIRCLE_SIDES).map(|side| end + turn(side).rotate(across) * radius);
    cap.clone().chain(cap.map(|point| -point)).collect()
}
