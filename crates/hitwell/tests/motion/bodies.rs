//! Random shapes, for the things that move and the things in their way.

use crate::scene::{Frame, Point, Scene, between, pick, point};
use fastrand::Rng;
use hitwell::{ActorKind, Collider, Move, Shape, Tiles};

/// The shapes that platformers use, and how far each reaches below its centre.
pub fn walker(rng: &mut Rng, frame: &Frame) -> (Collider, f32) {
    let hexagon = [[0.0, -10.0], [6.0, -6.0], [6.0, 6.0], [0.0, 10.0], [-6.0, 6.0], [-6.0, -6.0]];
    match rng.u8(..5) {
        0 => (Collider::rect(frame.size([12.0, 24.0])), 12.0),
        1 => (Collider::rect(frame.size([16.0, 16.0])), 8.0),
        2 => (Collider::circle(8.0 * frame.unit), 8.0),
        3 => (Collider::capsule(frame.size([12.0, 24.0])), 12.0),
        _ => (Collider::new(frame.polygon(&hexagon)), 10.0),
    }
}

pub fn ring(rng: &mut Rng, count: usize, low: f32, high: f32) -> Vec<Point> {
    let corner = |index: usize| {
        let turn = (index as f32 + between(rng, 0.0, 0.4)) * std::f32::consts::TAU / count as f32;
        let radius = between(rng, low, high);
        [radius * libm::cosf(turn), radius * libm::sinf(turn)]
    };
    (0..count).map(corner).collect()
}

pub fn convex(rng: &mut Rng, frame: &Frame, size: f32) -> Shape {
    let [width, height] = [(); 2].map(|()| if rng.bool() { size } else { between(rng, 3.0, size * 1.5) });
    let corners = pick(rng, &[3, 4, 5, 8, 13]);
    match rng.u8(..4) {
        0 => Shape::circle(width / 2.0 * frame.unit),
        1 => Shape::rect(frame.size([width, height])),
        2 => Shape::capsule(frame.size([width, height])),
        _ => frame.polygon(&ring(rng, corners, width, width)),
    }
}

/// Anything but a grid, which has a left and a right of its own.
pub fn outline(rng: &mut Rng, frame: &Frame, size: f32) -> Shape {
    let corners = rng.usize(6..12);
    match rng.u8(..7) {
        0 => frame.polygon(&ring(rng, corners, size / 4.0, size)),
        1 => frame.polyline(&ring(rng, corners, size / 4.0, size)[2..]),
        2 => frame.polyline(&ring(rng, 2, 1.0, size)),
        _ => convex(rng, frame, size),
    }
}

pub fn any_shape(rng: &mut Rng, frame: &Frame, size: f32) -> Shape {
    if rng.u8(..7) > 0 {
        return outline(rng, frame, size);
    }
    let half = size / 6.0;
    let cell = |[column, row]: [u32; 2]| if column + row == 0 { '#' } else { pick(rng, &['#', '#', '.', '/']) };
    let slope = frame.polygon(&[[-half, half], [half, -half], [half, half]]);
    Shape::tiles(Tiles::from_fn(frame.size([2.0 * half; 2]), [4, 3], cell).legend('/', slope))
}

pub fn turned(rng: &mut Rng, frame: &Frame, shape: Shape) -> Collider {
    let any = between(rng, -180.0, 180.0);
    Collider::new(shape).angle(frame.angle(pick(rng, &[0.0, 0.0, 0.0, 90.0, 45.0, any, any])))
}

pub type Shapes = fn(&mut Rng, &Frame, f32) -> Shape;

/// A room that reaches 150 each way, with solids that are free to overlap.
pub fn clutter(rng: &mut Rng, scene: &mut Scene, count: usize, shapes: Shapes) {
    scene.room(150.0);
    for _ in 0..count {
        let shape = shapes(rng, &scene.frame, 24.0);
        let collider = turned(rng, &scene.frame, shape);
        scene.spawn(ActorKind::Fixed, point(rng, 150.0), [collider]);
    }
}

/// Any mode that is blocked, now and then with a step, a nudge and a ledge.
pub fn any_move(rng: &mut Rng, frame: &Frame) -> Move {
    let how = pick(rng, &[Move::slide(), Move::slide(), Move::walk(), Move::walk(), Move::stop(), Move::bounce()]);
    if rng.u8(..4) == 0 {
        how.step(4.0 * frame.unit).nudge(3.0 * frame.unit).ledge(3.0 * frame.unit).snap(rng.bool())
    } else {
        how
    }
}

/// From a crawl to several times the size of the room.
pub fn any_displacement(rng: &mut Rng) -> Point {
    let scale = pick(rng, &[0.0001, 0.001, 0.1, 0.1, 1.0, 1.0, 5.0]);
    point(rng, 100.0).map(|part| part * scale)
}
