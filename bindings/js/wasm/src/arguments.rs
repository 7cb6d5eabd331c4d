//! The library's descriptions and options, read in the order in which `src/arguments.ts` and `src/shapes.ts` write them.

use crate::words::{Reader, readers};
use hitwell::{
    Actor, ActorId, ActorKind, Angle, Camera, Collider, ColliderId, Drawing, Filter, Move, Pose, Push, Shape, Tile,
    Tiles,
};

pub type Point = [f32; 2];

pub const KINDS: [ActorKind; 3] = [ActorKind::Mobile, ActorKind::Fixed, ActorKind::Platform];

/// A [`Filter`], and what of a JavaScript filter it has no room for.
#[derive(Default)]
pub struct Query {
    pub filter: Filter,
    pub left_out: Vec<ActorId>,
    pub has_test: bool,
}

readers! { from:
    ActorId => ActorId::from_bits(from.read());
    ColliderId => ColliderId::from_bits(from.read());
    ActorKind => KINDS[from.read::<usize>()];
    Angle => if from.read() { Angle::radians(from.read()) } else { Angle::degrees(from.read()) };
    Pose => Pose::new(from.read::<Point>()).with_angle(from.read());
    Camera => Camera::new(from.read::<Point>(), from.read::<Point>()).zoom(from.read());
    Drawing => Drawing::new().layers(from.read()).contacts(from.read());
    Tile => Tile::new(from.read()).offset(from.read::<Point>()).one_way(from.read());
    Collider => change_collider(Collider::new(from.read()), from);
    Actor => {
        let actor = Actor::new(from.read(), from.read::<Point>()).angle(from.read()).tag(from.read());
        from.read::<Vec<Collider>>().into_iter().fold(actor, Actor::with)
    };
    Shape => match from.read::<u32>() {
        1 => Shape::circle(from.read()),
        2 => Shape::rect(from.read::<Point>()),
        3 => Shape::capsule(from.read::<Point>()),
        4 => {
            let ends: Vec<Point> = from.read();
            Shape::segment(ends[0], ends[1])
        }
        5 => Shape::polygon(from.read::<Vec<Point>>()),
        6 => Shape::polyline(from.read::<Vec<Point>>()),
        7 => Shape::tiles(from.read()),
        8 => Shape::rounded_rect(from.read::<Point>(), from.read()),
        _ => Shape::sector(from.read(), from.read()),
    };
    Tiles => {
        let size: Point = from.read();
        let tiles = match from.read() {
            Some(extent) => Tiles::from_cells(size, extent, from.read::<Vec<_>>()),
            None => Tiles::from_rows(size, from.read::<Vec<String>>()),
        };
        from.read::<Vec<(char, Tile)>>().into_iter().fold(tiles, |tiles, (symbol, tile)| tiles.legend(symbol, tile))
    };
    Move => {
        let mode = [Move::slide, Move::walk, Move::stop, Move::bounce, Move::pass][from.read::<usize>()];
        from.options(mode(), |how, option, from| match option {
            1 => how.max_slope(from.read()),
            2 => how.step(from.read()),
            3 => how.snap(from.read()),
            4 => how.nudge(from.read()),
            5 => how.drop(from.read()),
            6 => how.mask(from.read()),
            7 => how.shove(from.read()),
            8 => how.up(from.read::<Point>()),
            9 => how.follow(from.read()),
            10 => how.ledge(from.read()),
            11 => how.carry(from.read()),
            _ => how.crowd(from.read()),
        })
    };
    Push => {
        let push = match from.read::<u32>() {
            0 => Push::shortest(),
            1 => Push::along_centers(),
            _ => Push::along(from.read::<Point>()),
        };
        from.read::<Option<f32>>().map_or(push, |limit| push.limit(limit))
    };
    Query => from.options(Query::default(), |mut query, option, from| {
        match option {
            1 => query.filter = query.filter.mask(from.read()),
            2 => query.filter = query.filter.sensors(from.read()),
            3 => query.filter = query.filter.strict(from.read()),
            4 => query.has_test = true,
            _ => {
                query.left_out = from.read();
                query.filter = query.left_out.pop().map_or(query.filter, |last| query.filter.exclude(last));
            }
        }
        query
    });
}

pub fn change_collider(collider: Collider, from: &mut Reader) -> Collider {
    from.options(collider, |collider, option, from| match option {
        1 => collider.offset(from.read::<Point>()),
        2 => collider.angle(from.read()),
        3 => collider.tag(from.read()),
        4 => collider.layers(from.read()),
        5 => collider.mask(from.read()),
        6 => collider.blocked_by(from.read()),
        7 => collider.sensor(from.read()),
        8 => collider.strict(from.read()),
        9 => collider.one_way(from.read()),
        10 => collider.enabled(from.read()),
        _ => collider.show_debug(from.read()),
    })
}
