//! The library's results, written in the order in which `src/results.ts` and `src/shapes.ts` read them.

use crate::arguments::KINDS;
use crate::words::{List, Longs, Write, writers};
use hitwell::{
    ActorId, ActorKind, ActorRef, Angle, Camera, Carried, ColliderId, ColliderRef, Contact, Event, Hit, Moved, Outline,
    Pose, Pushed, Resized, Shape, ShapeView, Side, Tile, Tiles, Turned, Vec2,
};

/// An actor's handle and its colliders'.
pub struct Handles<'a>(pub ActorRef<'a>);

writers! {
    id: ActorId => id.to_bits();
    id: ColliderId => id.to_bits();
    handles: Handles<'_> => (handles.0.id(), List(handles.0.colliders()));
    kind: ActorKind => KINDS.iter().take_while(|&&other| other != kind).count();
    point: Vec2 => [point.x, point.y];
    angle: Angle => angle.to_degrees();
    pose: Pose => (pose.at(), pose.angle());
    camera: Camera => (camera.center(), camera.size(), camera.zoom_factor());
    side: Side => Longs([side.actor().to_bits(), side.collider().to_bits(), side.tag(), side.collider_tag(), side.layers()]);
    event: Event => (event.is_begin(), event.parted(), event.a(), event.b());
    hit: Hit => (
        Longs([hit.actor().to_bits(), hit.collider().to_bits(), hit.tag(), hit.collider_tag(), hit.layers()]),
        (hit.point(), hit.normal(), hit.distance(), hit.cell(), hit.tile()),
    );
    moved: &Moved => (
        (moved.at(), moved.velocity(), moved.is_stuck()),
        (moved.floor(), moved.wall(), moved.ceiling(), moved.hits(), moved.shoved()),
    );
    turned: Turned => (turned.at(), turned.angle(), turned.by(), turned.is_stuck(), turned.hits());
    carried: Carried => (carried.at(), carried.angle(), carried.moved(), carried.crushed());
    pushed: Pushed => (pushed.at(), pushed.by(), pushed.is_stuck());
    resized: Resized => (resized.at(), resized.fits());
    contact: Contact => (contact.distance(), contact.normal(), contact.on_a(), contact.on_b());
    line: Outline => (line.collider(), line.role().name(), u32::from_be_bytes(line.color()), line.is_closed(), line.points());
    actor: ActorRef<'_> => (actor.id(), actor.pose(), actor.kind(), actor.tag(), List(actor.colliders()), List(actor.overlaps()));
    it: ColliderRef<'_> => (
        (it.id(), it.actor(), it.pose(), it.offset(), it.angle()),
        (it.tag(), it.actor_tag(), it.layers(), it.mask(), it.blocked_by()),
        (it.is_sensor(), it.is_strict(), it.is_one_way(), it.is_enabled(), it.shows_debug(), List(it.overlaps())),
    );
    tile: &Tile => (tile.shape(), tile.shape_offset(), tile.is_one_way());
    tiles: &Tiles => (tiles.cell_size(), [tiles.columns(), tiles.rows()], List(tiles.filled()), List(tiles.legend_entries()));
    shape: Shape => &shape;
}

impl Write for &Shape {
    fn write(self, to: &mut Vec<u32>) {
        match self.view() {
            ShapeView::Circle(radius) => ("circle", radius).write(to),
            ShapeView::Rect(size) => ("rect", size).write(to),
            ShapeView::Capsule(size) => ("capsule", size).write(to),
            ShapeView::Segment(ends) => ("segment", &ends[..]).write(to),
            ShapeView::Polygon(points) => ("polygon", points).write(to),
            ShapeView::Polyline(points) => ("polyline", points).write(to),
            ShapeView::Tiles(tiles) => ("tiles", tiles).write(to),
            _ => unreachable!("the package's tests fail on a shape that is not listed here"),
        }
    }
}
