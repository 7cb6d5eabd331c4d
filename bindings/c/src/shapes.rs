//! Shapes. The three commonest are plain values, and the rest are kept here.

use crate::arguments::*;
use crate::lists::{hw_point_list, list};
use crate::math::*;
use crate::pool::{Pool, Pooled};
use crate::status::*;
use hitwell::{Contact, Shape, ShapeView};

pub type hw_shape_kind = u32;

pub const HW_NO_SHAPE: hw_shape_kind = 0;
pub const HW_CIRCLE: hw_shape_kind = 1;
pub const HW_RECT: hw_shape_kind = 2;
pub const HW_CAPSULE: hw_shape_kind = 3;
pub const HW_SEGMENT: hw_shape_kind = 4;
pub const HW_POLYGON: hw_shape_kind = 5;
pub const HW_POLYLINE: hw_shape_kind = 6;
pub const HW_TILES: hw_shape_kind = 7;

/// A shape that a function returns is a plain value. One that it gives through a pointer must be freed, which may be
/// done as soon as a world has been given it. Bad numbers are refused when the shape is used, or by hw_shape_check.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct hw_shape {
    pub kind: hw_shape_kind,
    /// Of a circle.
    pub radius: f32,
    /// Of a rectangle, or of a capsule's bounds.
    pub size: hw_vec2,
    /// 0 if there is nothing to free.
    pub id: u64,
}

/// The distance or depth between two shapes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hw_contact {
    /// Below 0, it is how deep they overlap.
    pub distance: f32,
    /// The unit vector along which the first must go to get away from the second.
    pub normal: hw_vec2,
    /// The nearest or deepest point of the first.
    pub on_a: hw_vec2,
    pub on_b: hw_vec2,
    pub reserved: [u32; 5],
}

impl From<Contact> for hw_contact {
    fn from(contact: Contact) -> hw_contact {
        let (normal, on_a, on_b) = (contact.normal().into(), contact.on_a().into(), contact.on_b().into());
        hw_contact { distance: contact.distance(), normal, on_a, on_b, reserved: [0; _] }
    }
}

impl Pooled for Shape {
    const NAME: &'static str = "shape";
}

pub(crate) static SHAPES: Pool<Shape> = Pool::new();

impl hw_shape {
    pub(crate) fn add(shape: Shape) -> Result<hw_shape> {
        let of = |kind| hw_shape { kind, ..hw_shape::default() };
        let plain = match shape.view() {
            ShapeView::Circle(radius) => hw_shape_circle(radius),
            ShapeView::Rect(size) => hw_shape_rect(size.into()),
            ShapeView::Capsule(size) => hw_shape_capsule(size.into()),
            ShapeView::Segment(_) => of(HW_SEGMENT),
            ShapeView::Polygon(_) => of(HW_POLYGON),
            ShapeView::Polyline(_) => of(HW_POLYLINE),
            ShapeView::Tiles(_) => of(HW_TILES),
            _ => return Err(refuse(HW_INTERNAL, "the C binding does not know this kind of shape")),
        };
        match plain.kind {
            HW_CIRCLE | HW_RECT | HW_CAPSULE => Ok(plain),
            _ => Ok(hw_shape { id: SHAPES.add(shape)?, ..plain }),
        }
    }

    #[inline]
    pub(crate) fn read(self) -> Result<Shape> {
        match self.kind {
            HW_NO_SHAPE => Err(refuse(HW_BAD_INPUT, "there is no shape: its kind is HW_NO_SHAPE")),
            HW_CIRCLE => Ok(Shape::circle(self.radius)),
            HW_RECT => Ok(Shape::rect(self.size)),
            HW_CAPSULE => Ok(Shape::capsule(self.size)),
            HW_SEGMENT..=HW_TILES => SHAPES.get(self.id).cloned(),
            kind => Err(unknown("hw_shape_kind", kind)),
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_circle(radius: f32) -> hw_shape {
    hw_shape { kind: HW_CIRCLE, radius, ..hw_shape::default() }
}

/// A rectangle of this width and height, centred on the origin.
#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_rect(size: hw_vec2) -> hw_shape {
    hw_shape { kind: HW_RECT, size, ..hw_shape::default() }
}

/// The capsule that fills this width and height, centred on the origin.
#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_capsule(size: hw_vec2) -> hw_shape {
    hw_shape { kind: HW_CAPSULE, size, ..hw_shape::default() }
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_segment(from: hw_vec2, to: hw_vec2, shape: Option<&mut hw_shape>) -> hw_status {
    answer(shape, "shape", || hw_shape::add(Shape::segment(from, to)))
}

/// A solid polygon, which may be concave but may not cross itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_shape_polygon(
    points: *const hw_vec2,
    count: usize,
    shape: Option<&mut hw_shape>,
) -> hw_status {
    answer(shape, "shape", || hw_shape::add(Shape::polygon(unsafe { array(points, count, "points") }?.iter().copied())))
}

/// A line through points, with no inside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hw_shape_polyline(
    points: *const hw_vec2,
    count: usize,
    shape: Option<&mut hw_shape>,
) -> hw_status {
    answer(shape, "shape", || {
        hw_shape::add(Shape::polyline(unsafe { array(points, count, "points") }?.iter().copied()))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_rounded_rect(size: hw_vec2, radius: f32, shape: Option<&mut hw_shape>) -> hw_status {
    answer(shape, "shape", || hw_shape::add(Shape::rounded_rect(size, radius)))
}

/// A slice of a circle that points along +x, whose whole width is `spread`.
#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_sector(radius: f32, spread: hw_angle, shape: Option<&mut hw_shape>) -> hw_status {
    answer(shape, "shape", || hw_shape::add(Shape::sector(radius, spread.into())))
}

/// Gives a shape that is freed and changed apart from this one. Its points or cells are not copied.
#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_clone(shape: hw_shape, clone: Option<&mut hw_shape>) -> hw_status {
    answer(clone, "clone", || hw_shape::add(shape.read()?))
}

/// It does nothing to a plain value.
#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_free(shape: hw_shape) -> hw_status {
    run(|| SHAPES.free(shape.id))
}

/// Gives the refusal that a world would give this shape, if any.
#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_check(shape: hw_shape) -> hw_status {
    run(|| Ok(shape.read()?.check()?))
}

/// The points of a segment, polygon or polyline. Other shapes have none.
#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_points(shape: hw_shape, points: Option<&mut hw_point_list>) -> hw_status {
    list(points, "points", || {
        let points = match shape.read()?.view() {
            ShapeView::Segment(ends) => ends.to_vec(),
            ShapeView::Polygon(points) | ShapeView::Polyline(points) => points.to_vec(),
            _ => Vec::new(),
        };
        Ok(points.into_iter().map(hw_vec2::from))
    })
}

/// Whether two shapes touch or intersect, with no world. It uses the default tolerance, and y points down.
#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_overlaps(
    a: hw_shape,
    a_pose: hw_pose,
    b: hw_shape,
    b_pose: hw_pose,
    overlaps: Option<&mut bool>,
) -> hw_status {
    answer(overlaps, "overlaps", || Ok(a.read()?.overlaps(a_pose.read(), &b.read()?, b_pose.read())?))
}

#[unsafe(no_mangle)]
pub extern "C" fn hw_shape_contact(
    a: hw_shape,
    a_pose: hw_pose,
    b: hw_shape,
    b_pose: hw_pose,
    contact: Option<&mut hw_contact>,
) -> hw_status {
    answer(contact, "contact", || Ok(a.read()?.contact(a_pose.read(), &b.read()?, b_pose.read())?.into()))
}
