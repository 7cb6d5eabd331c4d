//! The library's calls, one export each.

use crate::arguments::{Point, Query, change_collider};
use crate::call::{Refusal, ask, receive, reply};
use crate::results::Handles;
use crate::words::{Bytes, List, Reader, writers};
use hitwell::{
    Actor, ActorId, ActorKind, Angle, Camera, Collider, ColliderId, Drawing, Error, Move, Moved, Pose, Push, Shape,
    ShapeView, Silhouette, Snapshot, Vec2, World,
};

pub struct Game {
    pub world: World,
    /// Each actor's last move and last preview, since only the library's own result can deflect a velocity.
    last_moves: Vec<Option<Box<Moved>>>,
}

impl Game {
    fn new(world: World) -> Box<Game> {
        Box::new(Game { world, last_moves: Vec::new() })
    }

    fn keep(&mut self, slot: usize, moved: Moved) -> &Moved {
        if self.last_moves.len() <= slot {
            self.last_moves.resize_with(slot + 1, || None);
        }
        let place = &mut self.last_moves[slot];
        match place {
            Some(kept) => **kept = moved,
            None => *place = Some(Box::new(moved)),
        }
        self.last_move(slot)
    }

    fn last_move(&self, slot: usize) -> &Moved {
        self.last_moves[slot].as_ref().expect("JavaScript asks only for what it has had kept")
    }
}

fn slot(actor: ActorId, is_preview: bool) -> usize {
    2 * (actor.to_bits() as u32 as usize) + usize::from(is_preview)
}

struct Patch(Shape, Silhouette);

writers! {
    patch: Patch => (patch.1.outline(), List(patch.1.holes()), patch.0);
}

/// Runs a query on the world itself where a plain filter will do, since that is quicker, and else on a subset.
macro_rules! query {
    ($game:ident, $query:ident, $name:ident($($argument:expr),*)) => {
        if $query.has_test || !$query.left_out.is_empty() {
            $game.world.only(test(&$query)).$name($($argument,)* $query.filter)
        } else {
            $game.world.$name($($argument,)* $query.filter)
        }
    };
}

fn test(query: &Query) -> impl Fn(hitwell::ColliderRef<'_>) -> bool {
    |collider| !query.left_out.contains(&collider.actor()) && (!query.has_test || ask(collider.id()))
}

