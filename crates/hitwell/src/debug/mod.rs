//! A world as a list of coloured outlines, for any renderer. The cost follows what is in the picture.

mod camera;
mod outline;
mod pen;
mod shapes;

use crate::error::Result;
use crate::geometry::{Bounds, contact};
use crate::index::Everything;
use crate::store::{Body, Store};
use crate::util::Arrange;
pub use camera::Camera;
pub(crate) use camera::Lens;
pub use outline::{Drawing, Outline, Role};
use pen::Pen;

/// More contacts than this would only hide the picture.
const MAX_CONTACTS: usize = 4096;

/// By collider, and then the contacts.
pub(crate) fn outlines(store: &Store, camera: &Camera, drawing: Drawing) -> Result<Vec<Outline>> {
    let lens = Lens::new(camera.check()?, store.y_up());
    let view = lens.view();
    let mut shown = Vec::new();
    store.near(view, Everything, |body| shown.extend(body.shows_debug().then_some(body)));
    shown.retain(|body| body.placed().bounds().meets(view));
    shown.arrange_by_key(|body| body.id());

    let mut outlines = Vec::new();
    for &body in &shown {
        shapes::draw(&mut Pen::new(&lens, body.id(), role(store, body), &mut outlines), &body.placed());
    }
    let mut pairs = Vec::new();
    for &body in &shown {
        if drawing.contacts && pairs.len() < MAX_CONTACTS {
            partners(store, body, view).into_iter().for_each(|other| pairs.push((body, other)));
        }
    }
    for &(a, b) in pairs.iter().take(MAX_CONTACTS) {
        let (placed_a, placed_b) = (a.placed(), b.placed());
        let (placed_a, placed_b) =
            if placed_b.is_simpler_than(&placed_a) { (placed_b, placed_a) } else { (placed_a, placed_b) };
        if let Ok(found) = contact(&placed_a, &placed_b, store.tolerance(), &|| placed_a.bounds().diagonal()) {
            Pen::new(&lens, a.id(), Role::Contact, &mut outlines).pin(found.on_b().into(), found.normal().into());
        }
    }
    Ok(outlines)
}

#[inline(never)]
fn each_neighbour<'a>(store: &'a Store, body: Body<'a>, bounds: Bounds, visit: &mut dyn FnMut(Body<'a>)) {
    store.near(bounds, body.wanted(), |other| {
        if body.can_meet(other) {
            visit(other);
        }
    });
}

fn role(store: &Store, body: Body<'_>) -> Role {
    let mut is_overlapping = false;
    each_neighbour(store, body, body.placed().bounds(), &mut |other| {
        is_overlapping = is_overlapping || body.overlaps(other)
    });
    match () {
        () if is_overlapping => Role::Overlapping,
        () if body.is_sensor() => Role::Sensor,
        () if body.is_one_way() => Role::OneWay,
        () => Role::Solid,
    }
}

/// The colliders in view that overlap this one, by handle. A pair that are both shown belongs to the lower handle.
fn partners<'a>(store: &'a Store, body: Body<'a>, view: Bounds) -> Vec<Body<'a>> {
    let mut partners = Vec::new();
    each_neighbour(store, body, body.placed().bounds().clip(view), &mut |other| {
        if (body.id() < other.id() || !other.shows_debug())
            && other.placed().bounds().meets(view)
            && body.overlaps(other)
        {
            partners.push(other);
        }
    });
    partners.arrange_by_key(|other| other.id());
    partners
}
