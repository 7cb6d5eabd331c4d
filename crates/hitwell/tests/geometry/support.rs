//! Random shapes that can be mirrored, and small ways to build and check worlds.

use fastrand::Rng;
use hitwell::{Actor, Angle, Collider, ColliderId, Pose, Shape, ShapeView, Tiles, Vec2, World};

pub const TOL: f32 = 1.0 / 512.0;

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// Half the time on a grid of 4, where exact ties are common.
pub fn point(rng: &mut Rng, reach: i16) -> Vec2 {
    let is_round = rng.bool();
    let mut one = || match is_round {
        true => f32::from(rng.i16(-reach / 4..=reach / 4) * 4),
        false => between(rng, (-reach).into(), reach.into()),
    };
    Vec2::new(one(), one())
}

pub fn pose(rng: &mut Rng, reach: i16) -> Pose {
    let degrees = [0.0, 0.0, 90.0, 45.0, between(rng, -180.0, 180.0)][rng.usize(..5)];
    Pose::new(point(rng, reach)).with_angle(Angle::degrees(degrees))
}

pub fn ring(count: usize, mut radius: impl FnMut(usize) -> f32) -> Vec<[f32; 2]> {
    let at = |index: usize| {
        let (turn, radius) = (index as f64 * std::f64::consts::TAU / count as f64, f64::from(radius(index)));
        [(radius * turn.cos()) as f32, (radius * turn.sin()) as f32]
    };
    (0..count).map(at).collect()
}

fn length(rng: &mut Rng) -> f32 {
    [8.0, 16.0, between(rng, 3.0, 30.0)][rng.usize(..3)]
}

pub fn convex(rng: &mut Rng) -> Shape {
    let (width, height) = (length(rng), length(rng));
    match rng.u8(..4) {
        0 => Shape::circle(width / 2.0),
        1 => Shape::rect([width, height]),
        2 => Shape::capsule([width, height]),
        _ => Shape::polygon(ring(rng.usize(3..14), |_| width)),
    }
}

pub fn shape(rng: &mut Rng) -> Shape {
    match rng.u8(..8) {
        0 => Shape::segment(point(rng, 20), point(rng, 20)),
        1 => Shape::polygon(ring(rng.usize(6..13), |_| length(rng))),
        2 => Shape::polyline(ring(rng.usize(3..8), |_| length(rng))),
        3 => {
            let cell = |cell| if cell == [0, 0] { '#' } else { ['#', '#', '.', '/'][rng.usize(..4)] };
            let slope = Shape::polygon([[-4.0, 4.0], [4.0, -4.0], [4.0, 4.0]]);
            Tiles::from_fn([8.0, 8.0], [4, 3], cell).legend('/', slope).into()
        }
        _ => convex(rng),
    }
}

pub fn flip(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}

/// The same shape for a y-up world.
pub fn flip_shape(shape: &Shape) -> Shape {
    match shape.view() {
        ShapeView::Segment([from, to]) => Shape::segment(flip(from), flip(to)),
        ShapeView::Polygon(points) => Shape::polygon(points.iter().copied().map(flip)),
        ShapeView::Polyline(points) => Shape::polyline(points.iter().copied().map(flip)),
        ShapeView::Tiles(tiles) => {
            let bare = Tiles::from_cells(tiles.cell_size(), [tiles.columns(), tiles.rows()], tiles.filled());
            tiles.legend_entries().fold(bare, |all, (symbol, tile)| all.legend(symbol, flip_shape(tile.shape()))).into()
        }
        _ => shape.clone(),
    }
}

pub fn flip_pose(pose: Pose) -> Pose {
    Pose::new(flip(pose.at())).with_angle(Angle::degrees(-pose.angle().to_degrees()))
}

pub fn add_collider(world: &mut World, collider: Collider, pose: impl Into<Pose>) -> ColliderId {
    let pose = pose.into();
    let actor = world.spawn(Actor::fixed(pose.at()).angle(pose.angle())).unwrap();
    world.attach(actor, collider).unwrap()
}

pub fn add(world: &mut World, shape: impl Into<Shape>, pose: impl Into<Pose>) -> ColliderId {
    add_collider(world, Collider::new(shape.into()), pose)
}

/// Random solids, in a y-down world and mirrored in a y-up one.
pub fn clutter(rng: &mut Rng, count: usize, reach: i16) -> (Vec<(Shape, Pose)>, World, World) {
    let solids: Vec<_> = (0..count).map(|_| (shape(rng), pose(rng, reach))).collect();
    let (mut down, mut up) = (World::new(), World::y_up());
    for (shape, pose) in &solids {
        add(&mut down, shape.clone(), *pose);
        add(&mut up, flip_shape(shape), flip_pose(*pose));
    }
    (solids, down, up)
}

#[track_caller]
pub fn assert_near(got: Vec2, want: impl Into<[f32; 2]>, within: f32) {
    let want = want.into();
    assert!((got - want).length() <= within, "got {got:?}, not {want:?}");
}

pub fn refusal(shape: impl Into<Shape>) -> String {
    shape.into().check().unwrap_err().to_string()
}
