//! Moves, turns, flips and projections of the editor's plane.

pub(crate) type Point = [f64; 2];

/// Takes (x, y) to `x · self.x + y · self.y + self.by`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine {
    pub x: Point,
    pub y: Point,
    pub by: Point,
}

impl Affine {
    pub const SAME: Affine = Affine::linear([1.0, 0.0], [0.0, 1.0]);

    pub const fn linear(x: Point, y: Point) -> Affine {
        Affine { x, y, by: [0.0; 2] }
    }

    pub fn shift(by: Point) -> Affine {
        Affine { by, ..Affine::SAME }
    }

    /// Clockwise on the screen. Quarter turns are exact.
    pub fn turn(degrees: f64) -> Affine {
        let (sin, cos) = match degrees.rem_euclid(360.0) {
            0.0 => (0.0, 1.0),
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            other => libm::sincos(other.to_radians()),
        };
        Affine::linear([cos, sin], [-sin, cos])
    }

    /// Where an isometric map `rows` high draws the points of its objects.
    pub fn isometric([width, height]: Point, rows: f64) -> Affine {
        let across = width / (2.0 * height);
        Affine { x: [across, 0.5], y: [-across, 0.5], by: [rows * width / 2.0, 0.0] }
    }

    pub fn point(&self, point: Point) -> Point {
        let [x, y] = self.vector(point);
        [x + self.by[0], y + self.by[1]]
    }

    pub fn vector(&self, [x, y]: Point) -> Point {
        [x * self.x[0] + y * self.y[0], x * self.x[1] + y * self.y[1]]
    }

    pub fn then(&self, next: Affine) -> Affine {
        Affine { x: next.vector(self.x), y: next.vector(self.y), by: next.point(self.by) }
    }

    pub fn shifted(&self, by: Point) -> Affine {
        self.then(Affine::shift(by))
    }

    pub fn shifted_back(&self, [x, y]: Point) -> Affine {
        self.shifted([-x, -y])
    }

    pub fn scaled(&self, [x, y]: Point) -> Affine {
        self.then(Affine::linear([x, 0.0], [0.0, y]))
    }

    pub fn turned(&self, degrees: f64) -> Affine {
        self.then(Affine::turn(degrees))
    }
}