verbs! {
    new_world(; y_up: bool, tolerance: Option<f32>) => {
        let world = if y_up { World::y_up() } else { World::new() };
        Game::new(tolerance.into_iter().try_fold(world, World::with_tolerance)?)
    };
    free_world(game: Box<Game>;) => drop(game);
    is_y_up(game: &Game;) => game.world.is_y_up();
    up(game: &Game;) => game.world.up();
    tolerance(game: &Game;) => game.world.tolerance();

    spawn(game: &mut Game; actor: Actor) => {
        let actor = game.world.spawn(actor)?;
        Handles(game.world.actor(actor)?)
    };
    despawn(game: &mut Game; actor: ActorId) => {
        let colliders = game.world.actor(actor).map_or(Vec::new(), |actor| actor.colliders().collect());
        (game.world.despawn(actor)?, colliders)
    };
    attach(game: &mut Game; actor: ActorId, collider: Collider) => game.world.attach(actor, collider)?;
    detach(game: &mut Game; collider: ColliderId) => game.world.detach(collider)?;
    resize(game: &mut Game; id: ColliderId, shape: Shape, keep: Point) => game.world.resize(id, shape, keep)?;
    set_tile(game: &mut Game; grid: ColliderId, cell: [u32; 2], to: char) => game.world.set_tile(grid, cell, to)?;
    fill(game: &mut Game; grid: ColliderId, shape: Shape, pose: Pose, to: char) => game.world.fill(grid, &shape, pose, to)?;
    set_kind(game: &mut Game; actor: ActorId, kind: ActorKind) => game.world.set_kind(actor, kind)?;
    set_tag(game: &mut Game; actor: ActorId, tag: u64) => game.world.set_tag(actor, tag)?;
    set_angle(game: &mut Game; actor: ActorId, angle: Angle) => game.world.set_angle(actor, angle)?;
    ignore(game: &mut Game; actor: ActorId, other: ActorId) => game.world.ignore(actor, other)?;
    unignore(game: &mut Game; actor: ActorId, other: ActorId) => game.world.unignore(actor, other)?;
    ignores(game: &Game; actor: ActorId, other: ActorId) => game.world.ignores(actor, other);
    ride(game: &mut Game; actor: ActorId, on: Option<ActorId>) => game.world.ride(actor, on)?;
    shift(game: &mut Game; by: Point) => game.world.shift(by)?;
    tick(game: &mut Game;) => game.world.tick();

    move_by(game: &mut Game; actor: ActorId, by: Point, how: Move) => {
        let moved = game.world.move_by(actor, by, how)?;
        game.keep(slot(actor, false), moved)
    };
    preview(game: &mut Game; actor: ActorId, by: Point, how: Move) => {
        let moved = game.world.preview(actor, by, how)?;
        game.keep(slot(actor, true), moved)
    };
    move_all(game: &mut Game; actors: Vec<ActorId>, by: Vec<Point>, hows: Vec<Move>) => {
        let moves = actors.iter().zip(by).zip(hows.iter().cycle()).map(|((&actor, by), &how)| (actor, by, how));
        for (&actor, moved) in actors.iter().zip(game.world.move_all(moves)?) {
            game.keep(slot(actor, false), moved);
        }
        let game: &Game = game;
        List(actors.into_iter().map(move |actor| game.last_move(slot(actor, false))))
    };
    deflect(game: &Game; slot: usize, velocity: Point) => game.last_move(slot).deflect(velocity);
    turn(game: &mut Game; actor: ActorId, by: Angle, how: Move) => game.world.turn(actor, by, how)?;
    move_platform(game: &mut Game; platform: ActorId, by: Point) => game.world.move_platform(platform, by)?;
    turn_platform(game: &mut Game; platform: ActorId, by: Angle) => game.world.turn_platform(platform, by)?;
    push_out(game: &mut Game; actor: ActorId, push: Push) => game.world.push_out(actor, push)?;

    handles(game: &Game;) => List(game.world.actors().map(Handles));
    has_actor(game: &Game; actor: ActorId) => game.world.actor(actor).is_ok();
    has_collider(game: &Game; collider: ColliderId) => game.world.collider(collider).is_ok();
    actor(game: &Game; actor: ActorId) => game.world.actor(actor)?;
    actors(game: &Game;) => List(game.world.actors());
    collider(game: &Game; collider: ColliderId) => game.world.collider(collider)?;
    colliders(game: &Game;) => List(game.world.colliders());
    positions(game: &Game; actors: Vec<ActorId>) => {
        actors.into_iter().map(|actor| Ok(game.world.actor(actor)?.at())).collect::<Result<Vec<_>, Error>>()?
    };
    shape(game: &Game; collider: ColliderId) => game.world.collider(collider)?.shape();
    tile(game: &Game; grid: ColliderId, cell: [u32; 2]) => match game.world.collider(grid)?.shape().view() {
        ShapeView::Tiles(tiles) => tiles.get(cell),
        _ => None,
    };

    ray(game: &Game; from: Point, to: Point, query: Query) => query!(game, query, ray(from, to))?;
    ray_all(game: &Game; from: Point, to: Point, query: Query) => query!(game, query, ray_all(from, to))?;
    rays(game: &Game; from: Vec<Point>, to: Vec<Point>, query: Query) => {
        let hits = from.into_iter().zip(to).map(|(from, to)| query!(game, query, ray(from, to)));
        hits.collect::<Result<Vec<_>, Error>>()?
    };
    cast(game: &Game; shape: Shape, from: Pose, to: Point, query: Query) => query!(game, query, cast(&shape, from, to))?;
    cast_all(game: &Game; shape: Shape, from: Pose, to: Point, query: Query) => query!(game, query, cast_all(&shape, from, to))?;
    point(game: &Game; at: Point, query: Query) => query!(game, query, point(at))?;
    region(game: &Game; shape: Shape, pose: Pose, query: Query) => query!(game, query, region(&shape, pose))?;
    covered(game: &Game; shape: Shape, pose: Pose, query: Query) => query!(game, query, covered(&shape, pose))?;
    nearest(game: &Game; at: Point, within: f32, query: Query) => query!(game, query, nearest(at, within))?;
    nearest_few(game: &Game; at: Point, within: f32, count: usize, query: Query) => {
        query!(game, query, nearest_few(at, count, within))?
    };
    visible(game: &Game; at: Point, within: f32, query: Query) => query!(game, query, visible(at, within))?;
    visible_in_cone(game: &Game; at: Point, within: f32, toward: Angle, spread: Angle, query: Query) => {
        query!(game, query, visible_in_cone(at, within, toward, spread))?
    };
    free_spot(game: &Game; shape: Shape, pose: Pose, within: f32, query: Query) => {
        query!(game, query, free_spot(&shape, pose, within))?
    };
    cells(game: &Game; shape: Shape, pose: Pose, grid: ColliderId, query: Query) => {
        game.world.cells(grid, &shape, pose, query.filter)?
    };
    contact(game: &Game; a: ColliderId, b: ColliderId) => game.world.contact(a, b)?;

    outlines(game: &Game; camera: Camera, drawing: Drawing) => game.world.outlines_with(&camera, drawing)?;
    fit_camera(game: &Game; size: Point) => Camera::fit(&game.world, size);
    to_pixel(game: &Game; camera: Camera, point: Point) => camera.to_pixel(&game.world, point);
    to_world(game: &Game; camera: Camera, pixel: Point) => camera.to_world(&game.world, pixel);

    hash(game: &Game;) => game.world.hash();
    hash_without_tags(game: &Game;) => game.world.hash_without_tags();
    save(game: &Game;) => Box::new(game.world.save());
    restore(game: &mut Game, snapshot: &Snapshot;) => game.world.restore(snapshot);
    to_bytes(snapshot: &Snapshot;) => Bytes(snapshot.to_bytes());
    from_bytes(; bytes: Bytes) => Box::new(Snapshot::from_bytes(&bytes.0)?);
    extra(snapshot: &Snapshot;) => Bytes(snapshot.extra().to_vec());
    with_extra(snapshot: &Snapshot; extra: Bytes) => Box::new(snapshot.clone().with_extra(&extra.0));
    free_snapshot(snapshot: Box<Snapshot>;) => drop(snapshot);

    check_shape(; shape: Shape) => shape.check()?;
    shapes_overlap(; a: Shape, a_pose: Pose, b: Shape, b_pose: Pose) => a.overlaps(a_pose, &b, b_pose)?;
    shapes_contact(; a: Shape, a_pose: Pose, b: Shape, b_pose: Pose) => a.contact(a_pose, &b, b_pose)?;
    trace(; size: [u32; 2], within: f32, pixel: Point) => {
        let patches = Silhouette::trace(size, within, ask)?.into_iter();
        patches.map(|patch| Ok(Patch(patch.to_shape(pixel)?, patch))).collect::<Result<Vec<_>, Error>>()?
    };
    direction(; angle: Angle) => angle.direction();
    angle_of(; vector: Point) => Angle::of(vector);
    rotate(; vector: Point, angle: Angle) => Vec2::from(vector).rotate(angle);
    transform(; pose: Pose, point: Point) => pose.to_world(point);
}

