//! Puts a player into a place that may say nothing about one: picks its size, a free spot and a mode.

use super::Result;
use super::place::Place;
use super::player::{Motion, Player};
use crate::area::Area;
use hitwell::{Actor, ActorId, ActorKind, Collider, Filter, Shape, ShapeView, Vec2, World};

/// The player's speeds suit tiles of this many pixels, or a body of this height.
const TILE: f32 = 16.0;
const BODY_HEIGHT: f32 = 24.0;
/// A free spot is looked for on this many square rings around the first choice.
const RINGS: i16 = 48;

/// What the command line says about the player.
#[derive(Default)]
pub struct Start {
    pub at: Option<[f32; 2]>,
    pub height: Option<f32>,
    pub is_top_down: bool,
}

impl Start {
    pub(super) fn player(&self, place: &mut Place) -> Result<Player> {
        let (actor, size, unit) = match place.player {
            Some(actor) => self.adopt(&mut place.world, actor)?,
            None => self.spawn(place)?,
        };
        let world = &place.world;
        let (home, body) = (world.actor(actor)?.at(), first_collider(world, actor)?);
        let mut shapes = vec![world.collider(body)?.shape().clone()];
        let (x, y) = (size.x / 2.0, size.y / 2.0);
        let kite = Shape::polygon(
            [[0.0, -y], [x, 0.0], [x / 2.0, y], [-x / 2.0, y], [-x, 0.0]].map(|[x, y]| [x, -world.up().y * y]),
        );
        let others = [Shape::rect(size), Shape::circle((x + y) / 2.0), kite, Shape::capsule(size)];
        shapes.extend(others.into_iter().filter(|shape| world.collider(body).is_ok_and(|own| own.shape() != shape)));

        let is_loose = |other| other != actor && world.actor(other).is_ok_and(|it| it.kind() == ActorKind::Mobile);
        let blocked_by = world.collider(body)?.blocked_by();
        let shoves = world.colliders().filter(|one| is_loose(one.actor())).fold(0, |all, one| all | one.layers());
        let is_top_down = self.is_top_down || floor_under(place, home, size, Filter::new().exclude(actor))?.is_none();
        Ok(Player {
            actor,
            body,
            home,
            unit,
            height: size.y,
            is_top_down,
            shoves: shoves & blocked_by,
            shapes,
            motion: Motion::default(),
        })
    }

    fn adopt(&self, world: &mut World, actor: ActorId) -> Result<(ActorId, Vec2, f32)> {
        let body = first_collider(world, actor)?;
        let mut size = size_of(world.collider(body)?.shape())?;
        if let Some(height) = self.height {
            size = size * (height / size.y);
            world.set(body, |body| body.shape(Shape::capsule(size)))?;
        }
        if let Some(at) = self.at {
            world.place(actor, at)?;
        }
        Ok((actor, size, size.y / BODY_HEIGHT))
    }

    fn spawn(&self, place: &mut Place) -> Result<(ActorId, Vec2, f32)> {
        // Just under a tile, so that it fits every corridor.
        let unit = self.height.map_or_else(|| tile_size(place), |height| height * TILE / 15.0) / TILE;
        let size = Vec2::new(11.0, 15.0) * unit;
        let at = match self.at {
            Some(at) => at.into(),
            None => free_spot(place, size)?,
        };
        let meets_layer_0 = place.world.colliders().all(|collider| collider.mask() & 1 != 0);
        let body = Collider::capsule(size).layers(if meets_layer_0 { 1 } else { u64::MAX });
        let actor = place.world.spawn(Actor::mobile(at).with(body))?;
        let is_free = |name: &String| !place.actor_names.values().any(|taken| taken == name);
        let name = (0..).map(|count| format!("player{}", "'".repeat(count))).find(is_free).unwrap_or_default();
        place.name(actor, &name);
        Ok((actor, size, unit))
    }
}

fn first_collider(world: &World, actor: ActorId) -> Result<hitwell::ColliderId> {
    Ok(world.actor(actor)?.colliders().next().expect("a place's player has a collider"))
}

fn size_of(shape: &Shape) -> Result<Vec2> {
    let size = match shape.view() {
        ShapeView::Circle(radius) => Vec2::new(radius, radius) * 2.0,
        ShapeView::Rect(size) | ShapeView::Capsule(size) => size,
        _ => {
            let mut alone = World::new();
            alone.spawn(Actor::fixed(Vec2::ZERO).with(shape.clone().into()))?;
            Area::of(&alone).size
        }
    };
    Ok(if size.x.min(size.y) > 1e-6 { size } else { Vec2::new(TILE, BODY_HEIGHT) })
}

/// The size of the grids' tiles, or with no grid, one that suits the size of the whole.
fn tile_size(place: &Place) -> f32 {
    let of_grid = place.world.colliders().find_map(|collider| match collider.shape().view() {
        ShapeView::Tiles(tiles) => Some(tiles.cell_size().x.min(tiles.cell_size().y)).filter(|&side| side > 1e-6),
        _ => None,
    });
    let Vec2 { x, y } = place.area.size;
    of_grid.unwrap_or(if place.world.colliders().next().is_none() {
        TILE
    } else {
        (x.min(y) / 20.0).max(x.max(y) / 200.0)
    })
}

/// The nearest spot to the marked start where the player fits. With no mark, one that has a floor is preferred.
fn free_spot(place: &Place, size: Vec2) -> Result<Vec2> {
    let around = place.start.unwrap_or(place.area.center);
    let spacing = match place.start {
        Some(_) => size.y / 4.0,
        None => (place.area.size.x.max(place.area.size.y) / f32::from(2 * RINGS)).max(size.y / 4.0),
    };
    let mut spots: Vec<_> = (-RINGS..=RINGS).flat_map(|y| (-RINGS..=RINGS).map(move |x| [x, y])).collect();
    spots.sort_by_key(|[x, y]| x * x + y * y);
    let mut floorless = None;
    for spot in spots.into_iter().map(|spot| around + Vec2::from(spot.map(f32::from)) * spacing) {
        if place
            .world
            .region(&Shape::rect(size), spot, Filter::new().strict(true))
            .is_ok_and(|solids| solids.is_empty())
        {
            match floor_under(place, spot, size, Filter::new())? {
                _ if place.start.is_some() => return Ok(spot),
                Some(standing) => return Ok(standing),
                None => floorless = floorless.or(Some(spot)),
            }
        }
    }
    Ok(floorless.unwrap_or(around))
}

/// Where a fall from here would end.
fn floor_under(place: &Place, from: Vec2, size: Vec2, filter: Filter) -> Result<Option<Vec2>> {
    let down = -place.world.up();
    let depth = (place.area.center - from).dot(down).max(0.0) + place.area.size.y;
    let bottom = (from.y + down.y * depth).clamp(-1e9, 1e9);
    let hit = place.world.cast(&Shape::rect(size), from, [from.x, bottom], filter)?;
    Ok(hit.map(|hit| from + down * hit.distance()))
}
