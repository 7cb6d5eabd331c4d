//! Any bytes, read as a stream of arguments that are ordinary, nearly equal or plain bad.

use hitwell::{ActorId, ActorKind, Angle, Collider, ColliderId, Filter, Move, Pose, Push, Shape, Tile, Tiles, World};

#[rustfmt::skip]
const AWKWARD: [f32; 24] = [
    0.0, 1e-45, f32::MIN_POSITIVE, 1e-30, 1e-20, 1e-9, 1e-4, 1.0 / 1024.0, 1.0 / 512.0, 1.0 / 256.0, 0.1, 45.0,
    90.0, 4096.0, 1e5, 8_388_608.0, 16_777_216.0, 1e8, 5e8, 1e9, 1.0000001e9, f32::MAX, f32::INFINITY, f32::NAN,
];
const SYMBOLS: [char; 8] = ['.', '#', '#', '/', '=', '.', '語', '.'];

/// When the bytes run out, the rest are zeros.
#[derive(Clone)]
pub struct Choices<'a> {
    bytes: &'a [u8],
    /// The last two floats, so that a coordinate can be close to the one before it on the same axis.
    recent: [f32; 2],
}

impl Choices<'_> {
    pub fn new(bytes: &[u8]) -> Choices<'_> {
        Choices { bytes, recent: [0.0; 2] }
    }

    pub fn is_spent(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    pub fn flag(&mut self) -> bool {
        self.byte() & 1 == 1
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[usize::from(self.byte()) % from.len()]
    }

    pub fn float(&mut self) -> f32 {
        let near = self.recent[0];
        let float = match self.byte() {
            round @ ..200 => f32::from(round % 25) * 4.0 - if round < 100 { 0.0 } else { 48.0 },
            200..216 => f32::from(self.byte() as i8) * 0.37,
            216..224 => f32::from_bits(near.to_bits().wrapping_add_signed((self.byte() as i8 % 9).into())),
            224..232 => near + f32::from(self.byte() as i8) / 8192.0,
            232..240 => near + f32::from(self.byte() as i8),
            240..248 => self.pick(&AWKWARD),
            248..254 => -self.pick(&AWKWARD),
            254.. => f32::from_le_bytes(std::array::from_fn(|_| self.byte())),
        };
        self.recent = [self.recent[1], float];
        float
    }

    /// Seldom negative, or most calls would be refused.
    pub fn length(&mut self) -> f32 {
        Some(self.float()).filter(|float| *float > -0.01).unwrap_or(self.recent[1].abs())
    }

    pub fn point(&mut self) -> [f32; 2] {
        [self.float(), self.float()]
    }

    pub fn angle(&mut self) -> Angle {
        Angle::degrees(if self.byte() < 160 { 0.0 } else { self.float() })
    }

    pub fn pose(&mut self) -> Pose {
        Pose::new(self.point()).with_angle(self.angle())
    }

    pub fn bits(&mut self) -> u64 {
        self.pick(&[!0, 1, 3, 2, 1, 1 << 63, 0, !1])
    }

    pub fn kind(&mut self) -> ActorKind {
        self.pick(&[ActorKind::Mobile, ActorKind::Fixed, ActorKind::Mobile, ActorKind::Platform, ActorKind::Fixed])
    }

    pub fn symbol(&mut self) -> char {
        self.pick(&SYMBOLS)
    }

    pub fn cell(&mut self) -> [u32; 2] {
        [(); 2].map(|()| self.pick(&[0, 1, 2, 3, 0, 1, 17, 900, u32::MAX]))
    }

    /// Mostly of this kind, and now and then stale.
    pub fn actor(&mut self, world: &World, kind: Option<ActorKind>) -> ActorId {
        let nth = self.byte();
        let fitting = world.actors().filter(|actor| nth > 240 || kind.is_none_or(|kind| actor.kind() == kind));
        among(nth, fitting.map(|actor| actor.id())).unwrap_or(ActorId::from_bits(1 << 32 | u64::from(nth % 8)))
    }

    pub fn attached(&mut self, world: &World) -> ColliderId {
        let nth = self.byte();
        among(nth, world.colliders().map(|own| own.id())).unwrap_or(ColliderId::from_bits(1 << 32 | u64::from(nth % 8)))
    }

    pub fn shape(&mut self) -> Shape {
        if self.byte() < 216 { self.plain_shape() } else { Shape::tiles(self.tiles()) }
    }

    fn plain_shape(&mut self) -> Shape {
        match self.byte() % 8 {
            0 | 1 => Shape::rect([self.length(), self.length()]),
            2 => Shape::circle(self.length()),
            3 => Shape::capsule([self.length(), self.length()]),
            4 => Shape::segment(self.point(), self.point()),
            5 | 6 => Shape::polygon((0..self.pick(&[3, 3, 4, 4, 5, 7, 12, 2])).map(|_| self.point())),
            _ => Shape::polyline((0..self.pick(&[2, 3, 5, 9, 1])).map(|_| self.point())),
        }
    }

    fn tiles(&mut self) -> Tiles {
        let cell_size = [self.length(), self.length()];
        let tiles = match self.byte() {
            ..224 => Tiles::from_fn(cell_size, [(); 2].map(|()| 1 + u32::from(self.byte() % 5)), |_| self.symbol()),
            size => {
                let size = if size < 250 { [1000, 1000] } else { [self.cell()[0], 1 + u32::from(size % 2)] };
                Tiles::from_cells(cell_size, size, (0..4).map(|_| (self.cell(), self.symbol())))
            }
        };
        ['/', '=', '語'].into_iter().fold(tiles, |tiles, symbol| {
            let plain = Tile::new(Shape::rect(cell_size)).one_way(symbol == '=');
            let own = self.flag().then(|| Tile::new(self.plain_shape()).offset(self.point()).one_way(self.flag()));
            tiles.legend(symbol, own.unwrap_or(plain))
        })
    }

    pub fn collider(&mut self) -> Collider {
        let collider = Collider::new(self.shape());
        (0..self.byte() % 3).fold(collider, |collider, _| self.change(collider))
    }

    pub fn change(&mut self, collider: Collider) -> Collider {
        match self.byte() % 12 {
            0 => collider.offset(self.point()),
            1 => collider.angle(Angle::degrees(self.float())),
            2 => collider.tag(self.bits()),
            3 => collider.layers(self.bits()),
            4 => collider.mask(self.bits()),
            5 => collider.blocked_by(self.bits()),
            6 => collider.sensor(self.flag()),
            7 => collider.strict(self.flag()),
            8 => collider.one_way(self.flag()),
            9 => collider.enabled(self.flag()),
            10 => collider.show_debug(self.flag()),
            _ => collider.shape(self.shape()),
        }
    }

    /// Entries for some actors, which are mostly all different.
    pub fn list<T>(&mut self, world: &World, kind: Option<ActorKind>, entry: fn(&mut Self, ActorId) -> T) -> Vec<T> {
        let mut actors: Vec<ActorId> = (0..self.byte() % 8).map(|_| self.actor(world, kind)).collect();
        if self.byte() < 240 {
            let mut seen = std::collections::BTreeSet::new();
            actors.retain(|&actor| seen.insert(actor));
        }
        actors.into_iter().map(|actor| entry(self, actor)).collect()
    }

    pub fn how(&mut self) -> Move {
        let mode = self.pick(&[Move::walk(), Move::slide(), Move::walk(), Move::stop(), Move::bounce(), Move::pass()]);
        (0..self.byte() % 4).fold(mode, |how, _| match self.byte() % 13 {
            11 | 12 => how.crowd(self.bits()),
            0 => how.max_slope(Angle::degrees(self.length())),
            1 => how.step(self.length()),
            2 => how.nudge(self.length()),
            3 => how.snap(false),
            4 => how.drop(true),
            5 => how.mask(self.bits()),
            6 => how.shove(self.bits()),
            7 => how.up([self.float(), self.float()]),
            8 => how.follow(true),
            9 => how.carry(true),
            _ => how.ledge(self.length()),
        })
    }

    pub fn push(&mut self) -> Push {
        let push = match self.byte() % 3 {
            0 => Push::shortest(),
            1 => Push::along(self.point()),
            _ => Push::along_centers(),
        };
        if self.flag() { push.limit(self.length()) } else { push }
    }

    pub fn filter(&mut self, world: &World) -> Filter {
        match self.flag() {
            false => Filter::new(),
            true => Filter::new()
                .mask(self.bits())
                .exclude(self.actor(world, None))
                .sensors(self.flag())
                .strict(self.flag()),
        }
    }
}

fn among<T: Copy>(nth: u8, all: impl Iterator<Item = T>) -> Option<T> {
    let all: Vec<T> = all.take(256).collect();
    all.get(usize::from(nth) % all.len().max(1)).copied().filter(|_| nth < 250)
}