/// The changes are read onto the collider as it is.
#[unsafe(no_mangle)]
extern "C" fn set(start: usize, game: &mut Game) -> *const u32 {
    let change = |from: &mut Reader| {
        let id = from.read();
        game.world.set(id, |old| change_collider(from.read::<Option<_>>().into_iter().fold(old, Collider::shape), from))
    };
    reply(|| Ok(receive(start, change)?))
}

/// The lists are read where they lie.
#[unsafe(no_mangle)]
extern "C" fn place_all(start: usize, game: &mut Game) -> *const u32 {
    let place = |from: &mut Reader| {
        let places = from.pairs().iter().zip(from.pairs());
        game.world.place_all(places.map(|(&[index, generation], &[x, y])| {
            (actor_id(index, generation), [f32::from_bits(x), f32::from_bits(y)])
        }))
    };
    reply(|| Ok(receive(start, place)?))
}

fn actor_id(index: u32, generation: u32) -> ActorId {
    ActorId::from_bits(u64::from(generation) << 32 | u64::from(index))
}

/// A game makes this call for each thing in each frame, so it takes plain numbers, and gives null for success.
#[unsafe(no_mangle)]
extern "C" fn place(game: &mut Game, index: u32, generation: u32, x: f32, y: f32) -> *const u32 {
    match game.world.place(actor_id(index, generation), [x, y]) {
        Ok(()) => std::ptr::null(),
        Err(error) => Refusal::from(error).send(),
    }
}
